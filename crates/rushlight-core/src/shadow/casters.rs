//! A frame's occluders and walls, indexed so that each light meets only those near it.

use std::{f32::consts::TAU, ops::Range};

use glam::{DVec2, Vec2};

use super::{
    Corridor, Finish, Role, Shadows,
    collector::{Body, Collector},
    pebbles::Pebbles,
    polygon,
    shapes::{CIRCLE_TOLERANCE, Kind, Shapes},
};
use crate::{
    Assets, Blocking, Footing, Frame, JoinedWalls, Lamp, Layers, LightShape, Rect, WallOutline,
    Walls,
};

/// A light nearer than this many pixels to an edge is on it.
const CONTACT: f32 = 1.0 / 512.0;
/// How many pixels a light on an edge is moved to get off it.
const NUDGE: f32 = 1.0 / 32.0;

/// Everything in a frame that blocks light.
pub struct Casters<'a> {
    walls: Vec<JoinedWalls<'a>>,
    shapes: Shapes,
    /// The height of the tallest of the shapes.
    tallest: f32,
    pixel: f32,
    nearby: Vec<usize>,
    scratch: Vec<Vec2>,
    stack: Vec<usize>,
}

/// Where a light acts from, and where it looks for blockers.
#[derive(Clone, Copy)]
struct Search<'a> {
    light: &'a Lamp<'a>,
    shift: Vec2,
    /// These two are measured from the light's centre.
    area: Rect,
    corridor: Option<Corridor>,
    /// How far positions in the world may be off there.
    rounding: f32,
}

