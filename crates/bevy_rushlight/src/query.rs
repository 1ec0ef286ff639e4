//! Light and sight for gameplay, worked out on the CPU.

use bevy::{ecs::system::SystemParam, prelude::*};
use rushlight::{FogMemory, InputError, Layers, Sight};

use crate::{
    FogOfWar, LightLayers, Lighting2d, Viewer2d,
    axes::flip,
    gather::{CameraFrame, Library},
};

/// Asks about light and sight anywhere in the world, on screen or off. It needs no GPU.
///
/// It answers for the world as [`RushlightSystems`](crate::RushlightSystems) last saw it, which in
/// `Update` is the frame before.
#[derive(SystemParam)]
pub struct LightQuery<'w, 's> {
    cameras: Query<'w, 's, (Entity, &'static Camera, &'static CameraFrame), With<Lighting2d>>,
    library: Res<'w, Library>,
}

impl LightQuery<'_, '_> {
    /// For the active lit camera with the lowest `order`. `None` before its first frame.
    pub fn probe(&self) -> Option<LightProbe<'_>> {
        let active = self.cameras.iter().filter(|(.., seen)| seen.frame.is_some());
        self.probe_of(active.min_by_key(|(_, camera, _)| camera.order)?.0)
    }

    /// For one camera, with its ambient light, its fog and what is on its render layers.
    pub fn probe_of(&self, camera: Entity) -> Option<LightProbe<'_>> {
        let frame = self.cameras.get(camera).ok()?.2.frame.as_ref()?;
        let query = rushlight::Query::new(frame, &self.library.assets).ok()?;
        Some(LightProbe { query, library: &self.library })
    }
}

/// Answers for one camera. Keep it for many points: it works out each light's shadows once.
pub struct LightProbe<'a> {
    query: rushlight::Query<'a>,
    library: &'a Library,
}

impl LightProbe<'_> {
    /// The light on flat ground at a point, with ambient light and any global illumination.
    pub fn light(&mut self, point: Vec2) -> LinearRgba {
        self.light_on(LightLayers::FIRST, point)
    }

    /// The same for something on other layers than the first.
    pub fn light_on(&mut self, layers: LightLayers, point: Vec2) -> LinearRgba {
        LinearRgba::from_f32_array_no_alpha(self.query.light_on(Layers(layers.0), flip(point)))
    }

    /// The same in the air, at `height` above a ground point.
    pub fn light_above(&mut self, layers: LightLayers, ground: Vec2, height: f32) -> LinearRgba {
        let light = self.query.light_above(Layers(layers.0), flip(ground), height);
        LinearRgba::from_f32_array_no_alpha(light)
    }

    /// Whether a point is in sight, remembered or unexplored. Without fog, all is in sight.
    pub fn sight(&mut self, point: Vec2) -> Sight {
        self.query.sight(flip(point))
    }

    /// Whether nothing opaque stands between two points.
    pub fn line_of_sight(&mut self, from: Vec2, to: Vec2) -> bool {
        self.query.line_of_sight(flip(from), flip(to))
    }

    /// How clearly a viewer sees a point, from 0 to 1, whatever the light. It need not be on an
    /// entity, so a guard can look without lifting the fog; only its mask needs one that is.
    pub fn sees(
        &mut self,
        viewer: &Viewer2d,
        transform: &GlobalTransform,
        point: Vec2,
    ) -> Result<f32, InputError> {
        let mask = viewer.mask.as_ref().map(|mask| {
            self.library.known_image(mask).ok_or_else(|| InputError {
                subject: "viewer".into(),
                field: "mask",
                problem: "is not loaded, or is on no entity's `Viewer2d`".into(),
            })
        });
        self.query.sees(&viewer.with_mask(transform.into(), mask.transpose()?), flip(point))
    }

    /// The outline, clockwise, of all that a viewer sees. Its softness and mask are left out.
    pub fn visibility_polygon(
        &mut self,
        viewer: &Viewer2d,
        transform: &GlobalTransform,
    ) -> Result<Vec<Vec2>, InputError> {
        let corners = self.query.visibility_polygon(&viewer.with_mask(transform.into(), None))?;
        Ok(corners.into_iter().map(flip).collect())
    }
}

/// Saves, loads and edits what cameras with [`FogOfWar`] have seen. It is an error to name another
/// entity.
#[derive(SystemParam)]
pub struct FogMemories<'w, 's> {
    cameras: Query<'w, 's, &'static FogOfWar>,
    library: ResMut<'w, Library>,
}

impl FogMemories<'_, '_> {
    /// The memory as bytes for a saved game.
    pub fn save(&mut self, camera: Entity) -> Result<Vec<u8>> {
        Ok(self.memory(camera)?.to_bytes())
    }

    /// Replaces the memory with a saved one.
    pub fn load(&mut self, camera: Entity, bytes: &[u8]) -> Result {
        *self.memory(camera)? = FogMemory::from_bytes(bytes)?;
        Ok(())
    }

    /// Marks an area as seen.
    pub fn reveal(&mut self, camera: Entity, area: Rect) -> Result {
        Ok(self.memory(camera)?.reveal(rushlight::Rect::around([area.min, area.max].map(flip)))?)
    }

    /// Marks everything as unexplored, as for a new level.
    pub fn clear(&mut self, camera: Entity) -> Result {
        self.memory(camera).map(FogMemory::clear)
    }

    fn memory(&mut self, camera: Entity) -> Result<&mut FogMemory> {
        let fog = self.cameras.get(camera).map_err(|_| format!("{camera} has no `FogOfWar`"))?;
        let memory = self.library.fog_memory(camera, fog.cell)?;
        Ok(&mut self.library.assets.fog_memories[memory])
    }
}
