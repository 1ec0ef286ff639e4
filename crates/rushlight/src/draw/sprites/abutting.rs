//! Finds the sprites that are laid edge to edge, as in a floor.
//!
//! Where two antialiased edges share a pixel, blending each by its share lets the background
//! through. Such sprites are blended in another way, which costs them some of their antialiasing,
//! so it is kept from those that stand alone.
//!
//! Sprites abut if they share two corners. Looking that up for a whole crowd would triple its cost,
//! so only those are looked up that line up with the one before them, or the last of their picture.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{features::abutting, records::Quad};

/// Edges line up if they are less than this many pixels apart.
const TOLERANCE: f32 = 1.0 / 512.0;
/// Corners meet if they lie in the same square of a grid with this many to a pixel.
const SQUARES: f32 = 16.0;
/// Keeps the grid's lines off round numbers, where corners often lie.
const GRID_SHIFT: f32 = 0.37;

/// A sprite that would show seams in a floor, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub corner: Vec2,
    pub across: Vec2,
    pub down: Vec2,
    /// `None` if it is out of view, and matters only as a neighbour.
    pub quad: Option<u32>,
}

#[derive(Default)]
pub(super) struct Abutting {
    /// The latest candidate, and then the latest of each source, with whether it is in `lined_up`.
    latest: Vec<Option<(Candidate, bool)>>,
    lined_up: Vec<Candidate>,
    /// The first of those that has a corner in each square.
    corners: FxHashMap<IVec2, usize>,
}

impl Candidate {
    fn middle(&self) -> Vec2 {
        self.corner + (self.across + self.down) / 2.0
    }

    /// Whether the other lies a whole number of halves of this away, along one of its sides.
    #[inline]
    fn lines_up_with(&self, other: &Self) -> bool {
        let (offset, sides) = (other.corner - self.corner, [self.across, self.down]);
        let squares = Vec2::from(sides.map(Vec2::length_squared));
        let halves = Vec2::from(sides.map(|side| 2.0 * offset.dot(side))) / squares;
        let miss = (halves - halves.as_ivec2().as_vec2()).abs();
        let miss = miss.min(1.0 - miss);
        (miss * miss * squares).min_element() < 4.0 * TOLERANCE * TOLERANCE
    }
}

impl Abutting {
    pub fn clear(&mut self) {
        self.latest.clear();
        self.lined_up.clear();
    }

    #[inline]
    pub fn add(&mut self, candidate: Candidate, source: u32) {
        let slots = [0, source as usize + 1];
        if self.latest.len() <= slots[1] {
            self.latest.resize(slots[1] + 1, None);
        }
        let mut is_listed = false;
        for (earlier, was_listed) in slots.into_iter().filter_map(|slot| self.latest[slot]) {
            if !(is_listed && was_listed) && earlier.lines_up_with(&candidate) {
                self.lined_up.extend((!was_listed).then_some(earlier));
                is_listed = true;
            }
        }
        self.lined_up.extend(is_listed.then_some(candidate));
        slots.into_iter().for_each(|slot| self.latest[slot] = Some((candidate, is_listed)));
    }

    /// One just out of view may be all that a sprite in the view's corner abuts.
    pub fn add_unseen(&mut self, candidate: Candidate) {
        self.lined_up.push(candidate);
    }

    /// Marks the quads that abut, and says whether any do.
    pub fn mark(&mut self, quads: &mut [Quad]) -> bool {
        let (all, mut any) = (&self.lined_up, false);
        if all.iter().all(|candidate| candidate.quad.is_none()) {
            return false;
        }
        self.corners.clear();
        for (place, candidate @ &Candidate { corner, across, down, .. }) in all.iter().enumerate() {
            let met = [Vec2::ZERO, across, down, across + down].map(|step| {
                let square = ((corner + step) * SQUARES + GRID_SHIFT).floor().as_ivec2();
                &all[*self.corners.entry(square).or_insert(place)]
            });
            // One that lies on another, as clothes on a body, is no neighbour of it.
            let is_apart =
                |it: &&Candidate| it.middle().distance(candidate.middle()) > 1.0 / SQUARES;
            let neighbours = met.into_iter().filter(is_apart);
            if neighbours.clone().count() < 2 {
                continue;
            }
            for index in neighbours.chain([candidate]).filter_map(|it| it.quad) {
                let features = &mut quads[index as usize].features_and_source;
                *features |= abutting(*features);
                any = true;
            }
        }
        any
    }
}
