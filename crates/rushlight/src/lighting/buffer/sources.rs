//! Puts the light shaders together. The kernels are built in two ways, which differ in how many
//! points an invocation takes, and in how they load.

use glam::{UVec2, uvec2};

use super::{batches::BatchSettings, features};
use crate::{
    gpu::{GENERAL_WGSL, QUICK_SRGB_WGSL, Slot, Table, atlas::PATCH_WGSL},
    lighting::{
        standing::{ONE_LANE_WGSL, PANEL_WGSL},
        walls::GROUND_WGSL,
    },
};

const BATCH: &str = concat!(include_str!("batch.wgsl"), include_str!("penumbra.wgsl"));
const WALK: &str = include_str!("walk.wgsl");
const SHADING: &str = concat!(
    include_str!("samples.wgsl"),
    include_str!("profile.wgsl"),
    include_str!("stencil.wgsl"),
    include_str!("facing.wgsl"),
    include_str!("fan.wgsl"),
    include_str!("gaps.wgsl"),
    include_str!("sweep.wgsl"),
    include_str!("shade.wgsl"),
    include_str!("cards.wgsl"),
    include_str!("sums.wgsl"),
);
/// Shading takes its edges from one of these two, which each define an `EdgeList`.
const FROM_LISTS: &str =
    concat!(include_str!("lists.wgsl"), include_str!("tiles.wgsl"), include_str!("count.wgsl"));
const FROM_SCENE: &str = include_str!("trace.wgsl");

const BIN: &str = include_str!("bin.wgsl");
const SLOW_LOADS: &str = include_str!("slow_loads.wgsl");
const ONE_POINT: &str = include_str!("one_point.wgsl");

/// The start of every first bind group: the batch, the lights, and the tables and sampler in
/// `batch.wgsl` and `samples.wgsl`.
pub(super) const COMMON_SLOTS: [Slot; 7] = {
    let (window, table) = (Slot::UniformWindow(size_of::<BatchSettings>() as u64), Slot::Table);
    [window, table, table, table, table, Slot::Sampler, table]
};

const fn culling(loads: &'static str, own: &'static str) -> [&'static str; 8] {
    let cover = concat!(include_str!("flanks.wgsl"), include_str!("cover.wgsl"));
    [GENERAL_WGSL, features::FEATURES_WGSL, Table::WGSL, loads, BATCH, WALK, cover, own]
}

const fn shading(
    [loads, lanes, rows]: [&'static str; 3],
    [edges, besides]: [&'static str; 2],
) -> [&'static str; 14] {
    let (features, table) = (features::FEATURES_WGSL, Table::WGSL);
    let [srgb, patch] = [QUICK_SRGB_WGSL, PATCH_WGSL];
    [
        GENERAL_WGSL,
        features,
        table,
        srgb,
        patch,
        GROUND_WGSL,
        PANEL_WGSL,
        loads,
        BATCH,
        lanes,
        rows,
        SHADING,
        edges,
        besides,
    ]
}

pub(super) struct Build {
    pub binning: &'static [&'static str],
    pub tiles: &'static [&'static str],
    pub points: &'static [&'static str],
    pub lights: Slot,
    /// The pixels of one invocation, each way: `SPAN` in the shader.
    pub span: UVec2,
}

pub(super) const FOR_GPUS: Build = {
    const LOADS: &str = include_str!("quick_loads.wgsl");
    const OWN: [&str; 3] = [LOADS, ONE_LANE_WGSL, ONE_POINT];
    Build {
        binning: &culling(LOADS, BIN),
        tiles: &shading(OWN, [FROM_LISTS, include_str!("in_order.wgsl")]),
        points: &shading(OWN, [FROM_SCENE, WALK]),
        lights: Slot::ReadStorage,
        span: UVec2::ONE,
    }
};

pub(super) const FOR_SOFTWARE: Build = {
    const LOADS: &str = SLOW_LOADS;
    const OWN: [&str; 3] =
        [LOADS, include_str!("four_lanes.wgsl"), include_str!("eight_points.wgsl")];
    Build {
        binning: &culling(LOADS, BIN),
        tiles: &shading(OWN, [FROM_LISTS, include_str!("by_kind.wgsl")]),
        points: &shading(OWN, [FROM_SCENE, WALK]),
        lights: Slot::Table,
        span: uvec2(4, 2),
    }
};

/// These two are for devices with no compute shaders.
pub(super) const CULLING: &[&str] = &culling(
    SLOW_LOADS,
    concat!(include_str!("raster/verdict.wgsl"), include_str!("raster/cull.wgsl")),
);
pub(super) const BY_PIXEL: &[&str] = &shading(
    [SLOW_LOADS, ONE_LANE_WGSL, ONE_POINT],
    [
        FROM_SCENE,
        concat!(
            include_str!("walk.wgsl"),
            include_str!("raster/verdict.wgsl"),
            include_str!("raster/shade.wgsl")
        ),
    ],
);

#[cfg(test)]
pub(in crate::lighting) const BINNING: &[&str] = FOR_GPUS.binning;

#[cfg(test)]
mod for_gpus {
    use rushlight_core::CardRecord;

    use super::FOR_GPUS;

    crate::gpu::mirrors! {
        FOR_GPUS.tiles;
        struct CardRecord { axes, origin, stencil, size, tint, lowest }
        const LANES = FOR_GPUS.span.x, ROWS = FOR_GPUS.span.y;
    }
}

#[cfg(test)]
mod for_software {
    use super::FOR_SOFTWARE;

    crate::gpu::mirrors! {
        FOR_SOFTWARE.tiles;
        const LANES = FOR_SOFTWARE.span.x, ROWS = FOR_SOFTWARE.span.y;
    }
}
