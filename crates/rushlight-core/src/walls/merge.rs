//! Merges the pieces in one chunk into outlines.
//!
//! The work is done on an integer grid. Corners snap to even steps and chunk borders lie on odd
//! ones, with room between, so an edge along a border is always a cut and never a wall's real side.

use glam::{DVec2, IVec2, Vec2};
use i_overlay::{
    core::{
        fill_rule::FillRule,
        overlay::{Overlay, ShapeType},
        overlay_rule::OverlayRule,
    },
    i_float::int::point::IntPoint,
};

use crate::{Rect, shadow::ChunkTrees};

/// A chunk's side in steps. With [`step`], that is 16 to 32 tiles.
const CHUNK_STEPS: f64 = (1 << 18) as f64;

/// The step at which the first chunk starts. It is far from round numbers, where corners lie.
const BORDER: i32 = -2731;
/// Corners keep this many steps from a border. Merging would bend a cut through a nearer one.
const BORDER_ROOM: i32 = 3;

/// A power of two, so that whole and half units snap to themselves.
pub(super) fn step(tile: f32) -> f64 {
    f64::from(tile).log2().ceil().exp2() / f64::from(1 << 14)
}

pub(super) fn chunk_side(tile: f32) -> f64 {
    CHUNK_STEPS * step(tile)
}

/// Any chunk, measured from its own corner.
pub(super) fn chunk_square(tile: f32) -> Rect {
    let [min, max] = [0.0, CHUNK_STEPS]
        .map(|steps| Vec2::splat(((steps + f64::from(BORDER)) * step(tile)) as f32));
    Rect { min, max }
}

/// The chunk that holds a point.
pub(super) fn chunk_at(point: DVec2, tile: f32) -> IVec2 {
    ((point / step(tile) - f64::from(BORDER)) / CHUNK_STEPS).floor().as_ivec2()
}

/// The lowest and highest chunk that `area` touches, also after snapping.
pub(super) fn chunk_range(area: Rect, tile: f32) -> [IVec2; 2] {
    let snap = step(tile) * f64::from(BORDER_ROOM + 1);
    [area.min.as_dvec2() - snap, area.max.as_dvec2() + snap].map(|corner| chunk_at(corner, tile))
}

/// Every key from the lowest to the highest, row by row.
pub(crate) fn keys([low, high]: [IVec2; 2]) -> impl Iterator<Item = IVec2> {
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}

/// The walls within one chunk.
#[derive(Debug)]
pub(crate) struct MergedChunk {
    pub origin: DVec2,
    pub outlines: Vec<WallOutline>,
    pub bounds: Rect,
    pub trees: ChunkTrees,
    /// The sides that end at the chunk's border, from its origin.
    cut_sides: Vec<[Vec2; 2]>,
}

impl MergedChunk {
    pub fn cut_sides_from(&self, viewpoint: DVec2) -> impl Iterator<Item = [Vec2; 2]> {
        let place = move |end: Vec2| (self.origin + end.as_dvec2() - viewpoint).as_vec2();
        self.cut_sides.iter().map(move |side| side.map(place))
    }
}

/// One closed outline of merged walls. It runs clockwise on screen around what is solid.
#[derive(Debug)]
#[doc(hidden)]
pub struct WallOutline {
    origin: DVec2,
    corners: Vec<Vec2>,
    /// For each corner, whether the edge that leaves it is a cut between chunks.
    cuts: Vec<bool>,
    bounds: Rect,
}

impl WallOutline {
    /// The corners, measured from `viewpoint`, which keeps them precise far from the origin.
    pub fn corners_from(&self, viewpoint: DVec2) -> impl Iterator<Item = Vec2> {
        self.corners.iter().map(move |&corner| self.place(corner, viewpoint))
    }

    /// The edges that face open ground, measured from `viewpoint`. The ground is on the left.
    pub fn sides_from(
        &self,
        viewpoint: DVec2,
    ) -> impl DoubleEndedIterator<Item = [Vec2; 2]> + Clone {
        let sides = (0..self.corners.len()).filter(|&edge| !self.cuts[edge]);
        sides.map(move |edge| self.edge(edge, viewpoint))
    }

