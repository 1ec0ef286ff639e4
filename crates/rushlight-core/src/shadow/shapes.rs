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

    fn add_hulls(&mut self, first: usize, outlines: Range<usize>) {
        let corners = &self.corners[first..];
        let outlines = self.outlines[outlines].iter().map(|outline| &corners[outline.clone()]);
        let islands = outlines.filter(|outline| polygon::doubled_area(outline) > 0.0);
        let hulls: Vec<_> = islands.map(polygon::hull).collect();
        if hulls.iter().map(Vec::len).sum::<usize>() * 3 > corners.len() * 2 {
            return;
        }
        for hull in hulls {
            let start = self.corners.len() - first;
            self.outlines.push(start..start + hull.len());
            self.corners.extend(hull);
        }
    }

    fn add(&mut self, occluder: &Occluder, bounds: Rect, pixel: f32) {
        let (first, first_outline) = (self.corners.len(), self.outlines.len());
        let (mut anchor, mut kind) = (Vec2::ZERO, Kind::Convex);
        match occluder.shape() {
            Occluder::Rect(rect) => self.corners.extend(rect.corners()),
            Occluder::Circle { center, radius } => {
                anchor = *center;
                self.corners.extend(polygon::circle(*radius, CIRCLE_TOLERANCE * pixel));
            }
            Occluder::Polygon(corners) => {
                self.corners.extend(corners);
                if polygon::doubled_area(corners) < 0.0 {
                    self.corners[first..].reverse();
                }
                if !polygon::is_convex(&self.corners[first..]) {
                    kind = Kind::Concave;
                }
            }
            Occluder::Line(corners) => {
                self.corners.extend(corners);
                kind = Kind::Open;
            }
            Occluder::Traced { silhouette, world_from_texel } => {
                anchor = world_from_texel.translation;
                for outline in silhouette.outlines() {
                    let start = self.corners.len();
                    self.corners.extend(outline.iter().map(|&at| world_from_texel.matrix2 * at));
                    if world_from_texel.matrix2.determinant() < 0.0 {
                        self.corners[start..].reverse();
                    }
                    self.outlines.push(start - first..self.corners.len() - first);
                }
                if !matches!(silhouette.outlines(), [only] if polygon::is_convex(only)) {
                    kind = Kind::Concave;
                }
            }
            Occluder::With(..) => unreachable!("`shape` unwraps it"),
        }
        if self.outlines.len() == first_outline {
            self.outlines.push(0..self.corners.len() - first);
        }
        let outlines = first_outline..self.outlines.len();
        if kind == Kind::Concave {
            self.add_hulls(first, outlines.clone());
        }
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
