//! Evaluates any light's edges at a point on the CPU, low and translucent ones too.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::{OccluderMaterial, Role, ShadowEdge, Shadows, polygon, visibility};
use crate::{Facing, LightShape, LightSource, Receiver, Rect};

/// Even a hard light has this tangent of its half width, so that no point is ever in doubt.
const NARROWEST: f32 = 2e-5;
const WIDEST: f32 = 1e4;
/// An edge must be nearer than a glowing side by this share of the way.
const SIDE_BIAS: f32 = 1e-3;

/// The rays from a point to a disc, a sun or one side of a shape.
struct Fan {
    /// The middle ray, backwards.
    axis: Vec2,
    /// The tangent of its half width.
    limb: f32,
    /// What has `normal` · q up to `end` is beyond the light.
    normal: Vec2,
    end: f32,
    /// Turns a difference of such products into the t of [`RaySlope`](crate::RaySlope).
    scale: f32,
}

/// The tangents between which an edge is seen, and how it dims what is there.
struct Cover {
    low: f32,
    high: f32,
    tint: Vec3,
    /// The share of the light's height that it hides at each of those, before that is clamped. It
    /// is linear in the tangent.
    shares: [f32; 2],
}

impl Cover {
    /// The mean share that it hides between two tangents.
    fn share(&self, tangents: [f32; 2]) -> f32 {
        let [at_low, at_high] = self.shares;
        let [a, b] = tangents
            .map(|it| at_low + (at_high - at_low) * (it - self.low) / (self.high - self.low));
        let (least, most) = (a.min(b), a.max(b));
        let [start, end] =
            [0.0, 1.0].map(|level| ((level - least) / (most - least).max(1e-9)).clamp(0.0, 1.0));
        1.0 - end + (end - start) * least.max(0.0).midpoint(most.min(1.0))
    }
}

impl Shadows {
    /// The offset of `point` from the nearest point of a line or polygon, or from the centre.
    pub(crate) fn offset_from_light(&self, light: &LightSource, point: Vec2) -> Vec2 {
        let corners = self.sides.iter().map(|[from, _]| *from - point);
        if matches!(light.shape, LightShape::Polygon(_)) && polygon::surrounds_origin(corners) {
            return Vec2::ZERO;
        }
        let offsets = self
            .sides
            .iter()
            .map(|&[from, to]| -polygon::nearest_to_origin(from - point, to - point));
        offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or(point)
    }

    /// The share of each channel that gets past the edges to a receiver above `point`, measured from the light's centre.
    /// `outer` holds at least those of the outer edges that matter to it.
    pub(crate) fn seen_from(
        &self,
        light: &LightSource,
        point: Vec2,
        receiver: &Receiver,
        outer: &[ShadowEdge],
    ) -> Vec3 {
        let is_core = point.length() < self.core_radius;
        let (edges, radius) = if is_core { (&self.core[..], 0.0) } else { (outer, light.radius) };
        let fans: SmallVec<[Fan; 4]> = match light.shape {
            _ if edges.is_empty() => return Vec3::ONE,
            LightShape::Disc if self.materials.is_empty() => {
                return Vec3::splat(visibility(edges, point, radius));
            }
            LightShape::Disc => [Fan::of_disc(point, radius)].into_iter().collect(),
            LightShape::Sun(drawn) => {
                let sun = light.sun().unwrap_or(*drawn);
                let (axis, limb) = (sun.way(), sun.half_width().tan().max(NARROWEST));
                [Fan { axis, limb, normal: axis, end: f32::MIN, scale: 1.0 }].into_iter().collect()
            }
            LightShape::Line(_) => {
                self.sides.iter().map(|&side| Fan::of_side(point, side)).collect()
            }
            LightShape::Polygon(_) => {
                let is_outside = self.offset_from_light(light, point) != Vec2::ZERO;
                let faces = |[a, b]: &&[Vec2; 2]| is_outside && (b - a).perp_dot(point - a) < 0.0;
                self.sides.iter().filter(faces).map(|&side| Fan::of_side(point, side)).collect()
            }
        };
        let (mut arriving, mut whole) = (Vec3::ZERO, 0.0);
        for fan in fans {
            arriving += fan.integrate(&self.covers(light, edges, point, receiver, &fan));
            whole += 2.0 * fan.limb.atan();
        }
        if whole > 0.0 { arriving / whole } else { Vec3::ONE }
    }

