//! Light, haze and sight at every pixel of a view.
//!
//! Sight, the lights that add and the lights that subtract are each a [field](buffer),
//! spread over the [walls]. The last is then taken from the second: a wall takes
//! the most of each, which one signed field could not hold.

mod buffer;
pub(crate) mod probes;
mod required;
mod subtract;
mod walls;

use rushlight_core::{Assets, DebugView, Frame, Lamp, Layers, Light, LightBlend};

pub(crate) use self::required::Demand;
use self::subtract::{SubtractPass, ViewSubtract};
use crate::{
    Error,
    gpu::{Gpu, Quads, Recorder, atlas::Atlas},
    lighting::{
        buffer::{Change, FieldPass, Held, Job, Mix, ViewField},
        probes::{AddPass, ViewAdd},
        walls::{Ground, ViewFaces, ViewWalls, WallPass},
    },
    screen::Screen,
};

/// A view's finished fields. One is absent where nothing reaches the view.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a> {
    /// The light on the first layer.
    pub light: Option<&'a wgpu::TextureView>,
    pub sight: Option<&'a wgpu::TextureView>,
    pub haze: Option<&'a wgpu::TextureView>,
    view: &'a ViewLight,
}

impl<'a> Fields<'a> {
    /// What they were made for.
    pub fn demand(&self) -> &'a Demand {
        &self.view.demand
    }

    /// Which field drawings on these layers take, unless no light reaches them.
    #[inline]
    pub fn field_of(&self, layers: Layers) -> Option<usize> {
        self.view.demand.field_of(layers).filter(|&field| !self.planes(field).is_empty())
    }

    /// That field's light, and with [`Demand::slants`], the two planes of its direction.
    #[inline]
    pub fn planes(&self, field: usize) -> &'a [wgpu::TextureView] {
        self.view.lit.get(field).map_or(&[], |lit| lit.subtract.result(&lit.added.field))
    }
}

pub(crate) struct LightPass {
    fields: FieldPass,
    walls: WallPass,
    subtract: SubtractPass,
    gi: AddPass,
}

#[derive(Default)]
pub(crate) struct ViewLight {
    demand: Demand,
    walls: ViewWalls,
    held: Held,
    sight: Spread,
    haze: ViewField,
    /// For each of the demand's receivers, and any that earlier frames had besides.
    lit: Vec<Lit>,
    gi: ViewAdd,
}

