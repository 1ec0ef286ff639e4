//! The bits that the kernels are specialised by.

pub(super) use crate::gpu::when;

/// All pieces of a batch agree on these.
pub(super) const BATCH_KIND: u32 = ONLY_IN_SIGHT | COMPETES | SUN | SHAPED | SWEEPS | COOKIES;
/// The only ones that `bin.wgsl` depends on.
pub(super) const OF_BINNING: u32 = GROUPS | SNAPS | SUN | SHAPED | SWEEPS | LOW;

crate::gpu::features! {
    /// Some blocker has a role other than `Plain`.
    GROUPS = 0;
    CONES = 1;
    CONTINUES_SUM = 2;
    PASSES_SUM_ON = 3;
    RINGS = 4;
    SOFT_EDGE = 5;
    MASKS = 6;
    SNAPS = 7;
    /// The lamps are viewers: they have one channel, and the greatest value counts.
    CLEAREST = 8;
    /// The batch's light is multiplied by sight.
    ONLY_IN_SIGHT = 9;
    /// The brightest light counts, not the sum.
    COMPETES = 10;
    SUN = 11;
    /// The lights are lines and polygons.
    SHAPED = 12;
    /// Some blockers are `LOW` or `GLASS`, and take `sweep.wgsl`.
    SWEEPS = 13;
    COOKIES = 14;
    /// The light buffer also holds the light's direction.
    DIRECTIONS = 15;
    LOW = 16;
    GLASS = 17;
}
