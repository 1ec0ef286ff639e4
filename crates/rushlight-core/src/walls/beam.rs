//! The part of a wall that one of its sides reaches without crossing open ground.
//!
//! Light goes straight in from each point of the side, and fans out from its ends where the wall
//! goes on round a corner. Each ray stops where it would leave the wall, so what is reached is a
//! few convex beams:
//!
//! ```text
//!         ┌───────┬───────┐
//!     ┌───┤   2   │   3   │      1 and 2 are strips, which different sides stop.
//!     │ 1 │       │       │      3 and 4 are fans around the room's corner.
//!     └───┴───────┼───────┤
//!       the side  │   4   │
//!                 └───────┘
//! ```
//!
//! Here x runs along the side from its start, and y into the wall.

use std::f32::consts::{FRAC_PI_2, PI, SQRT_2, TAU};

use glam::{Vec2, vec2};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug)]
struct Ray {
    origin: Vec2,
    way: Vec2,
    length: f32,
}

impl Ray {
    fn tip(self) -> Vec2 {
        self.origin + self.way * self.length
    }

    /// How far a point lies to the side of it, towards the side's end.
    fn lead(self, point: Vec2) -> f32 {
        (point - self.origin).perp_dot(self.way)
    }
}

/// All rays between two, which are parallel or share their origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    rays: [Ray; 2],
    /// Whether it ends where it leaves the wall, rather than at its range.
    pub is_stopped: bool,
}

impl Beam {
    /// Straight in from a side of this length.
    pub fn strip(length: f32, range: f32) -> Self {
        let ray = |x| Ray { origin: vec2(x, 0.0), way: Vec2::Y, length: range };
        Self { rays: [0.0, length].map(ray), is_stopped: false }
    }

    /// Those around the side's start (`sign` −1) or end (1), up to the first of the other sides
    /// that leave that `corner` along `ways`.
    pub fn fans(
        corner: Vec2,
        sign: f32,
        ways: impl Iterator<Item = Vec2>,
        range: f32,
    ) -> impl Iterator<Item = Self> {
        let turn = |way: Vec2| (f32::atan2(way.x * sign, way.y) + FRAC_PI_2).rem_euclid(TAU);
        let sweep = ways.map(turn).reduce(f32::min).map_or(0.0, |it| (it - FRAC_PI_2).min(PI));
        let count = (sweep / FRAC_PI_2 - 1e-4).ceil();
        let ray = move |index: u8| {
            let (sine, cosine) = (sweep * f32::from(index) / count).sin_cos();
            // The chord of a right angle must clear the range.
            Ray { origin: corner, way: vec2(sine * sign, cosine), length: range * SQRT_2 }
        };
        (0..count as u8).map(move |index| {
            let order = if sign > 0.0 { [index, index + 1] } else { [index + 1, index] };
            Self { rays: order.map(ray), is_stopped: false }
        })
    }

    /// Its corners in the order of a triangle strip, each pushed out by `margin`.
    pub fn corners(&self, margin: f32) -> [Vec2; 4] {
        let ends = |ray: Ray, outward: f32| {
            let (aside, ahead) = (ray.way.perp() * outward * margin, ray.way * margin);
            [ray.origin + aside - ahead, ray.tip() + aside + ahead]
        };
        let ([a, b], [c, d]) = (ends(self.rays[0], 1.0), ends(self.rays[1], -1.0));
        [a, c, b, d]
    }

    /// Whether a point is in it, or less than `margin` outside.
    #[inline]
    pub fn holds(&self, point: Vec2, margin: f32) -> bool {
        let [first, last] = self.rays;
        let far_side = (last.tip() - first.tip()).normalize_or_zero();
        first.lead(point) >= -margin
            && last.lead(point) <= margin
            && (first.way + last.way).dot(point - first.origin) >= -margin
            && far_side.perp_dot(point - first.tip()) <= margin
    }

    /// What is left of it once its rays stop at another side. `None` if that stops less than
    /// `least` of its width.
    pub fn stopped_by(&self, side: [Vec2; 2], least: f32) -> Option<SmallVec<[Self; 3]>> {
        let [first, last] = self.rays;
        let (far_start, far_side) = (first.tip(), last.tip() - first.tip());
        let side = clipped(side, |point| first.lead(point))?;
        let side = clipped(side, |point| -last.lead(point))?;
        let side = clipped(side, |point| (first.way + last.way).dot(point - first.origin))?;
        let [to, from] = clipped(side, |point| (point - far_start).perp_dot(far_side))?;

        let ray_to = |point: Vec2| match first.origin == last.origin {
            true => {
                let (way, length) = (point - first.origin).normalize_and_length();
                Ray { way, length, ..first }
            }
            false => Ray { origin: point.with_y(0.0), length: point.y, ..first },
        };
        let stopped = Self { rays: [from, to].map(ray_to), is_stopped: true };
        let [before, after] = stopped.rays.map(|ray| {
            let length = (far_start - ray.origin).perp_dot(far_side) / ray.way.perp_dot(far_side);
            Ray { length, ..ray }
        });
        let [before, after] = [[first, before], [after, last]].map(|rays| Self { rays, ..*self });
        let is_wide = move |Self { rays: [first, last], .. }: &Self| {
            first.lead(last.tip()).max(-last.lead(first.tip())) > least
        };
        is_wide(&stopped).then(|| [stopped, before, after].into_iter().filter(is_wide).collect())
    }
}

/// The part of an edge on which a linear function is not negative.
fn clipped([a, b]: [Vec2; 2], value: impl Fn(Vec2) -> f32) -> Option<[Vec2; 2]> {
    let [at_a, at_b] = [a, b].map(value);
    let cut = || a + (b - a) * (at_a / (at_a - at_b));
    match (at_a >= 0.0, at_b >= 0.0) {
        (true, true) => Some([a, b]),
        (true, false) => Some([a, cut()]),
        (false, true) => Some([cut(), b]),
        (false, false) => None,
    }
}
