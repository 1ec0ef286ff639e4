use glam::Vec2;
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// With its corners multiplied by positive factors.
    #[inline]
    pub(crate) fn scaled(self, factors: Vec2) -> Self {
        Self { min: self.min * factors, max: self.max * factors }
    }

    /// Holds no point, and leaves a [`union`](Self::union) unchanged.
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// The box with its top left corner at (x, y).
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
    }

    /// The smallest box that holds all the points.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(point.into()))
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// The corners, clockwise on screen from the top left.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }

    /// The box with every side pushed out by `margin`.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box shifted by `offset`.
    #[inline]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What both boxes hold, which may be [empty](Self::is_empty).
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Whether the box holds no point at all.
    #[inline]
    pub fn is_empty(self) -> bool {
        (self.min.x > self.max.x) | (self.min.y > self.max.y)
    }

    /// Whether the boxes share a point. Touching counts.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// Whether all of the other box is in this one.
    #[inline]
    pub(crate) fn surrounds(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    /// How far it lies from the other box along each axis, which is 0 where they overlap.
    #[inline]
    pub(crate) fn gap_to(self, other: Self) -> Vec2 {
        (self.min - other.max).max(other.min - self.max).max(Vec2::ZERO)
    }

    /// From where to where a ray lies in the box, given the reciprocal of its step.
    #[inline]
    pub(crate) fn span(self, start: Vec2, per_step: Vec2) -> [f32; 2] {
        let [a, b] = [self.min, self.max].map(|corner| (corner - start) * per_step);
        [a.min(b).max_element().max(0.0), a.max(b).min_element()]
    }

    /// A tree that finds which of the boxes overlap another.
    pub(crate) fn index(
        boxes: impl ExactSizeIterator<Item = Self>,
    ) -> Option<StaticAABB2DIndex<f32>> {
        let mut builder = StaticAABB2DIndexBuilder::new(boxes.len());
        for Self { min, max } in boxes {
            builder.add(min.x, min.y, max.x, max.y);
        }
        builder.build().ok()
    }

    /// Whether the point is inside or on the border.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        self.overlaps(point.into())
    }
}

impl From<Vec2> for Rect {
    #[inline]
    fn from(point: Vec2) -> Self {
        Self { min: point, max: point }
    }
}
