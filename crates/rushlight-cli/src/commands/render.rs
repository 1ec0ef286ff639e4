use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use clap::{Args, ValueHint};
use rushlight::Headless;

use crate::{
    failure::{Failure, Result},
    input::{Playback, TimedInput},
    output::{Destination, Format, Recording, Staging, gif_timeline},
    terminal,
    timeline::Timeline,
    values,
};

#[derive(Args)]
pub struct Options {
    /// A .png, .exr, .gif or .apng file, or a pattern such as frames/####.png for a sequence
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// How many frames to write
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::frame_count)]
    #[arg(allow_negative_numbers = true)]
    frames: u32,
    /// Frames in each second of the sequence
    #[arg(long, value_name = "F", default_value = "60", value_parser = values::frames_per_second)]
    #[arg(allow_negative_numbers = true)]
    fps: f64,
    /// Draw the same picture this many times as large
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::factor)]
    #[arg(allow_negative_numbers = true)]
    scale: f32,
    #[command(flatten)]
    scene: TimedInput,
}

/// The rates whose delays both GIF and APNG can state.
const ANIMATION_FPS: RangeInclusive<f64> = 0.002..=50_000.0;

/// The pixels of all of a run's frames together.
const MOST_PIXELS: u64 = 1 << 40;
/// The time that a run may span if fog has to be played through it.
const MOST_FOG_SECONDS: f64 = 86_400.0;

/// Which frames to write, and where.
pub struct Request<'a> {
    pub output: &'a Path,
    pub start: f64,
    pub wanted: Timeline,
    /// Asked before each frame.
    pub goes_on: &'a dyn Fn() -> bool,
}

pub fn run(options: &Options) -> Result {
    let wanted = Timeline { frames: options.frames, fps: options.fps };
    let request =
        Request { output: &options.output, start: options.scene.time, wanted, goes_on: &|| true };
    write(&request, || {
        let playback = options.scene.load()?;
        if let Some(cause) = playback.scene.why_blank() {
            let path = options.scene.input.path.display();
            terminal::tell(format_args!("warning: {path}: {cause}"));
        }
        playback.scaled(options.scale)
    })
}

/// Checks the request before it spends time on `load`.
pub fn write(request: &Request, load: impl FnOnce() -> Result<Playback>) -> Result {
    let destination = Destination::new(request.output, request.wanted.frames)?;
    let timeline = timeline(request, destination.format())?;
    let playback = load()?;
    destination.check_size(playback.size)?;
    check_work(request, timeline, &playback)?;
    let staging = Staging::new(destination, playback.scene.files())?;
    warn_of_fewer_frames(request, timeline);
    let seek = &|playback: &mut Playback, index| match (request.goes_on)() {
        true => playback.seek(request.start + timeline.start_of(index)),
        false => Err(Failure::other("it was stopped")),
    };
    Recording { playback, headless: Headless::new()?, timeline, seek }.write(staging)
}

/// The frames that were asked for, as nearly as the format can show them.
fn timeline(request: &Request, format: Format) -> Result<Timeline> {
    let (path, wanted) = (request.output.display(), request.wanted);
    if format.is_animated() && !ANIMATION_FPS.contains(&wanted.fps) {
        let (least, most) = ANIMATION_FPS.into_inner();
        return Err(Failure::bad_input(format!(
            "{path}: an animation takes --fps from {least} to {most}"
        )));
    }
    Ok(if format == Format::Gif { gif_timeline(wanted) } else { wanted })
}

fn warn_of_fewer_frames(request: &Request, timeline: Timeline) {
    let (path, wanted) = (request.output.display(), request.wanted);
    if timeline.frames < wanted.frames {
        terminal::tell(format_args!(
            "warning: {path}: a GIF plays at most 50 frames a second, so the same time is drawn \
             in {} frames, not {}; give --fps 50 or less, or write an .apng",
            timeline.frames, wanted.frames
        ));
    }
}

/// Refuses a run that would not end in any useful time.
fn check_work(request: &Request, timeline: Timeline, playback: &Playback) -> Result {
    let Playback { scene, size, .. } = playback;
    let (path, each) = (request.output.display(), size.as_u64vec2().element_product());
    let pixels = each * u64::from(timeline.frames);
    let seconds = timeline.start_of(timeline.frames - 1);
    let problem = if pixels > MOST_PIXELS {
        format!("hold {pixels} pixels, but the limit is {MOST_PIXELS}")
    } else if scene.fog_memory().is_some() && seconds > MOST_FOG_SECONDS {
        format!("span {seconds:.0} s, but with fog the limit is {MOST_FOG_SECONDS} s")
    } else {
        return Ok(());
    };
    Err(Failure::bad_input(format!("{path}: the frames {problem}; ask for fewer --frames")))
}
