//! Evaluates a disc's solid edges at a point, on the CPU.

use glam::Vec2;
use smallvec::SmallVec;

use super::{Role, ShadowEdge, polygon};
use crate::Rect;

/// The share of a disc that is seen from `point`, past solid edges.
pub(crate) fn visibility(edges: &[ShadowEdge], point: Vec2, radius: f32) -> f32 {
    let squared = point.length_squared();
    let limb = (radius / (squared - radius * radius).max(1e-12).sqrt()).min(1e4);
    let mut hidden = SmallVec::<[(f32, f32); 16]>::new();
    let (mut is_in_bounds, mut on_face) = (false, false);
    for edge in edges {
        if edge.role == Role::Bounds {
            is_in_bounds = Rect { min: edge.from, max: edge.to }.contains(point);
            on_face = false;
        } else if (is_in_bounds || !edge.role.is_inner())
            && let Some((low, high)) = edge.tangents_from(point, limb)
        {
            if edge.role == Role::Outline {
                on_face ^= low <= 0.0 && high > 0.0;
            } else if (edge.role == Role::Plain || on_face == (edge.role == Role::Face))
                && edge.stands_before(point, radius)
            {
                if low <= -limb && high >= limb {
                    return 0.0;
                }
                hidden.push((low.max(-limb), high.min(limb)));
            }
        }
    }
    if hidden.is_empty() {
        return 1.0;
    }
    hidden.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut open, mut reached) = (0.0, -limb);
    for (low, high) in hidden.into_iter().chain([(limb, limb)]) {
        if low > reached {
            open += low.atan() - reached.atan();
        }
        reached = reached.max(high);
    }
    open / (2.0 * limb.atan())
}

impl ShadowEdge {
    /// The tangents of the angles between which it is seen from behind, if within ±`limb`.
    #[inline]
    fn tangents_from(&self, point: Vec2, limb: f32) -> Option<(f32, f32)> {
        if (self.to - self.from).perp_dot(point - self.from) >= 0.0 {
            return None;
        }
        let [near, far] = [self.from, self.to].map(|end| point.dot(point - end));
        let low = if near > 0.0 { point.perp_dot(self.from) / near } else { f32::NEG_INFINITY };
        let high = if far > 0.0 { point.perp_dot(self.to) / far } else { f32::INFINITY };
        ((near > 0.0 || far > 0.0) && low <= limb && high >= -limb && low < high)
            .then_some((low, high))
    }

    /// Whether it is outside the disc and on the point's side of it.
    fn stands_before(&self, point: Vec2, radius: f32) -> bool {
        let nearest = polygon::nearest_to_origin(self.from, self.to);
        nearest.length_squared() >= radius * radius && nearest.dot(point - nearest) > 0.0
    }

    /// Passes every edge that may lie between `area` and a disc around the origin.
    #[inline]
    pub fn between(area: Rect, radius: f32) -> impl Fn(&Self) -> bool {
        let disc = Rect::from(Vec2::ZERO).grown(radius * 1.05);
        let hull = area.union(disc);
        let across = area.center().normalize_or(Vec2::X).perp();
        let half_width = area.size().dot(across.abs()).max(disc.size().x) * 0.501;
        move |edge| {
            let [a, b] = [edge.from, edge.to].map(|end| end.dot(across));
            let is_beside =
                (a > half_width) & (b > half_width) | (a < -half_width) & (b < -half_width);
            hull.overlaps(Rect::around([edge.from, edge.to])) & !is_beside
        }
    }

    /// Whether it hides the origin from all of `area`.
    pub(crate) fn hides(&self, area: Rect) -> bool {
        let is_hidden = |point: Vec2| {
            self.from.perp_dot(point) >= 0.0
                && point.perp_dot(self.to) >= 0.0
                && (self.to - self.from).perp_dot(point - self.from) < 0.0
        };
        self.role == Role::Plain && area.corners().into_iter().all(is_hidden)
    }
}
