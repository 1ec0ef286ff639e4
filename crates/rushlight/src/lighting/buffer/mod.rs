//! A light buffer: the sum of a set of lights at every pixel, with exact soft shadows, or for
//! viewers the greatest of them. `docs/soft-shadows.md` explains the method.
//!
//! A [plan](plan) puts the lights in batches. Compute [kernels] then add each batch up, or where
//! there are none, [fragment shaders](raster).

mod batches;
mod bins;
mod cache;
mod features;
mod gpu_light;
mod input;
mod kernels;
mod plan;
mod raster;
mod report;
mod sources;
mod sums;

use rushlight_core::LightSource;

#[cfg(test)]
pub(super) use self::sources::BINNING;
use self::{
    batches::{Batch, BatchSettings},
    kernels::Kernels,
    plan::Plan,
    sums::Sums,
};
pub(crate) use self::{cache::LightCache, input::LightPassInput, report::Report};
use crate::{
    Error,
    gpu::{
        Binding, BindingSet, Gpu, Recorder, Strategy, Table,
        atlas::{Atlas, Form},
    },
    lighting::scene::ShadowScene,
};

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
    shaders: Shaders,
    /// The sets of features that a frugal compiler has been asked for.
    known: Vec<u32>,
}

enum Shaders {
    Compute(Box<Kernels>),
    Raster(Box<raster::Shaders>),
}

enum Pass {
    Compute(kernels::Dispatches),
    Render(raster::Draw),
}

#[derive(Default)]
pub(crate) struct LightBuffer {
    plan: Plan,
    /// Whether any light reaches it.
    is_lit: bool,
    /// Whether another pass writes to it in this frame.
    is_open: bool,
    settings: Option<wgpu::Buffer>,
    /// Only a GPU's kernels take them from the buffer.
    lights: (Option<wgpu::Buffer>, Table),
    extras: Table,
    ground_runs: Table,
    /// The first bind group of each step.
    bindings: [BindingSet; 3],
    buffer: Sums,
    ground: Sums,
    passes: Vec<Pass>,
}

impl LightBufferPass {
    pub fn new(gpu: &mut Gpu, atlas: &Atlas) -> Self {
        let shaders = match gpu.has_compute {
            true => Shaders::Compute(Box::new(Kernels::new(gpu, atlas))),
            false => Shaders::Raster(Box::new(raster::Shaders::new(gpu, atlas))),
        };
        Self { scene: ShadowScene::default(), report: Report::new(gpu), shaders, known: Vec::new() }
    }

    pub fn warm_up(&mut self, gpu: &mut Gpu) {
        match &mut self.shaders {
            Shaders::Compute(kernels) => kernels.warm_up(gpu),
            Shaders::Raster(shaders) => shaders.warm_up(gpu),
        }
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
        view.passes.clear();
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
            settings.features |= sums::features(index, count)
                | features::when(has_direction, features::DIRECTIONS)
                | features::when(panels.is_some(), features::STANDING)
                | features::when(
                    is_raised && panels.is_some_and(|it| !it.stencils.is_empty()),
                    features::RIMS,
                )
                | features::when(sight.is_none(), features::CLEAREST);
            settings.features = self.features_for(gpu, settings.features);
        }
        for &image in &view.plan.images {
            atlas.upload(gpu, &assets.images[image], Form::Filtered);
        }
        view.buffer.resize(gpu, "light buffer", input.size(), has_direction, count);
        view.reserve_ground(gpu, input, count)?;
        self.report.is_due = (gpu.has_compute || self.report.texel.is_some()).into();
        match &mut self.shaders {
            Shaders::Compute(kernels) => {
                let room = kernels.make_room(gpu, &mut view.plan.batches.list, input, &self.report);
                let common = view.upload(gpu, &mut self.scene, input)?;
                kernels.add_passes((gpu, atlas), view, input, sight, (&common, room, &self.report));
            }
            Shaders::Raster(shaders) => {
                let common = view.upload(gpu, &mut self.scene, input)?;
                shaders.add_passes((gpu, atlas), view, input, sight, (&common, &self.report));
            }
        }
        Ok(())
    }

    /// The features to draw a batch with, if it needs these.
    fn features_for(&mut self, gpu: &Gpu, needed: u32) -> u32 {
        if !matches!(gpu.compiler.strategy, Strategy::Frugal) {
            return needed;
        }
        let will_do = |&known: &u32| known == needed | known & features::HARMLESS;
        let leanest = self.known.iter().copied().filter(will_do).min_by_key(|it| it.count_ones());
        leanest.unwrap_or_else(|| *self.known.push_mut(needed))
    }
}

impl LightBuffer {
    /// Puts its plan on the device, and returns what fills the [common slots](sources::COMMON_SLOTS).
    fn upload(
        &mut self,
        gpu: &mut Gpu,
        scene: &mut ShadowScene,
        input: &LightPassInput,
    ) -> Result<[Binding; 7], Error> {
        let (Plan { batches, records, links, extras, .. }, runs) =
            (&mut self.plan, &input.ground.runs);
        let rims = input.panels.map_or(&[][..], |panels| &panels.stencils);
        let (table, first) = scene.upload(gpu, records, links, rims)?;
        for (extra, stencil) in extras.iter_mut().zip(rims) {
            extra[0] = f32::from_bits(scene.texel_of(stencil));
        }
        // Trees that have gone must not be kept alive.
        links.clear();
        batches.lights.iter_mut().for_each(|it| it.records = it.records.map(|at| first + at));
        let windows = batches.list.iter().flat_map(|&Batch { settings, .. }| {
            let mut for_ground = settings;
            for_ground.run_count = runs.len() as u32;
            [settings, for_ground]
        });
        let settings =
            gpu.uniform(&mut self.settings, "light batches", &windows.collect::<Vec<_>>());
        let what = "the number of lights in view";
        let lights = match gpu.is_software || !gpu.has_compute {
            true => self.lights.1.fill(gpu, what, &batches.lights)?.into(),
            false => gpu.storage(&mut self.lights.0, what, &batches.lights)?.into(),
        };
        Ok([
            Binding::window::<BatchSettings>(settings),
            lights,
            self.extras.fill(gpu, "the number of lights' rings and sides", extras)?.into(),
            table.into(),
            self.ground_runs.fill(gpu, "the length of the walls in view", runs)?.into(),
            Binding::Sampler(gpu.bilinear.clone()),
            input.panels.map_or(&gpu.empty_table, |panels| &panels.table).into(),
        ])
    }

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
        self.passes.is_empty() && !self.is_open
    }

    /// The planes at each sample of the [`Ground`].
    pub fn ground(&self) -> &[wgpu::TextureView] {
        self.ground.planes()
    }

    pub fn record(&self, recorder: &mut Recorder, label: &'static str) {
        for pass in &self.passes {
            match pass {
                Pass::Compute(dispatches) => dispatches.record(recorder, label),
                Pass::Render(draw) => draw.record(recorder, label),
            }
        }
    }
}
