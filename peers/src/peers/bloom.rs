use anyhow::Result;
use bevy::{post_process::bloom, prelude::*};

use super::Peer;
use crate::scene::{Scene, Spark, y_up};

pub struct Bloom;

impl Peer for Bloom {
    fn add_plugin(&self, app: &mut App) {
        app.add_plugins(bloom::BloomPlugin);
    }

    fn equip_camera(&self, camera: &mut EntityWorldMut, _scene: &Scene) {
        // Bevy's default, which has no threshold and so does the least work.
        camera.insert(bloom::Bloom::NATURAL);
    }

    fn spawn(&self, world: &mut World, scene: &Scene) -> Result<()> {
        for &Spark { corner, side, color, emissive } in &scene.sparks {
            let color = LinearRgba::from_vec3(Vec3::from(color) * (1.0 + emissive));
            let center = y_up(Vec2::from(corner) + side / 2.0);
            world.spawn((
                Sprite::from_color(color, Vec2::splat(side)),
                Transform::from_translation(center.extend(1.0)),
            ));
        }
        Ok(())
    }
}
