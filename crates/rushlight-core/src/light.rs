use glam::Vec2;

use crate::Color;

/// A glowing disc that lights the plane around it.
///
/// At distance d it adds `color · intensity · (1 − (d / reach)²)²`, times its cone, times the
/// share of the disc's angular width that is not blocked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// The disc's centre.
    pub position: Vec2,
    /// Its colour. Alpha is ignored.
    pub color: Color,
    /// Multiplies the colour. Must not be negative.
    pub intensity: f32,
    /// The distance at which it has faded to nothing. Must not be negative.
    pub reach: f32,
    /// The disc's radius. 0 gives hard shadows, and larger discs softer ones.
    pub radius: f32,
    /// Whether occluders and walls block it.
    pub shadows: bool,
    /// Narrows it to a beam.
    pub cone: Option<Cone>,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            color: Color::WHITE,
            intensity: 1.0,
            reach: 200.0,
            radius: 0.0,
            shadows: true,
            cone: None,
        }
    }
}

/// A beam. Between its two widths the light fades by a smoothstep of the angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    /// Where it points, in degrees clockwise from +x.
    pub direction: f32,
    /// The full width in degrees that gets all of the light, from 0 to `outer`.
    pub inner: f32,
    /// The full width in degrees beyond which there is none, up to 360.
    pub outer: f32,
}

impl Default for Cone {
    fn default() -> Self {
        Self { direction: 0.0, inner: 40.0, outer: 60.0 }
    }
}
