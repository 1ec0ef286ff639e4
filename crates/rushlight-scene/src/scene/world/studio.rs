//! The camera, light and backdrop that show a model on its own.

use glam::{UVec2, Vec3, Vec3Swizzles, vec3};
use rushlight_core::{
    Assets, Box3, Camera3d, Color, Light3d, Light3dKind, Projection, World3d, smoothstep,
    srgb_from_linear,
};

use crate::{cube_map, format::LoadedSky, moving::Moving};

/// With the key light, this brings a white face that is turned to the camera to about 1.
pub(super) const AMBIENT: Color = Color::linear(0.4, 0.4, 0.4);
const KEY_INTENSITY: f32 = 0.75;
/// Towards the key light, in the camera's axes: above it and to its left.
const TO_KEY: Vec3 = vec3(-0.4, 0.5, 0.768);

pub(super) fn bounds(world: &World3d, assets: &Assets) -> Box3 {
    let boxes =
        world.meshes.iter().map(|part| (assets.meshes[part.mesh].bounds(), &part.transform));
    let boxes = boxes.filter(|(own, _)| !own.is_empty()).map(|(own, place)| own.transformed(place));
    boxes.reduce(Box3::union).unwrap_or(Box3::around([Vec3::ZERO]))
}

/// Looks from the front, and from the right and above as far as there is something to see there.
pub(super) fn framing(bounds: Box3, size: UVec2) -> Camera3d {
    const FOV: f32 = 30.0;
    const MARGIN: f32 = 1.12;
    let sides = bounds.size().normalize_or_zero();
    let areas = sides.yzx() * sides.zxy();
    let back =
        vec3(0.6 * areas.x, 0.45 * areas.y, areas.z.max(0.4 * areas.y)).normalize_or(Vec3::Z);
    let projection = Projection::Perspective { fov: FOV };
    let camera = Camera3d { eye: back, projection, ..Camera3d::default() };
    let slopes = size.as_vec2() / size.y as f32 * camera.height_at(0.5) / MARGIN;
    let (target, axes) = (bounds.center(), camera.axes().transpose());
    let needed = bounds.corners().map(|corner| {
        let corner = axes * (corner - target);
        (corner.xy().abs() / slopes).max_element() + corner.z
    });
    let distance = needed.into_iter().fold(bounds.size().length() * 0.6, f32::max);
    Camera3d { eye: target + back * if distance > 0.0 { distance } else { 1.0 }, target, ..camera }
}

/// A key light, and how far the model's own lights are turned down.
#[derive(Debug)]
pub(super) struct Lighting {
    pub key: Light3d,
    pub dimming: f32,
}

impl Lighting {
    /// Real-world intensities would burn the picture out, so a model's lights may give at most
    /// `MOST` on its outside, and the key light makes up what they lack.
    pub fn new(own: &[Light3d], bounds: Box3, camera: &Camera3d) -> Self {
        const MOST: f32 = 2.0;
        let arriving = |light: &Light3d| match light.kind {
            Light3dKind::Sun => light.intensity,
            _ => {
                let distance =
                    light.position.distance(bounds.center()).max(bounds.size().length() / 2.0);
                light.intensity / (distance * distance).max(1e-12)
            }
        };
        let total: f32 = own.iter().map(arriving).sum();
        let key = Light3d {
            direction: camera.axes() * -TO_KEY,
            intensity: KEY_INTENSITY * (1.0 - total / MOST).max(0.3),
            // glTF has no shadows, and they would hide parts that the author could see.
            shadows: false,
            ..Light3d::default()
        };
        Self { key, dimming: MOST / total.max(MOST) }
    }
}

/// A plain backdrop ahead of the camera. Out of its sight are a bright ceiling, a darker floor
/// and a soft lamp, for metals to reflect.
pub(super) fn sky(camera: &Camera3d, assets: &mut Assets) -> LoadedSky {
    const BRIGHTEST: f32 = 2.0;
    const BACKDROP: Vec3 = vec3(0.075, 0.082, 0.1);
    let ramp = |from: f32, to: f32, at: f32| smoothstep((at - from) / (to - from));
    let axes = camera.axes().transpose();
    let faces = cube_map::paint(64, |way| {
        let way = axes * way;
        let room = 0.4 + 0.55 * ramp(-0.35, -0.05, way.y) + 1.0 * ramp(0.88, 0.96, way.dot(TO_KEY));
        let light = BACKDROP.lerp(Vec3::splat(room), ramp(-0.6, -0.1, way.z)) / BRIGHTEST;
        light.extend(1.0).to_array().map(|channel| (srgb_from_linear(channel) * 255.0 + 0.5) as u8)
    });
    LoadedSky {
        faces: faces.map(|face| assets.images.insert(face)),
        intensity: Moving::splat(BRIGHTEST),
    }
}
