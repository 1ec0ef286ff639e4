//! A convex outline in the plane, to cull by.

use glam::Vec2;
use rushlight_core::Rect;

/// Each side's outward normal, and how far the outline reaches along it.
pub(super) struct Outline(Vec<(Vec2, f32)>);

impl Outline {
    /// Around a few points.
    pub fn around(points: &[Vec2]) -> Self {
        let pairs = points.iter().flat_map(|&from| points.iter().map(move |&to| (from, to)));
        let sides = pairs.filter_map(|(from, to)| {
            let normal = (to - from).perp().try_normalize()?;
            let beyond = points.iter().map(|&point| normal.dot(point - from)).fold(0.0, f32::max);
            (beyond <= 1e-3 * from.distance(to)).then(|| (normal, normal.dot(from) + beyond))
        });
        Self(sides.collect())
    }

    /// False only if the rectangle is wholly outside.
    pub fn touches(&self, rect: Rect) -> bool {
        let (center, half) = (rect.center(), rect.size() / 2.0);
        self.0.iter().all(|&(normal, reach)| normal.dot(center) - normal.abs().dot(half) <= reach)
    }
}
