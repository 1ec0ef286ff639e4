//! The bits that the kernels are specialised by.

pub(super) use crate::gpu::when;

/// The lights of a batch agree on these, unless it is [`MIXED`].
pub(super) const KIND: u32 = ONLY_IN_SIGHT | COMPETES | SUN | SHAPED | COOKIES;
/// A kernel that has these draws the same where no light needs them.
pub(super) const HARMLESS: u32 =
    GROUPS | CONES | RINGS | SOFT_EDGE | MASKS | SNAPS | CARDS | RIMS | FORESHORTENED;
/// The only ones that `bin.wgsl` depends on.
pub(super) const OF_BINNING: u32 = GROUPS
    | SNAPS
    | CLEAREST
    | SUN
    | SHAPED
    | SWEEPS
    | LOW
    | GLASS
    | MIXED
    | STANDING
    | CARDS
    | FORESHORTENED;

crate::gpu::features! {
    /// Some edge has a role other than `Plain`.
    GROUPS = 0;
    CONES = 1;
    CONTINUES_SUM = 2;
    PASSES_SUM_ON = 3;
    RINGS = 4;
    SOFT_EDGE = 5;
    MASKS = 6;
    SNAPS = 7;
    /// The lights are viewers: they have one channel, and the greatest value counts.
    CLEAREST = 8;
    /// The light is multiplied by sight.
    ONLY_IN_SIGHT = 9;
    /// The brightest light counts, not the sum.
    COMPETES = 10;
    SUN = 11;
    /// The lights are lines and polygons.
    SHAPED = 12;
    /// Some edges are `LOW` or `GLASS`, and take `sweep.wgsl`.
    SWEEPS = 13;
    COOKIES = 14;
    /// The light buffer also holds the light's direction.
    DIRECTIONS = 15;
    LOW = 16;
    GLASS = 17;
    /// Each light says which of `KIND` it is.
    MIXED = 18;
    /// The points are those of the standing atlas.
    STANDING = 19;
    /// Some records are cards.
    CARDS = 20;
    /// Some panel has a rim.
    RIMS = 21;
    /// The ground is drawn squashed.
    FORESHORTENED = 22;
}
