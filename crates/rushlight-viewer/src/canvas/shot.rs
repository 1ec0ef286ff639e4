//! Where the picture lies in the window, and what it shows.

use eframe::egui::{self, Pos2, Rect};
use rushlight::{Camera, Camera3d, Pinhole, UVec2, Vec2, Vec3};

#[derive(Clone, Copy)]
pub struct Shot {
    /// In points, on whole pixels.
    pub rect: Rect,
    /// In pixels.
    pub size: UVec2,
    pub camera: Camera,
    pub camera3d: Option<Camera3d>,
    /// The scene's own camera and size.
    pub own: Camera,
    pub own_size: UVec2,
}

impl Default for Shot {
    fn default() -> Self {
        let (camera, size) = (Camera::default(), UVec2::ONE);
        let rect = Rect::from_min_size(Pos2::ZERO, egui::Vec2::splat(1.0));
        Self { rect, size, camera, camera3d: None, own: camera, own_size: size }
    }
}

impl Shot {
    /// Where a point of the 2D world is in the window.
    pub fn place(&self, world: Vec2) -> Pos2 {
        self.point_at(self.camera.pixel_at(world, self.size))
    }

    /// Where a point of the 3D world is in the window, and its depth.
    pub fn place3d(&self, world: Vec3) -> Option<(Pos2, f32)> {
        let (pixel, depth) = self.camera3d?.project(world, self.size.as_vec2())?;
        Some((self.point_at(pixel), depth))
    }

    /// What is at a place in the window: at this depth in the 3D world, or else in the 2D one.
    pub fn world_at(&self, at: Pos2, depth: Option<f32>) -> Vec3 {
        let pixel = Vec2::from(<[f32; 2]>::from(at - self.rect.min)) * self.pixels_per_point();
        let Some((camera, depth)) = self.camera3d.zip(depth) else {
            return self.camera.world_at(pixel, self.size).extend(0.0);
        };
        let aside = (pixel - self.size.as_vec2() / 2.0) * self.units_per_pixel(Some(depth));
        camera.eye + camera.axes() * Vec3::new(aside.x, -aside.y, -depth)
    }

    /// To as few decimals as the view can tell apart.
    pub fn rounded(&self, world: Vec3, depth: Option<f32>) -> Vec3 {
        let few_points = 6.0 * self.pixels_per_point() * self.units_per_pixel(depth);
        let step = 10_f32.powf(few_points.log10().floor()).min(1.0);
        (world / step).round() * step
    }

    /// Where the scene's own picture is in the window.
    pub fn own_rect(&self) -> Rect {
        let corner = |pixel| self.place(self.own.world_at(pixel, self.own_size));
        Rect::from_two_pos(corner(Vec2::ZERO), corner(self.own_size.as_vec2()))
    }

    /// A pinhole in the scene's own pixels, in those of this shot.
    pub fn carried_over(&self, pinhole: Pinhole) -> Pinhole {
        let center =
            self.camera.pixel_at(self.own.world_at(pinhole.center, self.own_size), self.size);
        Pinhole { center, radius: pinhole.radius * self.camera.zoom / self.own.zoom, ..pinhole }
    }

    pub fn pixels_per_point(&self) -> f32 {
        self.size.y as f32 / self.rect.height()
    }

    fn units_per_pixel(&self, depth: Option<f32>) -> f32 {
        match self.camera3d.zip(depth) {
            Some((camera, depth)) => camera.height_at(depth) / self.size.y as f32,
            None => 1.0 / self.camera.zoom,
        }
    }

    fn point_at(&self, pixel: Vec2) -> Pos2 {
        self.rect.min + egui::vec2(pixel.x, pixel.y) / self.pixels_per_point()
    }
}
