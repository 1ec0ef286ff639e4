//! Times one scene through Rust and through Bevy, and writes it out for C to time.
//! `cargo xtask interfaces` runs it.
//!
//! Its arguments are a scene, a number of frames, and `draw`, `light` or `sight`. It prints a name,
//! the median frame and the median CPU time in milliseconds on each line, and saves what each
//! interface drew or answered in the current folder.

mod entities;
mod for_c;
mod in_bevy;
mod in_rust;
#[path = "../../tests/in_bevy/offscreen.rs"]
mod offscreen;
mod workload;

use std::{env, fs, time::Duration};

use bevy::{ecs::error::Result, log::tracing_subscriber};

use crate::workload::Workload;

fn main() -> Result {
    let errors = tracing_subscriber::fmt().with_max_level(bevy::log::Level::ERROR);
    errors.with_writer(std::io::stderr).init();
    let [scene, frames, task] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err("give a scene, a number of frames, and `draw`, `light` or `sight`".into());
    };
    let (mut workload, frames) = (Workload::load(scene, task)?, frames.parse()?);
    fs::write("calls.f32", for_c::calls(&workload))?;
    fs::write("rust.bytes", in_rust::time(&mut workload, frames)?)?;
    if !workload.is_3d() {
        fs::write("bevy.bytes", in_bevy::time(&workload, frames)?)?;
    }
    Ok(())
}

/// Has `take` time frames, and prints the medians. It is given the poses in turn, the second last,
/// and returns the whole time and the calling thread's part.
fn report(
    name: &str,
    frames: usize,
    mut take: impl FnMut(usize) -> Result<[Duration; 2]>,
) -> Result {
    let poses = (0..offscreen::SETTLING_FRAMES + frames).rev().map(|left| 1 - left % 2);
    let mut times = poses.map(&mut take).collect::<Result<Vec<_>>>()?;
    let times = &mut times[offscreen::SETTLING_FRAMES..];
    let [whole, cpu] = [0, 1].map(|part| {
        times.sort_by_key(|time| time[part]);
        times[(frames - 1) / 2][part].as_secs_f64() * 1e3
    });
    println!("{name} {whole} {cpu}");
    Ok(())
}
