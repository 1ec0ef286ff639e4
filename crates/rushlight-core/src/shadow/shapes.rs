//! An occluder's outlines, and the rules that say which of their edges block light.

use std::ops::Range;

use glam::Vec2;

use super::{Record, Role, polygon};
use crate::{Frame, Occluder, Rect};

/// How far a circle's polygon may stray from it, in pixels.
pub(super) const CIRCLE_TOLERANCE: f32 = 0.01;

/// How circles become polygons.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Tracing {
    /// The size in the world of the smallest detail that matters.
    pub pixel: f32,
    pub foreshortening: f32,
}

impl Tracing {
    pub fn of(frame: &Frame, pixel: f32) -> Self {
        Self { pixel, foreshortening: frame.foreshortening }
    }
}

/// What the rules need to know of a shape or of some walls, for one light.
#[derive(Clone, Copy, Default)]
pub(super) struct Body {
    pub kind: Kind,
    pub shades_itself: bool,
    pub one_sided: bool,
    /// Whether some of the light passes over it.
    pub is_low: bool,
    /// Whether the light's centre is within it.
    pub holds_light: bool,
    /// Whether it is opaque, and a part of a glowing line or polygon may lie within it.
    pub traps_light: bool,
    /// The number of its islands, if their convex hulls cast its shadow outside its bounds.
    pub hulls: usize,
}

/// Closed outlines have what is solid on their right.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kind {
    Convex,
    #[default]
    Concave,
    Open,
}

/// A way to take edges from a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    /// Its sides, which then block light where it leaves.
    Exits,
    /// The same reversed, which block light where it enters.
    Entries,
    /// The sides of its hulls.
    Hulls,
}

impl Body {
    /// The edges that cast its shadow. If the first are an outline, they are a group.
    #[inline]
    pub fn parts(self) -> &'static [(Part, Role)] {
        use {Part::*, Role::*};
        match self {
            Self { kind: Kind::Open, one_sided: true, .. } => &[(Entries, Plain)],
            Self { kind: Kind::Open, .. } => &[(Exits, Plain), (Entries, Plain)],
            Self { holds_light: true, .. } => &[(Exits, Plain)],
            // No light passes over a shape to the ground beneath it.
            Self { shades_itself: true, is_low: true, .. } => {
                &[(Exits, Outline), (Entries, Face), (Exits, Owned)]
            }
            Self { shades_itself: true, traps_light: true, .. } => {
                &[(Entries, Plain), (Exits, Plain)]
            }
            Self { shades_itself: true, .. } => &[(Entries, Plain)],
            Self { kind: Kind::Convex, .. } => &[(Exits, Plain)],
            Self { hulls: 0, .. } => &[(Exits, Outline), (Exits, Owned)],
            // A hull lies outside its own island, but may lie before another.
            Self { hulls: 1, .. } => &[(Exits, Outline), (Exits, Detail), (Hulls, Plain)],
            _ => &[(Exits, Outline), (Exits, Detail), (Hulls, Owned)],
        }
    }
}

/// One occluder as outlines. It is kept from one to the next for its memory.
#[derive(Default)]
pub(super) struct Shape {
    pub kind: Kind,
    pub corners: Vec<Vec2>,
    /// Where each outline lies among the corners, and after them each hull.
    runs: Vec<Range<usize>>,
    outline_count: usize,
}

