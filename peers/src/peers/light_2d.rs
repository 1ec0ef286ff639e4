use anyhow::Result;
use bevy::prelude::*;
use bevy_light_2d::prelude::{
    self as plugin, AmbientLight2d, Light2dPlugin, LightOccluder2d, LightOccluder2dShape,
    PointLight2d,
};

use super::Peer;
use crate::scene::Scene;

pub struct Light2d;

impl Peer for Light2d {
    fn add_plugin(&self, app: &mut App) {
        app.add_plugins(Light2dPlugin);
    }

    fn equip_camera(&self, camera: &mut EntityWorldMut, scene: &Scene) {
        let ambient_light = AmbientLight2d { brightness: scene.ambient, ..default() };
        camera.insert(plugin::Light2d { ambient_light });
    }

    fn spawn(&self, world: &mut World, scene: &Scene) -> Result<()> {
        for block in &scene.blocks {
            let shape = LightOccluder2dShape::Rectangle { half_size: Vec2::from(block.size) / 2.0 };
            world.spawn((LightOccluder2d { shape }, block.transform()));
        }
        for light in &scene.lights {
            world.spawn(light.placement()).insert(PointLight2d {
                color: light.color(),
                intensity: light.intensity,
                radius: light.reach,
                falloff: 0.0,
                cast_shadows: true,
            });
        }
        Ok(())
    }
}
