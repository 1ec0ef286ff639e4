use glam::{Mat3, Vec2, Vec3};

/// Where a [`World3d`](crate::World3d) is seen from. There is no far plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera3d {
    /// Where it stands.
    pub eye: Vec3,
    /// What it looks at. Must differ from `eye`.
    pub target: Vec3,
    /// What is up in the picture. If the camera looks along it, −z is used.
    pub up: Vec3,
    /// How it projects.
    pub projection: Projection,
}

/// How a [`Camera3d`] projects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Far things are smaller.
    Perspective {
        /// The vertical field of view in degrees, from 0.01 to 179.
        fov: f32,
    },
    /// Parallel lines stay parallel.
    Orthographic {
        /// The view's height in world units.
        height: f32,
    },
}

impl Default for Camera3d {
    fn default() -> Self {
        Self {
            eye: Vec3::new(0.0, 2.0, 5.0),
            target: Vec3::ZERO,
            up: Vec3::Y,
            projection: Projection::Perspective { fov: 50.0 },
        }
    }
}

impl Camera3d {
    /// Its right, up and backward directions in the world.
    pub fn axes(&self) -> Mat3 {
        let back = (self.eye - self.target).normalize_or(Vec3::Z);
        let across = |up: Vec3| {
            Some(up.normalize_or_zero().cross(back)).filter(|right| right.length() > 1e-5)
        };
        let right = across(self.up).or(across(Vec3::NEG_Z)).map_or(Vec3::X, Vec3::normalize);
        Mat3::from_cols(right, back.cross(right), back)
    }

    /// The height in world units of what it shows at this depth.
    pub fn height_at(&self, depth: f32) -> f32 {
        match self.projection {
            Projection::Perspective { fov } => 2.0 * depth * (fov.to_radians() / 2.0).tan(),
            Projection::Orthographic { height } => height,
        }
    }

    /// A world point's pixel position in a view of this size, and its depth. `None` behind the eye.
    pub fn project(&self, point: Vec3, size: Vec2) -> Option<(Vec2, f32)> {
        let local = self.axes().transpose() * (point - self.eye);
        let depth = -local.z;
        (depth > 0.0).then(|| {
            (size / 2.0 + Vec2::new(local.x, -local.y) * size.y / self.height_at(depth), depth)
        })
    }
}
