//! glTF's lights and cameras. Both look along their node's −z.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};
use gltf::json::{
    Node,
    extensions::scene::khr_lights_punctual::{Spot, Type},
};
use rushlight_core::{Camera3d, Color, Light3d, Light3dKind, MAX_COORDINATE, Projection};

use super::{
    Flaw, Result,
    asset::{Asset, known},
};

pub(super) fn light(asset: &Asset, node: &Node, place: &Affine3A) -> Result<Option<Light3d>> {
    let Some(own) = node.extensions.as_ref().and_then(|all| all.khr_lights_punctual.as_ref())
    else {
        return Ok(None);
    };
    let all = asset.root.extensions.as_ref().and_then(|all| all.khr_lights_punctual.as_ref());
    let light = all.and_then(|all| all.lights.get(own.light.value()));
    let light = light.ok_or_else(|| Flaw::missing("light", own.light.value()))?;
    let kind = match known(&light.type_, "type")? {
        Type::Directional => Light3dKind::Sun,
        Type::Point => Light3dKind::Point,
        Type::Spot => {
            let halves = |spot: &Spot| [spot.inner_cone_angle, spot.outer_cone_angle];
            let halves = light.spot.as_ref().map_or([0.0, PI / 4.0], halves);
            let [inner, outer] = halves.map(|half| (2.0 * half.to_degrees()).clamp(0.0, 180.0));
            Light3dKind::Spot { inner: inner.min(outer), outer }
        }
    };
    let [r, g, b] = light.color.map(|channel| channel.clamp(0.0, 1.0));
    Ok(Some(Light3d {
        kind,
        position: place.translation.into(),
        direction: forward(place),
        color: Color::linear(r, g, b),
        // One lux on a matte white face gives 1/π, where our intensity of 1 gives 1.
        intensity: (light.intensity / PI).clamp(0.0, MAX_COORDINATE),
        reach: light.range.filter(|&range| range > 0.0).map(|range| range.min(MAX_COORDINATE)),
        // glTF has no shadows, so authors put point lights inside solid bulbs.
        shadows: kind != Light3dKind::Point,
        softness: 0.0,
    }))
}

pub(super) fn camera(asset: &Asset, node: &Node, place: &Affine3A) -> Result<Option<Camera3d>> {
    let Some(index) = node.camera else { return Ok(None) };
    let camera = asset.get(index, "camera")?;
    let projection = match (&camera.perspective, &camera.orthographic) {
        (Some(lens), _) => {
            Projection::Perspective { fov: lens.yfov.to_degrees().clamp(0.01, 179.0) }
        }
        (_, Some(lens)) => {
            Projection::Orthographic { height: (2.0 * lens.ymag.abs()).clamp(1e-6, MAX_COORDINATE) }
        }
        _ => return Err(format!("camera {index} has no projection").into()),
    };
    let eye = Vec3::from(place.translation);
    // A target that is about as far as the origin keeps the direction's precision.
    let target = eye + forward(place) * eye.length().max(1.0);
    Ok(Some(Camera3d { eye, target, up: place.y_axis.into(), projection }))
}

fn forward(place: &Affine3A) -> Vec3 {
    Vec3::from(-place.z_axis).normalize_or(Vec3::NEG_Z)
}
