//! What the alpha of a part of an image says about its shape.

use glam::{IVec2, UVec2};

use crate::{Image, TexelRect};

/// A larger rectangle is judged by this many texels each way.
const MOST_SAMPLES: u32 = 64;
/// Alpha this near the greatest counts as full.
const NEARLY: u8 = 8;

/// Tells the pictures that can be laid edge to edge, such as diamonds and hexagons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct Coverage {
    /// The alpha of its inside, if all less is a rim around that. 0 if it has soft parts, such as a
    /// painted shadow.
    pub alpha: u8,
    /// The share of the rectangle that it fills.
    pub share: f32,
    /// Whether it has the same shape upside down, as the tiles of every grid have.
    pub is_symmetric: bool,
}

impl Coverage {
    pub(crate) fn of(image: &Image, rect: TexelRect) -> Self {
        let (last, counts) = (rect.size.as_ivec2() - 1, rect.size.min(UVec2::splat(MOST_SAMPLES)));
        let alpha = |at: IVec2| image.texel(rect.min + at.clamp(IVec2::ZERO, last).as_uvec2())[3];
        let around = |at: IVec2| crate::walls::keys([at - 1, at + 1]).map(alpha);
        let samples = || {
            let places = crate::walls::keys([IVec2::ZERO, counts.as_ivec2() - 1]);
            places.map(|at| ((at.as_uvec2() * 2 + 1) * rect.size / (counts * 2)).as_ivec2())
        };
        let peak = samples().map(alpha).max().unwrap_or(0);
        let is_full = |alpha: u8| alpha >= peak.saturating_sub(NEARLY).max(1);
        let is_inside = |at: IVec2| alpha(at) > peak / 2;
        let inside = samples().filter(|&at| is_inside(at)).count();
        let soft = samples().filter(|&at| alpha(at) > NEARLY && !around(at).any(is_full)).count();
        let unmatched = samples().filter(|&at| is_inside(at) && !is_inside(last - at)).count();
        Self {
            alpha: if soft * 64 <= inside { peak } else { 0 },
            share: inside as f32 / counts.element_product() as f32,
            is_symmetric: unmatched * 12 < inside,
        }
    }
}
