use std::sync::Arc;

use glam::Vec2;

use crate::Color;

/// A glowing disc that lights the plane around it.
///
/// At distance d it adds `color · intensity · falloff(d)`, times its cone, times the
/// share of the disc's angular width that is not blocked.
#[derive(Clone, Debug, PartialEq)]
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
    /// How it fades with distance.
    pub falloff: Falloff,
    /// Gives each cell of a world grid of this side one value, measured from the centre of the
    /// light's own cell to that cell's centre.
    pub snap: Option<f32>,
    /// Whether it brightens or darkens.
    pub blend: LightBlend,
    /// Under fog, lights only what is in sight now, so that it gives its carrier away nowhere else.
    pub hide_in_fog: bool,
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
            falloff: Falloff::Smooth,
            snap: None,
            blend: LightBlend::Add,
            hide_in_fog: false,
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

/// How a light fades with distance d.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Falloff {
    /// (1 − (d / reach)²)².
    #[default]
    Smooth,
    /// From 1 to [`MAX_STEPS`](Self::MAX_STEPS) rings, from the inside out. Beyond the last there
    /// is no light.
    Steps(Arc<[Step]>),
}

impl Falloff {
    /// The most rings.
    pub const MAX_STEPS: usize = 256;
}

/// One ring of a stepped light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// The share of the reach up to and including which it holds, from 0 to 1.
    pub up_to: f32,
    /// The share of the light within it. Must not be negative.
    pub level: f32,
}

/// How a light joins the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "schema", serde(rename_all = "kebab-case"))]
pub enum LightBlend {
    /// Adds to them.
    #[default]
    Add,
    /// Takes away from them and from ambient light, down to black.
    Subtract,
}
