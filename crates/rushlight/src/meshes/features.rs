//! The bits that the mesh shaders are specialised by, as in `geometry.wgsl`.

pub(super) use crate::gpu::when;

// Bits 0 to 5 say which of a material's maps are there, in the order of `Maps::all`.

/// Some map has a projector other than the mesh's UVs.
pub const PROJECTED: u32 = 1 << 6;
pub const TRIPLANAR: u32 = 1 << 7;
pub const IMAGES: u32 = 1 << 8;
pub const CHECKER: u32 = 1 << 9;
pub const NOISE: u32 = 1 << 10;
pub const BORDER: u32 = 1 << 11;
/// The shader takes anisotropic taps itself. Software drivers' own are slow and unlike a GPU's.
pub const OWN_TAPS: u32 = 1 << 12;

pub const UNLIT: u32 = 1 << 13;
pub const GLOSSY: u32 = 1 << 14;
pub const CUTOUT: u32 = 1 << 15;
pub const TRANSLUCENT: u32 = 1 << 16;
pub const ADDS: u32 = 1 << 17;
pub const BILLBOARD: u32 = 1 << 18;

pub const LIGHTS: u32 = 1 << 19;
/// Some light is a spot or a point.
pub const LOCAL_LIGHTS: u32 = 1 << 20;
/// Some light has a reach, and is listed by the squares of the view.
pub const LISTED_LIGHTS: u32 = 1 << 21;
pub const SHADOWS: u32 = 1 << 22;
pub const SOFT_SHADOWS: u32 = 1 << 23;
pub const SKY: u32 = 1 << 24;
pub const MULTISAMPLED: u32 = 1 << 25;

/// What a pass that only needs alpha keeps of a material.
pub const FOR_ALPHA: u32 = 1
    | PROJECTED
    | TRIPLANAR
    | IMAGES
    | CHECKER
    | NOISE
    | BORDER
    | CUTOUT
    | TRANSLUCENT
    | BILLBOARD;
