//! Turns the edges near a light into its blockers.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::{
    Blocker, Corridor, Finish, Role, Shadows,
    blockers::{count_inner, push_if},
    polygon,
};
use crate::{Climb, Lamp, LightShape, Rect};

/// Blockers stay this many radii from the centre, so that each is clearly outside the disc.
const RIM: f32 = 1.001;
/// The widest angle that one corner of the polygon around a dark arc may span.
const ARC_STEP: f32 = PI / 8.0;
/// The chord of an arc narrower than this stays between the disc and its rim.
const FLAT_ARC: f32 = 0.08;
const FEW_CORNERS: usize = 8;

/// What is known of a closed shape, for one light.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub bounds: Rect,
    pub is_convex: bool,
    pub holds_light: bool,
    pub shades_itself: bool,
}

/// Sorts edges into a [`Shadows`].
pub(super) struct Collector<'a> {
    shadows: &'a mut Shadows,
    /// Of a disc, and otherwise 0.
    radius: f32,
    core_radius: f32,
    /// Edges outside this box shade nothing that is wanted.
    area: Rect,
    /// For a sun, neither do those outside this.
    corridor: Option<Corridor>,
    climb: Climb,
    contact: f32,
    /// What the present shape is made of, and its number for [`Blocker::finish`].
    finish: (Finish, u32),
    /// Whether an edge came within `contact` of the centre, which leaves its side in doubt.
    pub touched: bool,
}

impl<'a> Collector<'a> {
    /// `shadows.sides` must be the lamp's already.
    pub fn new(
        shadows: &'a mut Shadows,
        lamp: &Lamp,
        area: Rect,
        corridor: Option<Corridor>,
        contact: f32,
    ) -> Self {
        shadows.forget_blockers();
        let radius = if *lamp.shape == LightShape::Disc { lamp.radius } else { 0.0 };
        let core_radius = radius * RIM / (ARC_STEP / 2.0).cos();
        let (climb, finish) = (lamp.climb(), (Finish::SOLID, 0));
        Self {
            shadows,
            radius,
            core_radius,
            area,
            corridor,
            climb,
            contact,
            finish,
            touched: false,
        }
    }

    /// Says what the edges that follow are made of.
    #[inline]
    pub fn use_finish(&mut self, finish: Finish) {
        if finish == self.finish.0 {
            return;
        }
        let finishes = &mut self.shadows.finishes;
        if finish != Finish::SOLID && finishes.last() != Some(&finish) {
            finishes.push(finish);
        }
        self.finish = (finish, if finish == Finish::SOLID { 0 } else { finishes.len() as u32 });
    }

    /// The direction in which light passes a point.
    pub fn way(&self) -> impl Fn(Vec2) -> Vec2 + Copy + use<> {
        let parallel = self.corridor.map(|corridor| corridor.way);
        move |point| parallel.unwrap_or(point)
    }

    /// Whether something of the present finish around these points may shade what is wanted.
    #[inline]
    pub fn may_matter(&self, points: impl IntoIterator<Item = Vec2>) -> bool {
        let length = || self.climb.last(self.finish.0.height);
        self.corridor.is_none_or(|corridor| corridor.holds(points, length()))
    }

    /// Adds a closed shape by its clockwise edges. Only those among them that are `sides` block.
    #[inline]
    pub fn add_body(
        &mut self,
        body: Body,
        edges: impl Iterator<Item = (Vec2, Vec2)> + Clone,
        sides: impl DoubleEndedIterator<Item = (Vec2, Vec2)> + Clone,
    ) {
        let Body { bounds, is_convex, holds_light, shades_itself } = body;
        let (finish, entries) = (self.finish.0, sides.clone().rev().map(|(a, b)| (b, a)));
        if shades_itself && !holds_light && finish.is_low() {
            // No light passes over a shape to the ground beneath it.
            let starts = [self.shadows.outer.len(), self.shadows.core.len()];
            self.add_outline(bounds, edges);
            self.use_finish(Finish { height: Finish::SOLID.height, ..finish });
            self.add(bounds, entries, Role::Face);
            count_inner(&mut self.shadows.outer[starts[0]..]);
            count_inner(&mut self.shadows.core[starts[1]..]);
            self.use_finish(finish);
            self.add(bounds, sides, Role::Owned);
        } else if shades_itself && !holds_light {
            self.add(bounds, entries, Role::Plain);
            // Light may start within the shape. Glass must tint only once.
            if finish.tint == Vec3::ZERO && self.meets_sides(bounds) {
                self.add(bounds, sides, Role::Plain);
            }
        } else if is_convex || holds_light {
            self.add(bounds, sides, Role::Plain);
        } else {
            self.add_outline(bounds, edges);
            self.add(bounds, sides, Role::Owned);
        }
    }

