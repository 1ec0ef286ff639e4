//! The 3D part of the scene as JSON. The axes are Bevy's own, and colours are linear.

use bevy::prelude::*;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct World3d {
    eye: [f32; 3],
    target: [f32; 3],
    /// Vertical, in degrees.
    fov: f32,
    /// The way that the light of a shadowed sun travels.
    pub sun: Option<[f32; 3]>,
    pub solids: Vec<Solid>,
}

#[derive(Deserialize)]
pub struct Solid {
    pub shape: Shape,
    position: [f32; 3],
    scale: [f32; 3],
    /// Degrees about y.
    turn: f32,
    pub color: [f32; 4],
    pub unlit: bool,
    pub specular: f32,
}

/// Each is one unit across.
#[derive(Clone, Copy, Deserialize, Eq, Hash, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Cube,
    Sphere,
    Plane,
    Quad,
}

impl World3d {
    pub fn camera(&self) -> impl Bundle {
        let projection = PerspectiveProjection { fov: self.fov.to_radians(), ..default() };
        let place = Transform::from_translation(self.eye.into());
        let pose = place.looking_at(self.target.into(), Vec3::Y);
        (Camera3d::default(), Projection::Perspective(projection), pose)
    }
}

impl Solid {
    pub fn transform(&self) -> Transform {
        Transform {
            translation: self.position.into(),
            rotation: Quat::from_rotation_y(self.turn.to_radians()),
            scale: self.scale.into(),
        }
    }
}

impl Shape {
    pub fn mesh(self) -> Mesh {
        match self {
            Self::Cube => Cuboid::from_length(1.0).into(),
            // The usual sphere of Bevy's examples, with half as many triangles as ours.
            Self::Sphere => Sphere::new(0.5).mesh().uv(32, 18),
            Self::Plane => Plane3d::new(Vec3::Y, Vec2::splat(0.5)).into(),
            Self::Quad => Rectangle::from_length(1.0).into(),
        }
    }
}
