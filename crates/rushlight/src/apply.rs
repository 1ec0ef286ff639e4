//! Lights a picture that the host has drawn.
//!
//! The sprite pass does the work, with the host's pixels in place of its own colours. It writes
//! straight into the target unless a later pass needs the scene.

use glam::{UVec2, Vec2};
use rushlight_core::{Blending, Frame, Layers};

use crate::{
    Error, View,
    draw::{Target, Values, sprites::Host},
    lighting::RequiredBuffers,
};

/// What [`Renderer::prepare_apply`](crate::Renderer::prepare_apply) must know of a host's picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Apply {
    /// What a shader reads from the picture: linear light or sRGB-encoded values. Default: linear
    /// if the view's format is a float or an `Srgb` one.
    pub picture_space: Option<Blending>,
    /// What a shader must write to the target. The default is the same.
    pub target_space: Option<Blending>,
    /// Multiplies the camera's zoom across and down, for a picture whose pixels are not square.
    /// Each is from 0.01 to 1, or the negative of that for a picture that is mirrored.
    pub stretch: Vec2,
    /// The layers that the host's [surface buffer](crate::HostPicture::surfaces) names, if it has one.
    pub surface_layers: Option<Layers>,
}

impl Default for Apply {
    fn default() -> Self {
        Self { picture_space: None, target_space: None, stretch: Vec2::ONE, surface_layers: None }
    }
}

impl Apply {
    pub(crate) fn check(&self, frame: &Frame) -> Result<(), Error> {
        if !self.stretch.abs().to_array().iter().all(|side| (0.01..=1.0).contains(side)) {
            let stretch = self.stretch;
            return Err(Error::Target(format!(
                "its stretch is {stretch}, but each side must be from 0.01 to 1, or from -1 to -0.01"
            )));
        }
        if frame.world3d.is_some() || frame.debug.is_some() {
            return Err(Error::Target("a 3D world or a debug view cannot light a picture".into()));
        }
        Ok(())
    }

    /// The size at which the view's pixels would be square.
    pub(crate) fn square_size(&self, size: UVec2) -> UVec2 {
        (size.as_vec2() / self.stretch.abs()).round().as_uvec2()
    }

    pub(crate) fn add_to(&self, required: &mut RequiredBuffers) {
        required.has_direction |= self.surface_layers.is_some();
        self.surface_layers.into_iter().flat_map(Host::each_layer).for_each(|it| required.add(it));
    }

    pub(crate) fn target(&self, view: &View, frame: &Frame) -> Target {
        let target = view.target();
        let values = match self.target_space.unwrap_or(space_of(view.format)) {
            Blending::Srgb => Values::Encoded,
            // A palette finishes the picture, whatever holds it.
            Blending::Linear if target.values == Values::Light && frame.palette.is_none() => {
                Values::Light
            }
            Blending::Linear => Values::Decoded,
        };
        Target { values, is_mirrored: self.stretch.cmplt(Vec2::ZERO), ..target }
    }

    pub(crate) fn host(&self, target: Target) -> Host {
        Host {
            target,
            is_encoded: self.picture_space.unwrap_or(space_of(target.format)) == Blending::Srgb,
            surface_layers: self.surface_layers,
        }
    }
}

fn space_of(format: wgpu::TextureFormat) -> Blending {
    if Values::of(format) == Values::Encoded { Blending::Srgb } else { Blending::Linear }
}
