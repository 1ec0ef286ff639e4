//! The grid of pixels that a frame is drawn on.

use glam::{DVec2, Mat2, UVec2, Vec2};
use rushlight_core::{Camera, Drawing, Frame, Rect, Sprite};

use crate::Piece;

/// A camera and a size, ready for placing things in pixels. In pixel-art mode these are the
/// art's pixels, which the last pass enlarges.
pub(crate) struct Screen {
    pub camera: Camera,
    pub size: UVec2,
    pub view_from_world: Mat2,
    /// A box in the world around all that is seen.
    pub visible: Rect,
    pub upscale: Upscale,
    /// The view's own camera, from which `camera` is rounded.
    true_camera: Camera,
    /// The position of the sprite that the camera is centred on, if both have been moved from there.
    followed: Option<Vec2>,
    pattern_origin: UVec2,
}

/// Output pixel p shows the screen's pixel (p + offset) / factor.
#[derive(Clone, Copy)]
pub(crate) struct Upscale {
    pub factor: u32,
    pub offset: UVec2,
    /// The size of the output.
    pub size: UVec2,
    /// Its top left pixel in the whole picture.
    pub corner: UVec2,
}

impl Screen {
    pub fn new(
        mut true_camera: Camera,
        mut size: UVec2,
        piece: Option<Piece>,
        frame: &Frame,
    ) -> Self {
        let followed = frame.pixel_art.then(|| hold_still(&mut true_camera, frame)).flatten();
        let mut camera = true_camera;
        let Piece { whole, corner } = piece.unwrap_or(Piece { whole: size, corner: UVec2::ZERO });
        let mut upscale = Upscale { factor: 1, offset: UVec2::ZERO, size, corner };
        if frame.pixel_art {
            upscale.factor = camera.pixel_art_scale() as u32;
            camera.zoom = camera.zoom.min(1.0);
        }
        let (factor, turn) = (f64::from(upscale.factor), camera.view_from_world().as_dmat2());
        let to_corner = corner.as_dvec2() - whole.as_dvec2() / 2.0;
        let corner = (turn * camera.center.as_dvec2() * factor + to_corner + 0.5).floor();
        let art_corner = (corner / factor).floor();
        // Pixels stay on the world's grid, and what is left over shifts the output. Dither needs
        // that too: light that is measured a little aside would flip its dots.
        if frame.pixel_art || frame.dither.is_some() {
            upscale.offset = (corner - art_corner * factor).as_uvec2();
            size = (size + 2 * (upscale.factor - 1)) / upscale.factor;
            camera.center = (turn.inverse() * (art_corner + size.as_dvec2() / 2.0)).as_vec2();
        } else {
            camera.center += (turn.inverse() * (to_corner + size.as_dvec2() / 2.0)).as_vec2();
        }
        let (view_from_world, visible) = (camera.view_from_world(), camera.visible_bounds(size));
        let pattern_origin = art_corner.as_i64vec2().as_uvec2();
        Self {
            camera,
            size,
            view_from_world,
            visible,
            upscale,
            true_camera,
            followed,
            pattern_origin,
        }
    }

    /// A screen with its top left corner at a pixel of this one, and `scale` pixels to each of this.
    pub fn part(&self, corner: Vec2, size: UVec2, scale: f32) -> Self {
        let middle = corner + (size.as_vec2() / scale - self.size.as_vec2()) / 2.0;
        let center = self.camera.center + self.world_from_view() * middle;
        let camera = Camera { center, zoom: self.camera.zoom * scale, ..self.camera };
        let (view_from_world, visible) = (camera.view_from_world(), camera.visible_bounds(size));
        Self { camera, size, view_from_world, visible, ..*self }
    }

    /// The screen in its own pixels.
    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size.as_vec2() }
    }

    /// Where a sprite is drawn in the world, before any parallax.
    #[inline]
    pub fn place_of(&self, sprite: &Sprite) -> Vec2 {
        if self.followed == Some(sprite.position) {
            self.true_camera.center
        } else {
            sprite.position
        }
    }

    /// The pixel position of a point, given from the camera's centre so that it is precise.
    pub fn pixel(&self, from_center: Vec2) -> Vec2 {
        self.view_from_world * from_center + self.size.as_vec2() / 2.0
    }

    /// Turns a step in pixels into a step in the world.
    pub fn world_from_view(&self) -> Mat2 {
        self.view_from_world.transpose() / self.camera.zoom.powi(2)
    }

    /// The world position of the top left corner.
    pub fn top_left(&self) -> DVec2 {
        self.camera.center.as_dvec2()
            - self.world_from_view().as_dmat2() * self.size.as_dvec2() / 2.0
    }

    /// The pixel position of the middle of the output.
    pub fn middle(&self) -> Vec2 {
        self.pixel(self.true_camera.center - self.camera.center)
    }

    /// How far something with this parallax factor is shifted in the world.
    pub fn parallax_shift(&self, frame: &Frame, parallax: Vec2) -> Vec2 {
        frame.parallax_shift(parallax, &self.true_camera)
    }

    /// Added to a pixel's coordinates, this fixes patterns to the world as the camera pans.
    pub fn pattern_origin(&self) -> UVec2 {
        self.pattern_origin
    }
}

/// A sprite moves by the art's pixels, and would shake under a camera that follows it by the
/// output's. So a camera that is centred on a sprite goes to the art's grid. Returns where it was.
fn hold_still(camera: &mut Camera, frame: &Frame) -> Option<Vec2> {
    let (center, on_grid) = (camera.center, camera.pixel_art_point(camera.center));
    let is_followed = |it: &Drawing| matches!(it, Drawing::Sprite(it) if it.position == center);
    (center != on_grid && frame.drawings.iter().any(is_followed))
        .then(|| std::mem::replace(&mut camera.center, on_grid))
}
