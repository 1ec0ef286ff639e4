//! Meshes and lights that are placed together.

use glam::{Affine3A, Vec3, Vec3A};
use rushlight_core::{Camera3d, Color, Light3d, Light3dKind, MAX_COORDINATE, MeshId, PlacedMesh};

/// Meshes and lights in coordinates of their own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub parts: Vec<PlacedMesh>,
    pub lights: Vec<Light3d>,
    pub camera: Option<Camera3d>,
}

impl Model {
    /// One matte white mesh.
    pub fn of(mesh: MeshId) -> Self {
        let parts = vec![PlacedMesh::new(mesh, Affine3A::IDENTITY, Color::WHITE)];
        Self { parts, ..Self::default() }
    }
}

/// `inner` and then `outer`, kept in range.
pub(crate) fn chained(outer: &Affine3A, inner: &Affine3A) -> Affine3A {
    let most = Vec3A::splat(MAX_COORDINATE);
    let whole = outer * inner;
    let [x, y, z, shift] =
        [whole.x_axis, whole.y_axis, whole.z_axis, whole.w_axis].map(|it| it.clamp(-most, most));
    Affine3A::from_cols(x, y, z, shift)
}

/// A light that has gone along with its model, and lights it as before at any scale.
pub(crate) fn carried(light: &Light3d, pose: &Affine3A) -> Light3d {
    let most = Vec3::splat(MAX_COORDINATE);
    let scale = match light.kind {
        Light3dKind::Sun => 1.0,
        _ => pose.matrix3.determinant().abs().cbrt(),
    };
    Light3d {
        position: pose.transform_point3(light.position).clamp(-most, most),
        direction: pose.transform_vector3(light.direction).normalize_or(light.direction),
        intensity: (light.intensity * scale * scale).min(MAX_COORDINATE),
        reach: light.reach.map(|reach| (reach * scale).min(MAX_COORDINATE)),
        ..*light
    }
}
