//! The bits that `vertex.wgsl` and `fragment.wgsl` are specialised by. A quad carries those that
//! apply to it, and a draw is compiled with those of all its quads.

pub(super) use crate::gpu::when;

/// How many bits a quad carries.
pub const BITS: u32 = LINEAR_BLENDING.ilog2();

/// Those of some features that a record carries, and above them an index.
pub fn packed(features: u32, index: u32) -> u32 {
    (features % LINEAR_BLENDING) | (index << BITS)
}

/// What a quad with some features needs in order to meet its neighbours with no seam. A filter
/// reaches beyond the picture's rect, and soft edges stand in for that.
pub fn abutting(features: u32) -> u32 {
    ABUTS | when(features & FILTERED != 0, SOFT_EDGES)
}

/// A draw with any of these needs `surface.wgsl`.
pub const OF_SURFACES: u32 = NORMALS | SPECULAR | GLOWS | STANDS;

crate::gpu::features! {
    /// No image.
    SOLID = 0;
    /// Texels are fetched one for one.
    EXACT = 1;
    /// Texels are sampled bilinearly.
    FILTERED = 2;
    /// Filtering only softens the borders between texels, by one pixel.
    SHARP = 3;
    /// A mip level is chosen.
    SHRUNK = 4;
    /// The quad's own edges are antialiased.
    SOFT_EDGES = 5;
    /// It covers nothing.
    ADDS = 6;
    SCREEN_DOOR = 7;
    /// It takes ambient light that is not white.
    AMBIENT = 8;
    /// It takes the light buffer.
    LIGHTS = 9;
    EMISSIVE = 10;
    /// It shows only where there is sight.
    HIDES = 11;
    /// Its picture's edges meet those of other quads.
    ABUTS = 12;

    // These hold for a whole frame.
    LINEAR_BLENDING = 13;
    DARKNESS = 14;
    DITHERS = 15;
    FOG = 16;

    // These come from a quad's maps and panel.
    NORMALS = 17;
    SPECULAR = 18;
    /// It has an emissive map.
    GLOWS = 19;
    MAPS_FILTERED = 20;
    MAPS_BETWEEN_LEVELS = 21;
    /// It takes its light and its veil from the standing atlas.
    STANDS = 22;

    /// Some quad of the draw has a depth.
    DISTANT = 23;

    // For the debug views of those names.
    SHOWS_LIGHT = 24;
    SHOWS_NORMALS = 25;

    // These hold for a whole frame that lights a host's picture.
    HOSTED = 26;
    PICTURE_IS_ENCODED = 27;
    /// The picture's alpha counts.
    TRANSLUCENT = 28;

    /// Two mip levels are mixed, by some quad of the draw.
    BETWEEN_LEVELS = 29;

    // These hold for a whole frame that is drawn straight onto the target.
    /// The target takes encoded values.
    ENCODES = 30;
    /// The target takes bytes, so the drawings' own colours are rounded, and a host's get noise.
    FINISHES = 31;
}
