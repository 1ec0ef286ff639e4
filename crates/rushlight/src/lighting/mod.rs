//! Light, haze and sight at every pixel of a view.
//!
//! Sight, the lights that add and the lights that subtract are each a [light buffer](buffer),
//! spread over the [walls]. The last is then taken from the second: a wall takes
//! the most of each, which one signed light buffer could not hold.

mod buffer;
pub(crate) mod probes;
mod required;
mod scene;
pub(crate) mod standing;
mod subtract;
mod walls;

use rushlight_core::{
    Assets, DebugView, Frame, Layers, LightBlend, LightSource, OccluderSet,
    shadow::{Casters, ListedOccluders},
};

pub(crate) use self::required::RequiredBuffers;
use self::subtract::{SubtractPass, ViewSubtract};
use crate::{
    Error,
    gpu::{Gpu, Quads, Recorder, atlas::Atlas},
    lighting::{
        buffer::{LightBuffer, LightBufferPass, LightCache, LightPassInput, Mix},
        probes::{AddPass, ViewAdd},
        walls::{Ground, ViewFaces, ViewWalls, WallPass},
    },
    screen::Screen,
};

/// A view's finished light buffers. One is absent where nothing reaches the view.
#[derive(Clone, Copy)]
pub(crate) struct LightBuffers<'a> {
    /// The light on the first layer.
    pub light: Option<&'a wgpu::TextureView>,
    pub sight: Option<&'a wgpu::TextureView>,
    pub haze: Option<&'a wgpu::TextureView>,
    view: &'a ViewLight,
}

impl<'a> LightBuffers<'a> {
    /// What they were made for.
    pub fn required(&self) -> &'a RequiredBuffers {
        &self.view.required
    }

    /// A buffer's light, and with [`RequiredBuffers::has_direction`], the two planes of its direction.
    /// There are none if no light reaches it.
    #[inline]
    pub fn planes(&self, buffer: usize) -> &'a [wgpu::TextureView] {
        self.view.lit.get(buffer).map_or(&[], |lit| lit.subtract.result(&lit.added.buffer))
    }
}

pub(crate) struct LightPass {
    buffers: LightBufferPass,
    walls: WallPass,
    subtract: SubtractPass,
    gi: AddPass,
}

#[derive(Default)]
pub(crate) struct ViewLight {
    required: RequiredBuffers,
    walls: ViewWalls,
    cache: LightCache,
    sight: Spread,
    haze: LightBuffer,
    /// For each of the required receivers, and any that earlier frames had besides.
    lit: Vec<Lit>,
    gi: ViewAdd,
}

/// A light buffer that is spread over the walls.
#[derive(Default)]
struct Spread {
    buffer: LightBuffer,
    faces: ViewFaces,
}

#[derive(Default)]
struct Lit {
    added: Spread,
    taken: Spread,
    subtract: ViewSubtract,
}

impl LightPass {
    pub fn new(gpu: &mut Gpu, atlas: &Atlas) -> Self {
        let buffers = LightBufferPass::new(gpu, atlas);
        Self {
            buffers,
            walls: WallPass::new(gpu),
            subtract: SubtractPass::new(gpu),
            gi: AddPass::new(gpu),
        }
    }

    pub fn warm_up(&mut self, gpu: &mut Gpu) {
        self.buffers.warm_up(gpu);
        self.subtract.pipeline(gpu);
        self.walls.warm_up(gpu);
    }

    /// Starts a view's frame, whose light buffers then all share its occluders.
    pub fn begin(&mut self, listed: &mut ListedOccluders, frame: &Frame) -> Result<(), Error> {
        self.buffers.scene.begin(listed, frame);
        self.buffers.report.heed()
    }

    /// Ends a view's frame, after all of its light buffers are recorded.
    pub fn end(&self, encoder: &mut wgpu::CommandEncoder) {
        self.buffers.report.record(encoder);
    }

