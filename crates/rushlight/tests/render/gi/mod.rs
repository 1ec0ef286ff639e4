//! Global illumination.

mod accuracy;
mod path_tracer;
mod rules;
mod steadiness;

use rushlight::*;

use crate::stage::{Stage, pixels};

fn rgb(picture: &Picture<f32>, x: u32, y: u32) -> Vec3 {
    Vec3::from_slice(&picture.pixels[(y * picture.size.x + x) as usize])
}

/// The world position and the colour of every `step`th pixel each way.
fn samples(stage: &Stage, step: u32) -> Vec<(Vec2, Vec3)> {
    let picture = stage.render_linear();
    let places = pixels(stage.size).filter(|(x, y)| x % step == step / 2 && y % step == step / 2);
    let world = |x, y| stage.camera.world_at(uvec2(x, y).as_vec2() + 0.5, stage.size);
    places.map(|(x, y)| (world(x, y), rgb(&picture, x, y))).collect()
}

/// The mean difference between what was found and expected, as a share of the mean of the latter.
fn mean_error(pairs: impl IntoIterator<Item = (Vec3, Vec3)>) -> f32 {
    let sum = |[error, total]: [f32; 2], (found, expected): (Vec3, Vec3)| {
        [error + (found - expected).abs().element_sum(), total + expected.element_sum()]
    };
    let [error, total] = pairs.into_iter().fold([0.0; 2], sum);
    error / total
}

#[track_caller]
fn assert_under(what: &str, share: f32, most: f32) {
    println!("{what}: {:.3}%", share * 100.0);
    assert!(share < most, "{what} is {share}, but the limit is {most}");
}
