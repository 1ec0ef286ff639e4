//! Draws frames on one thread while others encode and write the ones before.

use std::{iter, sync::mpsc, thread};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rushlight::{Channel, Headless, Picture, UVec2};

use super::{
    Format, Staging,
    apng::encode_apng,
    encode::{encode_exr, encode_png, encode_png_bands},
    gif::encode_gif,
    parallel::{in_parallel, lanes, result_of},
};
use crate::{
    failure::{Failure, Result},
    input::Playback,
    timeline::Timeline,
};

/// Frames to draw.
pub struct Recording<'a> {
    pub playback: Playback,
    pub headless: Headless,
    pub timeline: Timeline,
    /// Makes the playback show the frame with this number.
    pub seek: &'a dyn Fn(&mut Playback, u32) -> Result,
}

impl Recording<'_> {
    pub fn write(self, staging: Staging) -> Result {
        let (size, timeline) = (self.playback.size, self.timeline);
        let (destination, lanes) = (&staging.destination, lanes(size));
        match destination.format() {
            // What is too large to be held several times is not even held once.
            Format::Png if lanes == 1 => self.draw(|bands| {
                destination.files().try_for_each(|index| {
                    staging.write(index, |file| encode_png_bands(size, &mut *bands, file))
                })
            }),
            Format::Png => self.draw(|bands| {
                let write = |(index, it)| staging.write(index, |file| encode_png(&it, file));
                in_parallel(lanes, (0..).zip(joined(bands, size)), write, |written| written)
            }),
            Format::Exr => self.draw(|bands| {
                let write = |(index, it)| staging.write(index, |file| encode_exr(&it, file));
                in_parallel(lanes, (0..).zip(joined(bands, size)), write, |written| written)
            }),
            Format::Gif => self.draw(|bands| {
                let (pictures, scratch) = (joined(bands, size), staging.scratch()?);
                staging.write(0, |file| encode_gif(pictures, size, timeline, &scratch, file))
            }),
            Format::Apng => self.draw(|bands| {
                staging.write(0, |file| encode_apng(joined(bands, size), size, timeline, file))
            }),
        }?;
        staging.publish()
    }

    /// Hands each frame, or each band of a large one, to `write`, which has a thread of its own.
    fn draw<T: Channel + Send>(
        mut self,
        write: impl FnOnce(&mut dyn Iterator<Item = Picture<T>>) -> Result + Send,
    ) -> Result {
        let progress = progress_bar(self.timeline.frames)?;
        thread::scope(|scope| {
            let (sender, bands) = mpsc::sync_channel(1);
            let writer = thread::Builder::new().name("writer".into());
            let writer = writer.spawn_scoped(scope, || write(&mut bands.into_iter()));
            let writer = writer.map_err(Failure::other)?;
            'frames: for index in 0..self.timeline.frames {
                (self.seek)(&mut self.playback, index)?;
                for band in self.playback.bands(&mut self.headless) {
                    if sender.send(band?).is_err() {
                        // The writer has failed, and its result says why.
                        break 'frames;
                    }
                }
                progress.inc(1);
            }
            drop(sender);
            result_of(writer)
        })
    }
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

/// It shows only for a sequence, and only on a terminal.
fn progress_bar(frames: u32) -> Result<ProgressBar> {
    if frames == 1 {
        return Ok(ProgressBar::hidden());
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")
        .map_err(Failure::other)?;
    Ok(ProgressBar::new(frames.into()).with_style(style).with_finish(ProgressFinish::AndClear))
}
