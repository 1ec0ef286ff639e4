//! The ground that a block stands on.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::{InputError, Rect, shadow::polygon, validate};

/// The corners of a circle's outline.
const CIRCLE_CORNERS: u16 = 32;

/// Makes a standing sprite a block, such as a house or a crate.
///
/// In each column of the picture, the first `height` units above the footprint's front edge are a
/// face, which is lit as far as it turns to a light. The rest is the top. It is measured from the
/// sprite's origin, and is scaled and flipped with the sprite.
#[derive(Clone, Debug, PartialEq)]
pub struct Footprint {
    outline: Vec<Vec2>,
    height: f32,
    pub(super) spans: Vec<Span>,
}

/// Some columns of a footprint, between two straight edges. Each pair is for its left and its right.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[doc(hidden)]
pub struct Span {
    /// Where it starts and ends.
    pub x: [f32; 2],
    /// The y of the edge that is nearest to the eye.
    pub front: [f32; 2],
    /// The y of the next edge behind that.
    pub back: [f32; 2],
    /// The x of the front edge's outward normal.
    pub lean: [f32; 2],
}

impl Footprint {
    /// The most corners of an outline.
    pub const MAX_CORNERS: usize = 256;

    /// A closed outline of three or more corners, in either winding. It may be concave.
    pub fn polygon(outline: &[Vec2], height: f32) -> Result<Self, InputError> {
        Self::check("polygon", outline, height).map_err(|error| error.about("footprint"))?;
        Ok(Self { outline: outline.to_vec(), height, spans: spans_of(outline) })
    }

    /// A box.
    pub fn rect(rect: Rect, height: f32) -> Result<Self, InputError> {
        Self::check("rect", &rect.corners(), height).map_err(|error| error.about("footprint"))?;
        Self::polygon(&rect.corners(), height)
    }

    /// A disc, whose face is smoothly round.
    pub fn circle(center: Vec2, radius: f32, height: f32) -> Result<Self, InputError> {
        Self::ellipse(center, Vec2::splat(radius), height)
    }

    /// A disc as it is drawn under [foreshortening](crate::Frame::foreshortening).
    pub fn ellipse(center: Vec2, radii: Vec2, height: f32) -> Result<Self, InputError> {
        let turns = (0..CIRCLE_CORNERS).map(|corner| f32::from(corner) / f32::from(CIRCLE_CORNERS));
        let outline: Vec<_> = turns.map(|it| center + Vec2::from_angle(it * TAU) * radii).collect();
        Self::check("circle", &outline, height).map_err(|error| error.about("footprint"))?;
        let mut footprint = Self::polygon(&outline, height)?;
        let lean =
            |x: f32| scaled_lean(((x - center.x) / radii.x.abs()).clamp(-1.0, 1.0), radii.abs());
        footprint.spans.iter_mut().for_each(|span| span.lean = span.x.map(lean));
        Ok(footprint)
    }

    /// Its corners.
    pub fn outline(&self) -> &[Vec2] {
        &self.outline
    }

    /// How tall its faces are drawn.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// The point of its front edge in its middle column.
    pub(crate) fn front(&self) -> Vec2 {
        self.front_at(Rect::around(self.outline.iter().copied()).center().x)
    }

    /// The point of its front edge in a column, or in the nearest that it has.
    pub fn front_at(&self, x: f32) -> Vec2 {
        let x = x.max(self.spans[0].x[0]).min(self.spans[self.spans.len() - 1].x[1]);
        let Span { x: [left, right], front: [first, last], .. } =
            *self.spans.iter().rfind(|span| span.x[0] <= x).unwrap_or(&self.spans[0]);
        Vec2::new(x, first + (last - first) * (x - left) / (right - left))
    }

    fn check(field: &'static str, outline: &[Vec2], height: f32) -> Result<(), InputError> {
        validate::corners(field, outline, 3..=Self::MAX_CORNERS)?;
        if Rect::around(outline.iter().copied()).size().x <= 0.0 {
            return Err(InputError::new(field, "has no width"));
        }
        validate::positive("height", height)
    }
}

impl Span {
    /// As it is under a sprite's scale.
    pub(super) fn scaled(self, scale: Vec2) -> Self {
        let lean = |x: f32| scaled_lean(x, scale);
        let [front, back] = [self.front, self.back].map(|ys| ys.map(|y| y * scale.y.abs()));
        let mut pairs = [self.x.map(|x| x * scale.x), front, back, self.lean.map(lean)];
        if scale.x < 0.0 {
            pairs.iter_mut().for_each(|pair| pair.reverse());
        }
        bytemuck::cast(pairs)
    }
}

/// The x of a front edge's normal, once the outline is scaled.
fn scaled_lean(x: f32, scale: Vec2) -> f32 {
    let normal = Vec2::new(x * scale.x.signum(), (1.0 - x * x).sqrt());
    (normal * Vec2::new(scale.y, scale.x).abs()).normalize_or(Vec2::Y).x
}

/// Cuts an outline at each corner's x. There is at least one span if it has any width.
fn spans_of(outline: &[Vec2]) -> Vec<Span> {
    let mut cuts: Vec<f32> = outline.iter().map(|corner| corner.x).collect();
    cuts.sort_unstable_by(f32::total_cmp);
    cuts.dedup();
    let span = |&x @ [left, right]: &[f32; 2]| {
        let edges = polygon::edges(outline);
        let across = edges.filter(|(a, b)| a.x.min(b.x) <= left && a.x.max(b.x) >= right);
        let mut edges: Vec<_> =
            across.map(|(a, b)| x.map(|x| a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x)))).collect();
        edges.sort_unstable_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
        let (front, back) = (edges.pop()?, edges.pop()?);
        let lean = Vec2::new(front[0] - front[1], right - left).normalize_or(Vec2::Y).x;
        Some(Span { x, front, back, lean: [lean; 2] })
    };
    cuts.array_windows().filter_map(span).collect()
}

#[test]
fn a_diamond_has_two_faces_that_a_flip_swaps() {
    let corners = [(0.0, -8.0), (16.0, 0.0), (0.0, 12.0), (-16.0, 0.0)].map(Vec2::from);
    let spans = Footprint::polygon(&corners, 10.0).unwrap().spans;
    let left = Span { x: [-16.0, 0.0], front: [0.0, 12.0], back: [0.0, -8.0], lean: [-0.6; 2] };
    assert_eq!((spans.len(), spans[0]), (2, left));
    assert_eq!(left.scaled(Vec2::new(-1.0, 1.0)).front, spans[1].front);
    assert!((left.scaled(Vec2::new(-1.0, 1.0)).lean[0] - spans[1].lean[0]).abs() < 1e-6);
}
