//! A light buffer: the sum of a set of lights at every pixel, with exact soft shadows, or for
//! viewers the greatest of them. `docs/soft-shadows.md` explains the method.
//!
//! ```text
//!                       ┌─► bin_lights ─► lists of edges ─► shade_tiles ──► the view's pixels
//! plan ─► shadow scene ─┤       └─► crowded cells ─┐
//!                       └──────────────────────────┴──────► trace_points ─► those, and the ground
//! ```

mod batches;
mod bins;
mod cache;
mod features;
mod gpu_light;
mod input;
mod kernels;
mod plan;
mod report;
mod sums;

use glam::{UVec2, uvec2};
use rushlight_core::{DebugView, LightSource};

#[cfg(test)]
pub(super) use self::kernels::BINNING;
use self::{
    batches::{Batch, BatchSettings, CELL, TILE},
    bins::Bins,
    kernels::Kernels,
    plan::Plan,
    sums::Sums,
};
pub(crate) use self::{cache::LightCache, input::LightPassInput, report::Report};
use crate::{
    Error,
    gpu::{
        Binding, BindingSet, ComputePipeline, Gpu, Recorder, Table,
        atlas::{Atlas, Form},
    },
    lighting::{scene::ShadowScene, walls::SAMPLES_IN_A_RUN},
};

/// Invocations in a workgroup of the kernels that shade.
const WORKGROUP: u32 = 64;
/// One dimension of a dispatch counts no further.
const LONGEST_ROW: u32 = 65_535;

/// How a light buffer's lights join.
#[derive(Clone, Copy)]
pub(crate) enum Mix<'a> {
    /// The greatest value counts.
    Clearest,
    /// They add up, after those that compete. Those that hide in fog are multiplied by `sight`.
    Sum { sight: &'a LightBuffer },
}

pub(crate) struct LightBufferPass {
    pub scene: ShadowScene,
    pub report: Report,
    kernels: Kernels,
    bins: Bins,
}

#[derive(Default)]
pub(crate) struct LightBuffer {
    plan: Plan,
    /// Whether any light reaches it.
    is_lit: bool,
    /// Whether another pass writes to it in this frame.
    is_open: bool,
    settings: Option<wgpu::Buffer>,
    /// A software driver takes them from the table.
    lights: (Option<wgpu::Buffer>, Table),
    extras: Table,
    ground_runs: Table,
    /// For binning and for shading.
    bindings: [BindingSet; 2],
    bins: Option<wgpu::Buffer>,
    buffer: Sums,
    ground: Sums,
    /// Those of each batch.
    dispatches: Vec<Vec<Dispatch>>,
}

struct Dispatch {
    pipeline: ComputePipeline,
    /// The place of its settings.
    window: usize,
    groups: Vec<wgpu::BindGroup>,
    /// `None` for those that binning has asked for.
    workgroups: Option<UVec2>,
}

impl LightBufferPass {
    pub fn new(gpu: &mut Gpu, atlas: &Atlas) -> Self {
        let (scene, bins) = Default::default();
        Self { scene, report: Report::new(gpu), kernels: Kernels::new(gpu, atlas), bins }
    }

    pub fn warm_up(&mut self, gpu: &mut Gpu) {
        self.kernels.warm_up(gpu);
    }

