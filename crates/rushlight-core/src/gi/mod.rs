//! Global illumination: its settings, and what its rays meet.

/// Emissive drawings light the scene, and light bounces off what blocks it.
///
/// A point gains the mean, over all directions in the plane, of the radiance that arrives there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gi {
    /// How often light bounces, up to [`MAX_BOUNCES`](Self::MAX_BOUNCES). 0 counts emitters alone.
    pub bounces: u32,
    /// The most cells along the view's longer side, within [`RESOLUTIONS`](Self::RESOLUTIONS). A
    /// cell's side is a power of two in world units, and at least a pixel.
    pub resolution: u32,
    /// How far beyond the view things count, from 0 to 1, as a share of its longer side.
    pub margin: f32,
}

impl Gi {
    /// The most `bounces`.
    pub const MAX_BOUNCES: u32 = 8;
    /// The least and the greatest `resolution`.
    pub const RESOLUTIONS: [u32; 2] = [16, 2048];
}

impl Default for Gi {
    fn default() -> Self {
        Self { bounces: 1, resolution: 512, margin: 0.25 }
    }
}
