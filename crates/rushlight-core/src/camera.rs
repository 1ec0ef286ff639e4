use glam::{Mat2, UVec2, Vec2};

use crate::Rect;

/// Which part of the world a view shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The world point in the middle of the view.
    pub center: Vec2,
    /// Pixels per world unit. Must be above 0.
    pub zoom: f32,
    /// Degrees that the camera is turned clockwise, so the world appears turned the other way.
    pub rotation: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { center: Vec2::ZERO, zoom: 1.0, rotation: 0.0 }
    }
}

impl Camera {
    /// The camera under which world units and the pixels of a view of this size coincide.
    pub fn covering(size: UVec2) -> Self {
        Self { center: size.as_vec2() / 2.0, ..Self::default() }
    }

    /// The camera that shows all of `area`, as large as it fits in a view of this size.
    pub fn fitting(area: Rect, size: UVec2) -> Self {
        let zoom = (size.as_vec2() / area.size()).min_element();
        Self { center: area.center(), zoom, rotation: 0.0 }
    }

    /// How many output pixels wide a pixel of the art is in pixel-art mode.
    pub fn pixel_art_scale(&self) -> f32 {
        self.zoom.round().max(1.0)
    }

    /// The zoom that pixel-art mode really shows: a whole number, unless it is below 1.
    pub fn pixel_art_zoom(&self) -> f32 {
        self.pixel_art_scale() * self.zoom.min(1.0)
    }

    /// The nearest point that lies a whole number of the art's pixels from the world's origin, in
    /// pixel-art mode. A sprite there holds still under a camera that follows it.
    pub fn pixel_art_point(&self, point: Vec2) -> Vec2 {
        let art_from_world =
            Self { zoom: self.zoom.min(1.0), ..*self }.view_from_world().as_dmat2();
        (art_from_world.inverse() * (art_from_world * point.as_dvec2() + 0.5).floor()).as_vec2()
    }

    /// Turns a step in the world into a step in pixels.
    pub fn view_from_world(&self) -> Mat2 {
        rotation(-self.rotation) * self.zoom
    }

    /// The world point under a pixel position, measured from the view's top left corner.
    pub fn world_at(&self, pixel: Vec2, size: UVec2) -> Vec2 {
        self.center + rotation(self.rotation) * (pixel - size.as_vec2() / 2.0) / self.zoom
    }

    /// The pixel position of a world point, measured from the view's top left corner.
    pub fn pixel_at(&self, world: Vec2, size: UVec2) -> Vec2 {
        self.view_from_world() * (world - self.center) + size.as_vec2() / 2.0
    }

    /// A box in the world that holds everything a view of this size shows.
    pub fn visible_bounds(&self, size: UVec2) -> Rect {
        let view = Rect { min: Vec2::ZERO, max: size.as_vec2() };
        let bounds = Rect::around(view.corners().map(|corner| self.world_at(corner, size)));
        // Far from the origin the corners round by more than a pixel.
        bounds.grown(self.center.abs().max_element() * f32::EPSILON)
    }
}

/// A clockwise turn that is exact at right angles, so that such art stays on the pixel grid.
#[inline]
pub(crate) fn rotation(degrees: f32) -> Mat2 {
    if degrees == 0.0 {
        return Mat2::IDENTITY;
    }
    let mut along = Vec2::from_angle((degrees % 360.0).to_radians());
    if degrees % 90.0 == 0.0 {
        along = along.round();
    }
    Mat2::from_cols(along, along.perp())
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};

    use super::*;

    #[test]
    fn a_camera_turned_clockwise_has_the_worlds_down_on_its_right() {
        let camera = Camera { center: vec2(10.0, 20.0), zoom: 2.0, rotation: 90.0 };
        let size = uvec2(100, 50);
        assert_eq!(camera.pixel_at(vec2(10.0, 25.0), size), vec2(60.0, 25.0));
        assert_eq!(camera.world_at(vec2(60.0, 25.0), size), vec2(10.0, 25.0));
    }
}
