//! Selects what shades each light from a frame's occluders and walls.

use std::{f32::consts::TAU, sync::Arc};

use glam::{DVec2, Vec2};

use super::{
    Corridor, Link, OccluderSet, Offset, Record, Role, Selection, Shadows,
    pebbles::Pebbles,
    polygon,
    selection::Collector,
    shapes::{Body, Shape, Tracing},
    walls,
};
use crate::{
    Assets, Footing, Frame, JoinedWalls, Layers, LightShape, LightSource, Occluder, Rect, Walls,
};

/// A light nearer than this many pixels to an edge is on it.
const CONTACT: f32 = 1.0 / 512.0;
/// How many pixels a light on an edge is moved to get off it.
const NUDGE: f32 = 1.0 / 32.0;

/// Everything in a frame that blocks light.
pub struct Casters<'a> {
    pub(super) walls: Vec<JoinedWalls<'a>>,
    /// Each with whether it is likely to be there in later frames.
    pub(super) sets: Vec<(OccluderSet, bool)>,
    pub(crate) tracing: Tracing,
    /// These three are kept for their memory.
    pub(super) shape: Shape,
    pub(super) stack: Vec<usize>,
    pub(super) sides: Vec<[Vec2; 2]>,
}

/// Where a light acts from, and where it looks for edges.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub light: &'a LightSource<'a>,
    /// In the world.
    pub center: DVec2,
    /// These two are measured from the centre.
    pub area: Rect,
    pub corridor: Option<Corridor>,
    /// How far positions in the world may be off there.
    rounding: f32,
}

impl Search<'_> {
    /// A box from the centre that holds one in the world.
    pub fn local(&self, rect: Rect) -> Rect {
        rect.moved(-self.center.as_vec2()).grown(self.rounding)
    }

    /// The part of the world in which something of this height may matter.
    pub fn world_area(&self, height: f32) -> Rect {
        let length = || self.light.ray_slope().last(height);
        let area = self.corridor.map_or(self.area, |corridor| corridor.bounds(length()));
        area.moved(self.center.as_vec2()).grown(self.rounding)
    }

    /// Whether something of this height in such a part may matter after all.
    pub fn may_matter(&self, rect: Rect, height: f32) -> bool {
        let length = || self.light.ray_slope().last(height);
        self.corridor.is_none_or(|corridor| corridor.holds(self.local(rect).corners(), length()))
    }

    /// Mirrors the world so that a sun's light travels towards less x and y. A ray that meets
    /// the nearest things first is soon done.
    pub fn nearest_first(&self) -> Vec2 {
        self.corridor.map_or(Vec2::ONE, |corridor| -corridor.way.signum())
    }
}

/// Orders the places from which a light may act, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Awkwardness {
    on_an_edge: bool,
    enclosing_shapes: u32,
}

impl<'a> Casters<'a> {
    /// Those of a [valid](Frame::validate) frame, with the [sets](super::ListedOccluders::sets) of
    /// its list of occluders. `pixel` is the size in the world of the smallest detail that matters.
    pub fn new(frame: &Frame, assets: &'a Assets, listed: &[OccluderSet; 2], pixel: f32) -> Self {
        Self::among(frame, assets, &[(&listed[0], true), (&listed[1], false)], pixel)
    }

    /// The same for a frame that stands alone.
    pub(crate) fn of(frame: &Frame, assets: &'a Assets) -> Self {
        Self::among(frame, assets, &[(&OccluderSet::of_valid(frame.occluders.clone()), false)], 1.0)
    }

    fn among(
        frame: &Frame,
        assets: &'a Assets,
        listed: &[(&OccluderSet, bool)],
        pixel: f32,
    ) -> Self {
        let sets = frame.occluder_sets.iter().map(|set| (set, true)).chain(listed.iter().copied());
        let sets = sets.filter(|(set, _)| !set.occluders().is_empty());
        let sets = sets.map(|(set, is_lasting)| (set.clone(), is_lasting)).collect();
        let (shape, stack, sides) = Default::default();
        let tracing = Tracing::of(frame, pixel);
        Self { walls: frame.joined_walls(assets), sets, tracing, shape, stack, sides }
    }

