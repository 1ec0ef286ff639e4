//! Times loading and filling, with no GPU:
//! `cargo run --release -p rushlight-scene --example time_scene -- SCENE…`

use std::time::Instant;

use rushlight_core::Frame;
use rushlight_scene::{Error, Scene};

fn main() -> Result<(), Error> {
    const FRAMES: u32 = 200;
    for path in std::env::args().skip(1) {
        let start = Instant::now();
        let scene = Scene::load(&path)?;
        let load = start.elapsed();
        let mut frame = Frame::default();
        let mut fills = Vec::from_iter((0..FRAMES).map(|index| {
            let start = Instant::now();
            scene.fill(f64::from(index) / 60.0, &mut frame);
            start.elapsed()
        }));
        fills.sort();
        println!("{path}: load {load:.1?}, median fill {:.1?}", fills[fills.len() / 2]);
    }
    Ok(())
}
