use anyhow::Result;
use bevy::prelude::*;
use bevy_firefly::prelude::*;

use super::Peer;
use crate::scene::Scene;

pub struct Firefly {
    pub resolution: f32,
}

impl Peer for Firefly {
    fn add_plugin(&self, app: &mut App) {
        app.add_plugins(FireflyPlugin);
    }

    fn equip_camera(&self, camera: &mut EntityWorldMut, scene: &Scene) {
        camera.insert(FireflyConfig {
            ambient_brightness: scene.ambient,
            soft_shadows: true,
            lightmap_size: LightmapSize::Scaled(self.resolution),
            ..default()
        });
    }

    fn spawn(&self, world: &mut World, scene: &Scene) -> Result<()> {
        for block in &scene.blocks {
            let [width, height] = block.size;
            world.spawn((Occluder2d::rectangle(width, height), block.transform()));
        }
        for light in &scene.lights {
            world.spawn(light.placement()).insert(PointLight2d {
                color: light.color(),
                intensity: light.intensity,
                radius: light.reach,
                core: LightCore { radius: light.radius, ..default() },
                cast_shadows: true,
                ..default()
            });
        }
        Ok(())
    }
}