    /// A quicker way with the commonest shape: a convex one of few corners, well away from a disc.
    /// Returns false, and adds nothing, for any other.
    #[inline]
    pub fn add_small_convex(
        &mut self,
        bounds: Rect,
        corners: &[Vec2],
        place: impl Fn(Vec2) -> Vec2,
    ) -> bool {
        let count = corners.len();
        if count > FEW_CORNERS || !self.is_disc() || self.is_near(bounds) {
            return false;
        }
        let (mut placed, mut facing) = ([Vec2::ZERO; 2 * FEW_CORNERS + 1], 0_u32);
        for (index, &corner) in corners.iter().enumerate() {
            [placed[index], placed[index + count]] = [place(corner); 2];
        }
        for index in 0..count {
            facing |= u32::from(placed[index].perp_dot(placed[index + 1]) >= 0.0) << index;
        }
        // As in `polygon::edges_from_front`.
        let first = (facing.trailing_ones() as usize).min(count - 1);
        for &[from, to] in placed[first..=first + count].array_windows() {
            self.add_clear(Blocker { from, to, role: Role::Plain, finish: self.finish.1 });
        }
        true
    }

    /// Whether a shape in this box casts the shadow of its islands' hulls, outside the box.
    pub fn may_use_hulls(&self, bounds: Rect, glow: Rect) -> bool {
        let is_clear = !bounds.overlaps(glow.grown(self.core_radius.max(self.contact)));
        self.finish.1 == 0 && (is_clear || self.corridor.is_some())
    }

    /// Adds such a shape. Hulls lie outside their own island, but may lie before another.
    pub fn add_with_hulls(
        &mut self,
        bounds: Rect,
        edges: impl Iterator<Item = (Vec2, Vec2)> + Clone,
        hull_edges: impl Iterator<Item = (Vec2, Vec2)>,
        islands: usize,
    ) {
        let start = self.shadows.outer.len();
        self.add_outline(bounds, edges.clone());
        self.add(bounds, edges, Role::Detail);
        count_inner(&mut self.shadows.outer[start..]);
        self.add(bounds, hull_edges, if islands == 1 { Role::Plain } else { Role::Owned });
    }

    /// Adds the edges of one shape that lies within `bounds`.
    pub fn add(&mut self, bounds: Rect, edges: impl Iterator<Item = (Vec2, Vec2)>, role: Role) {
        let is_disc = self.is_disc();
        let near = is_disc && self.is_near(bounds) && !self.finish.0.is_low();
        let wholly_wanted = self.area.surrounds(bounds);
        for (from, to) in edges {
            let edge = Blocker { from, to, role, finish: self.finish.1 };
            if from == to || !(wholly_wanted || self.area.overlaps(Rect::around([from, to]))) {
                continue;
            }
            match (is_disc, near) {
                (true, false) => self.add_clear(edge),
                (true, true) => self.add_near(edge),
                (false, _) => self.add_facing(edge),
            }
        }
    }

    /// Starts the group of a concave shape that does not hold the light.
    fn add_outline(&mut self, bounds: Rect, edges: impl Iterator<Item = (Vec2, Vec2)> + Clone) {
        let (way, Self { area, core_radius, .. }) = (self.way(), &*self);
        let (area, core) = (*area, around(*core_radius));
        let lists = [(&mut self.shadows.outer, area), (&mut self.shadows.core, core)];
        for (list, area) in lists.into_iter().filter(|(_, area)| area.overlaps(bounds)) {
            let (start, wholly_wanted) = (list.len(), area.surrounds(bounds));
            list.push(Blocker { from: bounds.min, to: bounds.max, role: Role::Bounds, finish: 0 });
            edges.clone().for_each(|(a, b)| {
                let (from, to) = if way(a).perp_dot(b - a) >= 0.0 { (a, b) } else { (b, a) };
                let is_wanted = a != b && (wholly_wanted || area.overlaps(Rect::around([a, b])));
                push_if(list, Blocker { from, to, role: Role::Outline, finish: 0 }, is_wanted);
            });
            count_inner(&mut list[start..]);
        }
    }

