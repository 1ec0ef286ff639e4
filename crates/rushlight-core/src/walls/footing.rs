//! Moves a light that stands in a wall out to the room that it is meant to light.

use glam::{DVec2, Vec2};

use super::{JoinedWalls, Walls, merge};
use crate::{Rect, shadow::polygon};

/// A light may waver by this share of a tile, and keep its side.
const WAVER: f32 = 1.0 / 16.0;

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
    /// Where a light at `point` acts from: just outside the nearest side within one tile, if it
    /// is in a wall. Among equally near sides it prefers down, then sideways, then up.
    pub fn footing(&self, point: DVec2) -> Footing {
        Footing::among([self.into()].iter(), point)
    }

    /// The furthest that walls with this tile move a light.
    pub(crate) fn greatest_shift(&self) -> f32 {
        self.tile * (1.0 + WAVER) + 8.0 * clearance(self.tile)
    }
}

/// How far outside a wall "just outside" is.
fn clearance(tile: f32) -> f32 {
    tile / 256.0
}

impl Footing {
    /// That of a point in the world, among the walls that stop its light.
    #[doc(hidden)]
    pub fn among<'a, 'b: 'a>(
        all: impl Iterator<Item = &'a JoinedWalls<'b>> + Clone,
        point: DVec2,
    ) -> Self {
        let is_in_wall = |point: DVec2| {
            all.clone().any(|walls| walls.contains(point - walls.position.as_dvec2()))
        };
        let is_inside = is_in_wall(point);
        // A light near the middle of a tile takes the side that it would from there.
        let middle = all.clone().filter(|_| is_inside).find_map(|walls| walls.middle_near(point));
        let (waver, point) = middle.map_or((Vec2::ZERO, point), |it| ((point - it).as_vec2(), it));
        let mut exits = Vec::new();
        for walls in all.clone() {
            let clearance = clearance(walls.tile());
            let range = clearance / 4.0 + if is_inside { walls.tile() } else { 0.0 };
            let area = Rect::from(Vec2::ZERO).grown(range + 8.0 * clearance);
            let local = point - walls.position.as_dvec2();
            let sides = walls.sides_in(local, area).into_iter();
            let near = sides.filter(|&[a, b]| polygon::nearest_to_origin(a, b).length() <= range);
            exits.extend(near.map(|side| Exit::through(side, walls, local)));
        }
        exits.retain(|exit| !is_in_wall(point + exit.step.as_dvec2()));
        let least = exits.iter().map(|exit| exit.distance).fold(f32::INFINITY, f32::min);
        // A wall need not be made of single tiles. Close to a side, there is no doubt which is meant.
        let is_tied = |exit: &&Exit| {
            exit.distance
                <= least + (2.0 * WAVER * exit.tile).min(least) + clearance(exit.tile) / 4.0
        };
        let preferred = |a: &Exit, b: &Exit| a.preference() >= b.preference();
        match exits.iter().filter(is_tied).reduce(|a, b| if preferred(a, b) { a } else { b }) {
            Some(exit) => Self::Moved(step_out(exit.side.map(|end| end - waver), exit.tile)),
            None if is_inside => Self::Buried,
            None => Self::Open,
        }
    }
}

impl JoinedWalls<'_> {
    /// The middle of a piece, if a point in the world is no more than a waver from one.
    fn middle_near(&self, point: DVec2) -> Option<DVec2> {
        self.parts.iter().find_map(|&(walls, offset)| {
            let origin = self.position.as_dvec2() + offset;
            let chunk = walls.chunks.get(&merge::chunk_at(point - origin, walls.tile))?;
            let local = (point - origin).as_vec2();
            let pieces = chunk.pieces.iter().map(|&id| &walls.pieces[id]);
            let near =
                pieces.filter(|piece| piece[0].distance_squared(local) < 4.0 * walls.tile.powi(2));
            let mut middles = near.map(|piece| Rect::around(piece.iter().copied()).center());
            let middle = middles.find(|middle| middle.distance(local) < WAVER * walls.tile)?;
            self.contains(offset + middle.as_dvec2()).then(|| origin + middle.as_dvec2())
        })
    }
}

/// A way out of a wall through one side, measured from the light.
struct Exit {
    side: [Vec2; 2],
    distance: f32,
    tile: f32,
    step: Vec2,
    leads_into_level: bool,
}

impl Exit {
    /// `point` is the light's place among the walls.
    fn through(side @ [start, end]: [Vec2; 2], walls: &JoinedWalls, point: DVec2) -> Self {
        let (tile, distance) = (walls.tile(), polygon::nearest_to_origin(start, end).length());
        let step = step_out(side, tile);
        let leads_into_level = walls.parts.iter().any(|(part, offset)| {
            part.ground.is_some_and(|ground| ground.contains((point - offset).as_vec2() + step))
        });
        Self { side, distance, tile, step, leads_into_level }
    }

    /// None of it changes as the light wavers, or with rounding.
    fn preference(&self) -> (bool, f32, f32, f32) {
        let outward = ((self.side[0] - self.side[1]).normalize().perp() * 60.0).round();
        (self.leads_into_level, outward.y, outward.x, self.step.dot(Vec2::new(1.0, 0.6)))
    }
}

/// From the origin to just outside a side. Keeping from its ends keeps clear of the other wall at a
/// room's corner.
fn step_out([start, end]: [Vec2; 2], tile: f32) -> Vec2 {
    let (along, length) = (end - start).normalize_and_length();
    let inset = (4.0 * clearance(tile)).min(length / 2.0);
    start + along * (-start.dot(along)).clamp(inset, length - inset)
        - along.perp() * clearance(tile)
}