    /// All the edges that [`select`](Self::select) leads to, unless the light is buried.
    pub(crate) fn shadows(&mut self, light: &LightSource, receivers: Rect) -> Option<Shadows> {
        let mut selection = Selection::default();
        self.select(light, receivers, &mut selection).then(|| {
            let search = self.search(light, selection.shift, receivers, &selection.sides);
            Shadows::flattened(selection, &search)
        })
    }

    /// The furthest that a light may act from its position.
    pub fn greatest_shift(frame: &Frame, assets: &Assets) -> f32 {
        let walls = frame.walls.iter().filter_map(|placed| assets.walls.get(placed.walls));
        walls.map(Walls::greatest_shift).fold(0.0, f32::max)
    }

    /// Finds what shades `light` for points in `receivers`. Returns false if the light is buried
    /// in a wall, where it lights nothing.
    pub fn select(
        &mut self,
        light: &LightSource,
        receivers: Rect,
        selection: &mut Selection,
    ) -> bool {
        selection.sides.clear();
        let shift = match light.shape {
            LightShape::Sun(_) => receivers.center() - light.position,
            LightShape::Line(_) | LightShape::Polygon(_) => {
                self.lay_out(light, &mut selection.sides)
            }
            LightShape::Disc => match self.footing(light, Vec2::ZERO) {
                Some(step) => step,
                None => return false,
            },
        };
        selection.is_mounted =
            light.carrier.is_some() || *light.shape == LightShape::Disc && shift != Vec2::ZERO;
        if light.blocked_by == Layers::NONE {
            selection.forget_edges();
            selection.shift = shift;
        } else if self.collect(light, shift, receivers, selection).on_an_edge {
            self.collect_from_beside(light, shift, receivers, selection);
        }
        true
    }

    /// The step that takes a point of a light out of the walls, unless it is buried.
    fn footing(&self, light: &LightSource, offset: Vec2) -> Option<Vec2> {
        let stopping = self.walls.iter().filter(|walls| light.is_stopped_by(&walls.blocking));
        match Footing::among(stopping, light.position.as_dvec2() + offset.as_dvec2()) {
            Footing::Open => Some(Vec2::ZERO),
            Footing::Moved(step) => Some(step),
            Footing::Buried => None,
        }
    }

