//! A frame's occluders and walls, indexed so that each light meets only those near it.

use std::{f32::consts::TAU, ops::Range};

use glam::Vec2;
use static_aabb2d_index::StaticAABB2DIndex;

use super::{Role, Shadows, blockers::Collector, polygon};
use crate::{Assets, Footing, Frame, Lamp, Occluder, Rect, Walls};

/// How far a circle's polygon may stray from it, in pixels.
const CIRCLE_TOLERANCE: f32 = 0.01;
/// A light nearer than this many pixels to an edge is on it.
const CONTACT: f32 = 1.0 / 512.0;
/// How many pixels a light on an edge is moved to get off it.
const NUDGE: f32 = 1.0 / 32.0;

/// Everything in a frame that blocks light.
pub struct Casters<'a> {
    walls: Vec<(&'a Walls, Vec2)>,
    shapes: Vec<Shape>,
    corners: Vec<Vec2>,
    index: Option<StaticAABB2DIndex<f32>>,
    pixel: f32,
    nearby: Vec<usize>,
    scratch: Vec<Vec2>,
    stack: Vec<usize>,
}

struct Shape {
    kind: Kind,
    /// What its corners are measured from.
    anchor: Vec2,
    corners: Range<usize>,
    bounds: Rect,
}

/// Closed shapes run clockwise.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Convex,
    Concave,
    Open,
}

/// Orders the places from which a light may act, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Awkwardness {
    on_an_edge: bool,
    enclosing_shapes: u32,
}

impl<'a> Casters<'a> {
    /// Takes what a [valid](Frame::validate) frame has within `area`. `pixel` is the size in the
    /// world of the smallest detail that matters.
    pub fn new(frame: &Frame, assets: &'a Assets, area: Rect, pixel: f32) -> Self {
        let walls = frame.walls.iter();
        let walls =
            walls.filter_map(|placed| Some((assets.walls.get(placed.walls)?, placed.position)));
        let mut casters = Self {
            walls: walls.collect(),
            shapes: Vec::new(),
            corners: Vec::new(),
            index: None,
            pixel,
            nearby: Vec::new(),
            scratch: Vec::new(),
            stack: Vec::new(),
        };
        for occluder in &frame.occluders {
            let bounds = occluder.bounds();
            if bounds.overlaps(area) {
                casters.add(occluder, bounds);
            }
        }
        casters.index = Rect::index(casters.shapes.iter().map(|shape| shape.bounds));
        casters
    }

    /// The furthest that a light may act from its position.
    pub fn greatest_shift(frame: &Frame, assets: &Assets) -> f32 {
        let walls = frame.walls.iter().filter_map(|placed| assets.walls.get(placed.walls));
        walls.map(|walls| walls.tile() + 2.0 * walls.clearance()).fold(0.0, f32::max)
    }

    /// Lists what shades `light` for points in `receivers`. Returns false if the light is buried
    /// in a wall, where it lights nothing.
    pub fn find(&mut self, light: &Lamp, receivers: Rect, shadows: &mut Shadows) -> bool {
        if !light.is_blocked {
            Collector::new(shadows, 0.0, Rect::EMPTY, 0.0);
            shadows.shift = Vec2::ZERO;
            return true;
        }
        let mut shift = Vec2::ZERO;
        for &(walls, origin) in &self.walls {
            match walls.footing(light.position.as_dvec2() - origin.as_dvec2() + shift.as_dvec2()) {
                Footing::Open => {}
                Footing::Moved(step) => shift += step,
                Footing::Buried => return false,
            }
        }
        if self.collect(light, shift, receivers, shadows).on_an_edge {
            self.collect_from_beside(light, shift, receivers, shadows);
        }
        true
    }

    /// Steps off the edge that a light lies on, into the middle of the open directions.
    fn collect_from_beside(
        &mut self,
        light: &Lamp,
        shift: Vec2,
        receivers: Rect,
        shadows: &mut Shadows,
    ) {
        const TRIES: usize = 16;
        let nudge = NUDGE * self.pixel;
        let mut try_from = |way: Vec2| self.collect(light, shift + way * nudge, receivers, shadows);
        // The odd start keeps every try off level and diagonal edges.
        let ways: [Vec2; TRIES] =
            std::array::from_fn(|turn| Vec2::from_angle((turn as f32 + 4.5) * TAU / TRIES as f32));
        let tried = ways.map(|way| (try_from(way), way));
        let (least, first) = tried.into_iter().min_by_key(|tried| tried.0).unwrap_or(tried[0]);
        let open: Vec2 = tried.iter().filter(|tried| tried.0 == least).map(|tried| tried.1).sum();
        // On a line both sides are open, and they cancel.
        if open.length() < 0.5 || try_from(open.normalize()) > least {
            try_from(first);
        }
    }