impl Shape {
    /// Takes an occluder's outlines, measured from `origin`.
    #[inline]
    pub fn trace(&mut self, occluder: &Occluder, origin: Vec2, tracing: Tracing) {
        self.corners.clear();
        self.runs.clear();
        self.kind = Kind::Convex;
        let local = |&corner: &Vec2| corner - origin;
        match occluder.shape() {
            Occluder::Rect(rect) => self.add(rect.corners().iter().map(local), false),
            Occluder::Circle { center, radius } => {
                let corners = polygon::circle(*radius, CIRCLE_TOLERANCE * tracing.pixel);
                let squash = Vec2::new(1.0, tracing.foreshortening);
                self.add(corners.map(|corner| local(center) + corner * squash), false);
            }
            Occluder::Polygon(corners) => {
                self.add(corners.iter().map(local), polygon::doubled_area(corners) < 0.0);
                if !polygon::is_convex(&self.corners) {
                    self.kind = Kind::Concave;
                }
            }
            Occluder::Line(corners) => {
                self.add(corners.iter().map(local), false);
                self.kind = Kind::Open;
            }
            Occluder::Traced { silhouette, .. } => {
                self.add_texels(occluder, origin, silhouette.outlines());
                if !matches!(silhouette.outlines(), [only] if polygon::is_convex(only)) {
                    self.kind = Kind::Concave;
                }
            }
            Occluder::Card(card) => {
                card.base_lines().for_each(|line| self.add(line.iter().map(local), false));
                self.kind = Kind::Open;
            }
            Occluder::With(..) => unreachable!("`shape` unwraps it"),
        }
        self.outline_count = self.runs.len();
    }

    /// Adds the hull of each of its islands, if those are much simpler, and returns their number.
    pub fn trace_hulls(&mut self, occluder: &Occluder, origin: Vec2) -> usize {
        if let Occluder::Traced { silhouette, .. } = occluder.shape() {
            self.add_texels(occluder, origin, &silhouette.hulls);
        } else {
            for hull in polygon::simpler_hulls(&[&self.corners]) {
                self.add(hull.into_iter(), false);
            }
        }
        self.runs.len() - self.outline_count
    }

    pub fn outlines(&self) -> impl Iterator<Item = &[Vec2]> {
        self.runs[..self.outline_count].iter().map(|run| &self.corners[run.clone()])
    }

    /// Whether it holds the point that its corners are measured from.
    pub fn surrounds_origin(&self) -> bool {
        let around = self.outlines().filter(|it| polygon::surrounds_origin(it.iter().copied()));
        self.kind != Kind::Open && around.count() % 2 == 1
    }

    /// Gives the records that cast its shadow. `material` is an edge of it.
    #[inline]
    pub fn visit_records(&self, body: Body, mut material: Record, mut take: impl FnMut(Record)) {
        if self.kind == Kind::Open {
            material.flags |= Record::IS_THIN;
        }
        for &(part, role) in body.parts() {
            if role == Role::Outline {
                let bounds = Rect::around(self.corners.iter().copied());
                take(Record::around(bounds, Role::Bounds, material.layers, Record::FLAT));
            }
            let (outlines, hulls) = self.runs.split_at(self.outline_count);
            for run in if part == Part::Hulls { hulls } else { outlines } {
                let corners = &self.corners[run.clone()];
                let mut sides = polygon::edges(corners).map(<[Vec2; 2]>::from);
                if self.kind == Kind::Open {
                    sides.next_back();
                }
                visit_loop(sides, part, material.with_role(role), &mut take);
            }
        }
    }

    fn add_texels(&mut self, occluder: &Occluder, origin: Vec2, outlines: &[Vec<Vec2>]) {
        let Occluder::Traced { world_from_texel, .. } = occluder.shape() else { return };
        let (matrix, anchor) = (world_from_texel.matrix2, world_from_texel.translation - origin);
        for outline in outlines {
            self.add(outline.iter().map(|&at| anchor + matrix * at), matrix.determinant() < 0.0);
        }
    }

    /// Adds an outline, backwards if it `turns`.
    #[inline]
    fn add(&mut self, corners: impl Iterator<Item = Vec2>, turns: bool) {
        let start = self.corners.len();
        self.corners.extend(corners);
        if turns {
            self.corners[start..].reverse();
        }
        self.runs.push(start..self.corners.len());
    }
}

/// Gives one outline's clockwise sides as edges like `like`, each starting where the last one ends.
#[inline]
pub(super) fn visit_loop(
    sides: impl DoubleEndedIterator<Item = [Vec2; 2]>,
    part: Part,
    like: Record,
    mut take: impl FnMut(Record),
) {
    let add = |ends: [Vec2; 2]| {
        if ends[0] != ends[1] {
            take(Record { ends, ..like });
        }
    };
    match part {
        Part::Entries => sides.rev().map(|[from, to]| [to, from]).for_each(add),
        _ => sides.for_each(add),
    }
}
