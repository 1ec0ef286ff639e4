use std::path::PathBuf;

use clap::{Args, ValueHint};
use rushlight::{Camera, Headless, LightMap, Rect, UVec2, Vec2};

use super::{check_extension, load_2d};
use crate::{
    failure::Result,
    input::TimedInput,
    output::{Destination, Format, Recording, Staging},
    terminal,
    timeline::Timeline,
    values,
};

#[derive(Args)]
pub struct Options {
    /// A .png or .exr file
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// The light that is stored as white; above 1, a PNG can brighten the art
    #[arg(long, value_name = "R", default_value = "1", value_parser = values::factor)]
    range: f32,
    /// Leave ambient light out, for the engine to add
    #[arg(long)]
    no_ambient: bool,
    /// The part of the world to bake, in place of what the scene's camera shows
    #[arg(long, value_name = "X,Y,WxH", value_parser = area, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Make the map this many times as large; in an --area, pixels to a world unit
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::factor)]
    scale: f32,
    #[command(flatten)]
    scene: TimedInput,
}

fn area(text: &str) -> std::result::Result<Rect, String> {
    let form = "write the top left corner and the size, such as 0,0,1280x720";
    let (corner, size) = text.rsplit_once(',').ok_or(form)?;
    let point = |text: &str| values::point(text).map_err(|_| form);
    let (min, size) = (point(corner)?, point(&size.replace(['x', 'X', '×'], ","))?);
    if size.min_element() > 0.0 { Ok(Rect { min, max: min + size }) } else { Err(form.into()) }
}

pub fn run(options: &Options) -> Result {
    check_extension(&options.output, &["png", "exr"])?;
    let destination = Destination::new(&options.output, 1)?;
    let scale = if options.area.is_some() { 1.0 } else { options.scale };
    let mut playback = load_2d(&options.scene)?.scaled(scale)?;
    // What a player has seen is no part of a level.
    playback.frame.fog = None;
    playback.frame.pixel_art &= options.area.is_none();
    if let Some(area) = options.area {
        (playback.camera, playback.size) = view_of(area, options.scale);
    }
    destination.check_size(playback.size)?;
    let staging = Staging::new(destination, playback.scene.files())?;
    let map = LightMap { ambient: !options.no_ambient, range: options.range, ..Default::default() };
    playback.frame = map.frame(&playback.frame, &playback.camera, playback.size);

    let (mut headless, mut peak) = (Headless::new()?, 0.0_f32);
    if staging.destination.format() == Format::Png {
        for band in playback.bands(&mut headless) {
            peak = band?.pixels.iter().fold(peak, |peak, &[r, g, b, _]| peak.max(r).max(g).max(b));
        }
    }
    let timeline = Timeline { frames: 1, fps: 1.0 };
    Recording { playback, headless, timeline, seek: &|_, _| Ok(()) }.write(staging)?;
    // Less than this is within one step of a byte.
    if peak > 1.005 {
        terminal::tell(format_args!(
            "warning: {}: light reaches {:.2}, but is cut off at {}; raise --range, or write an .exr",
            options.output.display(),
            peak * options.range,
            options.range
        ));
    }
    Ok(())
}

/// A view whose top left corner is the area's, and which is rounded up to whole pixels.
fn view_of(area: Rect, zoom: f32) -> (Camera, UVec2) {
    let size = (area.size() * zoom - 1e-3).ceil().max(Vec2::ONE);
    (Camera { center: area.min + size / zoom / 2.0, zoom, rotation: 0.0 }, size.as_uvec2())
}
