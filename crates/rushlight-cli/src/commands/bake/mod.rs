//! Files for engines that cannot link to a renderer.

mod light;
mod normals;
mod occluders;
mod sprite;

use std::path::Path;

use clap::Subcommand;
use rushlight::Picture;

use crate::{
    failure::{Failure, Result},
    input::{Playback, TimedInput},
    output::{Staging, encode_png},
};

#[derive(Subcommand)]
pub enum What {
    /// Write a scene's light alone, to multiply its unlit art by
    Light(light::Options),
    /// Write a scene's walls and occluders as merged outlines in JSON
    Occluders(occluders::Options),
    /// Write a normal map for an image that has none
    Normals(normals::Options),
    /// Write one dithered light as a sprite
    Sprite(sprite::Options),
}

pub fn run(what: &What) -> Result {
    match what {
        What::Light(options) => light::run(options),
        What::Occluders(options) => occluders::run(options),
        What::Normals(options) => normals::run(options),
        What::Sprite(options) => sprite::run(options),
    }
}

fn check_extension(output: &Path, allowed: &[&str]) -> Result {
    let extension = output.extension().unwrap_or_default();
    if allowed.iter().any(|allowed| extension.eq_ignore_ascii_case(allowed)) {
        return Ok(());
    }
    let (path, allowed) = (output.display(), allowed.join(" or ."));
    Err(Failure::bad_input(format!("{path}: end the name in .{allowed}")))
}

fn load_2d(scene: &TimedInput) -> Result<Playback> {
    let playback = scene.load()?;
    if playback.frame.world3d.is_some() {
        let path = scene.input.path.display();
        return Err(Failure::bad_input(format!("{path}: only a 2D scene can be baked")));
    }
    Ok(playback)
}

fn write_png(staging: Staging, picture: &Picture<u8>) -> Result {
    staging.write(0, |file| encode_png(picture, file))?;
    staging.publish()
}
