use glam::Vec3;

/// A colour in linear light, with straight (not premultiplied) alpha. Channels may exceed 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    /// Linear red.
    pub r: f32,
    /// Linear green.
    pub g: f32,
    /// Linear blue.
    pub b: f32,
    /// Opacity, from 0 to 1.
    pub a: f32,
}

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::linear(1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::linear(0.0, 0.0, 0.0);
    /// Nothing at all.
    pub const TRANSPARENT: Self = Self::BLACK.with_alpha(0.0);

    /// An opaque colour from linear values.
    pub const fn linear(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// An opaque colour from sRGB values between 0 and 1.
    pub fn srgb(r: f32, g: f32, b: f32) -> Self {
        let [r, g, b] = [r, g, b].map(linear_from_srgb);
        Self::linear(r, g, b)
    }

    /// An opaque colour from sRGB bytes, as an art tool shows them.
    pub fn srgb8(r: u8, g: u8, b: u8) -> Self {
        let [r, g, b] = [r, g, b].map(|byte| f32::from(byte) / 255.0);
        Self::srgb(r, g, b)
    }

    /// The same colour at another opacity.
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// Linear red, green and blue, without alpha.
    pub const fn rgb(self) -> Vec3 {
        Vec3::new(self.r, self.g, self.b)
    }

    /// Linear red, green, blue and alpha.
    pub const fn to_array(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// sRGB-encoded red, green and blue, unclamped, and alpha.
    pub fn to_srgb(self) -> [f32; 4] {
        let [r, g, b] = [self.r, self.g, self.b].map(srgb_from_linear);
        [r, g, b, self.a]
    }
}

impl From<[f32; 4]> for Color {
    fn from([r, g, b, a]: [f32; 4]) -> Self {
        Self { r, g, b, a }
    }
}

/// Decodes one sRGB channel. The curve carries on above 1.
pub fn linear_from_srgb(encoded: f32) -> f32 {
    if encoded <= 0.04045 {
        encoded / 12.92
    } else {
        ((f64::from(encoded) + 0.055) / 1.055).powf(2.4) as f32
    }
}

/// Encodes one linear channel as sRGB. The curve carries on above 1.
pub fn srgb_from_linear(linear: f32) -> f32 {
    if linear <= 0.003_130_8 {
        linear * 12.92
    } else {
        (1.055 * f64::from(linear).powf(1.0 / 2.4) - 0.055) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_the_round_trip() {
        for byte in 0..=255 {
            let [encoded, ..] = Color::srgb8(byte, 0, 0).to_srgb();
            assert!((encoded * 255.0 - f32::from(byte)).abs() < 1e-3);
        }
        assert_eq!(Color::srgb8(255, 255, 255), Color::WHITE);
    }
}
