//! Fog of war: what is in sight, what was seen before, and what is unexplored.

mod file;
mod memory;
mod observations;
mod observe;
mod undo;
mod window;

use glam::{Vec2, Vec3};

pub use self::{memory::FogMemory, undo::FogUndo, window::FogWindow};
use crate::{Color, Cone, FogMemoryId, Frame, ImageId, Layers, smoothstep};

/// Hides what the frame's [`Viewer`]s do not see. Sight is separate from light.
///
/// Fog is laid over the picture like black paint, so with a transparent background and no
/// drawings, the picture's alpha is the fog alone, for a host to composite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// What has been seen. [`Assets::remember`](crate::Assets::remember) adds to it. Without
    /// one, all that is out of sight is unexplored.
    pub memory: Option<FogMemoryId>,
    /// The linear brightness, from 0 to 1, at which the art of what was seen before shows, whatever
    /// light falls on it now. What is in sight is never darker. Default: [`BY_AMBIENT`](Self::BY_AMBIENT).
    pub remembered: f32,
    /// How grey what was seen before is, from 0 to 1.
    pub desaturate: f32,
    /// Only lit things are seen: fully where the light's brightest channel, ambient included,
    /// reaches this level, and not at all below half of it. 0 turns this off.
    pub needs_light: f32,
}

impl Fog {
    /// As `remembered`: a tenth of ambient light's brightest channel, and at least 0.015.
    pub const BY_AMBIENT: f32 = -1.0;

    /// The brightness of what is remembered, in a frame with this ambient light.
    pub fn remembered_under(&self, ambient: Color) -> f32 {
        match self.remembered {
            Self::BY_AMBIENT => (ambient.rgb().max_element() / 10.0).clamp(0.015, 1.0),
            level => level,
        }
    }

    /// Under `needs_light`, how clearly this much light shows things.
    pub(crate) fn litness(&self, light: Vec3) -> f32 {
        smoothstep(2.0 * light.max_element() / self.needs_light - 1.0)
    }
}

impl Frame {
    /// Its fog, if under that only lit things are seen.
    pub(crate) fn fog_that_needs_light(&self) -> Option<Fog> {
        self.fog.filter(|fog| fog.needs_light > 0.0)
    }
}

impl Default for Fog {
    fn default() -> Self {
        Self { memory: None, remembered: Self::BY_AMBIENT, desaturate: 0.0, needs_light: 0.0 }
    }
}

/// A pair of eyes. Where several see a point, the clearest view counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewer {
    /// Where it stands.
    pub position: Vec2,
    /// How far it sees. Must not be negative.
    pub reach: f32,
    /// The outer share of the reach over which sight fades, from 0 to 1.
    pub softness: f32,
    /// Spans the reach in place of the circle. Sight is its brightest channel times its alpha.
    pub mask: Option<ImageId>,
    /// Narrows sight to a wedge.
    pub cone: Option<Cone>,
    /// Whether occluders and walls block its sight.
    pub blocked: bool,
    /// Only those on one of these layers do.
    pub blocked_by: Layers,
    /// It sees over those that are lower than this.
    pub height: f32,
    /// As [`Light::carrier`](crate::Light::carrier).
    pub carrier: Option<Vec2>,
}

impl Viewer {
    /// As [`Light::carry`](crate::Light::carry).
    pub fn carry(&mut self, foot: Vec2) {
        self.carrier = Some(foot);
        self.height = crate::light::put_down(&mut self.position, foot).unwrap_or(self.height);
    }
}

impl Default for Viewer {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            reach: 200.0,
            softness: 0.1,
            mask: None,
            cone: None,
            blocked: true,
            blocked_by: Layers::ALL,
            height: 0.0,
            carrier: None,
        }
    }
}

/// What is known of a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", serde(rename_all = "kebab-case"))]
pub enum Sight {
    /// In sight now.
    Visible,
    /// Seen before.
    Remembered,
    /// Never seen.
    Unexplored,
}
