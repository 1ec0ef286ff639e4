//! Distances to the shapes that views from above are made of, in pixels.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::brush::jitter;

/// The size of a view from above, which fills 1280×720 at zoom 3.
pub const VIEW: [i32; 2] = [428, 240];

/// The middle of a pixel.
pub fn middle(x: i32, y: i32) -> Vec2 {
    ivec2(x, y).as_vec2() + 0.5
}

/// How far a point is from a run of points.
pub fn from_path(at: Vec2, path: &[[i32; 2]]) -> f32 {
    let from_leg = |(start, end): (&[i32; 2], &[i32; 2])| {
        let [start, end] = [start, end].map(|&point| IVec2::from(point).as_vec2());
        let share = (at - start).dot(end - start) / (end - start).length_squared();
        at.distance(start.lerp(end, share.clamp(0.0, 1.0)))
    };
    path.iter().zip(&path[1..]).map(from_leg).fold(f32::INFINITY, f32::min)
}

/// About how far a point is outside an ellipse of this middle and these radii.
pub fn from_oval(at: Vec2, [x, y, across, down]: [i32; 4]) -> f32 {
    let radii = ivec2(across, down).as_vec2();
    (((at - ivec2(x, y).as_vec2()) / radii).length() - 1.0) * radii.min_element()
}

/// One of many uneven cells that cover the plane, as seen from a point in it.
pub struct Pebble {
    /// A number from −1 to 1 that is its own.
    pub luck: f32,
    pub middle: Vec2,
    /// How far the point is inside it.
    pub inset: f32,
}

impl Pebble {
    /// The one under a point, where they are about this wide and high.
    pub fn at(at: Vec2, size: [i32; 2], seed: i32) -> Self {
        let size = IVec2::from(size).as_vec2();
        let place = at / size;
        let mut near: [(Vec2, f32); 9] = std::array::from_fn(|index| {
            let cell = place.floor().as_ivec2() + ivec2(index as i32 % 3, index as i32 / 3) - 1;
            let [x, y, luck] = [0, 1, 2].map(|key| jitter(&[seed, cell.x, cell.y, key]));
            (cell.as_vec2() + 0.5 + 0.4 * vec2(x, y), luck)
        });
        near.sort_by(|a, b| a.0.distance(place).total_cmp(&b.0.distance(place)));
        let (own, luck) = near[0];
        let inset = near[1..].iter().map(|&(other, _)| {
            let way = other - own;
            ((own + other) / 2.0 - place).dot(way) / (way / size).length()
        });
        Self { luck, middle: own * size, inset: inset.fold(f32::INFINITY, f32::min) }
    }

    /// From 1 at its upper rim to −1 at its lower, and 0 on its flat top.
    pub fn bevel(&self, at: Vec2, width: f32) -> f32 {
        if self.inset < width { (self.middle - at).normalize_or_zero().y } else { 0.0 }
    }
}
