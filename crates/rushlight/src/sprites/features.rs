//! The bits that `vertex.wgsl` and `fragment.wgsl` are specialised by. A quad carries those that
//! apply to it, and a draw is compiled with those of all its quads.

pub(super) use crate::gpu::when;

/// No image.
pub const SOLID: u32 = 1;
/// Texels are fetched one for one.
pub const EXACT: u32 = 1 << 1;
/// Texels are sampled bilinearly.
pub const FILTERED: u32 = 1 << 2;
/// Filtering only softens the borders between texels, by one pixel.
pub const SHARP: u32 = 1 << 3;
/// A mip level is chosen.
pub const SHRUNK: u32 = 1 << 4;
/// The quad's own edges are antialiased.
pub const SOFT_EDGES: u32 = 1 << 5;
/// It covers nothing.
pub const ADDS: u32 = 1 << 6;
pub const SCREEN_DOOR: u32 = 1 << 7;
/// It takes ambient light that is not white.
pub const AMBIENT: u32 = 1 << 8;
/// It takes the light field.
pub const LIGHTS: u32 = 1 << 9;
pub const EMISSIVE: u32 = 1 << 10;
/// It shows only where there is sight.
pub const HIDES: u32 = 1 << 11;
/// Two mip levels are mixed.
pub const BETWEEN_LEVELS: u32 = 1 << 12;
/// How many bits those take.
pub const BITS: u32 = 13;

// These hold for a whole frame.
pub const LINEAR_BLENDING: u32 = 1 << 13;
pub const DARKNESS: u32 = 1 << 14;
pub const DITHERS: u32 = 1 << 15;
pub const NEEDS_LIGHT: u32 = 1 << 16;
