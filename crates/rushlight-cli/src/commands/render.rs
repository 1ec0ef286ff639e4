use std::{
    iter,
    ops::RangeInclusive,
    panic,
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use clap::{Args, ValueHint};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rushlight::{Channel, Headless, Picture, UVec2};
use rushlight_scene::Scene;

use crate::{
    failure::{Failure, Result},
    input::{Playback, TimedInput},
    output::{
        Destination, Format, Staging, encode_apng, encode_exr, encode_gif, encode_png_bands,
        gif_timeline,
    },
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
    #[command(flatten)]
    scene: TimedInput,
}

/// The rates whose delays both GIF and APNG can state.
const ANIMATION_FPS: RangeInclusive<f64> = 0.002..=50_000.0;

/// The pixels of all of a run's frames together.
const MOST_PIXELS: u64 = 1 << 40;
/// The pixels of a picture that is held whole, as all but a PNG is.
const MOST_IN_MEMORY: u64 = 1 << 28;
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
    write(&request, || options.scene.load())
}

/// Checks the request before it spends time on `load`.
pub fn write(request: &Request, load: impl FnOnce() -> Result<Playback>) -> Result {
    let destination = Destination::new(request.output, request.wanted.frames)?;
    let timeline = timeline(request, destination.format())?;
    let playback = load()?;
    let size = playback.scene.size();
    check_work(request, timeline, destination.format(), &playback.scene)?;
    let job = Job { request, timeline, playback, headless: Headless::new()? };
    let staging = Staging::new(&destination)?;
    match destination.format() {
        Format::Png => job.run(|bands| {
            destination.files().try_for_each(|index| {
                staging.write(index, |file| encode_png_bands(size, &mut *bands, file))
            })
        }),
        Format::Exr => job.run(|bands| {
            (0..)
                .zip(joined(bands, size))
                .try_for_each(|(index, it)| staging.write(index, |file| encode_exr(&it, file)))
        }),
        Format::Gif => job.run(|bands| {
            let pictures = joined(bands, size);
            staging.write(0, |file| encode_gif(pictures, size, timeline, staging.scratch(), file))
        }),
        Format::Apng => job.run(|bands| {
            staging.write(0, |file| encode_apng(joined(bands, size), size, timeline, file))
        }),
    }?;
    staging.publish()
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
    let timeline = if format == Format::Gif { gif_timeline(wanted) } else { wanted };
    if timeline.frames < wanted.frames {
        terminal::tell(format_args!(
            "warning: {path}: a GIF plays at most 50 frames a second, so the same time is drawn \
             in {} frames, not {}; give --fps 50 or less, or write an .apng",
            timeline.frames, wanted.frames
        ));
    }
    Ok(timeline)
}

/// Refuses a run that would not fit in memory, or not end in any useful time.
fn check_work(request: &Request, timeline: Timeline, format: Format, scene: &Scene) -> Result {
    let (path, each) = (request.output.display(), scene.size().as_u64vec2().element_product());
    if format != Format::Png && each > MOST_IN_MEMORY {
        return Err(Failure::bad_input(format!(
            "{path}: a picture of {each} pixels is over this format's limit of {MOST_IN_MEMORY}; \
             write a .png"
        )));
    }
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

/// Whole pictures from their bands.
fn joined<T>(
    mut bands: impl Iterator<Item = Picture<T>>,
    size: UVec2,
) -> impl Iterator<Item = Picture<T>> {
    iter::from_fn(move || {
        let mut picture = bands.next()?;
        while picture.size.y < size.y {
            let band = bands.next()?;
            picture.size.y += band.size.y;
            picture.pixels.extend(band.pixels);
        }
        Some(picture)
    })
}

struct Job<'a> {
    request: &'a Request<'a>,
    timeline: Timeline,
    playback: Playback,
    headless: Headless,
}

impl Job<'_> {
    /// Draws each frame, or each band of a large one, while another thread writes the one before.
    fn run<T: Channel + Send>(
        mut self,
        write: impl FnOnce(&mut dyn Iterator<Item = Picture<T>>) -> Result + Send,
    ) -> Result {
        let progress = progress_bar(self.timeline.frames)?;
        thread::scope(|scope| {
            let (sender, bands) = mpsc::sync_channel(1);
            let writer = scope.spawn(|| write(&mut bands.into_iter()));
            'frames: for index in 0..self.timeline.frames {
                if !(self.request.goes_on)() {
                    return Err(Failure::other("it was stopped"));
                }
                self.playback.seek(self.request.start + self.timeline.start_of(index))?;
                for band in self.playback.bands(&mut self.headless) {
                    if sender.send(band?).is_err() {
                        // The writer has failed, and joining it says why.
                        break 'frames;
                    }
                }
                progress.inc(1);
            }
            drop(sender);
            writer.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
        })
    }
}

/// It shows only for a sequence, and only on a terminal.
fn progress_bar(frames: u32) -> Result<ProgressBar> {
    if frames == 1 {
        return Ok(ProgressBar::hidden());
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")
        .map_err(Failure::other)?;
    Ok(ProgressBar::new(frames.into()).with_style(style).with_finish(ProgressFinish::AndClear))
}
