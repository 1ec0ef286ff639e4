use std::{panic, path::PathBuf, sync::mpsc, thread};

use clap::{Args, ValueHint};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rushlight::{Headless, Picture};

use crate::{
    failure::{Failure, Result},
    input::{Draw, Input, Playback},
    output::{Destination, Encode, Format, Staging, encode_exr, encode_png},
    values,
};

#[derive(Args)]
pub struct Options {
    /// A .png or .exr file, or a pattern such as frames/####.png for a sequence
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// The time of the first frame, in seconds
    #[arg(long, value_name = "S", default_value = "0", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true)]
    time: f64,
    /// How many frames to write
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::frame_count)]
    #[arg(allow_negative_numbers = true)]
    frames: u32,
    /// Frames in each second of the sequence
    #[arg(long, value_name = "F", default_value = "60", value_parser = values::frames_per_second)]
    #[arg(allow_negative_numbers = true)]
    fps: f64,
    #[command(flatten)]
    input: Input,
}

pub fn run(options: &Options) -> Result {
    let destination = Destination::new(&options.output, options.frames)?;
    let playback = options.input.load(options.time)?;
    let job = Job { options, playback, headless: Headless::new()? };
    let staging = Staging::new(&destination)?;
    match destination.format() {
        Format::Png => job.write_frames(&staging, Headless::render, encode_png)?,
        Format::Exr => job.write_frames(&staging, Headless::render_linear, encode_exr)?,
    }
    staging.publish()
}

struct Job<'a> {
    options: &'a Options,
    playback: Playback,
    headless: Headless,
}

impl Job<'_> {
    /// Draws each frame while another thread encodes and writes the one before.
    fn write_frames<T: Send>(
        mut self,
        staging: &Staging,
        draw: Draw<Picture<T>>,
        encode: Encode<T>,
    ) -> Result {
        let progress = progress_bar(self.options.frames)?;
        thread::scope(|scope| {
            let (sender, pictures) = mpsc::sync_channel(1);
            let writer = scope.spawn(|| {
                progress.wrap_iter(pictures.into_iter()).zip(0..).try_for_each(
                    |(picture, index)| staging.write(index, |file| encode(&picture, file)),
                )
            });
            for index in 0..self.options.frames {
                self.playback.seek(self.options.time + f64::from(index) / self.options.fps)?;
                if sender.send(self.playback.draw(&mut self.headless, draw)?).is_err() {
                    // The writer has failed, and joining it says why.
                    break;
                }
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