    /// Lists the sides of a line or polygon whose corners are out of the walls, and returns the
    /// centre that they are measured from.
    fn lay_out(&mut self, light: &LightSource, sides: &mut Vec<[Vec2; 2]>) -> Vec2 {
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
        light: &LightSource,
        shift: Vec2,
        receivers: Rect,
        selection: &mut Selection,
    ) {
        const TRIES: usize = 16;
        let nudge = NUDGE * self.tracing.pixel;
        let mut try_from =
            |way: Vec2| self.collect(light, shift + way * nudge, receivers, selection);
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

    fn search<'b>(
        &self,
        light: &'b LightSource,
        shift: Vec2,
        receivers: Rect,
        sides: &[[Vec2; 2]],
    ) -> Search<'b> {
        let receivers = receivers.moved(-light.position).moved(-shift).grown(self.tracing.pixel);
        let corridor = light.sun().map(|sun| Corridor::new(receivers, sun, light.stretch));
        let glow = Rect::around(sides.as_flattened().iter().copied()).union(Vec2::ZERO.into());
        let wanted = receivers.grown(light.snap_distance()).union(glow.grown(light.radius));
        let reached = glow.grown(light.extent());
        let area = if corridor.is_some() { reached } else { wanted.intersection(reached) };
        let center = light.position.as_dvec2() + shift.as_dvec2();
        let rounding = 2.0 * f32::EPSILON * center.abs().max_element() as f32;
        Search { light, center, area: area.grown(self.tracing.pixel), corridor, rounding }
    }

    fn collect(
        &mut self,
        light: &LightSource,
        shift: Vec2,
        receivers: Rect,
        selection: &mut Selection,
    ) -> Awkwardness {
        selection.shift = shift;
        let search = self.search(light, shift, receivers, &selection.sides);
        let mut collector =
            Collector::new(selection, light, search.area, CONTACT * self.tracing.pixel);
        self.walls.iter().for_each(|walls| walls::collect(walls, &search, &mut collector));
        let enclosing_shapes = self.collect_shapes(&search, &mut collector);
        Awkwardness { on_an_edge: collector.touched, enclosing_shapes }
    }

    /// Links to the shapes that keep clear of the light, and adds the others. Returns how many of
    /// those hold it.
    fn collect_shapes(&mut self, search: &Search, collector: &mut Collector) -> u32 {
        let Self { sets, tracing, shape, stack, .. } = self;
        let (light, mut enclosing) = (search.light, 0);
        let carrier = light.carrier.map(|foot| (foot.as_dvec2() - search.center).as_vec2());
        let near = carrier.map_or(collector.near, |foot| collector.near.union(foot.into()));
        let mut pebbles = Pebbles::new(sets, light, *tracing);
        for (set, is_lasting) in &*sets {
            set.visit_blocks(search.world_area(set.tallest()), stack, |block| {
                if !search.may_matter(block.bounds, set.tallest()) {
                    return;
                }
                let traced = set.traced(block, *tracing);
                let offset = Offset::between(block.origin.as_dvec2(), search.center);
                let (tree, is_lasting, mut start) = (&traced.tree, *is_lasting, 0);
                let link = |range| Link { tree: Arc::clone(tree), range, offset, is_lasting };
                traced.visit_shapes(offset.unplaced(near), |records, occluder| {
                    let occluder = &set.occluders()[occluder];
                    let carries = light.carrier.is_some_and(|foot| carries(occluder, foot));
                    if !carries && matches!(occluder.shape(), Occluder::Card(_)) {
                        return;
                    }
                    let before = std::mem::replace(&mut start, records.end)..records.start;
                    collector.link(link(before), Role::Plain);
                    if !carries {
                        shape.trace(occluder, block.origin, traced.tracing);
                        shape.corners.iter_mut().for_each(|corner| *corner = offset.place(*corner));
                        enclosing += u32::from(add_near(shape, occluder, &mut pebbles, collector));
                    }
                });
                collector.link(link(start..tree.records.len()), Role::Plain);
            });
        }
        enclosing
    }
}

/// Whether an occluder is the card with this foot, or a block with this point in or on it.
fn carries(occluder: &Occluder, foot: Vec2) -> bool {
    const NEAR: f32 = 0.25;
    match occluder.shape() {
        Occluder::Card(card) => card.foot.distance(foot) < NEAR,
        Occluder::Polygon(outline) if occluder.blocking().height.is_some() => {
            let is_near = |(a, b)| polygon::nearest_to_origin(a - foot, b - foot).length() < NEAR;
            polygon::surrounds_origin(outline.iter().map(|corner| corner - foot))
                || polygon::edges(outline).any(is_near)
        }
        _ => false,
    }
}

/// Adds a shape that is measured from a light and may overlap it. Says whether it holds the light.
fn add_near(
    shape: &mut Shape,
    occluder: &Occluder,
    pebbles: &mut Pebbles,
    collector: &mut Collector,
) -> bool {
    let blocking = occluder.blocking();
    let edge = Record::of(&blocking);
    let Some(material) = edge.material_for(collector.light) else { return false };
    let bounds = Rect::around(shape.corners.iter().copied());
    let scale = if material.is_low() { 1.0 } else { pebbles.scale(occluder, bounds) };
    if scale < 1.0 {
        shape.corners.iter_mut().for_each(|at| *at = bounds.center().lerp(*at, scale));
    }
    let holds_light = bounds.contains(Vec2::ZERO) && shape.surrounds_origin();
    if scale == 0.0 || holds_light && matches!(occluder.shape(), Occluder::Traced { .. }) {
        return false;
    }
    let body = Body {
        kind: shape.kind,
        shades_itself: blocking.shades_itself,
        one_sided: blocking.one_sided,
        is_low: material.is_low(),
        holds_light,
        traps_light: edge.is_opaque() && collector.meets_sides(bounds),
        hulls: 0,
    };
    shape.visit_records(body, edge, |record| collector.add(record));
    holds_light
}
