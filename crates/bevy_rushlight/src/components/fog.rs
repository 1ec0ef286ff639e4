use bevy::prelude::*;

use super::{Beam, LightLayers};
use crate::{
    axes::Place,
    complaints::Fault,
    gather::{Kept, Mirror},
};

/// On a lit camera, hides what no [`Viewer2d`] sees. The camera remembers what has been seen for as
/// long as it has this component; see [`FogMemories`](crate::FogMemories).
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct FogOfWar {
    /// The linear brightness, from 0 to 1, at which the art of what was seen before shows. Default:
    /// [`Fog::BY_AMBIENT`](rushlight::Fog::BY_AMBIENT).
    pub remembered: f32,
    /// How grey what was seen before is, from 0 to 1.
    pub desaturate: f32,
    /// Only what has this much light is seen fully. 0 turns this off.
    pub needs_light: f32,
    /// The side in world units of a cell of the memory. It counts when the memory is made.
    pub cell: f32,
}

impl Default for FogOfWar {
    fn default() -> Self {
        let rushlight::Fog { remembered, desaturate, needs_light, .. } = default();
        Self { remembered, desaturate, needs_light, cell: rushlight::FogMemory::DEFAULT_CELL }
    }
}

impl FogOfWar {
    pub(crate) fn convert(
        &self,
        camera: Entity,
        mirror: &mut Mirror,
    ) -> Result<rushlight::Fog, Fault> {
        let Self { remembered, desaturate, needs_light, cell } = *self;
        let memory = Some(mirror.library.fog_memory(camera, cell)?);
        let fog = rushlight::Fog { memory, remembered, desaturate, needs_light };
        fog.validate(mirror.assets())?;
        Ok(fog)
    }
}

/// A pair of eyes, which sees through the [`FogOfWar`].
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform, Visibility, Kept<rushlight::Viewer>)]
pub struct Viewer2d {
    /// How far it sees, in world units.
    pub reach: f32,
    /// The outer share of the reach over which sight fades, from 0 to 1.
    pub softness: f32,
    /// Spans the reach in place of the circle. Sight is its brightest channel times its alpha.
    pub mask: Option<Handle<Image>>,
    /// Narrows sight to a wedge.
    pub beam: Option<Beam>,
    /// Only occluders on one of these layers block its sight.
    pub blocked_by: LightLayers,
    /// It sees over occluders that are lower than this.
    pub height: f32,
}

impl Default for Viewer2d {
    fn default() -> Self {
        let rushlight::Viewer { reach, softness, height, .. } = default();
        Self { reach, softness, mask: None, beam: None, blocked_by: LightLayers::ALL, height }
    }
}

impl Viewer2d {
    pub(crate) fn convert(
        &self,
        transform: &GlobalTransform,
        mirror: &mut Mirror,
    ) -> Result<rushlight::Viewer, Fault> {
        let viewer = self.with_mask(transform.into(), mirror.optional_image("mask", &self.mask)?);
        viewer.validate(mirror.assets())?;
        Ok(viewer)
    }

    pub(crate) fn with_mask(
        &self,
        place: Place,
        mask: Option<rushlight::ImageId>,
    ) -> rushlight::Viewer {
        rushlight::Viewer {
            position: place.position(),
            reach: self.reach,
            softness: self.softness,
            mask,
            cone: self.beam.map(|beam| beam.convert(place)),
            blocked: self.blocked_by.0 != 0,
            blocked_by: rushlight::Layers(self.blocked_by.0),
            height: self.height,
            carrier: None,
        }
    }
}

/// A camera with [`FogOfWar`] draws this entity only while its position is in sight. Children need
/// one of their own.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct HiddenInFog;
