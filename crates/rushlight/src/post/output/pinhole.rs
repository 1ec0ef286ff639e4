use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use rushlight_core::Pinhole;

use crate::screen::Upscale;

/// A pinhole in the screen's pixels.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct PlacedPinhole {
    color: [f32; 4],
    center: Vec2,
    radius: f32,
    padding: f32,
}

impl PlacedPinhole {
    pub fn new(pinhole: Pinhole, upscale: Upscale, is_linear_target: bool) -> Self {
        // Whole bytes, which the noise against banding leaves alone.
        let bytes = pinhole.color.to_srgb().map(|value| (value.min(1.0) * 255.0).round() / 255.0);
        let factor = upscale.factor as f32;
        Self {
            color: if is_linear_target { pinhole.color.to_array() } else { bytes },
            center: (pinhole.center - upscale.corner.as_vec2() + upscale.offset.as_vec2()) / factor,
            radius: pinhole.radius / factor,
            padding: 0.0,
        }
    }
}

crate::gpu::mirrors! {
    super::SOURCES;
    struct PlacedPinhole as Pinhole { color, center, radius }
}
