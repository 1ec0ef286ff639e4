//! Cuts crossing triangles into pieces that can be drawn from back to front: a binary space
//! partition (Fuchs, Kedem and Naylor 1980), walked as it is made.

use glam::{DVec3, DVec4, Vec3};
use rustc_hash::FxHashMap;

use crate::draw::meshes::COPLANAR;

/// How far rounding may have moved a point, as a share of its distance from the eye.
const ROUNDING: f64 = 1e-6;

/// A corner of a piece. Triangles that meet share theirs.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub world: DVec3,
    /// The same place in its mesh.
    pub local: Vec3,
}

/// A convex part of one triangle.
pub(super) struct Polygon {
    /// Indexes [`Partition::planes`]. In one plane, a later triangle is in front.
    pub triangle: usize,
    pub corners: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Partition {
    pub points: Vec<Point>,
    /// Each triangle's plane, with a unit normal on the side of the eye.
    pub planes: Vec<DVec4>,
    /// The point at which an edge was cut, by the edge's ends in ascending order.
    cuts: FxHashMap<[u32; 2], u32>,
}

impl Partition {
    /// The pieces from back to front, or `None` if that takes more than `steps` comparisons of a
    /// piece with a plane. `eye` is a point, or a direction if w is 0.
    pub fn sort(
        &mut self,
        pieces: Vec<Polygon>,
        eye: DVec4,
        steps: &mut usize,
    ) -> Option<Vec<Polygon>> {
        let mut sorted = Vec::new();
        self.sort_into(&mut sorted, pieces, eye, steps)?;
        Some(sorted)
    }

    /// A piece's corners, with the points at which its neighbours were cut. Without those, the two
    /// sides of an edge would round differently and leave cracks.
    pub fn outline(&self, piece: &Polygon) -> Vec<u32> {
        let mut outline = piece.corners.clone();
        let mut at = 0;
        while at < outline.len() {
            match self.cuts.get(&edge(outline[at], outline[(at + 1) % outline.len()])) {
                Some(&cut) => outline.insert(at + 1, cut),
                None => at += 1,
            }
        }
        outline
    }

    fn sort_into(
        &mut self,
        sorted: &mut Vec<Polygon>,
        pieces: Vec<Polygon>,
        eye: DVec4,
        steps: &mut usize,
    ) -> Option<()> {
        if pieces.len() < 2 {
            sorted.extend(pieces);
            return Some(());
        }
        *steps = steps.checked_sub(pieces.len())?;
        let divider = pieces[pieces.len() / 2].triangle;
        let plane = self.planes[divider];
        let thickness = f64::from(COPLANAR) * plane.dot(eye);
        let height = |point: &Point| {
            let height = plane.dot(point.world.extend(1.0));
            let is_off = height.abs() > thickness + ROUNDING * point.world.abs().max_element();
            if is_off { height } else { 0.0 }
        };
        let [mut behind, mut within, mut before] = [Vec::new(), Vec::new(), Vec::new()];
        for piece in pieces {
            let heights = piece.corners.iter().map(|&corner| height(&self.points[corner as usize]));
            let (low, high) =
                heights.fold((0.0, 0.0), |(low, high), each| (each.min(low), each.max(high)));
            if piece.triangle == divider || low == high {
                within.push(piece);
            } else if high == 0.0 {
                behind.push(piece);
            } else if low == 0.0 {
                before.push(piece);
            } else {
                let [lower, upper] = self.cut(&piece, height);
                behind.push(lower);
                before.push(upper);
            }
        }
        self.sort_into(sorted, behind, eye, steps)?;
        within.sort_by_key(|piece| piece.triangle);
        sorted.extend(within);
        self.sort_into(sorted, before, eye, steps)
    }

    /// The parts of a piece below and above a height of 0.
    fn cut(&mut self, piece: &Polygon, height: impl Fn(&Point) -> f64) -> [Polygon; 2] {
        let outline = self.outline(piece);
        let mut parts = [Vec::new(), Vec::new()];
        // A corner at height 0 goes with the one before it, so that the parts share just two.
        let mut heights = outline.iter().rev().map(|&corner| height(&self.points[corner as usize]));
        let mut is_above = heights.find(|&height| height != 0.0) > Some(0.0);
        let last = outline[outline.len() - 1];
        for (&from, &to) in [last].iter().chain(&outline).zip(&outline) {
            let [start, end] = [from, to].map(|corner| self.points[corner as usize]);
            let [first, second] = [height(&start), height(&end)];
            if second != 0.0 && (second > 0.0) != is_above {
                let mut shared = from;
                if first != 0.0 {
                    let share = first / (first - second);
                    shared = self.points.len() as u32;
                    self.points.push(Point {
                        world: start.world.lerp(end.world, share),
                        local: start.local.as_dvec3().lerp(end.local.as_dvec3(), share).as_vec3(),
                    });
                    self.cuts.insert(edge(from, to), shared);
                    parts[usize::from(is_above)].push(shared);
                }
                is_above = !is_above;
                parts[usize::from(is_above)].push(shared);
            }
            parts[usize::from(is_above)].push(to);
        }
        parts.map(|corners| Polygon { triangle: piece.triangle, corners })
    }
}

fn edge(from: u32, to: u32) -> [u32; 2] {
    [from.min(to), from.max(to)]
}
