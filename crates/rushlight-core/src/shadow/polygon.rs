//! Small facts about outlines, mostly as seen from a light at the origin.

use glam::Vec2;

/// Each edge of a closed outline.
pub(crate) fn edges(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
    let ends = corners.iter().skip(1).chain(corners.first());
    corners.iter().copied().zip(ends.copied())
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
