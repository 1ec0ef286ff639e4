//! From Bevy's axes, where y is up, to the library's, where it is down.

use bevy::{math::Affine2, prelude::*};

/// Turns a point or a step in either axes into the other.
pub fn flip(point: Vec2) -> Vec2 {
    Vec2::new(point.x, -point.y)
}

pub fn color(color: Color) -> rushlight::Color {
    color.to_linear().to_f32_array().into()
}

/// Rounds off what quaternions add, so that right angles stay exact.
pub fn degrees(radians: f32) -> f32 {
    (radians.to_degrees() * 1e3).round() / 1e3
}

/// Where an entity is in the plane, with y down both in the world and on the entity.
#[derive(Clone, Copy)]
pub struct Place(pub Affine2);

impl From<&GlobalTransform> for Place {
    fn from(transform: &GlobalTransform) -> Self {
        let affine = transform.affine();
        let [x, y, position] =
            [affine.x_axis, -affine.y_axis, affine.translation].map(|it| flip(it.xy()));
        Self(Affine2::from_cols(x, y, position))
    }
}

impl Place {
    pub fn position(self) -> Vec2 {
        self.0.translation
    }

    /// Where the entity's +x points, in the library's degrees.
    pub fn direction(self) -> f32 {
        degrees(self.0.x_axis.to_angle())
    }

    /// From the entity's position to one of its points, which is given with y up.
    pub fn step(self, local: Vec2) -> Vec2 {
        self.0.transform_vector2(flip(local))
    }

    pub fn point(self, local: Vec2) -> Vec2 {
        self.position() + self.step(local)
    }
}

/// The scale, and the turn in the library's degrees that follows it. Shear is left out.
pub fn scale_and_rotation(matrix: Mat2) -> (Vec2, f32) {
    let width = matrix.x_axis.length().copysign(matrix.determinant());
    (Vec2::new(width, matrix.y_axis.length()), degrees((-matrix.y_axis.perp()).to_angle()))
}
