//! What a frame costs through C, beside the same frame through Rust.

use std::process::Command;

use anyhow::Result;

use super::{
    Programs,
    c::{Linking, build_tests},
    fresh_folder,
};
use crate::output_of;

/// Width, height, lights, sprites and how many frames to time. There are four boxes to a light.
const FRAMES: [[u32; 5]; 3] =
    [[64, 36, 1, 10, 600], [1280, 720, 64, 2000, 60], [64, 36, 1, 50_000, 40]];
/// The two take turns, and each keeps its best, so that other work on the machine hurts neither.
const ROUNDS: u32 = 9;

pub fn time(is_debug: bool) -> Result<()> {
    let programs = &Programs::build(if is_debug { "dev" } else { "release" })?;
    let folder = &fresh_folder("timing")?;
    let contenders = [programs.twin.clone(), build_tests(programs, folder, Linking::Shared)?];
    println!("| Size | Lights | Sprites | Rust, ms | C, ms | Ratio |\n|---|---|---|---|---|---|");
    for numbers @ [width, height, lights, sprites, _] in FRAMES {
        let mut best = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            for (program, best) in contenders.iter().zip(&mut best) {
                let mut command = Command::new(program);
                command.arg("time").args(numbers.map(|number| number.to_string()));
                let median = String::from_utf8(output_of(programs.within(folder, &mut command))?)?;
                *best = best.min(median.trim().parse()?);
            }
        }
        let [rust, c] = best;
        let ratio = c / rust;
        println!("| {width}×{height} | {lights} | {sprites} | {rust:.2} | {c:.2} | {ratio:.2}× |");
    }
    Ok(())
}