    /// Those of them that a cut ends, or the others.
    pub(crate) fn sides_by_cut_from(
        &self,
        viewpoint: DVec2,
        are_cut: bool,
    ) -> impl Iterator<Item = [Vec2; 2]> {
        let count = self.cuts.len();
        let is_cut = move |edge: usize| self.cuts[edge % count];
        let is_wanted = move |&edge: &usize| {
            !is_cut(edge) && (is_cut(edge + count - 1) || is_cut(edge + 1)) == are_cut
        };
        (0..count).filter(is_wanted).map(move |edge| self.edge(edge, viewpoint))
    }

    /// The sides and the cuts, which close the outline.
    pub(crate) fn edges_from(&self, viewpoint: DVec2) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        (0..self.corners.len()).map(move |edge| self.edge(edge, viewpoint))
    }

    fn edge(&self, edge: usize, viewpoint: DVec2) -> [Vec2; 2] {
        [edge, (edge + 1) % self.corners.len()].map(|end| self.place(self.corners[end], viewpoint))
    }

    /// The first sum is exact, so that a corner is the same point from either side of a cut.
    fn place(&self, corner: Vec2, viewpoint: DVec2) -> Vec2 {
        (self.origin + corner.as_dvec2() - viewpoint).as_vec2()
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }
}

fn off_borders(steps: i32) -> i32 {
    let past = (steps - BORDER + BORDER_ROOM).rem_euclid(CHUNK_STEPS as i32) - BORDER_ROOM;
    if past < BORDER_ROOM { steps - past + past.signum() * BORDER_ROOM } else { steps }
}

/// Each piece comes with where its origin lies.
pub(super) fn chunk<'a>(
    chunk: IVec2,
    tile: f32,
    pieces: impl Iterator<Item = (&'a [Vec2], DVec2)>,
) -> MergedChunk {
    let step = step(tile);
    let origin = chunk.as_dvec2() * CHUNK_STEPS * step;
    let mut overlay = Overlay::new(4 * pieces.size_hint().0 + 4);
    let mut contour = Vec::new();
    for (piece, offset) in pieces {
        contour.clear();
        contour.extend(piece.iter().map(|corner| {
            let snapped =
                ((corner.as_dvec2() + offset - origin) / (2.0 * step) + 0.5).floor().as_ivec2() * 2;
            IntPoint::new(off_borders(snapped.x), off_borders(snapped.y))
        }));
        // Pieces wound against each other would cancel where they overlap.
        if crate::shadow::polygon::doubled_area(piece) < 0.0 {
            contour.reverse();
        }
        overlay.add_contour(&contour, ShapeType::Subject);
    }
    let borders @ [low, high] = [BORDER, BORDER + CHUNK_STEPS as i32];
    let square = [(low, low), (high, low), (high, high), (low, high)];
    overlay.add_contour(&square.map(|(x, y)| IntPoint::new(x, y)), ShapeType::Clip);

    let shapes = overlay.overlay(OverlayRule::Intersect, FillRule::NonZero);
    let outline = |contour: &Vec<IntPoint>| {
        let corners: Vec<Vec2> = contour
            .iter()
            .map(|point| (IVec2::new(point.x, point.y).as_dvec2() * step).as_vec2())
            .collect();
        let along_border = |a: i32, b: i32| a == b && borders.contains(&a);
        let cuts = contour
            .iter()
            .zip(contour.iter().cycle().skip(1))
            .map(|(a, b)| along_border(a.x, b.x) || along_border(a.y, b.y))
            .collect();
        let rounding = origin.abs().max_element() as f32 * f32::EPSILON;
        let bounds = Rect::around(corners.iter().copied()).moved(origin.as_vec2()).grown(rounding);
        WallOutline { origin, corners, cuts, bounds }
    };
    let outlines: Vec<_> = shapes.iter().flatten().map(outline).collect();
    MergedChunk {
        origin,
        bounds: outlines.iter().fold(Rect::EMPTY, |all, outline| all.union(outline.bounds)),
        cut_sides: outlines.iter().flat_map(|it| it.sides_by_cut_from(origin, true)).collect(),
        trees: ChunkTrees::default(),
        outlines,
    }
}
