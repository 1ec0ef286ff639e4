//! What a memory's viewers last looked at, so that it can skip work that it has done already.

use std::hash::{Hash, Hasher};

use glam::Vec2;
use rustc_hash::FxHasher;

use crate::{Assets, Frame, Light, LightSource, Occluder, Rect, Viewer};

/// None of it is saved.
#[derive(Clone, Debug, Default)]
pub(super) struct Observations {
    /// Each viewer when it last looked all around.
    pub viewers: Vec<Viewer>,
    /// A fingerprint of the occluders and walls, and of what lights all ground alike.
    surroundings: u64,
    /// Under `needs_light`, each light with the identity of its cookie.
    lights: Vec<(Light, Option<u64>)>,
}

impl Observations {
    /// Forgets the viewers if anything may look different anywhere. Returns the boxes where only
    /// the light has changed, grown by `margin`.
    pub fn update(&mut self, frame: &Frame, assets: &Assets, margin: f32) -> Vec<Rect> {
        let needs_light = frame.fog_that_needs_light().map(|fog| fog.needs_light);
        let surroundings = fingerprint(frame, assets, needs_light);
        if std::mem::replace(&mut self.surroundings, surroundings) != surroundings {
            self.viewers.clear();
        }
        self.viewers.resize(frame.viewers.len(), Viewer { reach: 0.0, ..Viewer::default() });

        let lights = frame.lights.iter().filter(|_| needs_light.is_some()).map(|light| {
            let cookie = light.cookie.map(|it| assets.images[it.image].identity().number());
            (light.clone(), cookie)
        });
        let old = std::mem::replace(&mut self.lights, lights.collect());
        let pairs =
            (0..old.len().max(self.lights.len())).map(|at| [old.get(at), self.lights.get(at)]);
        let changed = pairs.filter(|[old, new]| old != new).flatten().flatten();
        changed.map(|(light, _)| LightSource::of_light(light, frame).bounds(margin)).collect()
    }
}

fn fingerprint(frame: &Frame, assets: &Assets, needs_light: Option<f32>) -> u64 {
    let bits = |point: &Vec2| point.to_array().map(f32::to_bits);
    let mut hasher = FxHasher::default();
    let lighting = needs_light.map(|level| frame.ambient.rgb().extend(level).to_array());
    lighting.map(|numbers| numbers.map(f32::to_bits)).hash(&mut hasher);
    frame.foreshortening.to_bits().hash(&mut hasher);
    for occluder in &frame.occluders {
        let Rect { min, max } = occluder.bounds();
        (std::mem::discriminant(occluder.shape()), bits(&min), bits(&max)).hash(&mut hasher);
        occluder.blocking().bits().hash(&mut hasher);
        match occluder.shape() {
            Occluder::Polygon(corners) | Occluder::Line(corners) => {
                corners.iter().for_each(|corner| bits(corner).hash(&mut hasher));
            }
            Occluder::Traced { silhouette, world_from_texel } => {
                let place = world_from_texel.to_cols_array().map(f32::to_bits);
                (std::sync::Arc::as_ptr(silhouette), place).hash(&mut hasher);
            }
            Occluder::Card(card) => {
                let place = card.offset_from_cell.to_cols_array().map(f32::to_bits);
                (card.stencil.identity.number(), place).hash(&mut hasher);
            }
            _ => {}
        }
    }
    frame.occluder_sets.iter().for_each(|set| set.number().hash(&mut hasher));
    for placed in &frame.walls {
        let revision = assets.walls[placed.walls].revision();
        (placed.walls, revision, bits(&placed.position), placed.depth.to_bits()).hash(&mut hasher);
        placed.blocking.bits().hash(&mut hasher);
    }
    hasher.finish()
}
