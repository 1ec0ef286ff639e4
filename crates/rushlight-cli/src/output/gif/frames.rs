//! Keeps only what differs from what a viewer already shows.

use std::io;

use gif::{DisposalMethod, Frame};
use rushlight::UVec2;

use crate::output::region::Region;

/// The indices that a frame may use for the pixels that it leaves as they were.
#[derive(Clone, Copy)]
pub struct Blanks {
    /// That of transparent pixels, if there are any.
    pub clear: Option<u8>,
    /// One that no colour has.
    pub spare: Option<u8>,
}

/// Each picture is a palette index for each pixel.
pub fn frames(
    pictures: impl Iterator<Item = io::Result<Vec<u8>>>,
    size: UVec2,
    blanks: Blanks,
    delays: impl Iterator<Item = u16>,
) -> impl Iterator<Item = io::Result<Frame<'static>>> {
    let (mut pictures, clear) = (pictures.peekable(), blanks.clear);
    let mut shown: Option<Vec<u8>> = None;
    delays.map(move |delay| {
        let mut picture = pictures.next().ok_or(io::ErrorKind::UnexpectedEof)??;
        let next = pictures.peek().and_then(|next| next.as_ref().ok());
        let changed = match &shown {
            Some(shown) => Region::around([shown, &picture], size.x, PartialEq::ne),
            None => Some(Region::whole(size)),
        };
        // Nothing can be drawn that makes a pixel clear; the frame before must be wiped off it.
        // After the last frame, that readies the loop.
        let wiped = clear.and_then(|clear| match next {
            Some(next) => Region::around([&picture, next], size.x, |&now, &then| {
                now != clear && then == clear
            }),
            None => Some(Region::whole(size)),
        });
        let region =
            changed.into_iter().chain(wiped).reduce(Region::union).unwrap_or(Region::LEAST);

        let (buffer, transparent) = patch(shown.as_deref(), &picture, region, size.x, blanks);
        let ([left, top], [width, height]) =
            (region.min.as_u16vec2().into(), region.size().as_u16vec2().into());
        let dispose = wiped.map_or(DisposalMethod::Keep, |_| DisposalMethod::Background);
        let buffer = buffer.into();
        let frame = Frame {
            delay,
            dispose,
            transparent,
            left,
            top,
            width,
            height,
            buffer,
            ..Frame::default()
        };
        if let (Some(_), Some(clear)) = (wiped, clear) {
            region.rows(size.x).for_each(|row| picture[row].fill(clear));
        }
        shown = Some(picture);
        Ok(frame)
    })
}

/// A region's pixels, and the index among them that leaves a pixel as it was.
fn patch(
    shown: Option<&[u8]>,
    picture: &[u8],
    region: Region,
    width: u32,
    Blanks { clear, spare }: Blanks,
) -> (Vec<u8>, Option<u8>) {
    let Some(shown) = shown else { return (picture.to_vec(), clear) };
    let rows = || region.rows(width).map(|row| shown[row.clone()].iter().zip(&picture[row]));
    let keep = clear.or(spare).or_else(|| {
        let mut is_drawn = [false; 256];
        rows().flatten().for_each(|(old, &new)| is_drawn[usize::from(new)] |= *old != new);
        (0..=u8::MAX).rfind(|&index| !is_drawn[usize::from(index)])
    });
    let mut buffer = Vec::with_capacity(region.size().element_product() as usize);
    for row in rows() {
        buffer.extend(row.map(|(&old, &new)| if old == new { keep.unwrap_or(new) } else { new }));
    }
    (buffer, keep)
}
