//! A light buffer: the sum of a set of lamps at every pixel, with exact soft shadows, or for viewers
//! the greatest of them.
//!
//! `plan` lists each light's blockers on the CPU. `bin.wgsl` finds which of them matter to each
//! 8×8 tile, `pixels.wgsl` sums the lights tile by tile, and `ground.wgsl` sums them at the foot
//! of the walls.

mod batches;
mod cache;
mod features;
mod gpu_light;
mod input;
mod kernels;
mod plan;
mod sums;

use glam::{UVec2, uvec2};
use rushlight_core::{DebugView, Lamp};

use self::{
    batches::{BatchSettings, CELL, TILE},
    kernels::Kernels,
    plan::Plan,
    sums::Sums,
};
pub(crate) use self::{
    cache::{Change, LightCache},
    input::LightPassInput,
};
use crate::{
    Error,
    gpu::{
        Binding, BindingSet, Gpu, Program, Recorder, Slot, Table, WarmUp,
        atlas::{Atlas, Form},
    },
    lighting::walls::{Ground, SAMPLES_IN_A_RUN},
};

/// Invocations in a workgroup of any of the kernels.
const WORKGROUP: u32 = 64;
/// One-dimensional work is folded into rows of this many workgroups, as in `plan.wgsl`.
const DISPATCH_WIDTH: u32 = 1024;

/// How a light buffer's lamps join.
#[derive(Clone, Copy)]
pub(crate) enum Mix<'a> {
    /// The greatest value counts.
    Clearest,
    /// They add up, after those that compete. Those that hide in fog are multiplied by `sight`.
    Sum { sight: &'a LightBuffer },
}

pub(crate) struct LightBufferPass {
    layout: wgpu::BindGroupLayout,
    sums: sums::Shared,
    program: Program,
    /// The pixels of one invocation.
    span: UVec2,
}

#[derive(Default)]
pub(crate) struct LightBuffer {
    plan: Plan,
    /// Whether any lamp reaches it.
    is_lit: bool,
    /// Whether another pass writes to it in this frame.
    is_open: bool,
    settings: Option<wgpu::Buffer>,
    pieces: Table,
    edges: Table,
    roles: Table,
    ground_runs: Table,
    extras: Table,
    work: Table,
    entries: Option<wgpu::Buffer>,
    tile_masks: Option<wgpu::Buffer>,
    bindings: BindingSet,
    buffer: Sums,
    ground: Sums,
    group: Option<wgpu::BindGroup>,
    dispatches: Vec<Dispatch>,
}

struct Dispatch {
    pipeline: wgpu::ComputePipeline,
    batch: u32,
    sums: wgpu::BindGroup,
    atlas: wgpu::BindGroup,
    workgroups: UVec2,
}

impl LightBufferPass {
    pub fn new(gpu: &mut Gpu, atlas: &Atlas) -> Self {
        let window = Slot::UniformWindow(size_of::<BatchSettings>() as u64);
        let slots = [
            window,
            Slot::Table,
            Slot::Table,
            Slot::Table,
            Slot::Table,
            Slot::Storage,
            Slot::Storage,
            Slot::Table,
            Slot::Sampler,
            Slot::Table,
        ];
        let layout = Slot::layout(gpu, "light", wgpu::ShaderStages::COMPUTE, &slots);
        let sums = sums::Shared::new(gpu);
        let Kernels { sources, span } = Kernels::of(gpu);
        Self {
            span,
            program: Program::new(gpu, "light", sources, &[&layout, &sums.layout, &atlas.layout]),
            layout,
            sums,
        }
    }

    pub fn warm_up(&mut self, gpu: &Gpu, warm_up: &mut WarmUp) {
        for kernel in ["bin_lights", "shade_pixels", "shade_ground"] {
            self.program.warm_up_compute(gpu, kernel, warm_up);
        }
    }

