//! Which ground lights which part of a wall.

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2, vec2};
use smallvec::{SmallVec, smallvec};

use super::{JoinedWalls, beam::Beam, merge, sides::area_around};
use crate::{Rect, shadow::polygon, smoothstep};

/// Sides are first looked for this many tiles deep, which is through most walls.
const FIRST_RANGE: f32 = 4.0;

/// The stretch of a straight side that lies in one chunk, and the part of the wall that it lights.
/// A *run* is a distance along it, and points are measured from its start.
#[derive(Debug)]
#[doc(hidden)]
pub struct WallFace {
    /// A unit vector. Open ground lies on its left.
    pub along: Vec2,
    /// The run of its end.
    pub length: f32,
    /// The runs between which the ground is measured. They keep clear of the side's corners.
    feet: [f32; 2],
    /// How far from the side the ground is measured. Right at the foot, the disc of a torch on that
    /// side would print itself as a stripe.
    pub standoff: f32,
    /// A box around what it lights.
    pub bounds: Rect,
    beams: SmallVec<[Beam; 1]>,
}

/// Evenly spaced places at the foot of a face. They lie where it crosses the middles of a grid's
/// columns or rows, so they are the same however the side is cut and whichever way it runs.
#[doc(hidden)]
pub struct FootSamples {
    /// The run of the first, before `limits` apply.
    pub first: f32,
    /// The run from one to the next.
    pub spacing: f32,
    /// How many there are.
    pub count: u32,
    /// Sample k is taken at k clamped to these, so the first and last may lie nearer to the rest.
    pub limits: [f32; 2],
}

#[derive(Debug)]
pub(super) struct ChunkFaces {
    /// Of all chunks within `range`, and of the depth.
    fingerprint: (u64, u32),
    range: f32,
    /// Each with its start, from the chunk's corner.
    faces: Vec<(Vec2, WallFace)>,
}

impl WallFace {
    /// The ground that lights the wall at this run.
    pub fn foot(&self, run: f32) -> Vec2 {
        self.along * run.clamp(self.feet[0], self.feet[1]) - self.along.perp() * self.standoff
    }

    /// The share of that light that a point takes, in walls that are lit `depth` deep.
    #[inline]
    pub fn share_at(&self, point: Vec2, depth: f32) -> f32 {
        let place = vec2(self.along.dot(point), self.along.perp_dot(point));
        let left = 1.0 - place.distance(vec2(place.x.clamp(0.0, self.length), 0.0)) / depth;
        let margin = self.standoff / 1024.0;
        let is_reached = left > 0.0 && self.beams.iter().any(|beam| beam.holds(place, margin));
        if is_reached { smoothstep(left) } else { 0.0 }
    }

    /// Convex quads over what it lights, as triangle strips, each grown by `margin`.
    pub fn quads(&self, margin: f32) -> impl Iterator<Item = [Vec2; 4]> {
        self.beams.iter().map(move |beam| beam.corners(margin).map(|at| self.along.rotate(at)))
    }

    /// The samples that some `runs` need. On the grid, it begins at `start`, and `step` is a run of 1.
    pub fn samples(&self, runs: [f32; 2], start: Vec2, step: Vec2) -> FootSamples {
        // The bias keeps rounding from deciding for a diagonal.
        let axis = usize::from(step.y.abs() * 0.999 > step.x.abs());
        let spacing = step[axis].abs().recip();
        let phase = (0.5 - start[axis].rem_euclid(1.0)) / step[axis];
        let [from, to] = runs.map(|run| (run.clamp(self.feet[0], self.feet[1]) - phase) / spacing);
        let (first, last) = (phase + from.floor() * spacing, to.ceil() - from.floor());
        let limits = self.feet.map(|run| ((run - first) / spacing).min(last).max(0.0));
        FootSamples { first, spacing, count: (last as u32).saturating_add(1), limits }
    }
}

