use anyhow::Result;
use bevy::prelude::*;
use bevy_rushlight::{Light2d, Lighting2d, Occluder2d, RushlightPlugin};

use super::Peer;
use crate::scene::Scene;

pub struct Rushlight;

impl Peer for Rushlight {
    fn add_plugin(&self, app: &mut App) {
        app.add_plugins(RushlightPlugin);
    }

    fn equip_camera(&self, camera: &mut EntityWorldMut, scene: &Scene) {
        camera.insert(Lighting2d::ambient(LinearRgba::from_vec3(Vec3::splat(scene.ambient))));
    }

    fn spawn(&self, world: &mut World, scene: &Scene) -> Result<()> {
        for block in &scene.blocks {
            world.spawn((Occluder2d::rectangle(block.size[0], block.size[1]), block.transform()));
        }
        for light in &scene.lights {
            world.spawn(light.placement()).insert(Light2d {
                color: light.color(),
                intensity: light.intensity,
                reach: light.reach,
                radius: light.radius,
                ..default()
            });
        }
        Ok(())
    }
}
