use std::{collections::HashMap, f32::consts::PI};

use anyhow::Result;
use bevy::{
    camera::Exposure,
    core_pipeline::oit::OrderIndependentTransparencySettings,
    light::{CascadeShadowConfigBuilder, LightPlugin},
    pbr::PbrPlugin,
    prelude::*,
};

use super::Peer;
use crate::{scene::Scene, world3d::Solid};

/// Just past all that the benchmark shows. Bevy's default of 150 would blur its shadows.
const SHADOW_DISTANCE: f32 = 50.0;

pub struct Pbr {
    pub order_independent: bool,
}

impl Peer for Pbr {
    fn add_plugin(&self, app: &mut App) {
        app.add_plugins((LightPlugin, PbrPlugin::default()));
    }

    fn equip_camera(&self, camera: &mut EntityWorldMut, scene: &Scene) {
        camera.insert(AmbientLight { brightness: scene.ambient * white(), ..default() });
        if self.order_independent {
            // Bevy silently drops what does not fit, and by default has room for only four layers.
            let solids = scene.world3d.iter().flat_map(|world| &world.solids);
            let layers = solids.filter(|solid| is_transparent(solid)).count().max(1);
            camera.insert(OrderIndependentTransparencySettings {
                sorted_fragment_max_count: layers as u32,
                fragments_per_pixel_average: layers as f32,
                ..default()
            });
        }
    }

    fn spawn(&self, world: &mut World, scene: &Scene) -> Result<()> {
        let Some(world3d) = &scene.world3d else { return Ok(()) };
        if let Some(direction) = world3d.sun {
            let shadows =
                CascadeShadowConfigBuilder { maximum_distance: SHADOW_DISTANCE, ..default() };
            world.spawn((
                DirectionalLight {
                    illuminance: PI * white(),
                    shadow_maps_enabled: true,
                    ..default()
                },
                shadows.build(),
                Transform::default().looking_to(Vec3::from(direction), Vec3::Y),
            ));
        }
        // One mesh for each shape, so that Bevy can batch them.
        let mut meshes = HashMap::new();
        for solid @ Solid { shape, .. } in &world3d.solids {
            let mesh = meshes.entry(shape).or_insert_with(|| Mesh3d(world.add_asset(shape.mesh())));
            let material = world.add_asset::<StandardMaterial>(material(solid));
            world.spawn((mesh.clone(), MeshMaterial3d(material), solid.transform()));
        }
        Ok(())
    }
}

/// The luminance that Bevy's camera shows as 1.
fn white() -> f32 {
    Exposure::default().exposure().recip()
}

fn is_transparent(solid: &Solid) -> bool {
    solid.color[3] < 1.0
}

fn material(solid: &Solid) -> StandardMaterial {
    StandardMaterial {
        base_color: LinearRgba::from_f32_array(solid.color).into(),
        alpha_mode: if is_transparent(solid) { AlphaMode::Blend } else { AlphaMode::Opaque },
        reflectance: solid.specular,
        unlit: solid.unlit,
        ..default()
    }
}
