//! The straight sides of walls, whole again where chunks have cut them.

use glam::{DVec2, Vec2};

use super::{JoinedWalls, merge};
use crate::Rect;

/// Snapping moves a corner or a cut by less than this many steps of the merging grid.
const SNAP: f32 = 3.0;
/// A side of fewer steps is a remnant of snapping, and has no direction to speak of.
const SHORTEST: f32 = 8.0;

impl JoinedWalls<'_> {
    /// Two sides meet if their ends are nearer than this.
    pub(super) fn contact(&self) -> f32 {
        (SNAP + SHORTEST) * merge::step(self.tile()) as f32
    }

    /// The sides that overlap `area`, with open ground on their left. They and `area` are measured
    /// from `viewpoint`. A side may be cut short outside `area`, but never inside.
    pub(super) fn sides_in(&self, viewpoint: DVec2, area: Rect) -> Vec<[Vec2; 2]> {
        let outlines = self.outlines_in(area_around(viewpoint, area));
        let edges = outlines.iter().flat_map(|outline| outline.sides_from(viewpoint));
        let mut sides =
            self.straightened(edges.filter(|&it| Rect::around(it).overlaps(area)).collect());
        sides.retain(|[start, end]| {
            start.distance(*end) >= SHORTEST * merge::step(self.tile()) as f32
        });
        sides
    }

    /// Joins the edges that go on in a straight line.
    pub(crate) fn straightened(&self, mut edges: Vec<[Vec2; 2]>) -> Vec<[Vec2; 2]> {
        let step = merge::step(self.tile()) as f32;
        edges.sort_unstable_by(|a, b| a[0].x.total_cmp(&b[0].x));

        let snap = SNAP * step;
        let is_straight = |[start, joint]: [Vec2; 2], [from, end]: [Vec2; 2]| {
            (joint - start).dot(end - from) > 0.0
                && (end - start).perp_dot(joint - start).abs() <= snap * start.distance(end)
        };
        let continuation = |(index, &edge @ [_, end]): (usize, &[Vec2; 2])| {
            let first = edges.partition_point(|other| other[0].x < end.x - snap);
            let near = (first..edges.len()).take_while(|&other| edges[other][0].x <= end.x + snap);
            let gap = |other: usize| edges[other][0].distance_squared(end);
            near.filter(|&it| it != index && gap(it) <= snap * snap && is_straight(edge, edges[it]))
                .min_by(|&a, &b| gap(a).total_cmp(&gap(b)))
        };
        let next: Vec<_> = edges.iter().enumerate().map(continuation).collect();
        let mut is_head = vec![true; edges.len()];
        next.iter().flatten().for_each(|&edge| is_head[edge] = false);

        // A gentle curve has no head, so every edge is tried in the end.
        let heads = (0..edges.len()).filter(|&edge| is_head[edge]).chain(0..edges.len());
        let (mut sides, mut is_taken) = (Vec::<[Vec2; 2]>::new(), vec![false; edges.len()]);
        for head in heads {
            let run = std::iter::successors(Some(head), |&edge| next[edge]);
            for edge in run.take_while(|&edge| !std::mem::replace(&mut is_taken[edge], true)) {
                match sides.last_mut() {
                    Some(side) if edge != head && is_straight(*side, edges[edge]) => {
                        side[1] = edges[edge][1];
                    }
                    _ => sides.push(edges[edge]),
                }
            }
        }
        sides
    }
}

/// Holds a box that is measured from `viewpoint`, in spite of rounding.
pub(super) fn area_around(viewpoint: DVec2, area: Rect) -> Rect {
    let center = viewpoint.as_vec2();
    area.moved(center).grown(2.0 * f32::EPSILON * center.abs().max_element())
}
