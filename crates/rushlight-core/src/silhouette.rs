//! Traces the outlines of an image's opaque texels.

use std::sync::{Arc, LazyLock};

use glam::{IVec2, Vec2};

use crate::{Image, Rect, TexelRect, shadow::polygon};

/// The outlines of the texels that are at least half opaque, holes and islands included.
#[derive(Debug)]
pub struct Silhouette {
    outlines: Vec<Vec<Vec2>>,
    bounds: Rect,
    /// From afar these cast the same shadow. There are none unless they are much simpler.
    pub(crate) hulls: Vec<Vec<Vec2>>,
}

impl PartialEq for Silhouette {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.outlines == other.outlines
    }
}

impl Silhouette {
    /// How many texels an outline may stray from the texels' own borders. This straightens the
    /// stairs of a diagonal, and keeps every notch and spike of a whole texel.
    pub const TOLERANCE: f32 = 0.75;

    /// Closed outlines, in texels from the top left corner. Each has what is solid on its right,
    /// so a hole runs anticlockwise on screen.
    pub fn outlines(&self) -> &[Vec<Vec2>] {
        &self.outlines
    }

    /// A box around the outlines.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// One solid texel.
    pub(crate) fn square() -> Arc<Self> {
        static SQUARE: LazyLock<Arc<Silhouette>> =
            LazyLock::new(|| Arc::new(Silhouette::around(IVec2::ONE, |_| true)));
        SQUARE.clone()
    }

    pub(crate) fn trace(image: &Image, rect: TexelRect) -> Self {
        let (texels, _) = image.rgba().as_chunks::<4>();
        Self::around(rect.size.as_ivec2(), |texel| {
            let at = rect.min + texel.as_uvec2();
            texels[(at.y * image.size().x + at.x) as usize][3] >= 128
        })
    }

    fn around(size: IVec2, is_opaque: impl Fn(IVec2) -> bool) -> Self {
        let is_solid =
            |texel: IVec2| texel.min_element() >= 0 && texel.cmplt(size).all() && is_opaque(texel);
        // Every outline runs along the top of some texel.
        let mut walked_tops = vec![false; size.element_product() as usize];
        let mut outlines = Vec::new();
        for index in 0..size.element_product() {
            let start = IVec2::new(index % size.x, index / size.x);
            if is_solid(start) && !is_solid(start - IVec2::Y) && !walked_tops[index as usize] {
                let corners = walk(start, is_solid, |top| {
                    walked_tops[(top.y * size.x + top.x) as usize] = true;
                });
                outlines.push(simplified(corners));
            }
        }
        let first = outlines.iter().flatten().next().copied().unwrap_or_default();
        let bounds = Rect::around(outlines.iter().flatten().copied().chain([first]));
        Self { hulls: polygon::simpler_hulls(&outlines), outlines, bounds }
    }
}

/// Follows the border from the top left corner of `start`, and returns where it turns.
fn walk(
    start: IVec2,
    is_solid: impl Fn(IVec2) -> bool,
    mut pass_top: impl FnMut(IVec2),
) -> Vec<Vec2> {
    let (mut at, mut way, mut corners) = (start, IVec2::X, Vec::new());
    loop {
        if way == IVec2::X {
            pass_top(at);
        }
        at += way;
        let ahead = |side: IVec2| is_solid(at + (way + side - 1) / 2);
        // Turning left first joins texels that only touch at a corner.
        let next = match (ahead(-way.perp()), ahead(way.perp())) {
            (true, _) => -way.perp(),
            (false, true) => way,
            (false, false) => way.perp(),
        };
        if std::mem::replace(&mut way, next) != next {
            corners.push(at.as_vec2());
        }
        if (at, way) == (start, IVec2::X) {
            return corners;
        }
    }
}

/// Douglas and Peucker's method, for a closed outline.
fn simplified(corners: Vec<Vec2>) -> Vec<Vec2> {
    let count = corners.len();
    let mut is_kept = vec![false; count];
    // The walk ends at its start, which is the leftmost of the top corners.
    is_kept[count - 1] = true;
    let mut spans = vec![(count - 1, 2 * count - 1)];
    while let Some((first, last)) = spans.pop() {
        let stray = |index: usize| {
            let [a, b] = [first, last].map(|end| corners[end % count] - corners[index % count]);
            (polygon::nearest_to_origin(a, b).length(), index)
        };
        // Among equals the middle one is taken, so that a saw's teeth do not take quadratic time.
        let off_middle = |index: usize| (2 * index).abs_diff(first + last);
        let furthest = (first + 1..last)
            .map(stray)
            .max_by(|a, b| a.0.total_cmp(&b.0).then(off_middle(b.1).cmp(&off_middle(a.1))));
        if let Some((_, index)) = furthest.filter(|&(stray, _)| stray > Silhouette::TOLERANCE) {
            is_kept[index % count] = true;
            spans.extend([(first, index), (index, last)]);
        }
    }
    let kept: Vec<Vec2> =
        corners.iter().zip(is_kept).filter_map(|(&at, is_kept)| is_kept.then_some(at)).collect();
    let keeps_its_side = polygon::doubled_area(&kept) * polygon::doubled_area(&corners) > 0.0;
    if keeps_its_side { kept } else { corners }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outlines_hold_the_opaque_texels_within_the_tolerance() {
        for seed in 0..60 {
            let rng = &mut fastrand::Rng::with_seed(seed);
            let (size, block) = (IVec2::new(rng.i32(1..30), rng.i32(1..30)), rng.i32(1..5));
            let blocks: Vec<bool> = (0..900).map(|_| rng.bool()).collect();
            let is_opaque = |at: IVec2| blocks[(at.y / block * 30 + at.x / block) as usize];
            let silhouette = Silhouette::around(size, is_opaque);
            for _ in 0..300 {
                let point = Vec2::new(rng.f32(), rng.f32()) * size.as_vec2();
                let from_point = silhouette.outlines().iter().map(|outline| {
                    outline.iter().map(|&corner| corner - point).collect::<Vec<_>>()
                });
                let (mut is_inside, mut distance) = (false, f32::INFINITY);
                for outline in from_point {
                    is_inside ^= polygon::surrounds_origin(outline.iter().copied());
                    distance = polygon::edges(&outline)
                        .map(|(a, b)| polygon::nearest_to_origin(a, b).length())
                        .fold(distance, f32::min);
                }
                let agrees = is_inside == is_opaque(point.as_ivec2());
                assert!(agrees || distance <= Silhouette::TOLERANCE, "seed {seed} at {point}");
            }
        }
    }

    #[test]
    fn a_frame_is_two_squares_and_a_diagonal_is_straight() {
        let is_rim = |at: IVec2| at.min_element() < 2 || at.max_element() > 7;
        let frame = Silhouette::around(IVec2::splat(10), is_rim);
        let areas = frame.outlines().iter().map(|outline| polygon::doubled_area(outline) / 2.0);
        assert_eq!(areas.collect::<Vec<_>>(), [100.0, -36.0]);
        let wedge = Silhouette::around(IVec2::splat(40), |at| at.x <= at.y);
        assert!(wedge.outlines()[0].len() <= 5);
    }
}
