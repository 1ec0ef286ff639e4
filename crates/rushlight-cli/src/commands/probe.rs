use clap::Args;
use rushlight::{Query, Sight, Vec2};
use serde::Serialize;

use crate::{
    failure::{Failure, Result},
    input::TimedInput,
    terminal, values,
};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    scene: TimedInput,
    /// Points in the world, on screen or off, such as 120,80 or -5,3
    #[arg(value_name = "X,Y", required = true, value_parser = values::point)]
    points: Vec<Vec2>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    points: Vec<Reading>,
}

#[derive(Serialize)]
struct Reading {
    light: [f32; 3],
    sight: Sight,
}

pub fn run(options: &Options) -> Result {
    let playback = options.scene.load()?;
    if playback.frame.world3d.as_ref().is_some_and(|world| !world.lights.is_empty()) {
        let path = options.scene.input.path.display();
        terminal::tell(format_args!("warning: {path}: a probe is 2D, and leaves 3D lights out"));
    }
    let mut query =
        Query::new(&playback.frame, playback.scene.assets()).map_err(Failure::bad_input)?;
    let read = |&point| Reading { light: query.light(point), sight: query.sight(point) };
    let points: Vec<_> = options.points.iter().map(read).collect();
    if options.json {
        return terminal::print_json(&Report { points });
    }
    options.points.iter().zip(points).try_for_each(|(Vec2 { x, y }, Reading { light, sight })| {
        let ([r, g, b], sight) = (light, format!("{sight:?}").to_lowercase());
        terminal::print(format_args!("{x},{y}: light {r:.4} {g:.4} {b:.4}, {sight}"))
    })
}
