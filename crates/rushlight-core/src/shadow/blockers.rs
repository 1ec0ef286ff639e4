//! One light's list of blockers.

use std::f32::consts::PI;

use glam::Vec2;

use super::polygon;
use crate::Rect;

/// Blockers stay this many radii from the centre, so that each is clearly outside the disc.
const RIM: f32 = 1.001;
/// The widest angle that one corner of the polygon around a dark arc may span.
const ARC_STEP: f32 = PI / 8.0;
/// The chord of an arc narrower than this stays between the disc and its rim.
const FLAT_ARC: f32 = 0.08;

/// A one-sided edge, measured from the light's centre. It runs clockwise around the light and
/// shades the points on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blocker {
    /// Its start.
    pub from: Vec2,
    /// Its end.
    pub to: Vec2,
    /// What it does.
    pub role: Role,
}

/// What a [`Blocker`] does. A concave shape must not shade its own face, so it comes as a group:
/// its `Bounds`, its `Outline`, then its `Owned` edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Role {
    /// Blocks light. One that passes through the disc only marks the full shadow behind it, for
    /// culling: other blockers draw that shadow.
    Plain,
    /// Starts a group. `from` and `to` are opposite corners of a box around the shape.
    Bounds,
    /// Blocks nothing. A point behind an odd number of these, seen from the centre, is inside.
    Outline,
    /// Blocks light from points that are not inside its group's outline.
    Owned,
}

/// What shades one light.
///
/// A point sees the disc's rim, and the part of the rim that an edge hides from the centre is
/// dark. Such an edge is therefore replaced by a polygon that hugs that arc. Points within that
/// polygon's reach see the centre or nothing, so they have a list of their own.
#[derive(Clone, Debug, Default)]
pub struct Shadows {
    /// How far the light acts from its position, having been moved out of a wall or off an edge.
    pub shift: Vec2,
    /// Blockers of the disc, for points at `core_radius` or further.
    pub outer: Vec<Blocker>,
    /// Blockers of the centre, for nearer points.
    pub core: Vec<Blocker>,
    /// 0 unless an edge overlaps the disc.
    pub core_radius: f32,
}

/// Sorts edges into a [`Shadows`].
pub(super) struct Collector<'a> {
    shadows: &'a mut Shadows,
    radius: f32,
    core_radius: f32,
    /// Edges outside this box shade nothing that is wanted.
    area: Rect,
    contact: f32,
    /// Whether an edge came within `contact` of the centre, which leaves its side in doubt.
    pub touched: bool,
}

impl<'a> Collector<'a> {
    pub fn new(shadows: &'a mut Shadows, radius: f32, area: Rect, contact: f32) -> Self {
        shadows.outer.clear();
        shadows.core.clear();
        shadows.core_radius = 0.0;
        let core_radius = radius * RIM / (ARC_STEP / 2.0).cos();
        Self { shadows, radius, core_radius, area, contact, touched: false }
    }

    /// Adds the edges of one shape that lies within `bounds`.
    pub fn add(&mut self, bounds: Rect, edges: impl Iterator<Item = (Vec2, Vec2)>, role: Role) {
        let near = self.is_near(bounds);
        let wholly_wanted = self.area.intersection(bounds) == bounds;
        for (from, to) in edges {
            let edge = Blocker { from, to, role };
            if from == to || !(wholly_wanted || self.area.overlaps(Rect::around([from, to]))) {
                continue;
            }
            if near { self.add_near(edge) } else { self.add_clear(edge) }
        }
    }

    /// Adds a concave shape that does not hold the light.
    pub fn add_group(&mut self, bounds: Rect, edges: impl Iterator<Item = (Vec2, Vec2)> + Clone) {
        let Self { area, core_radius, .. } = *self;
        let lists =
            [(&mut self.shadows.outer, area), (&mut self.shadows.core, around(core_radius))];
        for (list, area) in lists.into_iter().filter(|(_, area)| area.overlaps(bounds)) {
            list.push(Blocker { from: bounds.min, to: bounds.max, role: Role::Bounds });
            let wanted = edges.clone().filter(|&(a, b)| area.overlaps(Rect::around([a, b])));
            list.extend(wanted.filter(|(a, b)| a != b).map(|(a, b)| {
                let (from, to) = if a.perp_dot(b) >= 0.0 { (a, b) } else { (b, a) };
                Blocker { from, to, role: Role::Outline }
            }));
        }
        self.add(bounds, edges, Role::Owned);
    }

    fn is_near(&self, bounds: Rect) -> bool {
        bounds.overlaps(around(self.core_radius.max(self.contact)))
    }

    /// Keeps an edge that is outside the disc if any of the disc is on its open side.
    #[inline]
    fn add_clear(&mut self, edge: Blocker) {
        let facing = edge.from.perp_dot(edge.to);
        if facing > 0.0
            || facing.powi(2) < self.radius.powi(2) * edge.from.distance_squared(edge.to)
        {
            self.shadows.outer.push(edge);
        }
    }

    fn add_near(&mut self, edge @ Blocker { from, to, role }: Blocker) {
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
        if hides_centre && starts_outside && ends_outside && distance < self.radius {
            self.shadows.outer.push(edge);
        }
        let mut corners = vec![entry];
        let mut add_run = |corners: &[Vec2]| {
            let run = corners.windows(2).filter(|pair| pair[0] != pair[1]);
            self.shadows.outer.extend(run.map(|pair| Blocker { from: pair[0], to: pair[1], role }));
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
