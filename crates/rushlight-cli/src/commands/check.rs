use clap::Args;
use rushlight::Drawing;

use crate::{failure::Result, input::Input, terminal};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    input: Input,
}

pub fn run(options: &Options) -> Result {
    let playback = options.input.load(0.0)?;
    let (scene, frame) = (&playback.scene, &playback.frame);
    let sprites = frame.drawings.iter().filter(|drawing| matches!(drawing, Drawing::Sprite(_)));
    let sprites = sprites.count();
    let world = frame.world3d.clone().unwrap_or_default();
    let counts = [
        (frame.drawings.len() - sprites, "tile layer"),
        (sprites, "sprite"),
        (world.meshes.len(), "mesh part"),
        (world.billboards.len(), "billboard"),
        (frame.lights.len() + world.lights.len(), "light"),
        (frame.viewers.len(), "viewer"),
        (frame.flares.len(), "flare"),
        (frame.all_occluders().count(), "occluder"),
        (frame.walls.len(), "wall set"),
        (scene.warnings().len(), "warning"),
    ];
    let contents: String = counts
        .iter()
        .map(|(count, noun)| match count {
            0 => String::new(),
            1 => format!(", 1 {noun}"),
            _ => format!(", {count} {noun}s"),
        })
        .collect();
    let (path, size) = (options.input.path.display(), scene.size());
    terminal::print(format_args!("{path} is valid: {}x{}{contents}", size.x, size.y))
}
