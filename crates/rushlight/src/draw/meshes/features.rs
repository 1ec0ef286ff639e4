//! The bits that the mesh shaders are specialised by.

pub(super) use crate::gpu::when;

crate::gpu::features! {
    COLOR_MAP = 0;
    EMISSION_MAP = 1;
    METALLIC_ROUGHNESS_MAP = 2;
    OCCLUSION_MAP = 3;
    NORMAL_MAP = 4;
    BUMP_MAP = 5;
    /// Some map has a projector other than the mesh's UVs.
    PROJECTED = 6;
    TRIPLANAR = 7;
    IMAGES = 8;
    CHECKER = 9;
    NOISE = 10;
    BORDER = 11;
    /// The shader takes anisotropic taps itself. Software drivers' own are slow and unlike a GPU's.
    OWN_TAPS = 12;

    UNLIT = 13;
    GLOSSY = 14;
    CUTOUT = 15;
    TRANSLUCENT = 16;
    ADDS = 17;
    BILLBOARD = 18;

    LIGHTS = 19;
    /// Some light is a spot or a point.
    LOCAL_LIGHTS = 20;
    /// Some light has a reach, and is listed by the squares of the view.
    LISTED_LIGHTS = 21;
    SHADOWS = 22;
    SOFT_SHADOWS = 23;
    SKY = 24;
    MULTISAMPLED = 25;
    DITHERS = 26;

    // For the debug views of those names.
    SHOWS_LIGHT = 27;
    SHOWS_NORMALS = 28;
}

/// In the order of `Maps::all`.
pub const MAPS: [u32; 6] =
    [COLOR_MAP, EMISSION_MAP, METALLIC_ROUGHNESS_MAP, OCCLUSION_MAP, NORMAL_MAP, BUMP_MAP];

/// What a pass that only needs alpha keeps of a material.
pub const FOR_ALPHA: u32 = COLOR_MAP
    | PROJECTED
    | TRIPLANAR
    | IMAGES
    | CHECKER
    | NOISE
    | BORDER
    | CUTOUT
    | TRANSLUCENT
    | BILLBOARD;
