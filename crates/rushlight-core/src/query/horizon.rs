//! The nearest of some edges in every direction from the origin.
//!
//! A direction is named by its turn: 0 to 4 once round, clockwise from +x, along a diamond.

use glam::{DVec2, dvec2};

/// Edges are this much wider each way, so that rounding leaves no crack between two that meet.
const OVERLAP: f64 = 1e-6;

/// The directions up to `end` that meet one line, which holds the points p with `line` · p = 1.
/// The nearer a line is in a direction d, the greater is `line` · d.
#[derive(Clone, Copy)]
struct Stretch {
    end: f64,
    line: DVec2,
}

/// The corners of what is seen past clockwise edges, from +x up to the direction `last`, or all
/// the way round. The edges must leave no way out there.
pub(super) fn corners(edges: &[[DVec2; 2]], last: Option<DVec2>) -> Vec<DVec2> {
    let (is_round, last) = (last.is_none(), last.map_or(4.0, turn_of));
    let (mut start, mut corners) = (0.0, Vec::new());
    for Stretch { end, line } in horizon(edges) {
        let ends = [std::mem::replace(&mut start, end), end.min(last)];
        if ends[1] - ends[0] > 4.0 * OVERLAP {
            let ways = [ends[0] + OVERLAP, ends[1] - OVERLAP].map(direction_of);
            corners.extend(ways.map(|way| way / line.dot(way)));
        }
    }
    let is_same = |a: &DVec2, b: &DVec2| a.distance(*b) <= 32.0 * OVERLAP * a.length();
    corners.dedup_by(|a, b| is_same(a, b));
    if is_round && matches!(&corners[..], [first, .., last] if is_same(first, last)) {
        corners.pop();
    }
    corners
}

fn horizon(edges: &[[DVec2; 2]]) -> Vec<Stretch> {
    let open = |end| Stretch { end, line: DVec2::ZERO };
    match *edges {
        [[from, to]] if from.perp_dot(to) > 0.0 => {
            let met = |end| Stretch { end, line: (from - to).perp() / from.perp_dot(to) };
            let [start, end] = [turn_of(from) - OVERLAP, turn_of(to) + OVERLAP];
            match [start.rem_euclid(4.0), end % 4.0] {
                [start, end] if start < end => vec![open(start), met(end), open(4.0)],
                [start, end] => vec![met(end), open(start), met(4.0)],
            }
        }
        [] | [_] => vec![open(4.0)],
        _ => {
            let (first, second) = edges.split_at(edges.len() / 2);
            nearer(&horizon(first), &horizon(second))
        }
    }
}

fn nearer(mut ours: &[Stretch], mut theirs: &[Stretch]) -> Vec<Stretch> {
    let mut merged: Vec<Stretch> = Vec::with_capacity(ours.len() + theirs.len());
    let mut add = |end, line| match merged.last_mut() {
        Some(last) if last.line == line => last.end = end,
        _ => merged.push(Stretch { end, line }),
    };
    let mut start = 0.0_f64;
    while let ([a, ..], [b, ..]) = (ours, theirs) {
        // A widened edge may span over half a circle, in which the lead can change twice.
        let end = a.end.min(b.end).min(start.floor() + 1.0);
        let ways = [start, end].map(direction_of);
        let [first, last] = ways.map(|way| (a.line - b.line).dot(way));
        let winner = |lead: f64| if lead > 0.0 { a.line } else { b.line };
        if first * last < 0.0 {
            let crossing = turn_of(ways[0] * last.abs() + ways[1] * first.abs());
            add(crossing.clamp(start, end), winner(first));
            add(end, winner(last));
        } else {
            add(end, winner(first + last));
        }
        start = end;
        ours = &ours[usize::from(a.end == end)..];
        theirs = &theirs[usize::from(b.end == end)..];
    }
    merged
}

fn turn_of(way: DVec2) -> f64 {
    let across = way.x / way.abs().element_sum();
    if way.y >= 0.0 { 1.0 - across } else { 3.0 + across }
}

fn direction_of(turn: f64) -> DVec2 {
    let x = (turn - 2.0).abs() - 1.0;
    dvec2(x, (1.0 - x.abs()).copysign(2.0 - turn))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_outline_is_as_far_as_the_nearest_edge_in_every_direction() {
        for seed in 0..40 {
            let rng = &mut fastrand::Rng::with_seed(seed);
            let box_corners = [(9, 9), (-9, 9), (-9, -9), (9, -9), (9, 9)];
            let box_corners = box_corners.map(|(x, y)| dvec2(x.into(), y.into()));
            let mut edges: Vec<[DVec2; 2]> = box_corners.array_windows().copied().collect();
            for _ in 0..rng.u32(0..200) {
                let from = dvec2(rng.f64(), rng.f64()) * 20.0 - 10.0;
                edges.push([from, from + dvec2(rng.f64(), rng.f64()) * 6.0 - 3.0]);
            }
            let seen = corners(&edges, None);
            let outline: Vec<_> =
                (0..seen.len()).map(|i| [seen[i], seen[(i + 1) % seen.len()]]).collect();
            for _ in 0..200 {
                let way = DVec2::from_angle(rng.f64() * 7.0);
                let nearest = |edges: &[[DVec2; 2]]| {
                    let met = edges.iter().filter(|[a, b]| {
                        a.perp_dot(way) >= 0.0 && way.perp_dot(*b) > 0.0 && a.perp_dot(*b) > 0.0
                    });
                    met.map(|&[a, b]| a.perp_dot(b) / way.perp_dot(b - a)).fold(f64::MAX, f64::min)
                };
                assert!((nearest(&edges) - nearest(&outline)).abs() < 0.01, "seed {seed}");
            }
        }
    }
}
