//! The light field: the sum of all lights at every pixel, with exact soft shadows.
//!
//! `plan` lists each light's blockers on the CPU. `bin.wgsl` finds which of them matter to each
//! 8×8 tile, `field.wgsl` sums the lights tile by tile, and `ground.wgsl` sums them at the foot
//! of the walls.

mod plan;
mod sums;

use glam::{UVec2, uvec2};
use rushlight_core::{Assets, Frame};

use self::{
    plan::{BatchSettings, CELL, Plan, TILE},
    sums::Sums,
};
use crate::{
    Error,
    gpu::{Binding, BindingSet, COMMON_WGSL, Gpu, Program, Recorder, Slot, Table},
    screen::Screen,
    walls::Ground,
};

const SOURCES: &[&str] = &[
    COMMON_WGSL,
    Table::WGSL,
    include_str!("plan.wgsl"),
    include_str!("penumbra.wgsl"),
    include_str!("bin.wgsl"),
    include_str!("shade.wgsl"),
    include_str!("field.wgsl"),
    include_str!("ground.wgsl"),
];

/// Invocations in a workgroup of any of the kernels.
const WORKGROUP: u32 = 64;
/// The pixels that one workgroup of `shade_field` covers.
const FIELD_WORKGROUP: UVec2 = uvec2(32, 16);
/// One-dimensional work is folded into rows of this many workgroups, as in `plan.wgsl`.
const DISPATCH_WIDTH: u32 = 1024;

pub(crate) struct LightPass {
    layout: wgpu::BindGroupLayout,
    sums: sums::Shared,
    program: Program,
}

#[derive(Default)]
pub(crate) struct ViewLight {
    plan: Plan,
    settings: Option<wgpu::Buffer>,
    pieces: Table,
    edges: Table,
    roles: Table,
    ground_runs: Table,
    entries: Option<wgpu::Buffer>,
    tile_masks: Option<wgpu::Buffer>,
    bindings: BindingSet,
    field: Sums,
    ground: Sums,
    group: Option<wgpu::BindGroup>,
    dispatches: Vec<Dispatch>,
}

struct Dispatch {
    pipeline: wgpu::ComputePipeline,
    batch: u32,
    sums: wgpu::BindGroup,
    workgroups: UVec2,
}

