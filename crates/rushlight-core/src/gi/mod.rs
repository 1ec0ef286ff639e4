//! Global illumination: its settings, and what its rays meet on the CPU.

mod paint;
mod scenery;

use glam::Vec2;

pub(crate) use self::scenery::Scenery;
use crate::{Blend, Style};

/// Emissive drawings light the scene, and light bounces off walls and occluding sprites.
///
/// A point gains the mean, over all directions in the plane, of the radiance that arrives there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gi {
    /// How often light bounces, up to [`MAX_BOUNCES`](Self::MAX_BOUNCES). 0 counts emitters alone.
    pub bounces: u32,
    /// The most cells along the view's longer side, within [`RESOLUTIONS`](Self::RESOLUTIONS). A
    /// cell's side is a power of two in world units, and no less than about a pixel.
    pub resolution: u32,
    /// How far beyond the view things count, from 0 to 1. It is a share of the view's longer side,
    /// or of `resolution` pixels if that is more.
    pub margin: f32,
}

impl Gi {
    /// The most `bounces`.
    pub const MAX_BOUNCES: u32 = 8;
    /// The least and the greatest `resolution`.
    pub const RESOLUTIONS: [u32; 2] = [16, 2048];

    /// Whether a drawing in this style can emit, cover an emitter or colour a bounce.
    #[doc(hidden)]
    pub fn sees(style: &Style) -> bool {
        style.parallax == Vec2::ONE
            && !style.overlay
            && !matches!(style.blend, Blend::Subtract | Blend::Multiply)
    }
}

impl Default for Gi {
    fn default() -> Self {
        Self { bounces: 1, resolution: 720, margin: 0.15 }
    }
}
