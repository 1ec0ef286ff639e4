//! The numbers of a surface, which may move.

use rushlight_core::{Assets, Frame, Surface, SurfaceId};

use crate::moving::{
    Moment, Moving,
    kinds::{Amount, Number, Ratio},
};

/// Those that were given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strengths {
    pub normal: Option<Box<Moving<Number>>>,
    pub specular: Option<Box<Moving<Amount>>>,
    pub shininess: Option<Box<Moving<Ratio>>>,
    pub emissive: Option<Box<Moving<Amount>>>,
}

impl Strengths {
    /// Its own, and those of `base` where it has none.
    pub(super) fn over(&self, base: &Self) -> Self {
        Self {
            normal: self.normal.as_ref().or(base.normal.as_ref()).cloned(),
            specular: self.specular.as_ref().or(base.specular.as_ref()).cloned(),
            shininess: self.shininess.as_ref().or(base.shininess.as_ref()).cloned(),
            emissive: self.emissive.as_ref().or(base.emissive.as_ref()).cloned(),
        }
    }

    pub(super) fn are_still(&self) -> bool {
        self.normal.iter().all(|it| it.is_still())
            && self.shininess.iter().all(|it| it.is_still())
            && self.specular.iter().chain(&self.emissive).all(|it| it.is_still())
    }

    pub(super) fn applied(&self, surface: Surface, moment: &Moment) -> Surface {
        let Self { normal, specular, shininess, emissive } = self;
        Surface {
            normal_strength: normal.as_ref().map_or(surface.normal_strength, |it| it.at(moment)),
            specular_strength: specular
                .as_ref()
                .map_or(surface.specular_strength, |it| it.at(moment)),
            shininess: shininess.as_ref().map_or(surface.shininess, |it| it.at(moment)),
            emissive_strength: emissive
                .as_ref()
                .map_or(surface.emissive_strength, |it| it.at(moment)),
            ..surface
        }
    }
}

/// The surfaces whose numbers move.
#[derive(Clone, Debug, Default)]
pub(crate) struct MovingSurfaces(pub(super) Vec<(SurfaceId, Strengths)>);

impl MovingSurfaces {
    /// Lets `copy` move as `original` does.
    pub fn add_copy(&mut self, original: SurfaceId, copy: SurfaceId) {
        let found = self.0.iter().find(|(id, _)| *id == original);
        self.0.extend(found.map(|(_, strengths)| (copy, strengths.clone())));
    }

    pub fn fill(&self, moment: &Moment, assets: &Assets, frame: &mut Frame) {
        for (id, strengths) in &self.0 {
            frame.changed_surfaces.insert(*id, strengths.applied(assets.surfaces[*id], moment));
        }
    }
}
