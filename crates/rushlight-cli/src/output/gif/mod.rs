//! Looping GIF with one palette for all frames.

mod census;
mod changes;
mod frames;
mod palette;
mod quantize;
mod spool;
mod timing;

use std::{
    io::{self, Write},
    path::Path,
};

use rushlight::{Picture, UVec2};

pub use self::timing::gif_timeline;
use self::{
    census::Tally,
    changes::Changes,
    frames::{Blanks, frames},
    palette::{CLEAR, SharedPalette},
    spool::Spool,
};
use super::parallel::{in_parallel, lanes};
use crate::timeline::Timeline;

/// The palette depends on every picture, so their changes wait in a nameless file in `scratch`.
/// The timeline must be one from [`gif_timeline`].
pub fn encode_gif(
    pictures: impl Iterator<Item = Picture<u8>>,
    size: UVec2,
    timeline: Timeline,
    scratch: &Path,
    file: impl Write,
) -> io::Result<()> {
    let (pixels, lanes) = (size.element_product() as usize, lanes(size));
    let (mut tally, mut spool) = (Tally::new(pixels), Spool::new_in(scratch)?);
    let changes = pictures.map(|picture| tally.add(picture.pixels));
    in_parallel(lanes, changes, Changes::pack, |packed| spool.push(&packed))?;
    if spool.len() < timeline.frames {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut palette = SharedPalette::new(tally.finish());
    let mut encoder = gif::Encoder::new(file, size.x as u16, size.y as u16, palette.bytes())
        .map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let blanks = Blanks { clear: palette.clear(), spare: palette.spare() };
    let mut indices = vec![CLEAR; pixels];
    let indexed = spool.into_records()?.map(|packed| {
        palette.apply(&Changes::unpack(&packed?)?, &mut indices, size.x as usize);
        Ok(indices.clone())
    });
    let compress = |frame: io::Result<gif::Frame<'static>>| {
        frame.map(|mut frame| {
            frame.make_lzw_pre_encoded();
            frame
        })
    };
    in_parallel(
        lanes,
        frames(indexed, size, blanks, timing::delays(timeline)),
        compress,
        |frame| encoder.write_lzw_pre_encoded_frame(&frame?).map_err(io::Error::other),
    )?;
    encoder.into_inner().map(drop).map_err(io::Error::other)
}
