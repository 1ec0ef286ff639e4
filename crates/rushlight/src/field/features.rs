//! The bits that the kernels are specialised by.

pub(super) use crate::gpu::when;

crate::gpu::features! {
    /// Some blocker has a role other than `Plain`.
    GROUPS = 0;
    CONES = 1;
    CONTINUES_SUM = 2;
    PASSES_SUM_ON = 3;
    STEPS = 4;
    SOFT_EDGE = 5;
    MASKS = 6;
    SNAPS = 7;
    /// The greatest value counts, not the sum.
    CLEAREST = 8;
    /// The batch's light is multiplied by sight.
    ONLY_IN_SIGHT = 9;
}