impl Search<'_> {
    fn local(&self, rect: Rect) -> Rect {
        rect.moved(-self.light.position).moved(-self.shift)
    }

    /// The part of the world in which something of this height may matter.
    fn world_area(&self, height: f32) -> Rect {
        let length = || self.light.climb().last(height);
        let area = self.corridor.map_or(self.area, |corridor| corridor.bounds(length()));
        area.moved(self.shift).moved(self.light.position).grown(self.rounding)
    }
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
        let shapes = Shapes::new(&frame.occluders, area, pixel);
        let tallest = tallest(shapes.list.iter().map(|shape| shape.blocking));
        let (nearby, scratch, stack) = Default::default();
        Self { walls: frame.joined_walls(assets), shapes, tallest, pixel, nearby, scratch, stack }
    }

    /// A box around all of a frame's occluders that can come between `light` and `receivers`, if
    /// walls move the light by at most `slack`.
    pub fn area_for(frame: &Frame, light: &Lamp, receivers: Rect, slack: f32) -> Rect {
        let Some(sun) = light.shape.sun() else { return light.bounds(slack) };
        let height = tallest(frame.occluders.iter().map(|occluder| occluder.blocking()));
        Corridor::new(receivers, sun.way(), sun.half_width()).bounds(light.climb().last(height))
    }

    /// The furthest that a light may act from its position.
    pub fn greatest_shift(frame: &Frame, assets: &Assets) -> f32 {
        let walls = frame.walls.iter().filter_map(|placed| assets.walls.get(placed.walls));
        walls.map(Walls::greatest_shift).fold(0.0, f32::max)
    }

    /// Lists what shades `light` for points in `receivers`. Returns false if the light is buried
    /// in a wall, where it lights nothing.
    pub fn find(&mut self, light: &Lamp, receivers: Rect, shadows: &mut Shadows) -> bool {
        shadows.sides.clear();
        let shift = match light.shape {
            LightShape::Sun(_) => receivers.center() - light.position,
            LightShape::Line(_) | LightShape::Polygon(_) => self.lay_out(light, &mut shadows.sides),
            LightShape::Disc => match self.footing(light, Vec2::ZERO) {
                Some(step) => step,
                None => return false,
            },
        };
        if light.blocked_by == Layers::NONE {
            shadows.forget_blockers();
            shadows.shift = shift;
        } else if self.collect(light, shift, receivers, shadows).on_an_edge {
            self.collect_from_beside(light, shift, receivers, shadows);
        }
        true
    }

    /// The step that takes a point of a light out of the walls, unless it is buried.
    fn footing(&self, light: &Lamp, offset: Vec2) -> Option<Vec2> {
        let stopping = self.walls.iter().filter(|walls| light.is_stopped_by(&walls.blocking));
        match Footing::among(stopping, light.position.as_dvec2() + offset.as_dvec2()) {
            Footing::Open => Some(Vec2::ZERO),
            Footing::Moved(step) => Some(step),
            Footing::Buried => None,
        }
    }

    /// Lists the sides of a line or polygon whose corners are out of the walls, and returns the
    /// centre that they are measured from.
    fn lay_out(&mut self, light: &Lamp, sides: &mut Vec<[Vec2; 2]>) -> Vec2 {
        let footed = |&corner: &Vec2| corner + self.footing(light, corner).unwrap_or_default();
        let mut corners: Vec<Vec2> = light.shape.corners().iter().map(footed).collect();
        let is_closed = matches!(light.shape, LightShape::Polygon(_));
        if is_closed && polygon::doubled_area(&corners) < 0.0 {
            corners.reverse();
        }
        let center = Rect::around(corners.iter().copied()).center();
        let edges = polygon::edges(&corners).take(corners.len() - usize::from(!is_closed));
        sides.extend(edges.map(|(a, b)| [a - center, b - center]));
        center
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

    fn collect(
        &mut self,
        light: &Lamp,
        shift: Vec2,
        receivers: Rect,
        shadows: &mut Shadows,
    ) -> Awkwardness {
        let receivers = receivers.moved(-light.position).moved(-shift);
        let origin = Rect::from(Vec2::ZERO);
        let glow = match shadows.sides.as_flattened() {
            [] => origin,
            corners => Rect::around(corners.iter().copied()),
        };
        let wanted = receivers.grown(light.snap_distance()).union(glow.grown(light.radius));
        let (area, corridor) = match light.shape.sun() {
            None => (wanted.intersection(glow.grown(light.extent())).grown(self.pixel), None),
            Some(sun) => {
                let corridor =
                    Corridor::new(receivers.grown(self.pixel), sun.way(), sun.half_width());
                (origin.grown(Lamp::ENDLESS), Some(corridor))
            }
        };
        let rounding = (light.position + shift).abs().max_element() * f32::EPSILON;
        let search = Search { light, shift, area, corridor, rounding };
        shadows.shift = shift;
        let mut collector = Collector::new(shadows, light, area, corridor, CONTACT * self.pixel);
        self.collect_walls(&search, &mut collector);
        let enclosing_shapes = self.collect_shapes(&search, glow, &mut collector);
        Awkwardness { on_an_edge: collector.touched, enclosing_shapes }
    }

    /// A solid wall blocks where light enters it. Any other is one great shape.
    fn collect_walls(&self, search: &Search, collector: &mut Collector) {
        let Search { light, shift, rounding, .. } = *search;
        for walls @ &JoinedWalls { position: origin, blocking, .. } in &self.walls {
            let Some(finish) = light.finish_of(&blocking) else { continue };
            collector.use_finish(finish);
            let viewpoint: DVec2 = light.position.as_dvec2() - origin.as_dvec2() + shift.as_dvec2();
            let bounds_of = |outline: &WallOutline| {
                search.local(outline.bounds().moved(origin).grown(rounding))
            };
            let pair = |[from, to]: [Vec2; 2]| (from, to);
            let outlines = walls.outlines_in(search.world_area(finish.height).moved(-origin));
            let mut body = Body {
                bounds: Rect::EMPTY,
                is_convex: false,
                holds_light: false,
                shades_itself: finish == Finish::SOLID || blocking.shades_itself,
            };
            if finish == Finish::SOLID {
                for outline in outlines.iter() {
                    let sides = outline.sides_from(viewpoint).map(pair);
                    collector.add_body(
                        Body { bounds: bounds_of(outline), ..body },
                        sides.clone(),
                        sides,
                    );
                }
                continue;
            }
            let outlines: Vec<_> = outlines
                .iter()
                .filter(|outline| collector.may_matter(bounds_of(outline).corners()))
                .collect();
            body.bounds = outlines.iter().fold(Rect::EMPTY, |all, it| all.union(bounds_of(it)));
            body.holds_light = search.corridor.is_none() && walls.contains(viewpoint);
            let edges = outlines.iter().flat_map(|outline| outline.edges_from(viewpoint));
            // The end of a low side's shadow is a mean over that side, so a cut would show in it.
            let sides = walls.sides_of(&outlines, viewpoint);
            collector.add_body(body, edges.map(pair), sides.iter().copied().map(pair));
        }
    }

    /// A shape blocks where light leaves it. Returns how many shapes hold the light.
    fn collect_shapes(&mut self, search: &Search, glow: Rect, collector: &mut Collector) -> u32 {
        let Search { light, shift, rounding, .. } = *search;
        self.shapes.find(search.world_area(self.tallest), &mut self.nearby, &mut self.stack);
        let (way, extent_squared, mut enclosing) = (collector.way(), light.extent().powi(2), 0);
        let mut pebbles = Pebbles::new(&self.shapes, light);
        for &index in &self.nearby {
            let shape = &self.shapes.list[index];
            let bounds = search.local(shape.bounds).grown(rounding + CIRCLE_TOLERANCE * self.pixel);
            let gap = bounds.gap_to(glow);
            let is_in_reach = gap.length_squared() < extent_squared;
            let Some(finish) = light.finish_of(&shape.blocking).filter(|_| is_in_reach) else {
                continue;
            };
            collector.use_finish(finish);
            if !collector.may_matter(bounds.corners()) {
                continue;
            }
            let anchor = shape.anchor - light.position;
            let corners = &self.shapes.corners[shape.corners.clone()];
            let place = |corner: Vec2| anchor + corner - shift;
            let is_near = gap.length_squared() < light.radius.powi(2);
            let scale =
                if is_near && !finish.is_low() { pebbles.scale(index, bounds) } else { 1.0 };
            if scale == 0.0 {
                continue;
            }
            let is_plain =
                scale == 1.0 && shape.kind == Kind::Convex && !shape.blocking.shades_itself;
            if is_plain && collector.add_small_convex(bounds, corners, place) {
                continue;
            }
            self.scratch.clear();
            self.scratch.extend(corners.iter().copied().map(place));
            if scale < 1.0 {
                self.scratch.iter_mut().for_each(|at| *at = bounds.center().lerp(*at, scale));
            }
            let corners = &self.scratch;
            if shape.kind == Kind::Open {
                let run = corners.windows(2).map(|pair| (pair[0], pair[1]));
                collector.add(
                    bounds,
                    run.clone().chain(run.rev().map(|(a, b)| (b, a))),
                    Role::Plain,
                );
                continue;
            }
            let outlines = &self.shapes.outlines[shape.outlines.clone()];
            let surrounds = |at: &&Range<usize>| {
                polygon::surrounds_origin(corners[(*at).clone()].iter().copied())
            };
            let holds_light = search.corridor.is_none()
                && bounds.contains(Vec2::ZERO)
                && outlines.iter().filter(surrounds).count() % 2 == 1;
            if holds_light && shape.spares_its_light {
                continue;
            }
            enclosing += u32::from(holds_light);
            let (is_convex, shades_itself) =
                (shape.kind == Kind::Convex, shape.blocking.shades_itself);
            let body = Body { bounds, is_convex, holds_light, shades_itself };
            let edges_of = |at: &Range<usize>| polygon::edges_from_front(&corners[at.clone()], way);
            let (edges, hulls) =
                (outlines.iter().flat_map(edges_of), &self.shapes.outlines[shape.hulls.clone()]);
            if is_convex {
                let edges = polygon::edges_from_front(corners, way);
                collector.add_body(body, edges.clone(), edges);
            } else if !hulls.is_empty() && !shades_itself && collector.may_use_hulls(bounds, glow) {
                collector.add_with_hulls(
                    bounds,
                    edges,
                    hulls.iter().flat_map(edges_of),
                    hulls.len(),
                );
            } else {
                collector.add_body(body, edges.clone(), edges);
            }
        }
        enclosing
    }
}

fn tallest(blockings: impl Iterator<Item = Blocking>) -> f32 {
    blockings.map(|blocking| blocking.height.unwrap_or(Finish::SOLID.height)).fold(0.0, f32::max)
}
