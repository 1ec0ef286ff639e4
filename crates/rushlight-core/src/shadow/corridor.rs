//! The strip from which a sun's shadows can fall on a box.

use glam::Vec2;

use crate::{LightSource, Rect, Sun};

/// All that lies between a box and a sun, widening as the sun does. It is measured on the ground,
/// and takes and gives points as they are drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corridor {
    /// The way that the light travels.
    pub(super) way: Vec2,
    /// The tangent of the sun's half width.
    pub(super) spread: f32,
    /// The box, with x along the light.
    area: Rect,
    stretch: Vec2,
}

impl Corridor {
    /// `sun` and `stretch` are those of a [`LightSource`].
    pub fn new(area: Rect, sun: Sun, stretch: Vec2) -> Self {
        let spread = sun.half_width().tan().max(1e-4);
        let mut corridor = Self { way: sun.way(), spread, area, stretch };
        corridor.area = corridor.turned(area.corners());
        corridor
    }

    /// Whether something around these points, with a shadow of this length, may shade the box.
    pub fn holds(&self, points: impl IntoIterator<Item = Vec2>, length: f32) -> bool {
        let (it, area) = (self.turned(points), self.area);
        let distance = area.max.x - it.min.x;
        let slack = distance.min(length) * self.spread;
        distance >= 0.0
            && it.max.x + length >= area.min.x
            && it.min.y - slack <= area.max.y
            && it.max.y + slack >= area.min.y
    }

    /// A box around all that it holds of things with shadows of this length.
    pub(super) fn bounds(&self, length: f32) -> Rect {
        let length = length.min(LightSource::ENDLESS);
        let far = self.area.moved(Vec2::NEG_X * length);
        let slack = Vec2::Y * length * self.spread;
        let far = Rect { min: far.min - slack, max: far.max + slack };
        let corners = self.area.corners().into_iter().chain(far.corners());
        let on_ground = Rect::around(corners.map(|corner| self.way.rotate(corner)));
        on_ground.union(self.near_bounds()).scaled(self.stretch.recip())
    }

    /// Rounding at the far end must not cut into the near one.
    fn near_bounds(&self) -> Rect {
        Rect::around(self.area.corners().map(|corner| self.way.rotate(corner))).grown(1.0)
    }

    fn turned(&self, points: impl IntoIterator<Item = Vec2>) -> Rect {
        let turn = |point: Vec2| Vec2::new(self.way.dot(point), self.way.perp_dot(point));
        Rect::around(points.into_iter().map(|point| turn(point * self.stretch)))
    }
}
