//! Where things are in each room, in tiles, and how the guards walk their rounds.

use rushlight::{Rect, Vec2, vec2};

pub const TILE: f32 = 16.0;
/// What each room's map covers.
pub const BOUNDS: Rect = Rect { min: Vec2::ZERO, max: vec2(27.0 * TILE, 15.0 * TILE) };

pub struct Room {
    pub name: &'static str,
    pub start: [u8; 2],
    pub exit: [u8; 2],
    /// For each guard, the corners that he visits in turn.
    pub rounds: &'static [&'static [[u8; 2]]],
}

pub const ROOMS: [Room; 3] = [
    Room {
        name: "cellar",
        start: [3, 12],
        exit: [26, 12],
        rounds: &[&[[10, 4], [10, 11], [16, 11], [16, 4]], &[[21, 3], [21, 10]]],
    },
    Room {
        name: "grotto",
        start: [2, 12],
        exit: [26, 3],
        rounds: &[&[[8, 5], [17, 5], [17, 10], [8, 10]], &[[22, 11], [22, 3]]],
    },
    Room {
        name: "vault",
        start: [2, 12],
        exit: [23, 3],
        rounds: &[&[[4, 6], [23, 6]], &[[18, 12], [18, 3], [8, 3], [8, 12]], &[[22, 12], [22, 7]]],
    },
];

pub fn middle_of([x, y]: [u8; 2]) -> Vec2 {
    (vec2(x.into(), y.into()) + 0.5) * TILE
}

#[derive(Clone, Copy)]
pub struct Guard {
    pub position: Vec2,
    /// A unit vector.
    pub facing: Vec2,
}

impl Guard {
    const SPEED: f32 = 26.0;
    /// How many seconds he takes to turn at a corner.
    const TURN: f32 = 1.2;

    /// Where a guard is, this many seconds into his round.
    pub fn on_round(round: &[[u8; 2]], time: f64) -> Self {
        let corner = |index: usize| middle_of(round[index % round.len()]);
        let leg = |index| (corner(index + 1) - corner(index)).normalize_and_length();
        let lasts = |index| leg(index).1 / Self::SPEED + Self::TURN;
        let period: f32 = (0..round.len()).map(lasts).sum();
        let (mut index, mut time) = (0, (time % f64::from(period)) as f32);
        while time > lasts(index) {
            time -= lasts(index);
            index += 1;
        }
        let (along, length) = leg(index);
        let turned = (time - length / Self::SPEED).max(0.0) / Self::TURN;
        Self {
            position: corner(index) + along * length.min(time * Self::SPEED),
            facing: Vec2::from_angle(along.angle_to(leg(index + 1).0) * turned).rotate(along),
        }
    }
}