    /// All that blocks light in the frame at hand.
    pub fn casters<'a>(&self, frame: &Frame, assets: &'a Assets, screen: &Screen) -> Casters<'a> {
        self.buffers.scene.casters(frame, assets, screen.camera.zoom.recip())
    }

    #[cfg(feature = "headless")]
    pub fn report(&mut self) -> &mut buffer::Report {
        &mut self.buffers.report
    }

    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        atlas: &mut Atlas,
        view: &mut ViewLight,
        screen: &Screen,
        (assets, frame): (&Assets, &Frame),
        required: &RequiredBuffers,
    ) -> Result<(), Error> {
        view.required.clone_from(required);
        let ViewLight { walls, cache, sight, haze, lit, gi, .. } = view;
        walls.restart(screen, required.panels.clone());
        if !required.skips_walls {
            walls.outline(screen, assets, frame, required.has_raised_walls);
        }
        let (ground, panels) = (walls.ground(), required.panels.as_ref());
        let input = &LightPassInput { screen, assets, frame, ground, panels, has_direction: false };
        let (has_fog, is_in_view) = (frame.fog.is_some(), input.is_in_view());
        let viewers = frame
            .viewers
            .iter()
            .filter(|&viewer| has_fog && is_in_view(LightSource::of_viewer(viewer, frame)));
        let lights =
            frame.lights.iter().filter(|&light| is_in_view(LightSource::of_light(light, frame)));
        let (viewers, lights): (Vec<_>, Vec<_>) = (viewers.collect(), lights.collect());
        let subtracting = lights.iter().filter(|light| light.blend == LightBlend::Subtract);
        let darkened = subtracting.fold(Layers::NONE, |layers, light| layers | light.lights);
        let sets: Vec<_> = self.buffers.scene.sets(frame).map(OccluderSet::number).collect();
        let wanted = (
            [&required.receivers, &required.distant],
            required.has_direction,
            required.probes.is_some(),
        );
        let purpose =
            (wanted, required.has_raised_walls, darkened, sets, self.buffers.report.faults);
        let [in_sight, in_light] = cache.update(input, purpose, &viewers, &lights);

        let viewers =
            in_sight.then(|| viewers.into_iter().map(|it| LightSource::of_viewer(it, frame)));
        self.buffers.prepare(gpu, atlas, &mut sight.buffer, input, viewers, Mix::Clearest)?;

        let (mix, is_blind) = (Mix::Sum { sight: &sight.buffer }, sight.buffer.planes().is_empty());
        let lights = |subtracts: bool| {
            lights.iter().filter(move |light| {
                (light.blend == LightBlend::Subtract) == subtracts
                    && !(light.hide_in_fog && has_fog && is_blind)
            })
        };
        let hazy =
            lights(false).filter(|light| light.haze > 0.0 && !required.skips_haze).map(|light| {
                let source = LightSource::of_light(light, frame);
                LightSource { strength: source.strength * light.haze, ..source }
            });
        let in_the_air = &LightPassInput { ground: &Ground::default(), ..*input };
        self.buffers.prepare(gpu, atlas, haze, in_the_air, in_light.then_some(hazy), mix)?;

        let input = &LightPassInput { has_direction: required.has_direction, ..*input };
        let far_off = &LightPassInput { ground: in_the_air.ground, ..*input };
        let near = required.receivers.iter().map(|&layers| (layers, input, Layers::ALL));
        let distant = required.distant.iter().map(|&layers| (layers, far_off, Layers::NONE));
        let count = required.receivers.len() + required.distant.len();
        lit.resize_with(lit.len().max(count), Lit::default);
        for ((layers, input, blockers), Lit { added, taken, subtract }) in
            near.chain(distant).zip(&mut *lit)
        {
            // What later passes add to a light buffer or take from it must not count twice.
            let is_altered = required.probes.is_some() || darkened.meets(layers);
            for (spread, subtracts) in [(&mut *added, false), (&mut *taken, true)] {
                let meant = lights(subtracts).filter(|light| light.lights.meets(layers));
                let sources = meant.map(|light| {
                    let source = LightSource::of_light(light, frame);
                    LightSource { blocked_by: Layers(source.blocked_by.0 & blockers.0), ..source }
                });
                let sources = (in_light || is_altered && !subtracts).then_some(sources);
                self.buffers.prepare(gpu, atlas, &mut spread.buffer, input, sources, mix)?;
            }
            self.subtract.prepare(gpu, subtract, input, &mut added.buffer, &taken.buffer);
        }
        let lit = &mut lit[..required.receivers.len()];
        let added = lit.iter_mut().map(|lit| &mut lit.added.buffer);
        self.gi.prepare(gpu, gi, input, required.probes.as_ref(), added)?;
        if frame.debug == Some(DebugView::TileCost) {
            // Counts are not spread over walls as light is.
            return Ok(());
        }
        self.walls.prepare(gpu, walls, &mut sight.faces, &sight.buffer, None)?;
        for Spread { buffer, faces } in lit.iter_mut().flat_map(|it| [&mut it.added, &mut it.taken])
        {
            self.walls.prepare(gpu, walls, faces, buffer, Some((&sight.buffer, &sight.faces)))?;
        }
        Ok(())
    }
}

impl ViewLight {
    pub fn buffers(&self) -> LightBuffers<'_> {
        let [sight, haze] = [&self.sight.buffer, &self.haze].map(|buffer| buffer.planes().first());
        let buffers = LightBuffers { light: None, sight, haze, view: self };
        LightBuffers { light: buffers.planes(0).first(), ..buffers }
    }

    pub fn record(&self, recorder: &mut Recorder, quads: &Quads) {
        let record = |recorder: &mut Recorder, spread: &Spread, label| {
            spread.buffer.record(recorder, label);
            self.walls.record(recorder, quads, &spread.faces);
        };
        self.cache.entrust(recorder.encoder);
        record(recorder, &self.sight, "sight");
        self.haze.record(recorder, "haze");
        let (near, distant) = self.lit.split_at(self.required.receivers.len());
        for (buffer, Lit { added, taken, subtract }) in near.iter().enumerate() {
            added.buffer.record(recorder, "light");
            self.gi.record(recorder, quads, buffer);
            self.walls.record(recorder, quads, &added.faces);
            record(recorder, taken, "subtracting lights");
            subtract.record(recorder, &added.buffer);
        }
        for Lit { added, taken, subtract } in &distant[..self.required.distant.len()] {
            added.buffer.record(recorder, "distant light");
            taken.buffer.record(recorder, "subtracting lights");
            subtract.record(recorder, &added.buffer);
        }
    }
}