    /// `sources` are those [in view](LightPassInput::is_in_view), or `None` to keep what it holds.
    pub fn prepare<'a>(
        &mut self,
        gpu: &mut Gpu,
        atlas: &mut Atlas,
        view: &mut LightBuffer,
        input: &LightPassInput,
        sources: Option<impl Iterator<Item = LightSource<'a>>>,
        mix: Mix,
    ) -> Result<(), Error> {
        let sight = if let Mix::Sum { sight } = mix { Some(sight) } else { None };
        let LightPassInput { screen, assets, frame, panels, has_direction, .. } = *input;
        view.dispatches.clear();
        view.is_open = false;
        let Some(sources) = sources else { return Ok(()) };
        // Sight is that of the ground point.
        let is_raised = panels.is_some() && sight.is_some();
        let sources = sources.filter(LightSource::shines).map(|it| LightSource { is_raised, ..it });
        let sources: Vec<_> = sources.collect();
        view.plan.batches.restart(gpu, input, self.report.most_lights);
        if !sources.is_empty() {
            let casters = self.scene.casters(frame, assets, screen.camera.zoom.recip());
            view.plan.make(gpu, atlas, input, sources, casters)?;
        }
        let count = view.plan.batches.list.len();
        view.is_lit = count > 0;
        if !view.is_lit {
            return Ok(());
        }
        for (index, Batch { settings, .. }) in view.plan.batches.list.iter_mut().enumerate() {
            let in_cell = uvec2((CELL / TILE / self.kernels.span).element_product(), 0);
            [settings.workgroups_in_cell, settings.workgroup_rows] =
                panels.map_or(in_cell, |_| self.kernels.workgroups_for(input)).into();
            settings.features |= sums::features(index, count)
                | features::when(has_direction, features::DIRECTIONS)
                | features::when(panels.is_some(), features::STANDING)
                | features::when(
                    is_raised && panels.is_some_and(|it| !it.stencils.is_empty()),
                    features::RIMS,
                )
                | features::when(sight.is_none(), features::CLEAREST);
            settings.features = self.kernels.features_for(gpu, settings.features);
        }
        self.report.is_due = true.into();
        let groups = self.upload(gpu, view, input)?;
        for &image in &view.plan.images {
            atlas.upload(gpu, &assets.images[image], Form::Filtered);
        }
        view.buffer.resize(gpu, "light buffer", input.size(), has_direction, count);
        view.reserve_ground(gpu, input, count)?;
        for index in 0..count {
            let atlas = atlas.bind(gpu, view.plan.batches.list[index].page);
            let groups = [groups[0].clone(), groups[1].clone(), atlas];
            let dispatches = self.dispatches(gpu, view, input, sight, index, groups);
            view.dispatches.push(dispatches);
        }
        Ok(())
    }

    /// Returns the first bind group for binning, and that for shading.
    fn upload(
        &mut self,
        gpu: &mut Gpu,
        view: &mut LightBuffer,
        input: &LightPassInput,
    ) -> Result<[wgpu::BindGroup; 2], Error> {
        let (Plan { batches, records, links, extras, .. }, runs) =
            (&mut view.plan, &input.ground.runs);
        let rims = input.panels.map_or(&[][..], |panels| &panels.stencils);
        let (scene, first) = self.scene.upload(gpu, records, links, rims)?;
        for (extra, stencil) in extras.iter_mut().zip(rims) {
            extra[0] = f32::from_bits(self.scene.texel_of(stencil));
        }
        // Trees that have gone must not be kept alive.
        links.clear();
        batches.lights.iter_mut().for_each(|it| it.records = it.records.map(|at| first + at));
        let (lists, bins) = self.bins.reserve(gpu, &mut batches.list, self.report.texels_wanted);
        let windows = batches.list.iter().flat_map(|&Batch { settings, .. }| {
            let mut for_ground = settings;
            for_ground.run_count = runs.len() as u32;
            [settings, for_ground]
        });
        let settings =
            gpu.uniform(&mut view.settings, "light batches", &windows.collect::<Vec<_>>());
        let what = "the number of lights in view";
        let lights = match gpu.is_software {
            true => view.lights.1.fill(gpu, what, &batches.lights)?.into(),
            false => gpu.storage(&mut view.lights.0, what, &batches.lights)?.into(),
        };
        let bindings = [
            Binding::window::<BatchSettings>(settings),
            lights,
            view.extras.fill(gpu, "the number of lights' rings and sides", extras)?.into(),
            scene.into(),
            (&self.report.buffer).into(),
            lists.into(),
            (&*view.bins.insert(bins)).into(),
            view.ground_runs.fill(gpu, "the length of the walls in view", runs)?.into(),
            Binding::Sampler(gpu.bilinear.clone()),
            input.panels.map_or(&gpu.empty_table, |panels| &panels.table).into(),
        ];
        Ok([(0, &bindings[..7]), (1, &bindings[..])].map(|(which, bindings)| {
            view.bindings[which].bind(gpu, "light", &self.kernels.layouts[which], bindings)
        }))
    }

    /// Those of the batch with this index.
    fn dispatches(
        &mut self,
        gpu: &mut Gpu,
        view: &mut LightBuffer,
        input: &LightPassInput,
        sight: Option<&LightBuffer>,
        index: usize,
        [for_binning, for_shading, atlas]: [wgpu::BindGroup; 3],
    ) -> Vec<Dispatch> {
        let workgroups = self.kernels.workgroups_for(input);
        let Kernels { sums, binning, tiles, points, span, .. } = &mut self.kernels;
        let (batch, window) = (&view.plan.batches.list[index], 2 * index);
        let BatchSettings { features, group_count, .. } = batch.settings;
        let shading = |pipeline, window, sums, workgroups| {
            let groups = vec![for_shading.clone(), sums, atlas.clone()];
            Dispatch { pipeline, window, groups, workgroups }
        };
        let pixels = view.buffer.bind(gpu, sums, index, sight.and_then(|it| it.planes().first()));
        let counts = input.frame.debug == Some(DebugView::TileCost);
        let kernel = if counts { "count_tiles" } else { "shade_tiles" };
        let mut dispatches = vec![
            Dispatch {
                pipeline: binning.compute(gpu, "bin_lights", features & features::OF_BINNING),
                window,
                groups: vec![for_binning],
                workgroups: Some(folded(group_count)),
            },
            shading(tiles.compute(gpu, kernel, features), window, pixels.clone(), Some(workgroups)),
        ];
        if bins::may_be_crowded(batch) && self.report.must_allow_for_crowds() && !counts {
            let pipeline = points.compute(gpu, "trace_points", features);
            dispatches.push(shading(pipeline, window, pixels, None));
        }
        let samples = input.ground.runs.len() as u32 * SAMPLES_IN_A_RUN;
        if samples > 0 {
            let ground =
                view.ground.bind(gpu, sums, index, sight.and_then(|it| it.ground().first()));
            let pipeline = points.compute(gpu, "trace_points", features);
            let workgroups = folded(samples.div_ceil(WORKGROUP * span.element_product()));
            dispatches.push(shading(pipeline, window + 1, ground, Some(workgroups)));
        }
        dispatches
    }
}

