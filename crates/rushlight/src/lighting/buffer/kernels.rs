//! Fills a light buffer with compute shaders.
//!
//! ```text
//!               ┌─► bin_lights ─► lists of edges ─► shade_tiles ──► the view's pixels
//! shadow scene ─┤       └─► crowded cells ─┐
//!               └──────────────────────────┴──────► trace_points ─► those, and the ground
//! ```

use glam::{UVec2, uvec2};
use rushlight_core::DebugView;

use super::{
    LightBuffer, LightPassInput, Pass, Report,
    batches::{Batch, BatchSettings, CELL, TILE},
    bins::{self, Bins},
    features,
    sources::{Build, COMMON_SLOTS, FOR_GPUS, FOR_SOFTWARE},
    sums,
};
use crate::{
    gpu::{Binding, ComputePipeline, Gpu, Program, Recorder, Slot, Table, atlas::Atlas},
    lighting::walls::SAMPLES_IN_A_RUN,
};

/// Invocations in a workgroup of the kernels that shade.
const WORKGROUP: u32 = 64;
/// One dimension of a dispatch counts no further.
const LONGEST_ROW: u32 = 65_535;

pub(super) struct Kernels {
    /// The layout of the first bind group, for binning and for shading.
    layouts: [wgpu::BindGroupLayout; 2],
    sums: sums::Shared,
    binning: Program,
    tiles: Program,
    points: Program,
    span: UVec2,
    bins: Bins,
}

/// One batch's pass.
pub(super) struct Dispatches {
    bins: wgpu::Buffer,
    /// How much of the bins it uses.
    bytes: u64,
    list: Vec<Dispatch>,
}

struct Dispatch {
    pipeline: ComputePipeline,
    /// The place of its settings.
    window: usize,
    groups: Vec<wgpu::BindGroup>,
    /// `None` for those that binning has asked for.
    workgroups: Option<UVec2>,
}

impl Kernels {
    pub fn new(gpu: &mut Gpu, atlas: &Atlas) -> Self {
        use Slot::{ReadStorage, Storage, StorageTexture};
        let Build { binning, tiles, points, lights, span } =
            if gpu.is_software { FOR_SOFTWARE } else { FOR_GPUS };
        let own = [[StorageTexture(Table::FORMAT), Storage], [Slot::Table, ReadStorage]];
        let layouts = own.map(|own| {
            let mut slots = [&COMMON_SLOTS[..], &own, &[Storage]].concat();
            slots[1] = lights;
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
            bins: Bins::default(),
        }
    }

    pub fn warm_up(&mut self, gpu: &mut Gpu) {
        self.points.general_compute(gpu, "trace_points");
        self.tiles.general_compute(gpu, "shade_tiles");
        self.binning.general_compute(gpu, "bin_lights");
    }

    /// Completes some batches' settings, and returns the lists and the bins that they will fill.
    pub fn make_room(
        &mut self,
        gpu: &mut Gpu,
        batches: &mut [Batch],
        input: &LightPassInput,
        report: &Report,
    ) -> (wgpu::TextureView, wgpu::Buffer) {
        let in_cell = uvec2((CELL / TILE / self.span).element_product(), 0);
        let for_crowds = input.panels.map_or(in_cell, |_| self.workgroups_for(input));
        for Batch { settings, .. } in &mut *batches {
            [settings.workgroups_in_cell, settings.workgroup_rows] = for_crowds.into();
        }
        self.bins.reserve(gpu, batches, report.texels_wanted)
    }

    /// Those that shade all of a light buffer.
    fn workgroups_for(&self, input: &LightPassInput) -> UVec2 {
        let size = input.panels.map_or(input.screen.size, |panels| panels.used);
        (size + TILE * self.span - 1) / (TILE * self.span)
    }

    /// Adds the passes of all of a light buffer's batches. `common` fills the [`COMMON_SLOTS`].
    pub fn add_passes(
        &mut self,
        (gpu, atlas): (&mut Gpu, &mut Atlas),
        view: &mut LightBuffer,
        input: &LightPassInput,
        sight: Option<&LightBuffer>,
        (common, (lists, bins), report): (&[Binding], (wgpu::TextureView, wgpu::Buffer), &Report),
    ) {
        let bindings = [common, &[lists.into(), (&bins).into(), (&report.buffer).into()]].concat();
        let [for_binning, for_shading] = [0, 1]
            .map(|which| view.bindings[which].bind(gpu, "light", &self.layouts[which], &bindings));
        let workgroups = self.workgroups_for(input);
        let Self { sums, binning, tiles, points, span, .. } = self;
        let counts = input.frame.debug == Some(DebugView::TileCost);
        let kernel = if counts { "count_tiles" } else { "shade_tiles" };
        let samples = input.ground.runs.len() as u32 * SAMPLES_IN_A_RUN;
        for (index, batch) in view.plan.batches.list.iter().enumerate() {
            let (BatchSettings { features, group_count, .. }, window) = (batch.settings, 2 * index);
            let atlas = atlas.bind(gpu, batch.page);
            let shading = |pipeline, window, sums, workgroups| {
                let groups = vec![for_shading.clone(), sums, atlas.clone()];
                Dispatch { pipeline, window, groups, workgroups }
            };
            let pixels =
                view.buffer.bind(gpu, sums, index, sight.and_then(|it| it.planes().first()));
            let mut list = vec![
                Dispatch {
                    pipeline: binning.compute(gpu, "bin_lights", features & features::OF_BINNING),
                    window,
                    groups: vec![for_binning.clone()],
                    workgroups: Some(folded(group_count)),
                },
                shading(
                    tiles.compute(gpu, kernel, features),
                    window,
                    pixels.clone(),
                    Some(workgroups),
                ),
            ];
            if bins::may_be_crowded(batch) && report.must_allow_for_crowds() && !counts {
                let pipeline = points.compute(gpu, "trace_points", features);
                list.push(shading(pipeline, window, pixels, None));
            }
            if samples > 0 {
                let ground =
                    view.ground.bind(gpu, sums, index, sight.and_then(|it| it.ground().first()));
                let pipeline = points.compute(gpu, "trace_points", features);
                let workgroups = folded(samples.div_ceil(WORKGROUP * span.element_product()));
                list.push(shading(pipeline, window + 1, ground, Some(workgroups)));
            }
            let (bins, bytes) = (bins.clone(), 4 * batch.bin_words());
            view.passes.push(Pass::Compute(Dispatches { bins, bytes, list }));
        }
    }
}

/// Rows of equal length, so that hardly a workgroup is left over.
fn folded(workgroups: u32) -> UVec2 {
    let rows = workgroups.div_ceil(LONGEST_ROW).max(1);
    uvec2(workgroups.div_ceil(rows), rows)
}

impl Dispatches {
    pub fn record(&self, recorder: &mut Recorder, label: &'static str) {
        recorder.encoder.clear_buffer(&self.bins, 0, Some(self.bytes));
        let (mut pass, stats) = recorder.compute_pass(label);
        for Dispatch { pipeline, window, groups, workgroups } in &self.list {
            pass.set_pipeline(pipeline);
            let offset = [(window * size_of::<BatchSettings>()) as u32];
            for (place, group) in (0..).zip(groups) {
                pass.set_bind_group(place, group, if place == 0 { &offset } else { &[] });
            }
            match workgroups {
                Some(workgroups) => pass.dispatch_workgroups(workgroups.x, workgroups.y, 1),
                None => pass.dispatch_workgroups_indirect(&self.bins, 0),
            }
            stats.draws += 1;
        }
    }
}
