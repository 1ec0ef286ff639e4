use glam::Vec3;

use crate::Color;

/// A light in a [`World3d`](crate::World3d). A matte face shows
/// `albedo · (ambient + Σ color · intensity · falloff · N·L · V)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light3d {
    /// What sort it is.
    pub kind: Light3dKind,
    /// Where a spot or point light stands.
    pub position: Vec3,
    /// The way that a sun's or a spot's light travels. Must not be zero.
    pub direction: Vec3,
    /// Its colour. Alpha is ignored.
    pub color: Color,
    /// What it gives on a matte white face that is turned to it: for a spot or point light, at a
    /// distance of 1, falling with the square of the distance.
    pub intensity: f32,
    /// Where a spot or point light has faded to nothing. Without one it reaches everything.
    pub reach: Option<f32>,
    /// Whether it casts shadows.
    pub shadows: bool,
    /// The source's angular width in degrees, up to 90. At 0 a shadow's edge is crisp.
    pub softness: f32,
}

/// The sorts of [`Light3d`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Light3dKind {
    /// Parallel light from infinitely far.
    Sun,
    /// A beam, with full widths in degrees.
    Spot {
        /// The width that gets all of the light, from 0 to `outer`.
        inner: f32,
        /// The width beyond which there is none, up to 360.
        outer: f32,
    },
    /// Light in all directions.
    Point,
}

impl Default for Light3d {
    fn default() -> Self {
        Self {
            kind: Light3dKind::Sun,
            position: Vec3::ZERO,
            direction: Vec3::NEG_Y,
            color: Color::WHITE,
            intensity: 1.0,
            reach: None,
            shadows: true,
            softness: 0.0,
        }
    }
}