/// Rows of equal length, so that hardly a workgroup is left over.
fn folded(workgroups: u32) -> UVec2 {
    let rows = workgroups.div_ceil(LONGEST_ROW).max(1);
    uvec2(workgroups.div_ceil(rows), rows)
}

impl LightBuffer {
    /// Makes sure that there are [`textures`](Self::textures), even if no light fills them.
    pub fn reserve(&mut self, gpu: &mut Gpu, input: &LightPassInput) {
        self.buffer.resize(gpu, "light buffer", input.size(), input.has_direction, 1);
    }

    /// Gives it planes and ground, even if no light fills them, for another pass to add to.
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

    /// The [planes](sums) at each pixel. There are none if no light reaches the view.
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
        let Some(bins) = &self.bins else { return };
        for (batch, dispatches) in self.plan.batches.list.iter().zip(&self.dispatches) {
            recorder.encoder.clear_buffer(bins, 0, Some(4 * batch.bin_words()));
            let (mut pass, stats) = recorder.compute_pass(label);
            for Dispatch { pipeline, window, groups, workgroups } in dispatches {
                pass.set_pipeline(pipeline);
                let offset = [(window * size_of::<BatchSettings>()) as u32];
                for (place, group) in (0..).zip(groups) {
                    pass.set_bind_group(place, group, if place == 0 { &offset } else { &[] });
                }
                match workgroups {
                    Some(workgroups) => pass.dispatch_workgroups(workgroups.x, workgroups.y, 1),
                    None => pass.dispatch_workgroups_indirect(bins, 0),
                }
                stats.draws += 1;
            }
        }
    }
}