impl JoinedWalls<'_> {
    /// Visits each face that may light some of `area`, with its start. Both are measured from
    /// `viewpoint`, which is in the world.
    pub fn visit_faces(
        &self,
        viewpoint: DVec2,
        area: Rect,
        mut visit: impl FnMut(Vec2, &WallFace),
    ) {
        let (viewpoint, tile) = (viewpoint - self.position.as_dvec2(), self.tile());
        let near = area_around(viewpoint, area.grown(self.depth));
        for overlaps in
            self.overlaps(merge::chunk_range(near, tile)).chunk_by(|a, b| a.key == b.key)
        {
            let key = overlaps[0].key;
            let corner = key.as_dvec2() * merge::chunk_side(tile) - viewpoint;
            for (start, face) in &self.faces_of(key).faces {
                let start = (corner + start.as_dvec2()).as_vec2();
                if face.bounds.moved(start).overlaps(area) {
                    visit(start, face);
                }
            }
        }
    }

    fn faces_of(&self, key: IVec2) -> Arc<ChunkFaces> {
        let tile = self.tile();
        // Rounding up spares a depth that changes in every frame.
        let depth = (self.depth / tile * 2.0).ceil() * tile / 2.0;
        let origin = key.as_dvec2() * merge::chunk_side(tile);
        let square = merge::chunk_square(tile);
        let surroundings = |range: f32| square.grown(1.5 * range + tile);
        let fingerprint = |range| {
            let keys = merge::chunk_range(area_around(origin, surroundings(range)), tile);
            (self.fingerprint(&self.overlaps(keys)), depth.to_bits())
        };
        let kept = self.cache().faces.get(&key).cloned();
        if let Some(kept) = kept.filter(|kept| kept.fingerprint == fingerprint(kept.range)) {
            return kept;
        }
        let mut range = depth.min(FIRST_RANGE * tile);
        let faces = loop {
            let faces = self.trace(&self.sides_in(origin, surroundings(range)), square, range);
            let mut beams = faces.iter().flat_map(|(_, face)| &face.beams);
            if range == depth || beams.all(|beam| beam.is_stopped) {
                break faces;
            }
            range = depth.min(4.0 * range);
        };
        let faces = Arc::new(ChunkFaces { fingerprint: fingerprint(range), range, faces });
        self.cache().faces.insert(key, faces.clone());
        faces
    }

    /// The faces of those parts of the sides that lie in `square`.
    fn trace(&self, sides: &[[Vec2; 2]], square: Rect, range: f32) -> Vec<(Vec2, WallFace)> {
        let Some(index) = Rect::index(sides.iter().map(|&side| Rect::around(side))) else {
            return Vec::new();
        };
        let (standoff, mut stack) = (self.tile() / 8.0, Vec::new());
        let face = |&[first, last]: &[Vec2; 2]| {
            let (along, whole) = (last - first).normalize_and_length();
            // A corner on the border then belongs to both chunks, whatever the rounding.
            let [from, to] = square.grown(self.contact()).span(first, along.recip());
            let [from, to] = Some([from, to.min(whole)]).filter(|[from, to]| from <= to)?;
            let (start, length) = (first + along * from, to - from);

            let Rect { min, max } = Rect::around([start, first + along * to]).grown(1.5 * range);
            let place = |at: Vec2| vec2(along.dot(at - start), along.perp_dot(at - start));
            let near = index.query_iter_with_stack(min.x, min.y, max.x, max.y, &mut stack);
            let near = near.map(|side| sides[side].map(place)).collect();
            let beams = self.beams(length, [from == 0.0, to == whole], near, range);

            let inset = standoff.min(whole / 2.0);
            let feet = [inset - from, whole - inset - from];
            let corners = beams.iter().flat_map(|beam| beam.corners(0.0));
            let bounds = Rect::around(corners.map(|corner| along.rotate(corner)));
            Some((start, WallFace { along, length, feet, standoff, bounds, beams }))
        };
        sides.iter().filter_map(face).collect()
    }

    /// `near` are the sides around a face, as its beams measure them. `has_corners` says whether
    /// its start and its end are those of its side.
    fn beams(
        &self,
        length: f32,
        has_corners: [bool; 2],
        mut near: Vec<[Vec2; 2]>,
        range: f32,
    ) -> SmallVec<[Beam; 1]> {
        let (ends, contact) = ([Vec2::ZERO, vec2(length, 0.0)], self.contact());
        // Rays leave a wall only by sides that face away from them.
        let faces_away = |[a, b]: [Vec2; 2], from: Vec2| (b - a).perp_dot(from - a) > 0.0;
        // The nearest come first, and leave the rest little to cut.
        let distance = |[a, b]: &[Vec2; 2]| a.y.abs().min(b.y.abs());
        near.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));
        let stop = |beams: &mut SmallVec<[Beam; 4]>, &side: &[Vec2; 2]| {
            for index in (0..beams.len()).rev() {
                if let Some(parts) = beams[index].stopped_by(side, contact / 16.0) {
                    beams.swap_remove(index);
                    beams.extend(parts);
                }
            }
        };

        let mut beams = smallvec![Beam::strip(length, range)];
        near.iter().filter(|[a, b]| a.x > b.x).for_each(|side| stop(&mut beams, side));
        for end in (0..2).filter(|&end| has_corners[end]) {
            let (corner, sign) = (ends[end], [-1.0, 1.0][end]);
            let meeting = near.iter().filter(|side| side[1 - end].distance(corner) <= contact);
            let ways = meeting.map(|side| side[end] - side[1 - end]);
            let mut fans: SmallVec<_> = Beam::fans(corner, sign, ways, range).collect();
            let is_apart = |&[a, b]: &[Vec2; 2]| {
                polygon::nearest_to_origin(a - corner, b - corner).length() > contact
            };
            let stopping = near.iter().filter(|&side| faces_away(*side, corner) && is_apart(side));
            if !fans.is_empty() {
                stopping.for_each(|side| stop(&mut fans, side));
            }
            beams.extend(fans);
        }
        beams.into_iter().collect()
    }
}
