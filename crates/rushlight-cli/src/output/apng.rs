//! Looping, lossless animated PNG.

use std::io::{self, Write};

use rushlight::{Picture, UVec2};

use super::region::Region;
use crate::timeline::Timeline;

/// Stores the box that has changed in each picture, as the pictures arrive.
pub fn encode_apng(
    pictures: impl Iterator<Item = Picture<u8>>,
    size: UVec2,
    timeline: Timeline,
    file: impl Write,
) -> io::Result<()> {
    const FOREVER: u32 = 0;
    let mut encoder = png::Encoder::new(file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    // Higher levels take several times as long for a slightly smaller file.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_animated(timeline.frames, FOREVER)?;
    let (seconds, frames) = as_fraction(timeline.fps);
    encoder.set_frame_delay(seconds, frames)?;
    let mut writer = encoder.write_header()?;
    let mut shown: Option<Vec<[u8; 4]>> = None;
    for Picture { pixels, .. } in pictures {
        let region = shown.map_or(Region::whole(size), |shown| {
            Region::around([&shown, &pixels], size.x, PartialEq::ne).unwrap_or(Region::LEAST)
        });
        // The encoder checks a new size against the old position.
        writer.reset_frame_position()?;
        writer.set_frame_dimension(region.size().x, region.size().y)?;
        writer.set_frame_position(region.min.x, region.min.y)?;
        let rows: Vec<_> = region.rows(size.x).map(|row| pixels[row].as_flattened()).collect();
        writer.write_image_data(&rows.concat())?;
        shown = Some(pixels);
    }
    Ok(writer.finish()?)
}

/// The seconds, and the frames in them, that come nearest to a rate.
fn as_fraction(fps: f64) -> (u16, u16) {
    let candidates =
        (1..=u16::MAX).map(|seconds| (seconds, (f64::from(seconds) * fps).round() as u16));
    let error =
        |&(seconds, frames): &(u16, u16)| (f64::from(frames) / f64::from(seconds) - fps).abs();
    candidates.min_by(|first, second| error(first).total_cmp(&error(second))).unwrap_or((1, 1))
}

#[cfg(test)]
mod tests {
    #[test]
    fn common_rates_are_exact() {
        let fractions = [60.0, 29.97, 12.5, 0.01].map(super::as_fraction);
        assert_eq!(fractions, [(1, 60), (100, 2997), (2, 25), (100, 1)]);
    }
}
