//! The bits that the kernels are specialised by, as in `plan.wgsl`.

pub(super) use crate::gpu::when;

/// Some blocker has a role other than `Plain`.
pub const GROUPS: u32 = 1;
pub const CONES: u32 = 1 << 1;
pub const CONTINUES_SUM: u32 = 1 << 2;
pub const PASSES_SUM_ON: u32 = 1 << 3;
pub const STEPS: u32 = 1 << 4;
pub const SOFT_EDGE: u32 = 1 << 5;
pub const MASKS: u32 = 1 << 6;
pub const SNAPS: u32 = 1 << 7;
/// The greatest value counts, not the sum.
pub const CLEAREST: u32 = 1 << 8;
/// The batch's light is multiplied by sight.
pub const ONLY_IN_SIGHT: u32 = 1 << 9;