impl LightPass {
    pub fn new(gpu: &mut Gpu) -> Self {
        let window = Slot::UniformWindow(size_of::<BatchSettings>() as u64);
        let slots = [
            window,
            Slot::Table,
            Slot::Table,
            Slot::Table,
            Slot::Table,
            Slot::Storage,
            Slot::Storage,
        ];
        let layout = Slot::layout(gpu, "light", wgpu::ShaderStages::COMPUTE, &slots);
        let sums = sums::Shared::new(gpu);
        Self {
            program: Program::new(gpu, "light", SOURCES, &[&layout, &sums.layout]),
            layout,
            sums,
        }
    }

    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        view: &mut ViewLight,
        screen: &Screen,
        assets: &Assets,
        frame: &Frame,
        ground: &Ground,
    ) -> Result<(), Error> {
        view.dispatches.clear();
        let most_words = (gpu.limits.max_storage_buffer_binding_size / 4) as usize;
        view.plan.make(screen, assets, frame, ground, most_words)?;
        if view.plan.batches.is_empty() {
            return Ok(());
        }
        self.upload(gpu, view, ground)?;

        let count = view.plan.batches.len();
        view.field.resize(gpu, "light field", screen.size, count);
        if !ground.runs.is_empty() {
            let size =
                ground.texture_size(view.ground.size(), gpu.limits.max_texture_dimension_2d)?;
            view.ground.resize(gpu, "light at the walls", size, count);
        }
        for (index, batch) in view.plan.batches.iter().enumerate() {
            let features = batch.features | sums::features(index, count);
            let mut dispatch = |gpu: &mut Gpu, kernel, features, sums, workgroups: UVec2| {
                if workgroups.min_element() > 0 {
                    let pipeline = self.program.compute(gpu, kernel, features);
                    view.dispatches.push(Dispatch {
                        pipeline,
                        batch: index as u32,
                        sums,
                        workgroups,
                    });
                }
            };
            let field = view.field.bind(gpu, &self.sums, index);
            let cells = folded(batch.settings.cell_count);
            dispatch(gpu, "bin_lights", batch.features & plan::GROUPS, field.clone(), cells);
            let workgroups = (screen.size + FIELD_WORKGROUP - 1) / FIELD_WORKGROUP;
            dispatch(gpu, "shade_field", features, field, workgroups);
            if !ground.runs.is_empty() {
                let sums = view.ground.bind(gpu, &self.sums, index);
                dispatch(gpu, "shade_ground", features, sums, folded(batch.settings.run_count));
            }
        }
        Ok(())
    }

    fn upload(&self, gpu: &mut Gpu, view: &mut ViewLight, ground: &Ground) -> Result<(), Error> {
        let plan = &view.plan;
        let settings: Vec<_> = plan.batches.iter().map(|batch| batch.settings).collect();
        let settings = gpu.uniform(&mut view.settings, "light batches", &settings).clone();
        let usage = wgpu::BufferUsages::STORAGE;
        let [entry_bytes, mask_bytes] =
            [plan.entry_words, plan.mask_words].map(|words| words as u64 * 4);
        let bindings = [
            Binding::Window(settings, size_of::<BatchSettings>() as u64),
            (&view.pieces.fill(gpu, "the number of lights in view", &plan.pieces)?).into(),
            (&view.edges.fill(gpu, "the number of edges in lights' reach", &plan.edges)?).into(),
            (&view.roles.fill(gpu, "the number of edges' roles", &plan.roles)?).into(),
            (&view.ground_runs.fill(gpu, "the length of the walls in view", &ground.runs)?).into(),
            gpu.buffer_of_at_least(&mut view.entries, "edges by cell", entry_bytes, usage).into(),
            gpu.buffer_of_at_least(&mut view.tile_masks, "lights by tile", mask_bytes, usage)
                .into(),
        ];
        view.group = Some(view.bindings.bind(gpu, "light", &self.layout, &bindings));
        Ok(())
    }
}

fn folded(invocations: u32) -> UVec2 {
    let workgroups = invocations.div_ceil(WORKGROUP);
    uvec2(workgroups.min(DISPATCH_WIDTH), workgroups.div_ceil(DISPATCH_WIDTH))
}

/// The tiles that cover a view, padded to whole cells.
fn tiles_over(size: UVec2) -> UVec2 {
    (size + CELL - 1) / CELL * (CELL / TILE)
}

impl ViewLight {
    /// The light at each pixel, unless no light reaches the view.
    pub fn field(&self) -> Option<&wgpu::TextureView> {
        self.field.total().filter(|_| !self.dispatches.is_empty())
    }

    /// The light at each sample of the [`Ground`].
    pub fn ground(&self) -> Option<&wgpu::TextureView> {
        self.ground.total()
    }

    pub fn record(&self, recorder: &mut Recorder) {
        let Some(tile_masks) = &self.tile_masks else { return };
        for batch in self.dispatches.chunk_by(|a, b| a.batch == b.batch) {
            recorder.encoder.clear_buffer(tile_masks, 0, Some(self.plan.mask_words as u64 * 4));
            let (mut pass, stats) = recorder.compute_pass("light");
            for Dispatch { pipeline, batch, sums, workgroups } in batch {
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, &self.group, &[batch * size_of::<BatchSettings>() as u32]);
                pass.set_bind_group(1, sums, &[]);
                pass.dispatch_workgroups(workgroups.x, workgroups.y, 1);
                stats.draws += 1;
            }
        }
    }
}
