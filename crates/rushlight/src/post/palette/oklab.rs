//! Björn Ottosson's Oklab, in which distance is close to the difference that is seen.

use glam::{Vec2, Vec3, vec2, vec3};
use rushlight_core::linear_from_srgb;

#[derive(Clone, Copy)]
pub(super) struct Oklab {
    pub lightness: f32,
    /// Its a and b.
    pub chroma: Vec2,
}

impl Oklab {
    pub fn new(bytes: [u8; 3]) -> Self {
        let light = Vec3::from(bytes.map(|byte| linear_from_srgb(f32::from(byte) / 255.0)));
        let cones = vec3(
            light.dot(vec3(0.412_221_5, 0.536_332_5, 0.051_446)),
            light.dot(vec3(0.211_903_5, 0.680_699_5, 0.107_397)),
            light.dot(vec3(0.088_302_5, 0.281_718_8, 0.629_978_7)),
        )
        .map(f32::cbrt);
        Self {
            lightness: cones.dot(vec3(0.210_454_3, 0.793_617_8, -0.004_072)),
            chroma: vec2(
                cones.dot(vec3(1.977_998_5, -2.428_592_2, 0.450_593_7)),
                cones.dot(vec3(0.025_904, 0.782_771_8, -0.808_675_8)),
            ),
        }
    }

    /// This colour under less white light, which scales all three coordinates alike. It is never
    /// made lighter.
    pub fn dimmed_to(self, lightness: f32) -> Self {
        if lightness >= self.lightness {
            return self;
        }
        Self { lightness, chroma: self.chroma * (lightness / self.lightness) }
    }

    pub fn distance_squared(self, other: Self) -> f32 {
        (self.lightness - other.lightness).powi(2) + self.chroma.distance_squared(other.chroma)
    }
}
