//! Floors and walls. Each tile is painted to suit its neighbours.

use super::paint::{
    BRICK, CLEAR, CLOTH, EARTH, GOLD, MOSS, STONE, TILE, WATER, pick, shadow, tile,
};
use crate::canvas::Canvas;

/// Says whether the cell this many steps right and down is of the same stuff as this one.
pub type Same<'a> = &'a dyn Fn(i32, i32) -> bool;

/// A block of masonry in a tile: x, y, width and height.
type Block = [i32; 4];

const PAVINGS: [&[Block]; 5] = [
    &[[0, 0, 16, 16]],
    &[[0, 0, 16, 8], [0, 8, 8, 8], [8, 8, 8, 8]],
    &[[0, 0, 8, 16], [8, 0, 8, 8], [8, 8, 8, 8]],
    &[[0, 0, 10, 8], [10, 0, 6, 8], [0, 8, 16, 8]],
    &[[0, 0, 16, 16]],
];

/// The step on a ramp for a pixel of a worn block, which has mortar on its right and below it.
fn masonry([left, top, width, height]: Block, x: i32, y: i32, seed: i32) -> i32 {
    let (across, down) = (x - left, y - top);
    let (at_side, at_end) = (across == 0 || across == width - 2, down == 0 || down == height - 2);
    let tone = 4 + pick(2, &[seed, left, top]);
    if across == width - 1 || down == height - 1 {
        2 - i32::from(pick(3, &[seed, x / 2, y / 2]) == 0)
    } else if at_side && at_end && pick(3, &[seed, x, y]) > 0 {
        3
    } else if down == 0 {
        tone + 1
    } else if down == height - 2 || pick(11, &[seed, (x + y % 2) / 2, y]) == 0 {
        tone - 1
    } else {
        tone
    }
}

pub fn flagstones(variant: i32) -> Canvas {
    let paving = PAVINGS[variant as usize % PAVINGS.len()];
    let crack = |y: i32| 3 + y / 2 + pick(2, &[variant, y / 2]);
    tile(|x, y| {
        let holds = |&&[left, top, w, h]: &&Block| {
            (left..left + w).contains(&x) && (top..top + h).contains(&y)
        };
        let step = paving.iter().find(holds).map_or(0, |&block| masonry(block, x, y, variant));
        match variant {
            4 if x == crack(y) && y < 12 => STONE.at(2),
            6 | 7 if step < 4 && pick(5, &[variant, x / 3, y / 3]) < 2 => MOSS.at(step - 1),
            _ => STONE.at(step),
        }
    })
}

/// Rounded stones around scattered points. Only the middle one varies, so all variants join.
pub fn cobbles(variant: i32) -> Canvas {
    let middle = [7 + variant % 2 * 2, 7 + variant / 2 * 2];
    let centres = [[1, 2], [9, 0], [14, 8], [3, 11], middle];
    let stone_at = |x: i32, y: i32| {
        let wrap = |offset: i32| (offset + TILE / 2).rem_euclid(TILE) - TILE / 2;
        let distance = |[cx, cy]: [i32; 2]| 2 * wrap(x - cx).pow(2) + 3 * wrap(y - cy).pow(2);
        (0..centres.len()).min_by_key(|&index| distance(centres[index])).unwrap_or(0) as i32
    };
    tile(|x, y| {
        let stone = stone_at(x, y);
        let tone = 4 + if stone == 4 { variant % 3 - 1 } else { stone % 2 };
        EARTH.at(if stone != stone_at(x + 1, y) || stone != stone_at(x, y + 1) {
            2
        } else if stone != stone_at(x, y - 2) {
            tone + 1
        } else {
            tone - i32::from(stone != stone_at(x, y + 2))
        })
    })
}

/// How many pixels of the same stuff lie between a pixel and other stuff, up to a tile's worth.
fn inset(same: Same, x: i32, y: i32) -> i32 {
    let gap = |at: i32, step: i32| [at, 0, TILE - 1 - at][(step + 1) as usize];
    let others = (0..9).map(|i| (i % 3 - 1, i / 3 - 1)).filter(|&(dx, dy)| !same(dx, dy));
    others.map(|(dx, dy)| gap(x, dx).max(gap(y, dy))).min().unwrap_or(TILE)
}

