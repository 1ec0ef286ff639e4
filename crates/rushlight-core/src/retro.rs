//! Options that shape how light falls on drawings.

use crate::{Color, ImageId};

/// Covers what no light reaches. Lights cut holes in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Darkness {
    /// Added as `color · (1 − min(light, 1))`. Alpha is ignored.
    pub color: Color,
    /// Mixes from the unlit art (0) to the lit pixel (1).
    pub opacity: f32,
}

impl Default for Darkness {
    fn default() -> Self {
        Self { color: Color::BLACK, opacity: 1.0 }
    }
}

/// Rounds the lights' brightest channel to a few values, keeping the hue, through a pattern that
/// is fixed to the world. Ambient light is added afterwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dither {
    /// How many values there are from 0 to 1, from 2 to 256.
    pub levels: u32,
    /// Which pixels round up.
    pub pattern: Pattern,
    /// The side of one dot of the pattern in world units. A dot is never smaller than a pixel.
    pub dot: f32,
}

impl Default for Dither {
    fn default() -> Self {
        Self { levels: 2, pattern: Pattern::default(), dot: 1.0 }
    }
}

/// An ordered pattern for dithering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// Plain rounding.
    None,
    /// A 2×2 Bayer matrix.
    Bayer2,
    /// A 4×4 Bayer matrix.
    #[default]
    Bayer4,
    /// An 8×8 Bayer matrix.
    Bayer8,
    /// 64×64 dots with no visible order.
    BlueNoise,
    /// Your own, up to [`MAX_DOTS`](Self::MAX_DOTS) texels. A black and white image that is two
    /// or more squares side by side holds one pattern sprite in each: the one whose share of
    /// white is nearest is used. In any other image, darker texels light up first.
    Image(ImageId),
}

impl Pattern {
    /// The most texels in a pattern's image.
    pub const MAX_DOTS: u32 = 1 << 20;
}