/// A field that is spread over the walls.
#[derive(Default)]
struct Spread {
    field: ViewField,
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
        let fields = FieldPass::new(gpu, atlas);
        Self {
            fields,
            walls: WallPass::new(gpu),
            subtract: SubtractPass::new(gpu),
            gi: AddPass::new(gpu),
        }
    }

    pub fn warm_up(&mut self, gpu: &mut Gpu) {
        self.fields.warm_up(gpu);
        self.subtract.pipeline(gpu);
        for has_fog in [false, true] {
            self.walls.pipeline(gpu, has_fog);
        }
    }

    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        atlas: &mut Atlas,
        view: &mut ViewLight,
        screen: &Screen,
        (assets, frame): (&Assets, &Frame),
        demand: &Demand,
    ) -> Result<(), Error> {
        view.demand.clone_from(demand);
        let ViewLight { walls, held, sight, haze, lit, gi, .. } = view;
        if !demand.skips_walls {
            walls.outline(screen, assets, frame);
        }
        let (ground, change) = (walls.ground(), &Change::Everything);
        let job = &Job { screen, assets, frame, ground, slants: false, change };
        let (has_fog, is_in_view) = (frame.fog.is_some(), job.is_in_view());
        let viewers = frame.viewers.iter().filter(|&viewer| has_fog && is_in_view(viewer.into()));
        let lights = frame.lights.iter().filter(|&light| is_in_view(light.into()));
        let (viewers, lights): (Vec<_>, Vec<_>) = (viewers.collect(), lights.collect());
        let subtracting = lights.iter().filter(|light| light.blend == LightBlend::Subtract);
        let darkened = subtracting.fold(Layers::NONE, |layers, light| layers | light.lights);
        let purpose = (&demand.receivers, demand.slants, darkened, demand.probes.is_some());
        let [in_sight, in_light] = &held.update(job, purpose, &viewers, &lights);

        let (seeing, viewers) = (&Job { change: in_sight, ..*job }, viewers.into_iter());
        let viewers = viewers.map(Lamp::from);
        self.fields.prepare(gpu, atlas, &mut sight.field, seeing, viewers, Mix::Clearest)?;

        let (mix, is_blind) = (Mix::Sum { sight: &sight.field }, sight.field.planes().is_empty());
        let lights = |subtracts: bool| {
            lights.iter().filter(move |light| {
                (light.blend == LightBlend::Subtract) == subtracts
                    && !(light.hide_in_fog && has_fog && is_blind)
            })
        };
        let hazy =
            lights(false).filter(|light| light.haze > 0.0 && !demand.skips_haze).map(|light| {
                let lamp = lamp_of(light, frame);
                Lamp { strength: lamp.strength * light.haze, ..lamp }
            });
        let in_the_air = &Job { ground: &Ground::default(), change: in_light, ..*job };
        self.fields.prepare(gpu, atlas, haze, in_the_air, hazy, mix)?;

        let job = &Job { slants: demand.slants, ..*job };
        lit.resize_with(lit.len().max(demand.receivers.len()), Lit::default);
        for (&layers, Lit { added, taken, subtract }) in demand.receivers.iter().zip(&mut *lit) {
            // What later passes add to a field or take from it must not count twice.
            let is_altered = demand.probes.is_some() || darkened.meets(layers);
            for (spread, subtracts) in [(&mut *added, false), (&mut *taken, true)] {
                let change = if is_altered && !subtracts { &Change::Everything } else { in_light };
                let meant = lights(subtracts).filter(|light| light.lights.meets(layers));
                let (job, lamps) = (&Job { change, ..*job }, meant.map(|it| lamp_of(it, frame)));
                self.fields.prepare(gpu, atlas, &mut spread.field, job, lamps, mix)?;
            }
            self.subtract.prepare(gpu, subtract, job, &mut added.field, &taken.field);
        }
        let lit = &mut lit[..demand.receivers.len()];
        let added = lit.iter_mut().map(|lit| &mut lit.added.field);
        self.gi.prepare(gpu, gi, job, demand.probes.as_ref(), added)?;
        if frame.debug == Some(DebugView::TileCost) {
            // Counts are not spread over walls as light is.
            return Ok(());
        }
        self.walls.prepare(gpu, walls, &mut sight.faces, &sight.field, None)?;
        for Spread { field, faces } in lit.iter_mut().flat_map(|it| [&mut it.added, &mut it.taken])
        {
            self.walls.prepare(gpu, walls, faces, field, Some(&sight.field))?;
        }
        Ok(())
    }
}

fn lamp_of<'a>(light: &'a Light, frame: &Frame) -> Lamp<'a> {
    Lamp { hides_in_fog: light.hide_in_fog && frame.fog.is_some(), ..light.into() }
}

impl ViewLight {
    pub fn fields(&self) -> Fields<'_> {
        let [sight, haze] = [&self.sight.field, &self.haze].map(|field| field.planes().first());
        let fields = Fields { light: None, sight, haze, view: self };
        Fields { light: fields.planes(0).first(), ..fields }
    }

    pub fn record(&self, recorder: &mut Recorder, quads: &Quads) {
        let record = |recorder: &mut Recorder, spread: &Spread, label| {
            spread.field.record(recorder, label);
            self.walls.record(recorder, quads, &spread.faces);
        };
        self.held.entrust(recorder.encoder);
        record(recorder, &self.sight, "sight");
        self.haze.record(recorder, "haze");
        let lit = &self.lit[..self.demand.receivers.len()];
        for (field, Lit { added, taken, subtract }) in lit.iter().enumerate() {
            added.field.record(recorder, "light");
            self.gi.record(recorder, quads, field);
            self.walls.record(recorder, quads, &added.faces);
            record(recorder, taken, "subtracting lights");
            subtract.record(recorder, &added.field);
        }
    }
}