    fn add(&mut self, occluder: &Occluder, bounds: Rect) {
        let first = self.corners.len();
        let mut anchor = Vec2::ZERO;
        let kind = match occluder {
            Occluder::Rect(rect) => {
                self.corners.extend(rect.corners());
                Kind::Convex
            }
            Occluder::Circle { center, radius } => {
                anchor = *center;
                self.corners.extend(polygon::circle(*radius, CIRCLE_TOLERANCE * self.pixel));
                Kind::Convex
            }
            Occluder::Polygon(corners) => {
                self.corners.extend(corners);
                if polygon::doubled_area(corners) < 0.0 {
                    self.corners[first..].reverse();
                }
                if polygon::is_convex(&self.corners[first..]) {
                    Kind::Convex
                } else {
                    Kind::Concave
                }
            }
            Occluder::Line(corners) => {
                self.corners.extend(corners);
                Kind::Open
            }
        };
        self.shapes.push(Shape { kind, anchor, corners: first..self.corners.len(), bounds });
    }

    fn collect(
        &mut self,
        light: &Lamp,
        shift: Vec2,
        receivers: Rect,
        shadows: &mut Shadows,
    ) -> Awkwardness {
        let from_light = |rect: Rect| rect.moved(-light.position).moved(-shift);
        let origin = Rect::from(Vec2::ZERO);
        let area =
            from_light(receivers).grown(light.snap_distance()).union(origin.grown(light.radius));
        let area = area.intersection(origin.grown(light.extent())).grown(self.pixel);
        let rounding = light.position.abs().max_element() * f32::EPSILON;
        let world_area = area.moved(shift).moved(light.position).grown(rounding);
        shadows.shift = shift;
        let mut collector = Collector::new(shadows, light.radius, area, CONTACT * self.pixel);

        // A wall blocks where light enters it, and a shape where light leaves it.
        for &(walls, origin) in &self.walls {
            let viewpoint = light.position.as_dvec2() - origin.as_dvec2() + shift.as_dvec2();
            for outline in walls.outlines_in(world_area.moved(-origin)) {
                let bounds = from_light(outline.bounds().moved(origin).grown(rounding));
                let sides = outline.sides_from(viewpoint).rev().map(|[from, to]| (to, from));
                collector.add(bounds, sides, Role::Plain);
            }
        }

        self.nearby.clear();
        if let Some(index) = &self.index {
            let Rect { min, max } = world_area;
            let mut note = |shape| self.nearby.push(shape);
            index.visit_query_with_stack(min.x, min.y, max.x, max.y, &mut note, &mut self.stack);
        }
        let mut enclosing_shapes = 0;
        for shape in self.nearby.iter().map(|&shape| &self.shapes[shape]) {
            let bounds = from_light(shape.bounds).grown(rounding + CIRCLE_TOLERANCE * self.pixel);
            if Vec2::ZERO.max(bounds.min).min(bounds.max).length_squared() >= light.extent().powi(2)
            {
                continue;
            }
            let anchor = shape.anchor - light.position;
            let corners = self.corners[shape.corners.clone()].iter();
            self.scratch.clear();
            self.scratch.extend(corners.map(|&corner| anchor + corner - shift));
            let corners = &mut self.scratch;
            if shape.kind == Kind::Open {
                for _side in 0..2 {
                    let run = corners.windows(2).map(|pair| (pair[0], pair[1]));
                    collector.add(bounds, run, Role::Plain);
                    corners.reverse();
                }
                continue;
            }
            let holds_light =
                bounds.contains(Vec2::ZERO) && polygon::surrounds_origin(corners.iter().copied());
            enclosing_shapes += u32::from(holds_light);
            let edges = polygon::edges_from_front(corners);
            if shape.kind == Kind::Concave && !holds_light {
                collector.add_group(bounds, edges);
            } else {
                collector.add(bounds, edges, Role::Plain);
            }
        }
        Awkwardness { on_an_edge: collector.touched, enclosing_shapes }
    }
}
