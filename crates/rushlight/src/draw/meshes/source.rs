//! What lighting and shadows both need to know of a light.

use glam::{Vec3, Vec4};
use rushlight_core::{Light3d, Light3dKind};

use super::lens::Lens;

/// Where a light is: a point if w is 1, or a direction if w is 0.
pub(super) fn origin(light: &Light3d, lens: &Lens) -> Vec4 {
    match light.kind {
        Light3dKind::Sun => (-axis(light)).extend(0.0),
        _ => (light.position - lens.camera.eye).extend(1.0),
    }
}

/// The way that a light shines. Nearly upright is made upright, so that the CPU and the device
/// cannot disagree about which way is right.
pub(super) fn axis(light: &Light3d) -> Vec3 {
    let axis = light.direction.normalize_or(Vec3::NEG_Y);
    if axis.with_y(0.0).length() < 1e-4 { Vec3::Y * axis.y.signum() } else { axis }
}

/// The tangent of half a light's angular width.
pub(super) fn spread(light: &Light3d) -> f32 {
    (light.softness.to_radians() / 2.0).tan()
}
