//! The sides of a level's walls, and which of them light a point within.

use rushlight::{Vec2, glam::DVec2};

use super::shapes::{Kind, Obstacle, Shape, nearest_on_path, precise};

/// Far less than a pixel, and far more than rounding.
const HAIR: f64 = 1e-3;

pub struct Walls {
    /// Made of its straight sides, each with the wall on its right.
    pub shape: Shape,
    pub tile: f64,
    pub depth: f64,
}

/// The outer sides of pieces that meet edge to edge.
pub fn sides_of(pieces: &[Vec<Vec2>]) -> Vec<Obstacle> {
    let shape = |piece: &Vec<Vec2>| Shape::through(&precise(piece), Kind::Closed, <_>::default());
    let pieces: Vec<_> = pieces.iter().map(shape).collect();
    let is_open = |point| !pieces.iter().any(|piece| piece.holds(point));
    let mut sides: Vec<(DVec2, DVec2)> = pieces.iter().flat_map(Shape::edges).collect();
    sides.retain(|&(a, b)| is_open(a.midpoint(b) - (b - a).normalize().perp() * 0.1));
    let goes_on = |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| {
        b.distance(c) < HAIR && (b - a).normalize().dot((d - c).normalize()) > 1.0 - 1e-6
    };
    let mut whole = Vec::new();
    for &side in sides.iter().filter(|&&side| !sides.iter().any(|&it| goes_on(it, side))) {
        let next = |&side: &(DVec2, DVec2)| sides.iter().copied().find(|&it| goes_on(side, it));
        let last = std::iter::successors(Some(side), next).last().unwrap();
        whole.push(Obstacle::Edge(side.0, last.1));
    }
    whole
}

impl Walls {
    /// For a point in the walls: the ground before each side that lights it, and the share it takes.
    pub fn feet(&self, point: DVec2) -> Vec<(DVec2, f64)> {
        let foot = |(a, b): (DVec2, DVec2)| {
            let (nearest, (along, length)) =
                (nearest_on_path(point, a, b), (b - a).normalize_and_length());
            let left = 1.0 - nearest.distance(point) / self.depth;
            let inset = (self.tile / 8.0).min(length / 2.0);
            let run = a.distance(nearest).clamp(inset, length - inset);
            let ground = a + along * run - along.perp() * self.tile / 8.0;
            (left > 0.0 && self.stays_inside(nearest, along.perp(), point))
                .then_some((ground, left * left * (3.0 - 2.0 * left)))
        };
        self.shape.edges().filter_map(foot).collect()
    }

    /// Whether all is wall on the way from a side to a point, and round the corner if it starts at one.
    fn stays_inside(&self, from: DVec2, inward: DVec2, to: DVec2) -> bool {
        let way = (to - from).normalize_or(inward);
        let start = from + way * HAIR;
        let is_crossed = |side: &Obstacle| side.crossings(start, to)[0].is_some();
        let turned = |share: f64| DVec2::from_angle(inward.angle_to(way) * share).rotate(inward);
        !self.shape.obstacles.iter().any(is_crossed)
            && (inward.dot(way) > 1.0 - 1e-9
                || [0.1, 0.3, 0.5, 0.7, 1.0]
                    .iter()
                    .all(|&it| self.shape.holds(from + turned(it) * 0.05)))
    }
}
