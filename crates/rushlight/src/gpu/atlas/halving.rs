//! Halves an image again and again, for the mipmaps of sprites and of meshes.

use glam::{UVec2, Vec4};

/// What becomes of the last row or column of an odd size.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Leftover {
    /// Every texel is the mean of an aligned square, down to a shorter side of 1.
    Dropped,
    /// Every texel is the mean over its own area, so nothing shifts, down to a single texel.
    Shared,
}

/// The size and texels of levels 1 and up.
pub(crate) fn halvings(
    size: UVec2,
    leftover: Leftover,
    texel: impl Fn(usize) -> Vec4,
) -> impl Iterator<Item = (UVec2, Vec<Vec4>)> {
    std::iter::successors(halved(size, leftover, texel), move |(size, level)| {
        halved(*size, leftover, |index| level[index])
    })
}

fn halved(
    size: UVec2,
    leftover: Leftover,
    texel: impl Fn(usize) -> Vec4,
) -> Option<(UVec2, Vec<Vec4>)> {
    let width = size.x as usize;
    if leftover == Leftover::Dropped || size % 2 == UVec2::ZERO {
        let half = size / 2;
        let rows = (0..half.y as usize).map(|y| y * 2 * width);
        let corners = rows.flat_map(|row| (0..half.x as usize).map(move |x| row + x * 2));
        let mean =
            |at| (texel(at) + texel(at + 1) + texel(at + width) + texel(at + width + 1)) / 4.0;
        return (half.min_element() > 0).then(|| (half, corners.map(mean).collect()));
    }
    let half = (size / 2).max(UVec2::ONE);
    let (columns, rows) = (taps(size.x, half.x), taps(size.y, half.y));
    let mut level = Vec::with_capacity(columns.len() * rows.len());
    for row in &rows {
        level.extend(columns.iter().map(|column| {
            let mut mean = Vec4::ZERO;
            for &(y, down) in row {
                for &(x, across) in column {
                    mean += texel(y * width + x) * (down * across);
                }
            }
            mean
        }));
    }
    (half != size).then_some((half, level))
}

/// For each of `to` new texels along a side, the old ones that it covers and their shares.
fn taps(from: u32, to: u32) -> Vec<Vec<(usize, f32)>> {
    let span = |new: u32| {
        let (start, end) = (new * from, (new + 1) * from);
        let share =
            move |old: u32| (end.min((old + 1) * to) - start.max(old * to)) as f32 / from as f32;
        (start / to..end.div_ceil(to)).map(|old| (old as usize, share(old))).collect()
    };
    (0..to).map(span).collect()
}
