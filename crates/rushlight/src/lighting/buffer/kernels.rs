//! The two builds of the light kernels. They differ in how many points an invocation shades.

use glam::{UVec2, uvec2};

use super::features;
use crate::{
    gpu::{GENERAL_WGSL, Gpu, QUICK_SRGB_WGSL, Table, atlas::PATCH_WGSL},
    lighting::walls::GROUND_WGSL,
};

#[derive(Clone, Copy)]
pub(super) struct Kernels {
    pub sources: &'static [&'static str],
    /// The pixels of one invocation, each way: `LANES` and `ROWS` in the shader.
    pub span: UVec2,
}

impl Kernels {
    pub const FOR_GPUS: Self =
        Self { sources: &sources(include_str!("one_point.wgsl")), span: UVec2::ONE };
    pub const FOR_SOFTWARE: Self =
        Self { sources: &sources(include_str!("eight_points.wgsl")), span: uvec2(4, 2) };

    pub fn of(gpu: &Gpu) -> Self {
        if gpu.is_software { Self::FOR_SOFTWARE } else { Self::FOR_GPUS }
    }
}

const fn sources(lanes: &'static str) -> [&'static str; 20] {
    [
        lanes,
        GENERAL_WGSL,
        features::FEATURES_WGSL,
        Table::WGSL,
        QUICK_SRGB_WGSL,
        PATCH_WGSL,
        GROUND_WGSL,
        include_str!("plan.wgsl"),
        include_str!("penumbra.wgsl"),
        include_str!("bin.wgsl"),
        include_str!("profile.wgsl"),
        include_str!("sums.wgsl"),
        include_str!("list.wgsl"),
        include_str!("fan.wgsl"),
        include_str!("gaps.wgsl"),
        include_str!("sweep.wgsl"),
        include_str!("shade.wgsl"),
        include_str!("pixels.wgsl"),
        include_str!("ground.wgsl"),
        include_str!("count.wgsl"),
    ]
}

#[cfg(test)]
mod for_gpus {
    use super::Kernels;

    crate::gpu::mirrors! {
        Kernels::FOR_GPUS.sources;
        const LANES = Kernels::FOR_GPUS.span.x, ROWS = Kernels::FOR_GPUS.span.y;
    }
}

#[cfg(test)]
mod for_software {
    use super::Kernels;

    crate::gpu::mirrors! {
        Kernels::FOR_SOFTWARE.sources;
        const LANES = Kernels::FOR_SOFTWARE.span.x, ROWS = Kernels::FOR_SOFTWARE.span.y;
    }
}
