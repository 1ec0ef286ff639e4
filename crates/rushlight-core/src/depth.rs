//! Light and air for the parallax layers of a side view.

use crate::{Color, Frame, Shading, Style};

/// How drawings take light and colour by their depth, which runs from 0 in the world's own plane to
/// 1 at the horizon. Each value is for the horizon, and nearer drawings lie evenly between.
///
/// What has any depth is out of reach of shadows and global illumination.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Depth {
    /// The share that it takes of the lights, from 0 to 1. Ambient light is not dimmed.
    pub light: f32,
    /// The colour that it fades to once it is lit, as far as alpha says. What glows is not tinted.
    pub tint: Color,
}

impl Default for Depth {
    fn default() -> Self {
        Self { light: 0.0, tint: Color::BLACK.with_alpha(0.0) }
    }
}

impl Depth {
    /// The share of the lights at a depth.
    pub fn light_at(&self, depth: f32) -> f32 {
        1.0 + (self.light - 1.0) * depth
    }
}

impl Frame {
    /// A drawing's own [`depth`](Style::depth), or under the frame's, 1 less its parallax along x.
    /// What is unlit has none.
    #[inline]
    pub fn depth_of(&self, style: &Style) -> f32 {
        let by_parallax = || self.depth.map(|_| (1.0 - style.parallax.x).clamp(0.0, 1.0));
        style.depth.or_else(by_parallax).filter(|_| style.takes_ambient()).unwrap_or(0.0)
    }

    /// Whether its lights fall on a drawing.
    #[inline]
    pub fn shines_on(&self, style: &Style) -> bool {
        style.takes_lights()
            || self.depth.is_some() && style.shading == Shading::Auto && style.takes_ambient()
    }
}
