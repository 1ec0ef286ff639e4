//! Looping, lossless animated PNG.

use std::{
    io::{self, Write},
    sync::Arc,
};

use png::{BlendOp, DisposeOp, chunk};
use rushlight::{Picture, UVec2};
use zlib_rs::{DeflateConfig, ReturnCode};

use super::{
    parallel::{in_parallel, lanes},
    region::Region,
};
use crate::timeline::Timeline;

type Pixel = [u8; 4];

/// Stores the box that has changed in each picture, as the pictures arrive. The `png` crate
/// compresses one frame at a time, so here it only frames the chunks.
pub fn encode_apng(
    pictures: impl Iterator<Item = Picture<u8>>,
    size: UVec2,
    timeline: Timeline,
    file: impl Write,
) -> io::Result<()> {
    const FOREVER: u32 = 0;
    let mut encoder = png::Encoder::new(file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(timeline.frames, FOREVER)?;
    let mut writer = encoder.write_header()?;
    let (seconds, frames) = as_fraction(timeline.fps);
    let delay = [seconds, frames].map(u16::to_be_bytes);

    let pairs = pictures
        .map(Arc::new)
        .scan(None, |shown, picture| Some((shown.replace(Arc::clone(&picture)), picture)));
    let mut sequence = 0_u32;
    let write = |patch: io::Result<Patch>| -> io::Result<()> {
        let Patch { region, blend, zlib } = patch?;
        let numbers = [sequence, region.size().x, region.size().y, region.min.x, region.min.y];
        let (numbers, ways) = (numbers.map(u32::to_be_bytes), [DisposeOp::None as u8, blend as u8]);
        let control = [numbers.as_flattened(), delay.as_flattened(), &ways].concat();
        writer.write_chunk(chunk::fcTL, &control)?;
        sequence += 1;
        if sequence == 1 {
            return Ok(writer.write_chunk(chunk::IDAT, &zlib)?);
        }
        writer.write_chunk(chunk::fdAT, &[&sequence.to_be_bytes(), &zlib[..]].concat())?;
        sequence += 1;
        Ok(())
    };
    in_parallel(lanes(size), pairs, |(shown, next)| Patch::new(shown.as_deref(), &next), write)?;
    Ok(writer.finish()?)
}

/// What turns one picture into the next.
struct Patch {
    region: Region,
    blend: BlendOp,
    zlib: Vec<u8>,
}

impl Patch {
    fn new(shown: Option<&Picture<u8>>, next: &Picture<u8>) -> io::Result<Self> {
        const NO_FILTER: u8 = 0;
        const LESS_THE_PIXEL_BEFORE: u8 = 1;
        let width = next.size.x;
        let region = shown.map_or(Region::whole(next.size), |shown| {
            Region::around([&shown.pixels, &next.pixels], width, PartialEq::ne)
                .unwrap_or(Region::LEAST)
        });
        let beneath = shown.filter(|shown| is_worth_overlaying(shown, next, region));
        let stride = 1 + size_of::<Pixel>() * region.size().x as usize;
        let mut lines = vec![0; stride * region.size().y as usize];
        for (line, row) in lines.chunks_mut(stride).zip(region.rows(width)) {
            let new = &next.pixels[row.clone()];
            if let Some(shown) = beneath {
                line[0] = NO_FILTER;
                let pairs = shown.pixels[row].iter().zip(new);
                for (stored, (old, new)) in line[1..].as_chunks_mut().0.iter_mut().zip(pairs) {
                    *stored = if old == new { [0; 4] } else { *new };
                }
            } else {
                line[0] = LESS_THE_PIXEL_BEFORE;
                line[1..].copy_from_slice(new.as_flattened());
                for (stored, before) in line[5..].iter_mut().zip(new.as_flattened()) {
                    *stored = stored.wrapping_sub(*before);
                }
            }
        }
        let blend = beneath.map_or(BlendOp::Source, |_| BlendOp::Over);
        Ok(Self { region, blend, zlib: compress(&lines)? })
    }
}

/// Whether many pixels stay as they are, and all the others cover what they replace.
fn is_worth_overlaying(shown: &Picture<u8>, next: &Picture<u8>, region: Region) -> bool {
    let (mut changed, mut translucent) = (0, 0);
    for row in region.rows(next.size.x) {
        for (&old, &new) in shown.pixels[row.clone()].iter().zip(&next.pixels[row]) {
            let [old, new] = [old, new].map(u32::from_le_bytes);
            changed += u32::from(old != new);
            translucent += u32::from(old != new && new >> 24 != 255);
        }
    }
    translucent == 0 && changed < region.size().element_product() / 2
}

fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    // Higher levels take several times as long for a slightly smaller file.
    const LEVEL: i32 = 2;
    let mut room = vec![0; zlib_rs::compress_bound(bytes.len())];
    match zlib_rs::compress_slice(&mut room, bytes, DeflateConfig::new(LEVEL)) {
        (zlib, ReturnCode::Ok) => Ok(zlib.to_vec()),
        (_, code) => Err(io::Error::other(format!("zlib failed with {code:?}"))),
    }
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