    fn is_disc(&self) -> bool {
        self.corridor.is_none() && self.shadows.sides.is_empty()
    }

    fn is_near(&self, bounds: Rect) -> bool {
        bounds.overlaps(around(self.core_radius.max(self.contact)))
    }

    /// Whether a shape in this box may hold a part of a glowing line or polygon.
    fn meets_sides(&self, bounds: Rect) -> bool {
        self.shadows.sides.iter().any(|&side| Rect::around(side).overlaps(bounds))
    }

    /// Keeps an edge if any of the disc is on its open side.
    #[inline]
    fn add_clear(&mut self, edge: Blocker) {
        let facing = edge.from.perp_dot(edge.to);
        let grazes = facing.powi(2) < self.radius.powi(2) * edge.from.distance_squared(edge.to);
        push_if(&mut self.shadows.outer, edge, (facing > 0.0) | grazes);
    }

    /// The same for a sun, a line or a polygon.
    fn add_facing(&mut self, edge @ Blocker { from, to, .. }: Blocker) {
        let along = to - from;
        let faces = match self.corridor {
            Some(Corridor { way, spread, .. }) => {
                way.perp_dot(along) > -spread * way.dot(along).abs() && self.may_matter([from, to])
            }
            None => {
                self.shadows.sides.as_flattened().iter().any(|&at| along.perp_dot(at - from) > 0.0)
            }
        };
        if faces {
            self.shadows.outer.push(edge);
        }
    }

    fn add_near(&mut self, edge @ Blocker { from, to, .. }: Blocker) {
        let distance = polygon::nearest_to_origin(from, to).length();
        let hides_centre = from.perp_dot(to) > 0.0;
        self.touched |= distance < self.contact;
        if hides_centre && distance < self.core_radius {
            self.shadows.core.push(edge);
        }
        let rim = self.radius * RIM;
        if distance >= rim {
            return self.add_clear(edge);
        }

        self.shadows.core_radius = self.core_radius;
        // A long edge's ends would drown the crossing points in rounding.
        let along = (to - from).as_dvec2().normalize();
        let foot = along.perp() * along.perp_dot(from.as_dvec2());
        let half_chord = (f64::from(rim).powi(2) - foot.length_squared()).max(0.0).sqrt();
        let on_rim = |end: Vec2, side: f64| match end.length() > rim {
            true => (true, (foot + along * half_chord * side).as_vec2()),
            false => (false, end.normalize_or(Vec2::X) * rim),
        };
        let [(starts_outside, entry), (ends_outside, exit)] = [on_rim(from, -1.0), on_rim(to, 1.0)];
        if hides_centre
            && starts_outside
            && ends_outside
            && distance < self.radius
            && edge.finish == 0
        {
            self.shadows.outer.push(edge);
        }
        let mut corners = vec![entry];
        let mut add_run = |corners: &[Vec2]| {
            let run = corners.windows(2).filter(|pair| pair[0] != pair[1]);
            self.shadows.outer.extend(run.map(|pair| Blocker {
                from: pair[0],
                to: pair[1],
                ..edge
            }));
        };
        if starts_outside {
            add_run(&[from, entry]);
        }
        if hides_centre {
            corners.extend(corners_around_arc(entry, exit));
            corners.push(exit);
            add_run(&corners);
        }
        if ends_outside {
            add_run(&[exit, to]);
        }
    }
}

fn around(radius: f32) -> Rect {
    Rect::from(Vec2::ZERO).grown(radius)
}

/// The inner corners of a polygon whose sides touch the arc. Seen from outside it, the polygon
/// covers exactly what the arc does.
fn corners_around_arc(start: Vec2, end: Vec2) -> impl Iterator<Item = Vec2> {
    let sweep = start.perp_dot(end).abs().atan2(start.dot(end));
    let count = if sweep < FLAT_ARC { 0 } else { (sweep / ARC_STEP).ceil() as u32 };
    let step = sweep / count as f32;
    (0..count).map(move |corner| {
        Vec2::from_angle((corner as f32 + 0.5) * step).rotate(start) / (step / 2.0).cos()
    })
}
