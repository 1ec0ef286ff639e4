use std::path::PathBuf;

use clap::{Args, ValueHint};
use rushlight::{Frame, Headless, LightMap, Picture, Vec3, srgb_from_linear};
use rushlight_scene::{LoadOptions, Scene};

use super::{check_extension, write_png};
use crate::{
    failure::Result,
    output::{Destination, Staging},
    values,
};

#[derive(Args)]
pub struct Options {
    /// A .png file
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// Where the light has faded to nothing, in pixels; the sprite is twice as wide
    #[arg(long, value_name = "N", default_value = "64", value_parser = reach)]
    reach: u32,
    /// A CSS colour
    #[arg(long, default_value = "white")]
    color: String,
    /// How many levels of light there are, from 2 to 256
    #[arg(long, value_name = "N", default_value = "4")]
    levels: u32,
    /// bayer2, bayer4, bayer8, blue-noise, none, or an image
    #[arg(long, default_value = "bayer4")]
    pattern: String,
    /// Change another key of the light or its dither, such as light.0.intensity=1.5; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    overrides: Vec<String>,
}

fn reach(text: &str) -> std::result::Result<u32, String> {
    values::within(text, 1..=4096, "a whole number of pixels")
}

pub fn run(Options { output, reach, color, levels, pattern, overrides }: &Options) -> Result {
    check_extension(output, &["png"])?;
    let side = 2 * reach;
    let text = format!(
        "size = [{side}, {side}]\n[[light]]\nposition = [{reach}, {reach}]\nreach = {reach}\n"
    );
    let asked = [
        format!("light.0.color={color}"),
        format!("dither.levels={levels}"),
        format!("dither.pattern={pattern}"),
    ];
    let options = LoadOptions { size: None, overrides: [&asked[..], overrides].concat() };
    let scene = Scene::from_text(&text, "the light sprite", &options)?;
    let staging = Staging::new(Destination::new(output, 1)?, scene.files())?;
    let mut frame = Frame::default();
    let (camera, size) = (scene.fill(0.0, &mut frame), scene.size());
    let frame = LightMap::default().frame(&frame, &camera, size);
    // Rendered as bytes, a level that lies between two of them would be speckled with both.
    let light = Headless::new()?.render_linear(scene.assets(), &frame, &camera, size)?;
    let pixels = light.pixels.into_iter().map(with_level_as_alpha).collect();
    write_png(staging, &Picture { size, pixels })
}

/// Added by its alpha, this gives the light again, and its alpha alone can cut a hole in darkness.
fn with_level_as_alpha([r, g, b, _]: [f32; 4]) -> [u8; 4] {
    let light = Vec3::from([r, g, b].map(srgb_from_linear)).min(Vec3::ONE);
    let level = light.max_element();
    ((light / level.max(1e-6)).extend(level) * 255.0).round().as_u8vec4().into()
}
