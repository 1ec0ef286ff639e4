//! Where and how the picture is written.

use glam::{BVec2, UVec2, Vec2};
use rushlight_core::{Blending, Frame};

use crate::{Alpha, Error, View, screen::Screen};

/// A view's rectangle of a texture.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub origin: UVec2,
    pub size: UVec2,
    pub format: wgpu::TextureFormat,
    pub values: Values,
    pub alpha: Alpha,
    pub is_mirrored: BVec2,
}

/// What a shader writes to a target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Values {
    /// Linear light, before the tone map.
    Light,
    /// The finished picture's bytes.
    Encoded,
    /// The linear light of those bytes.
    Decoded,
}

impl Values {
    pub fn of(format: wgpu::TextureFormat) -> Self {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        match format {
            Rgba16Float | Rgba32Float | Rg11b10Ufloat => Self::Light,
            _ if format.is_srgb() => Self::Decoded,
            _ => Self::Encoded,
        }
    }
}

impl Target {
    pub fn of(view: &View) -> Self {
        let View { origin, size, format, alpha, .. } = *view;
        Self { origin, size, format, values: Values::of(format), alpha, is_mirrored: BVec2::FALSE }
    }

    pub fn is_linear(self) -> bool {
        self.values == Values::Light
    }

    /// Whether its pixels are not the screen's, one for one.
    pub fn is_resampled(self, screen: &Screen) -> bool {
        screen.upscale.factor > 1 || screen.upscale.size != self.size || self.is_mirrored.any()
    }

    /// Whether the output pass would do no more than round the drawings' encoded values to bytes.
    pub fn takes_scene_as_it_is(self, screen: &Screen, frame: &Frame) -> bool {
        use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        matches!(self.format.remove_srgb_suffix(), Rgba8Unorm | Bgra8Unorm)
            && !self.is_resampled(screen)
            && super::only_encodes(frame)
            && frame.effective_blending() == Blending::Srgb
            && frame.background.a == 1.0
            && frame.debug.is_none()
    }

    /// A shift and then a scale, from a position in the texture to one on the screen.
    pub fn screen_from_target(self, screen: &Screen) -> [Vec2; 2] {
        let (size, upscale) = (self.size.as_vec2(), screen.upscale);
        let scale = upscale.size.as_vec2() / Vec2::select(self.is_mirrored, -size, size);
        let start = self.origin.as_vec2() + Vec2::select(self.is_mirrored, size, Vec2::ZERO);
        [upscale.offset.as_vec2() / scale - start, scale / upscale.factor as f32]
    }

    /// Whether it lies within a texture of this size.
    pub fn check(self, texture: &str, room: UVec2) -> Result<(), Error> {
        let Self { origin, size, .. } = self;
        if origin.saturating_add(size).cmpgt(room).any() {
            return Err(Error::Target(format!(
                "it is {}×{} at ({}, {}), which does not fit its {}×{} {texture}",
                size.x, size.y, origin.x, origin.y, room.x, room.y
            )));
        }
        Ok(())
    }
}
