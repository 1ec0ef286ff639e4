//! Looping GIF with one palette for all frames.

mod census;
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
use self::{census::Census, frames::write_frames, palette::SharedPalette, spool::Spool};
use crate::timeline::Timeline;

/// The palette depends on every picture, so they wait in a nameless file in `scratch`.
/// The timeline must be one from [`gif_timeline`].
pub fn encode_gif(
    pictures: impl Iterator<Item = Picture<u8>>,
    size: UVec2,
    timeline: Timeline,
    scratch: &Path,
    file: impl Write,
) -> io::Result<()> {
    let (mut census, mut spool) = (Census::new(), Spool::new_in(scratch)?);
    for picture in pictures {
        census.count(&picture);
        spool.push(&picture)?;
    }
    if spool.len() < timeline.frames {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut palette = SharedPalette::new(census);
    let mut encoder = gif::Encoder::new(file, size.x as u16, size.y as u16, palette.bytes())
        .map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let clear = palette.clear();
    let indexed = spool.into_pictures()?.map(|picture| Ok(palette.index(&picture?)));
    write_frames(indexed, size, clear, timing::delays(timeline), &mut encoder)?;
    encoder.into_inner().map(drop).map_err(io::Error::other)
}
