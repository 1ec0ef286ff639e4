//! Times Bevy, or one of its 2D lighting plugins, on a scene that `cargo xtask bench` wrote.

mod peers;
mod scene;
mod stage;
mod timing;
mod world3d;

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use clap::Parser;

use crate::{peers::Name, scene::Scene, stage::Stage, timing::Watchdog};

/// Times one peer on one scene, off screen, and prints the outcome as a line of JSON.
#[derive(Parser)]
struct Arguments {
    /// What draws the scene
    peer: Name,
    /// The scene, as JSON
    scene: PathBuf,
    /// The size of the light map as a share of the picture's, for the peers that have one
    #[arg(long, default_value_t = 1.0)]
    resolution: f32,
    /// Keep taking frames for this long
    #[arg(long, value_name = "MS", default_value_t = 3000)]
    duration: u64,
    /// Stop at once if frames take far longer than this
    #[arg(long, value_name = "MS", default_value_t = 2000)]
    limit: u64,
    /// Save the picture at time 0 here
    #[arg(long, value_name = "PNG")]
    picture: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut scene = Scene::read(&arguments.scene)?;
    let peer = arguments.peer.at_resolution(arguments.resolution);

    let mut stage = Stage::new(&scene, peer.as_ref());
    let adapter = stage.adapter();

    // Shaders compile on a sample of the scene, where a slow frame is not held against the peer.
    peer.spawn(stage.world(), &scene.take_sample())?;
    stage.compile_shaders()?;
    peer.spawn(stage.world(), &scene)?;

    let watchdog = Watchdog::start(Duration::from_millis(arguments.limit), adapter.clone());
    let outcome = timing::measure(&mut stage, Duration::from_millis(arguments.duration), watchdog)?;
    if let Some(path) = &arguments.picture {
        stage.save_picture(path)?;
    }
    outcome.print(&adapter);
    Ok(())
}