    /// `lamps` are those [in view](LightPassInput::is_in_view).
    pub fn prepare<'a>(
        &mut self,
        gpu: &mut Gpu,
        atlas: &mut Atlas,
        view: &mut LightBuffer,
        input: &LightPassInput,
        lamps: impl Iterator<Item = Lamp<'a>>,
        mix: Mix,
    ) -> Result<(), Error> {
        let sight = if let Mix::Sum { sight } = mix { Some(sight) } else { None };
        let LightPassInput { screen, assets, ground, has_direction, .. } = *input;
        view.dispatches.clear();
        view.is_open = false;
        let part = match input.change {
            Change::Nothing => return Ok(()),
            Change::Part(part) if view.is_lit => Some(part),
            _ => None,
        };
        let lamps: Vec<_> = lamps.filter(Lamp::shines).collect();
        let part = part.filter(|_| !lamps.is_empty());
        view.plan.make(gpu, atlas, input, lamps, part)?;
        let per_workgroup = TILE * self.span;
        let (work, buffer_workgroups) = match part {
            Some(part) => {
                let (work, cells) = view.plan.batches.confine_to(part, ground);
                (work, uvec2((CELL / per_workgroup).element_product(), cells))
            }
            None => (Vec::new(), (screen.size + per_workgroup - 1) / per_workgroup),
        };
        let count = view.plan.batches.list.len();
        view.is_lit = count > 0;
        if !view.is_lit {
            return Ok(());
        }
        for (index, batch) in view.plan.batches.list.iter_mut().enumerate() {
            batch.settings.features |= sums::features(index, count)
                | features::when(has_direction, features::DIRECTIONS)
                | features::when(sight.is_none(), features::CLEAREST);
        }
        self.upload(gpu, view, ground, work)?;
        for &image in &view.plan.images {
            atlas.upload(gpu, &assets.images[image], Form::Filtered);
        }
        view.buffer.resize(gpu, "light buffer", screen.size, has_direction, count);
        view.reserve_ground(gpu, input, count)?;
        for (index, batch) in view.plan.batches.list.iter().enumerate() {
            let wanted = batch.settings.features;
            let atlas = atlas.bind(gpu, batch.page);
            let mut dispatch = |gpu: &mut Gpu, kernel, features, sums, workgroups: UVec2| {
                if workgroups.min_element() > 0 {
                    let pipeline = self.program.compute(gpu, kernel, features);
                    let (batch, atlas) = (index as u32, atlas.clone());
                    view.dispatches.push(Dispatch { pipeline, batch, sums, atlas, workgroups });
                }
            };
            let buffer =
                view.buffer.bind(gpu, &self.sums, index, sight.and_then(|it| it.planes().first()));
            let for_bins = wanted & features::OF_BINNING;
            dispatch(
                gpu,
                "bin_lights",
                for_bins,
                buffer.clone(),
                folded(batch.settings.cell_count),
            );
            let counts = input.frame.debug == Some(DebugView::TileCost);
            let kernel = if counts { "count_pixels" } else { "shade_pixels" };
            dispatch(gpu, kernel, wanted, buffer, buffer_workgroups);
            if !ground.runs.is_empty() {
                let sums = view.ground.bind(
                    gpu,
                    &self.sums,
                    index,
                    sight.and_then(|it| it.ground().first()),
                );
                let samples = batch.settings.run_count * SAMPLES_IN_A_RUN;
                dispatch(
                    gpu,
                    "shade_ground",
                    wanted,
                    sums,
                    folded(samples / self.span.element_product()),
                );
            }
        }
        Ok(())
    }

    fn upload(
        &self,
        gpu: &mut Gpu,
        view: &mut LightBuffer,
        ground: &Ground,
        work: Vec<u32>,
    ) -> Result<(), Error> {
        let (plan, extras) = (&view.plan.batches, &view.plan.extras);
        let settings: Vec<_> = plan.list.iter().map(|batch| batch.settings).collect();
        let settings = gpu.uniform(&mut view.settings, "light batches", &settings).clone();
        let usage = wgpu::BufferUsages::STORAGE;
        let entry_bytes = plan.entry_words().max(1) as u64 * 4;
        let mask_bytes = plan.list.iter().map(|batch| plan.mask_words(batch)).fold(0, u64::max) * 4;
        let bindings = [
            Binding::window::<BatchSettings>(&settings),
            (&view.pieces.fill(gpu, "the number of lights in view", &plan.pieces)?).into(),
            (&view.edges.fill(gpu, "the number of edges in lights' reach", &plan.edges)?).into(),
            (&view.roles.fill(gpu, "the number of edges' roles", &plan.roles)?).into(),
            (&view.ground_runs.fill(gpu, "the length of the walls in view", &ground.runs)?).into(),
            gpu.buffer_of_at_least(&mut view.entries, "edges by cell", entry_bytes, usage).into(),
            gpu.buffer_of_at_least(&mut view.tile_masks, "lights by tile", mask_bytes, usage)
                .into(),
            (&view.extras.fill(gpu, "the number of lights' rings and sides", extras)?).into(),
            Binding::Sampler(gpu.bilinear.clone()),
            (&view.work.fill(gpu, "the length of the walls in view", &Table::of_words(work))?)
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

impl LightBuffer {
    /// Makes sure that there are [`textures`](Self::textures), even if no lamp fills them.
    pub fn reserve(&mut self, gpu: &mut Gpu, input: &LightPassInput) {
        self.buffer.resize(gpu, "light buffer", input.screen.size, input.has_direction, 1);
    }

    /// Gives it planes and ground, even if no lamp fills them, for another pass to add to.
    pub fn open(&mut self, gpu: &mut Gpu, input: &LightPassInput) -> Result<(), Error> {
        self.reserve(gpu, input);
        self.is_open = true;
        self.reserve_ground(gpu, input, 1)
    }

    fn reserve_ground(
        &mut self,
        gpu: &mut Gpu,
        input: &LightPassInput,
        batches: usize,
    ) -> Result<(), Error> {
        if !input.ground.runs.is_empty() {
            let most_rows = gpu.limits.max_texture_dimension_2d;
            let size = input.ground.texture_size(self.ground.size(), most_rows)?;
            self.ground.resize(gpu, "light at the walls", size, input.has_direction, batches);
        }
        Ok(())
    }

    pub fn textures(&self) -> &[wgpu::TextureView] {
        self.buffer.planes()
    }

    /// The [planes](sums) at each pixel. There are none if no lamp reaches the view.
    pub fn planes(&self) -> &[wgpu::TextureView] {
        if self.is_lit || self.is_open { self.textures() } else { &[] }
    }

    /// Whether its textures hold this frame's values already.
    pub fn is_unchanged(&self) -> bool {
        self.dispatches.is_empty() && !self.is_open
    }

    /// The planes at each sample of the [`Ground`].
    pub fn ground(&self) -> &[wgpu::TextureView] {
        self.ground.planes()
    }

    pub fn record(&self, recorder: &mut Recorder, label: &'static str) {
        let (Some(tile_masks), plan) = (&self.tile_masks, &self.plan.batches) else { return };
        for batch in self.dispatches.chunk_by(|a, b| a.batch == b.batch) {
            let words = plan.mask_words(&plan.list[batch[0].batch as usize]);
            recorder.encoder.clear_buffer(tile_masks, 0, Some(words * 4));
            let (mut pass, stats) = recorder.compute_pass(label);
            for Dispatch { pipeline, batch, sums, atlas, workgroups } in batch {
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, &self.group, &[batch * size_of::<BatchSettings>() as u32]);
                pass.set_bind_group(1, sums, &[]);
                pass.set_bind_group(2, atlas, &[]);
                pass.dispatch_workgroups(workgroups.x, workgroups.y, 1);
                stats.draws += 1;
            }
        }
    }
}
