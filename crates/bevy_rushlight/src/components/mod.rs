//! The components. Each file also says them in the library's terms.

mod camera;
mod flare;
mod fog;
mod light;
mod occluder;
mod surface;

use std::ops::{BitOr, Not};

use bevy::prelude::*;
use rushlight::Layers;

pub use self::{
    camera::{
        ColorPalette, DepthFade, DitherPattern, GlobalIllumination, LightBloom, LightDither,
        Lighting2d,
    },
    flare::{Flare2d, FlareGhost, FlareGhosts, GhostShape},
    fog::{FogOfWar, HiddenInFog, Viewer2d},
    light::{Beam, Falloff, Light2d, LightBlend, LightShape},
    occluder::{Occluder2d, OccluderShape, Wall2d},
    surface::{Footprint2d, Shading, Surface2d},
};

/// A set of up to 32 layers, one bit each, which say what a light lights and what shadows it.
/// Bevy's `RenderLayers` say something else: which cameras a light or an occluder exists for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[reflect(Clone, Debug, PartialEq, Hash)]
pub struct LightLayers(pub u32);

impl LightLayers {
    /// Every layer.
    pub const ALL: Self = Self(Layers::ALL.0);
    /// Layer 0, which everything is on unless told otherwise.
    pub const FIRST: Self = Self(Layers::FIRST.0);

    /// One layer, from 0 to 31.
    pub const fn only(layer: u32) -> Self {
        Self(Layers::only(layer).0)
    }
}

impl BitOr for LightLayers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for LightLayers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