    fn covers(
        &self,
        light: &LightSource,
        edges: &[ShadowEdge],
        point: Vec2,
        receiver: &Receiver,
        fan: &Fan,
    ) -> Vec<Cover> {
        let slope = light.ray_slope().raised(receiver.height, light.shape.sun().is_some());
        let mut on_face = false;
        let central = light.shape.sun().map_or(point, |_| fan.axis);
        let mut covers = Vec::new();
        for edge @ &ShadowEdge { from, to, role, .. } in edges {
            let is_behind = (to - from).perp_dot(point - from) < 0.0;
            match role {
                Role::Bounds => on_face = false,
                Role::Outline => {
                    let [low, high] = [from, to].map(|end| central.perp_dot(end - point));
                    on_face ^= is_behind && low <= 0.0 && high > 0.0;
                }
                Role::Owned | Role::Detail if on_face => {}
                Role::Face if !on_face => {}
                _ if is_behind => {
                    let OccluderMaterial { tint, height } = self.material_of(edge);
                    let height = height - receiver.height;
                    let is_own = receiver.own.moved(point).surrounds(Rect::around([from, to]));
                    if edge.material > 0
                        && (is_own || receiver.facing == Facing::Top && height < 1e-3)
                    {
                        continue;
                    }
                    let seen = fan.project(point, [from, to], slope.last(height));
                    let share = |nearness: f32| match edge.material {
                        0 => 1.0,
                        _ => (height * slope.scale * nearness - slope.floor).clamp(-1e6, 1e6),
                    };
                    covers.extend(seen.map(|([low, high], nearness)| Cover {
                        low,
                        high,
                        tint,
                        shares: nearness.map(share),
                    }));
                }
                _ => {}
            }
        }
        covers
    }
}

impl Fan {
    /// The disc ends, for edges, at the chord between its limbs.
    fn of_disc(point: Vec2, radius: f32) -> Self {
        let squared = point.length_squared().max(1e-12);
        let limb = radius / (squared - radius * radius).max(1e-12).sqrt();
        let limb = limb.clamp(NARROWEST, WIDEST);
        Self { axis: point, limb, normal: point, end: radius * radius, scale: squared.recip() }
    }

    fn of_side(point: Vec2, [a, b]: [Vec2; 2]) -> Self {
        let [from_a, from_b] = [a, b].map(|end| (point - end).normalize_or_zero());
        let across = (b - a).normalize_or_zero().perp();
        let (lift, nearest) = (across.dot(point - a), point.distance(a).min(point.distance(b)));
        let middle = from_a + from_b;
        let limb = (from_a.distance(from_b) / middle.length().max(1e-9)).clamp(NARROWEST, WIDEST);
        let axis = if limb < WIDEST / 100.0 { middle } else { across * lift.signum() };
        // Seen end on, the side's line says nothing about what is before it.
        let (normal, distance) = match lift.abs() < SIDE_BIAS * nearest && limb < 1.0 {
            true => (from_a, nearest),
            false => (across * lift.signum(), lift.abs()),
        };
        let end = normal.dot(point) - distance * (1.0 - SIDE_BIAS);
        Self { axis, limb, normal, end, scale: distance.max(1e-12).recip() }
    }

    /// The tangents between which the part of an edge before `last` is seen, and 1 / t at each.
    fn project(&self, point: Vec2, ends: [Vec2; 2], last: f32) -> Option<([f32; 2], [f32; 2])> {
        let end = self.end.max(self.normal.dot(point) - last / self.scale);
        let [lead_a, lead_b] = ends.map(|at| self.normal.dot(at) - end);
        let cut = || ends[0].lerp(ends[1], lead_a / (lead_a - lead_b));
        let ends = match (lead_a > 0.0, lead_b > 0.0) {
            (false, false) => return None,
            (false, true) => [cut(), ends[1]],
            (true, false) => [ends[0], cut()],
            (true, true) => ends,
        };
        let [a, b] =
            ends.map(|at| Vec2::new(self.axis.dot(point - at), self.axis.perp_dot(at - point)));
        let low = if a.x > 0.0 { (a.y / a.x).max(-self.limb) } else { -self.limb };
        let high = if b.x > 0.0 { (b.y / b.x).min(self.limb) } else { self.limb };
        ((a.x > 0.0 || b.x > 0.0) && low < high).then(|| {
            let nearness = |tangent: f32| {
                let [off_a, off_b] = [a, b].map(|at| at.y - at.x * tangent);
                let met = ends[0].lerp(ends[1], off_a / (off_a - off_b).min(-1e-20));
                (self.normal.dot(point - met) * self.scale).max(1e-12).recip()
            };
            ([low, high], [low, high].map(nearness))
        })
    }

    /// The angle that is left, by channel. Everything stands on the ground, so of opaque things
    /// in one direction only the one that hides most counts.
    fn integrate(&self, covers: &[Cover]) -> Vec3 {
        let ends = covers.iter().flat_map(|cover| [cover.low, cover.high]);
        let mut cuts: SmallVec<[f32; 16]> = ends.chain([-self.limb, self.limb]).collect();
        cuts.sort_unstable_by(f32::total_cmp);
        cuts.dedup();
        let through = |&[start, end]: &[f32; 2]| {
            let (mut tint, mut hidden) = (Vec3::ONE, 0.0_f32);
            for cover in covers.iter().filter(|cover| cover.low <= start && start < cover.high) {
                match cover.tint == Vec3::ZERO {
                    true => hidden = hidden.max(cover.share([start, end])),
                    false => tint *= Vec3::ONE.lerp(cover.tint, cover.share([start, end])),
                }
            }
            tint * (1.0 - hidden) * (end.atan() - start.atan())
        };
        cuts.array_windows().map(through).sum()
    }
}
