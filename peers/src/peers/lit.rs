use anyhow::Result;
use bevy::prelude::*;
use bevy_lit::prelude::*;

use super::Peer;
use crate::scene::Scene;

/// bevy_lit's lights have no radius. This is about the distance to a typical shadow's edge
/// divided by the radius of the benchmark's lights.
const SHARPNESS: f32 = 25.0;

pub struct Lit {
    pub resolution: f32,
}

impl Peer for Lit {
    fn add_plugin(&self, app: &mut App) {
        app.add_plugins(Lighting2dPlugin);
    }

    fn equip_camera(&self, camera: &mut EntityWorldMut, scene: &Scene) {
        let raymarch = RaymarchSettings { sharpness: SHARPNESS, ..default() };
        camera.insert(Lighting2dSettings { scale: self.resolution, raymarch, ..default() });
        camera.insert(AmbientLight2d { intensity: scene.ambient, ..default() });
    }

    fn spawn(&self, world: &mut World, scene: &Scene) -> Result<()> {
        // One mesh for all, so that they are drawn as one batch.
        let square = Mesh2d(world.add_asset(Rectangle::from_length(1.0)));
        for block in &scene.blocks {
            let transform = block.transform().with_scale(Vec2::from(block.size).extend(1.0));
            world.spawn((LightOccluder2d::default(), square.clone(), transform));
        }
        for light in &scene.lights {
            world.spawn(light.placement()).insert(PointLight2d {
                color: light.color(),
                intensity: light.intensity,
                inner_radius: 0.0,
                outer_radius: light.reach,
                falloff: 0.0,
                cast_shadows: true,
            });
        }
        Ok(())
    }
}