pub fn wall_face(same: Same, variant: i32) -> Canvas {
    tile(|x, y| {
        let (course, shift) = (y / 5, y / 5 % 2 * 4);
        let block = [(x + shift) / 8 * 8, course * 5, 8, 5];
        // A brick that crosses into the next tile must look the same in every variant.
        let seed = if shift > 0 && !(4..12).contains(&x) { 0 } else { variant };
        let step = masonry(block, x + shift, y, seed);
        if y == TILE - 1 || (x == 0 && !same(-1, 0)) || (x == TILE - 1 && !same(1, 0)) {
            BRICK.at(0)
        } else if variant == 3 && y > 8 + pick(7, &[x / 2]) {
            MOSS.at(step - 3)
        } else {
            BRICK.at(step - i32::from(y < 2) * 2)
        }
    })
}

/// Dark brickwork, with a row of capstones along every edge.
pub fn wall_top(same: Same) -> Canvas {
    tile(|x, y| {
        let depth = inset(same, x, y);
        let along = if inset(same, x ^ 1, y) == depth { x } else { y };
        match depth {
            0 => BRICK.at(1),
            1..=4 if along % 8 == 3 => BRICK.at(3),
            1 => BRICK.at(7),
            2 | 3 => BRICK.at(6 - i32::from(pick(6, &[x, y]) == 0)),
            4 => BRICK.at(5),
            5 => STONE.at(0),
            _ => STONE.at(i32::from(y % 4 != 3 && (x + y / 4 % 2 * 4) % 8 != 7)),
        }
    })
}

/// Darkens the floor where it meets a wall.
pub fn contact_shadow(open: Same) -> Canvas {
    // A wall's top hides the floor just north of it.
    let open = |dx, dy| dy > 0 || open(dx, dy);
    tile(|x, y| match inset(&open, x, y) {
        0 => shadow(110),
        1 => shadow(70),
        2 | 3 => shadow(30),
        _ => CLEAR,
    })
}

pub fn rug(same: Same) -> Canvas {
    tile(|x, y| {
        let diamond = ((2 * x - 15).abs() + (2 * y - 15).abs()) / 2;
        match inset(same, x, y) {
            0..=2 => CLEAR,
            3 => CLOTH.at(0),
            4 | 8 => GOLD.at(1 - (x + y) % 2),
            6 if (x + y) % 4 < 2 => GOLD.at(0),
            5..=7 => CLOTH.at(1),
            _ => match diamond {
                1 => GOLD.at(1),
                5 => CLOTH.at(3),
                4 | 6 | 14.. => CLOTH.at(1),
                _ => CLOTH.at(2),
            },
        }
    })
}

/// How many of the 169 pixels around one are of the same stuff. This blur rounds square cells.
pub fn coverage(same: Same, x: i32, y: i32) -> i32 {
    let around = (0..13 * 13).map(|i| (x + i % 13 - 6, y + i / 13 - 6));
    around.filter(|(x, y)| same(x.div_euclid(TILE), y.div_euclid(TILE))).count() as i32
}

pub const WATER_FRAMES: i32 = 4;

pub fn water(same: Same, frame: i32) -> Canvas {
    let wetness = |x, y| coverage(same, x, y);
    let is_wet = |x, y| wetness(x, y) > 116;
    tile(|x, y| {
        let along = (x + pick(TILE, &[y]) + [0, 1, 2, 1][((frame + y) % 4) as usize]) % TILE;
        let ripple = i32::from(y % 3 == 0 && along < 5) + i32::from(y % 6 == 0 && along == 2);
        match wetness(x, y) {
            ..=100 => CLEAR,
            101..=116 => EARTH.at(6),
            _ if !is_wet(x, y - 2) => EARTH.at(1),
            _ if !is_wet(x, y - 4) => WATER.at(0),
            117..=135 => WATER.at(3),
            _ => WATER.at(2 + ripple),
        }
    })
}
