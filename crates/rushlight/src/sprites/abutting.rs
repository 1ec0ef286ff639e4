//! Finds the sprites that are laid edge to edge, as in a floor.
//!
//! Where two antialiased edges share a pixel, blending each by its share lets the background
//! through. Such sprites are blended in another way, which costs them some of their antialiasing,
//! so it is kept from those that stand alone.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{features::abutting, records::Quad};

/// Corners meet if they lie in the same square of a grid with this many to a pixel.
const SQUARES: f32 = 16.0;
/// Keeps the grid's lines off round numbers, where corners often lie.
const GRID_SHIFT: f32 = 0.37;

/// A sprite's corner, top side and left side in pixels, and its quad unless it is out of view.
type Candidate = ([Vec2; 3], Option<u32>);

#[derive(Default)]
pub(super) struct Abutting {
    /// In drawing order.
    candidates: Vec<Candidate>,
    /// The first candidate that has a corner in each square.
    corners: FxHashMap<IVec2, usize>,
}

impl Abutting {
    pub fn clear(&mut self) {
        self.candidates.clear();
    }

    /// Adds a sprite that would show seams in a floor, or one that may lie next to such a sprite.
    #[inline]
    pub fn add(&mut self, shape: [Vec2; 3], quad: Option<u32>) {
        self.candidates.push((shape, quad));
    }

    /// Marks the quads that share a corner, and says whether any do.
    pub fn mark(&mut self, quads: &mut [Quad]) -> bool {
        let (all, mut any) = (&self.candidates, false);
        if all.iter().all(|(_, quad)| quad.is_none()) {
            return false;
        }
        self.corners.clear();
        for (place, &(shape @ [corner, across, down], quad)) in all.iter().enumerate() {
            // Spinning things, such as sparks, are spared the search.
            let mut neighbours =
                [place.wrapping_sub(1), place + 1].into_iter().filter_map(|it| all.get(it));
            if !neighbours.any(|(other, _)| is_aligned(across, other[1])) {
                continue;
            }
            for point in [corner, corner + across, corner + down, corner + across + down] {
                let square = (point * SQUARES + GRID_SHIFT).floor().as_ivec2();
                let (other, other_quad) = all[*self.corners.entry(square).or_insert(place)];
                // One that lies on another, as clothes on a body, is no neighbour of it.
                if middle(other).distance_squared(middle(shape)) > SQUARES.powi(-2) {
                    for index in [quad, other_quad].into_iter().flatten() {
                        let features = &mut quads[index as usize].features_and_source;
                        *features |= abutting(*features);
                        any = true;
                    }
                }
            }
        }
        any
    }
}

fn middle([corner, across, down]: [Vec2; 3]) -> Vec2 {
    corner + (across + down) / 2.0
}

/// Whether two edges are parallel or at right angles.
fn is_aligned(a: Vec2, b: Vec2) -> bool {
    let [along, across] = [a.dot(b), a.perp_dot(b)].map(f32::abs);
    along.min(across) <= 1e-4 * along.max(across)
}
