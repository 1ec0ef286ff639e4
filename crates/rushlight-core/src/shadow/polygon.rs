//! Small facts about outlines, mostly as seen from a light at the origin.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

/// Each edge of a closed outline.
pub(crate) fn edges(corners: &[Vec2]) -> impl DoubleEndedIterator<Item = (Vec2, Vec2)> + Clone {
    let next = |index: usize| *corners.get(index + 1).unwrap_or(&corners[0]);
    (0..corners.len()).map(move |index| (corners[index], next(index)))
}

/// Twice the area, positive for an outline that runs clockwise on screen.
pub(crate) fn doubled_area(corners: &[Vec2]) -> f64 {
    let pivot = corners.first().copied().unwrap_or_default();
    edges(corners).map(|(a, b)| (a - pivot).as_dvec2().perp_dot((b - pivot).as_dvec2())).sum()
}

/// Whether a closed outline holds the origin, by the even-odd rule.
pub(crate) fn surrounds_origin(mut corners: impl Iterator<Item = Vec2>) -> bool {
    let Some(first) = corners.next() else { return false };
    let mut a = first;
    corners.chain([first]).fold(false, |inside, b| {
        let crosses = (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(b) > 0.0) == (b.y > 0.0);
        a = b;
        inside != crosses
    })
}

/// The point of the edge from `a` to `b` that is nearest to the origin.
pub(crate) fn nearest_to_origin(a: Vec2, b: Vec2) -> Vec2 {
    let along = b - a;
    let share = -a.dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    a + along * share.clamp(0.0, 1.0)
}

/// Whether a clockwise outline only ever turns right, and goes round once.
pub(crate) fn is_convex(corners: &[Vec2]) -> bool {
    let steps = edges(corners).map(|(a, b)| b - a).filter(|&step| step != Vec2::ZERO);
    let mut laps = 0;
    let turns_right = steps.clone().zip(steps.cycle().skip(1)).all(|(step, next)| {
        laps += u32::from(step.y <= 0.0 && next.y > 0.0);
        step.perp_dot(next) >= 0.0
    });
    turns_right && laps <= 1
}

/// The convex hull of each island among some outlines, if those are much simpler, and else none.
pub(crate) fn simpler_hulls(outlines: &[impl AsRef<[Vec2]>]) -> Vec<Vec<Vec2>> {
    let outlines = outlines.iter().map(AsRef::as_ref);
    let islands = outlines.clone().filter(|outline| doubled_area(outline) > 0.0);
    let hulls: Vec<_> = islands.map(hull).collect();
    let corners = outlines.map(<[Vec2]>::len).sum::<usize>();
    if hulls.iter().map(Vec::len).sum::<usize>() * 3 > corners * 2 { Vec::new() } else { hulls }
}

/// The clockwise convex hull, by Andrew's monotone chain.
fn hull(corners: &[Vec2]) -> Vec<Vec2> {
    let mut sorted = corners.to_vec();
    sorted.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<Vec2> = Vec::new();
    for _half in 0..2 {
        let start = hull.len();
        for &next in &sorted {
            while matches!(hull[start..], [.., a, b] if (b - a).perp_dot(next - b) <= 0.0) {
                hull.pop();
            }
            hull.push(next);
        }
        hull.pop();
        sorted.reverse();
    }
    hull
}

/// A clockwise polygon that strays at most `tolerance` from a circle around the origin.
pub(crate) fn circle(radius: f32, tolerance: f32) -> impl Iterator<Item = Vec2> {
    const FEWEST: f32 = 8.0;
    const MOST: f32 = 2048.0;
    let count = (PI * (radius / (4.0 * tolerance)).sqrt()).ceil().clamp(FEWEST, MOST);
    // Corners lie as far outside the circle as the middles of the sides lie inside.
    let reach = 2.0 * radius / (1.0 + (PI / count).cos());
    (0..count as u32).map(move |corner| Vec2::from_angle(corner as f32 * TAU / count) * reach)
}
