//! Moves a light that stands in a wall out to the room that it is meant to light.

use glam::{DVec2, Vec2};

use super::{Walls, merge};
use crate::{Rect, shadow::polygon};

/// Where a light stands, as far as walls go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footing {
    /// On open ground.
    Open,
    /// In a wall or on its edge. It acts from this far away, just outside.
    Moved(Vec2),
    /// More than a tile deep in a wall, where it lights nothing.
    Buried,
}

impl Walls {
    /// How far outside a wall "just outside" is, in world units.
    #[doc(hidden)]
    pub fn clearance(&self) -> f32 {
        self.tile / 256.0
    }

    /// How far from a side its ground is measured, and how far that keeps from the side's ends.
    /// Right at the foot, the disc of a torch on that side would print itself as a stripe.
    #[doc(hidden)]
    pub fn standoff(&self) -> f32 {
        self.tile / 8.0
    }

    /// Where the ground is measured for the point of a side that is `run` from its start.
    pub(crate) fn ground_before(&self, side: [Vec2; 2], run: f32) -> Vec2 {
        // A renderer at zoom 1 measures half a unit further in.
        beside(side, run, self.standoff() + (self.tile / 16.0).min(0.5), self.standoff())
    }

    /// Whether a point lies in a wall.
    pub fn contains(&self, point: DVec2) -> bool {
        let outlines = self.outlines_of(merge::chunk_at(point, self.tile)).iter();
        let around = outlines.filter(|outline| outline.bounds().contains(point.as_vec2()));
        around.filter(|outline| polygon::surrounds_origin(outline.corners_from(point))).count() % 2
            == 1
    }

    /// Where a light at `point` acts from: just outside the nearest side within one tile, if it
    /// is in a wall. Among equally near sides it prefers down, then sideways, then up.
    pub fn footing(&self, point: DVec2) -> Footing {
        let inside = self.contains(point);
        let tie = self.clearance() / 4.0;
        let range = if inside { self.tile + tie } else { tie };
        let exits: Vec<Exit> = self
            .outlines_in(Rect::from(point.as_vec2()).grown(range))
            .flat_map(|outline| outline.sides_from(point))
            .map(|side| Exit::through(side, self))
            .filter(|exit| exit.distance <= range && !self.contains(point + exit.step.as_dvec2()))
            .collect();
        let nearest = exits.iter().map(|exit| exit.distance).fold(f32::INFINITY, f32::min);
        let preference = |exit: &Exit| {
            let place = point.as_vec2() + exit.step;
            (
                self.ground.is_none_or(|ground| ground.contains(place)),
                exit.outward.y,
                exit.outward.x,
            )
        };
        let best = exits
            .iter()
            .filter(|exit| exit.distance <= nearest + tie)
            .reduce(|best, exit| if preference(exit) > preference(best) { exit } else { best });
        match best {
            Some(exit) => Footing::Moved(exit.step),
            None if inside => Footing::Buried,
            None => Footing::Open,
        }
    }
}

/// A way out of a wall through one side.
struct Exit {
    distance: f32,
    outward: Vec2,
    step: Vec2,
}

impl Exit {
    fn through(side @ [start, end]: [Vec2; 2], walls: &Walls) -> Self {
        let run = -start.dot((end - start).normalize_or_zero());
        let step = beside(side, run, 4.0 * walls.clearance(), walls.clearance());
        let distance = polygon::nearest_to_origin(start, end).length();
        Self { distance, outward: (start - end).normalize_or_zero().perp(), step }
    }
}

/// A point `out` from a side. Keeping `inset` from its ends keeps clear of the other wall at a
/// room's corner.
fn beside([start, end]: [Vec2; 2], run: f32, inset: f32, out: f32) -> Vec2 {
    let (along, length) = (end - start).normalize_and_length();
    let inset = inset.min(length / 2.0);
    start + along * run.clamp(inset, length - inset) - along.perp() * out
}
