//! A frame's occluders as outlines, indexed by where they are.

use std::ops::Range;

use glam::Vec2;
use static_aabb2d_index::StaticAABB2DIndex;

use super::polygon;
use crate::{Blocking, Occluder, Rect};

/// How far a circle's polygon may stray from it, in pixels.
pub(super) const CIRCLE_TOLERANCE: f32 = 0.01;

#[derive(Default)]
pub(super) struct Shapes {
    pub list: Vec<Shape>,
    pub corners: Vec<Vec2>,
    /// Where each outline lies among its shape's corners.
    pub outlines: Vec<Range<usize>>,
    index: Option<StaticAABB2DIndex<f32>>,
}

pub(super) struct Shape {
    pub kind: Kind,
    /// Whether it lets a light within it shine as if it were not there.
    pub spares_its_light: bool,
    /// What its corners are measured from.
    pub anchor: Vec2,
    pub corners: Range<usize>,
    pub outlines: Range<usize>,
    /// Further outlines: the convex hull of each island, if those are much simpler.
    pub hulls: Range<usize>,
    pub bounds: Rect,
    pub blocking: Blocking,
}

/// Closed outlines have what is solid on their right.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Convex,
    Concave,
    Open,
}

impl Shapes {
    /// Those of the occluders that overlap `area`. `pixel` is the smallest detail that matters.
    pub fn new(occluders: &[Occluder], area: Rect, pixel: f32) -> Self {
        let mut shapes = Self::default();
        for occluder in occluders {
            let bounds = occluder.bounds();
            if bounds.overlaps(area) {
                shapes.add(occluder, bounds, pixel);
            }
        }
        shapes.index = Rect::index(shapes.list.iter().map(|shape| shape.bounds));
        shapes
    }

    /// Lists the places in `list` of those that overlap `area`.
    pub fn find(&self, Rect { min, max }: Rect, found: &mut Vec<usize>, stack: &mut Vec<usize>) {
        found.clear();
        if let Some(index) = &self.index {
            let mut note = |shape| found.push(shape);
            index.visit_query_with_stack(min.x, min.y, max.x, max.y, &mut note, stack);
        }
    }

    /// Adds an outline to the shape whose corners start at `first`, backwards if it `turns`.
    fn add_outline(&mut self, first: usize, corners: impl IntoIterator<Item = Vec2>, turns: bool) {
        let start = self.corners.len();
        self.corners.extend(corners);
        if turns {
            self.corners[start..].reverse();
        }
        self.outlines.push(start - first..self.corners.len() - first);
    }

    fn add(&mut self, occluder: &Occluder, bounds: Rect, pixel: f32) {
        let (first, first_outline) = (self.corners.len(), self.outlines.len());
        let (mut anchor, mut kind, mut outline_count) = (Vec2::ZERO, Kind::Convex, 1);
        match occluder.shape() {
            Occluder::Rect(rect) => self.add_outline(first, rect.corners(), false),
            Occluder::Circle { center, radius } => {
                anchor = *center;
                self.add_outline(first, polygon::circle(*radius, CIRCLE_TOLERANCE * pixel), false);
            }
            Occluder::Polygon(corners) => {
                let turns = polygon::doubled_area(corners) < 0.0;
                self.add_outline(first, corners.iter().copied(), turns);
                if !polygon::is_convex(&self.corners[first..]) {
                    kind = Kind::Concave;
                    for hull in polygon::simpler_hulls(&[&self.corners[first..]]) {
                        self.add_outline(first, hull, false);
                    }
                }
            }
            Occluder::Line(corners) => {
                self.add_outline(first, corners.iter().copied(), false);
                kind = Kind::Open;
            }
            Occluder::Traced { silhouette, world_from_texel } => {
                (anchor, outline_count) =
                    (world_from_texel.translation, silhouette.outlines().len());
                let matrix = world_from_texel.matrix2;
                if !matches!(silhouette.outlines(), [only] if polygon::is_convex(only)) {
                    kind = Kind::Concave;
                }
                let hulls = silhouette.hulls.iter().filter(|_| kind == Kind::Concave);
                for outline in silhouette.outlines().iter().chain(hulls) {
                    let corners = outline.iter().map(|&at| matrix * at);
                    self.add_outline(first, corners, matrix.determinant() < 0.0);
                }
            }
            Occluder::With(..) => unreachable!("`shape` unwraps it"),
        }
        let outlines = first_outline..first_outline + outline_count;
        self.list.push(Shape {
            kind,
            spares_its_light: matches!(occluder.shape(), Occluder::Traced { .. }),
            anchor,
            corners: first..self.corners.len(),
            hulls: outlines.end..self.outlines.len(),
            outlines,
            bounds,
            blocking: occluder.blocking(),
        });
    }
}
