//! Writes only what differs from what a viewer already shows.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame};
use rushlight::UVec2;

use crate::output::region::Region;

/// Each picture is a palette index for each pixel, of which `clear` is the transparent one.
pub fn write_frames(
    mut pictures: impl Iterator<Item = io::Result<Vec<u8>>>,
    size: UVec2,
    clear: Option<u8>,
    delays: impl Iterator<Item = u16>,
    encoder: &mut Encoder<impl Write>,
) -> io::Result<()> {
    let mut shown: Option<Vec<u8>> = None;
    let mut next = pictures.next().transpose()?;
    for delay in delays {
        let Some(mut picture) = next else { break };
        next = pictures.next().transpose()?;
        let changed = match &shown {
            Some(shown) => Region::around([shown, &picture], size.x, PartialEq::ne),
            None => Some(Region::whole(size)),
        };
        // Nothing can be drawn that makes a pixel clear; the frame before must be wiped off it.
        // After the last frame, that readies the loop.
        let wiped = clear.and_then(|clear| match &next {
            Some(next) => Region::around([&picture, next], size.x, |&now, &then| {
                now != clear && then == clear
            }),
            None => Some(Region::whole(size)),
        });
        let region =
            changed.into_iter().chain(wiped).reduce(Region::union).unwrap_or(Region::LEAST);

        let (buffer, transparent) = patch(shown.as_deref(), &picture, region, size.x, clear);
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
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        if let (Some(_), Some(clear)) = (wiped, clear) {
            region.rows(size.x).for_each(|row| picture[row].fill(clear));
        }
        shown = Some(picture);
    }
    Ok(())
}

/// A region's pixels, and the index among them that leaves a pixel as it was.
fn patch(
    shown: Option<&[u8]>,
    picture: &[u8],
    region: Region,
    width: u32,
    clear: Option<u8>,
) -> (Vec<u8>, Option<u8>) {
    let Some(shown) = shown else { return (picture.to_vec(), clear) };
    let pairs = || region.rows(width).flat_map(|row| shown[row.clone()].iter().zip(&picture[row]));
    let keep = clear.or_else(|| {
        let mut is_drawn = [false; 256];
        pairs().for_each(|(old, &new)| is_drawn[usize::from(new)] |= *old != new);
        (0..=u8::MAX).rfind(|&index| !is_drawn[usize::from(index)])
    });
    let mut buffer = Vec::with_capacity(region.size().element_product() as usize);
    pairs().for_each(|(old, &new)| buffer.push(keep.filter(|_| *old == new).unwrap_or(new)));
    (buffer, keep)
}
