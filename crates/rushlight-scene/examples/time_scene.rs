//! Times loading, filling and queries, with no GPU:
//! `cargo run --release --example time_scene -- SCENE…`

use std::{error::Error, hint::black_box, time::Instant};

use rushlight_core::{Frame, Query, Vec2, vec2};
use rushlight_scene::Scene;

const FRAMES: u32 = 200;
const QUERIES: u32 = 1_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    for path in std::env::args().skip(1) {
        let start = Instant::now();
        let scene = Scene::load(&path)?;
        let load = start.elapsed();
        let mut frame = Frame::default();
        let camera = scene.fill(0.0, &mut frame);
        let mut fills = Vec::from_iter((0..FRAMES).map(|index| {
            let start = Instant::now();
            scene.fill(f64::from(index) / 60.0, &mut frame);
            start.elapsed()
        }));
        fills.sort();
        println!("{path}: load {load:.1?}, median fill {:.1?}", fills[fills.len() / 2]);

        let (view, rng) = (camera.visible_bounds(scene.size()), &mut fastrand::Rng::with_seed(1));
        let mut time = |what: &str, ask: fn(&mut Query, Vec2) -> f32| {
            let start = Instant::now();
            let mut query = Query::new(&frame, scene.assets())?;
            for _ in 0..QUERIES {
                black_box(ask(&mut query, view.min + view.size() * vec2(rng.f32(), rng.f32())));
            }
            println!("  a million {what} in view: {:.2?}", start.elapsed());
            Ok::<_, Box<dyn Error>>(())
        };
        time("points' light", |query, point| query.light(point)[0])?;
        time("lines of sight of 100 units", |query, point| {
            query.line_of_sight(point, point + vec2(80.0, 60.0)).into()
        })?;
    }
    Ok(())
}
