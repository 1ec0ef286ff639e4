//! The 3D renderer, against ray casting and closed forms.

mod lighting;
mod shadows;
mod shortcuts;
mod textures;
mod transparency;

use rushlight::{
    glam::{Affine3A, Quat},
    *,
};

use crate::{host::Host, stage::*};

impl Stage {
    /// No mesh yet, seen from `eye`, without antialiasing.
    fn looking(width: u32, height: u32, eye: Vec3, target: Vec3) -> Self {
        let mut stage = Self::empty(width, height);
        let camera = Camera3d { eye, target, ..Camera3d::default() };
        stage.frame.world3d = Some(World3d { camera, antialias: false, ..World3d::default() });
        stage
    }

    fn world(&mut self) -> &mut World3d {
        self.frame.world3d.as_mut().unwrap()
    }

    fn put(&mut self, mesh: Mesh, transform: Affine3A, color: Color) -> &mut Material {
        let mesh = self.assets.meshes.insert(mesh);
        &mut self.world().meshes.push_mut(PlacedMesh::new(mesh, transform, color)).material
    }

    fn sun(&mut self, direction: Vec3) -> &mut Light3d {
        self.frame.ambient = Color::BLACK;
        self.world().lights.push_mut(Light3d { direction, ..Light3d::default() })
    }

    /// The origin and direction of the ray through a pixel position.
    fn ray(&self, pixel: Vec2) -> (Vec3, Vec3) {
        let camera = self.frame.world3d.as_ref().unwrap().camera;
        let place = (pixel - self.size.as_vec2() / 2.0) / self.size.y as f32;
        let forward = (camera.target - camera.eye).normalize();
        let right = forward.cross(camera.up).normalize();
        let aside = right * place.x - right.cross(forward) * place.y;
        match camera.projection {
            Projection::Perspective { fov } => {
                (camera.eye, forward + aside * 2.0 * (fov.to_radians() / 2.0).tan())
            }
            Projection::Orthographic { height } => (camera.eye + aside * height, forward),
        }
    }

    /// The linear red of the pixel that shows a point.
    fn red_at(&self, picture: &Picture<f32>, point: Vec3) -> f32 {
        let camera = self.frame.world3d.as_ref().unwrap().camera;
        let pixel = camera.project(point, self.size.as_vec2()).unwrap().0.as_uvec2();
        picture.at(pixel.x, pixel.y)[0]
    }
}

fn at(position: Vec3, scale: Vec3) -> Affine3A {
    Affine3A::from_scale_rotation_translation(scale, Quat::IDENTITY, position)
}

fn scaled(scale: f32) -> Affine3A {
    at(Vec3::ZERO, Vec3::splat(scale))
}

fn center_of(x: u32, y: u32) -> Vec2 {
    uvec2(x, y).as_vec2() + 0.5
}

#[track_caller]
fn assert_close(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}
