//! The light kernels. They are built in two ways, which differ in how many points an invocation
//! takes, and in how they load.

use glam::{UVec2, uvec2};

use super::{
    LightPassInput,
    batches::{BatchSettings, TILE},
    features, sums,
};
use crate::{
    gpu::{
        GENERAL_WGSL, Gpu, Program, QUICK_SRGB_WGSL, Slot, Strategy, Table,
        atlas::{Atlas, PATCH_WGSL},
    },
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

const fn binning(loads: &'static str) -> [&'static str; 8] {
    let [flanks, bin] = [include_str!("flanks.wgsl"), include_str!("bin.wgsl")];
    [GENERAL_WGSL, features::FEATURES_WGSL, Table::WGSL, loads, BATCH, WALK, flanks, bin]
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

struct Build {
    binning: &'static [&'static str],
    tiles: &'static [&'static str],
    points: &'static [&'static str],
    lights: Slot,
    /// The pixels of one invocation, each way: `SPAN` in the shader.
    span: UVec2,
}

const FOR_GPUS: Build = {
    const LOADS: &str = include_str!("quick_loads.wgsl");
    const OWN: [&str; 3] = [LOADS, ONE_LANE_WGSL, include_str!("one_point.wgsl")];
    Build {
        binning: &binning(LOADS),
        tiles: &shading(OWN, [FROM_LISTS, include_str!("in_order.wgsl")]),
        points: &shading(OWN, [FROM_SCENE, WALK]),
        lights: Slot::ReadStorage,
        span: UVec2::ONE,
    }
};

const FOR_SOFTWARE: Build = {
    const LOADS: &str = include_str!("slow_loads.wgsl");
    const OWN: [&str; 3] =
        [LOADS, include_str!("four_lanes.wgsl"), include_str!("eight_points.wgsl")];
    Build {
        binning: &binning(LOADS),
        tiles: &shading(OWN, [FROM_LISTS, include_str!("by_kind.wgsl")]),
        points: &shading(OWN, [FROM_SCENE, WALK]),
        lights: Slot::Table,
        span: uvec2(4, 2),
    }
};

#[cfg(test)]
pub(in crate::lighting) const BINNING: &[&str] = FOR_GPUS.binning;

pub(super) struct Kernels {
    /// The layout of the first bind group, for binning and for shading.
    pub layouts: [wgpu::BindGroupLayout; 2],
    pub sums: sums::Shared,
    pub binning: Program,
    pub tiles: Program,
    pub points: Program,
    pub span: UVec2,
    /// The sets of features that a frugal compiler has been asked for.
    known: Vec<u32>,
}

impl Kernels {
    pub fn new(gpu: &mut Gpu, atlas: &Atlas) -> Self {
        use Slot::{ReadStorage, Sampler, Storage, StorageTexture, Table as Records};
        let Build { binning, tiles, points, lights, span } =
            if gpu.is_software { FOR_SOFTWARE } else { FOR_GPUS };
        let window = Slot::UniformWindow(size_of::<BatchSettings>() as u64);
        let own: [&[_]; 2] = [
            &[StorageTexture(Table::FORMAT), Storage],
            &[Records, ReadStorage, Records, Sampler, Records],
        ];
        let layouts = own.map(|own| {
            let slots = [&[window, lights, Records, Records, Storage], own].concat();
            Slot::layout(gpu, "light", wgpu::ShaderStages::COMPUTE, &slots)
        });
        let sums = sums::Shared::new(gpu);
        let shading = [&layouts[1], &sums.layout, &atlas.layout];
        Self {
            binning: Program::new(gpu, "light binning", binning, &[&layouts[0]]),
            tiles: Program::new(gpu, "light by tile", tiles, &shading),
            points: Program::new(gpu, "light by point", points, &shading),
            layouts,
            sums,
            span,
            known: Vec::new(),
        }
    }

    /// The features to draw a batch with, if it needs these.
    pub fn features_for(&mut self, gpu: &Gpu, needed: u32) -> u32 {
        if !matches!(gpu.compiler.strategy, Strategy::Frugal) {
            return needed;
        }
        let will_do = |&known: &u32| known == needed | known & features::HARMLESS;
        let leanest = self.known.iter().copied().filter(will_do).min_by_key(|it| it.count_ones());
        leanest.unwrap_or_else(|| *self.known.push_mut(needed))
    }

    /// Those that shade all of a light buffer.
    pub fn workgroups_for(&self, input: &LightPassInput) -> UVec2 {
        let size = input.panels.map_or(input.screen.size, |panels| panels.used);
        (size + TILE * self.span - 1) / (TILE * self.span)
    }

    pub fn warm_up(&mut self, gpu: &mut Gpu) {
        self.points.general_compute(gpu, "trace_points");
        self.tiles.general_compute(gpu, "shade_tiles");
        self.binning.general_compute(gpu, "bin_lights");
    }
}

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
