//! The north wall and the floor.

use glam::vec2;

use super::{
    AXIS, FLOOR,
    glass::{LANCETS, ROSE, ROSE_RADIUS, inside_lancet},
};
use crate::{
    art::{
        brush::{jitter, noise},
        paint::{BRICK, CLEAR, CLOTH, GOLD, Ramp, STONE},
        shapes::{VIEW, middle},
    },
    canvas::{Canvas, Rgba},
};

const MARBLE: Ramp = Ramp(&[0x5c5864, 0x8c8890, 0x9c989c, 0xaca8a8, 0xbcb8b4, 0xccc8c0, 0xe0dcd0]);
const COLUMNS: [i32; 6] = [18, 82, 148, 280, 346, 410];

pub fn wall() -> Canvas {
    let mut wall = Canvas::from_fn(VIEW[0], FLOOR, |x, y| {
        let at = middle(x, y);
        let lancets = LANCETS.map(|(column, _)| inside_lancet(at - vec2(column as f32, 0.0)));
        let inset = lancets.into_iter().fold(ROSE_RADIUS - at.distance(ROSE), f32::max);
        match (inset.floor() as i32, y) {
            (0.., _) => BRICK.at(1),
            (ring @ -5.., _) => BRICK.at([2, 5, 7, 4, 1][(-1 - ring) as usize]),
            (_, 74..=76) => BRICK.at([7, 5, 1][(y - 74) as usize]),
            (_, 77..) => arcade(x, y - 77),
            _ => ashlar(x, y),
        }
    });
    for column in COLUMNS {
        wall.paint([column - 7, 0, 14, FLOOR], |x, y| {
            let shafts = [0, 3, 5, 2, 4, 6, 7, 6, 5, 3, 1, 4, 3, 0][x as usize];
            match y {
                20 | 79 | 84 => BRICK.at(7),
                24 | 81 | 87 => BRICK.at(1),
                21..=23 => BRICK.at(4 + (x + y) % 2 * 2),
                80.. => BRICK.at(5),
                _ => BRICK.at(shafts - i32::from(y % 12 == 0)),
            }
        });
    }
    for column in [AXIS - 47, AXIS + 47] {
        wall.paint([column - 7, 22, 14, 44], banner);
    }
    wall
}

fn ashlar(x: i32, y: i32) -> Rgba {
    let (row, along) = (y / 7, x + y / 7 % 2 * 7);
    let vault = (1.0 - y as f32 / 36.0).max(0.0);
    let step = 4.0 + 0.8 * jitter(&[row, along / 14]) + 0.5 * noise(x, y, [5, 3], 1) - 1.6 * vault;
    match (along % 14, y % 7) {
        (0, _) | (_, 6) => BRICK.at(step as i32 - 1),
        (_, 0) => BRICK.at(step as i32 + 1),
        _ => BRICK.at((step + 0.4) as i32),
    }
}

/// Small blind arches along the foot of the wall.
fn arcade(x: i32, y: i32) -> Rgba {
    let from_axis = (2 * (x + 2).rem_euclid(8) - 7).abs() / 2;
    match y - [1, 2, 4, 99][from_axis as usize] {
        _ if y > 8 => BRICK.at(14 - y),
        0 => BRICK.at(1),
        1.. => BRICK.at(2),
        _ => BRICK.at(5),
    }
}

fn banner(x: i32, y: i32) -> Rgba {
    let from_axis = (2 * x - 13).abs() / 2;
    let hem = 43 - from_axis - y;
    let is_cross = (from_axis < 1 && (10..28).contains(&y)) || (from_axis < 4 && y / 2 == 7);
    match (from_axis, hem) {
        _ if y == 0 => GOLD.at(0),
        (6, _) | (_, ..0) => CLEAR,
        (5, _) | (_, 0) => GOLD.at(1),
        _ if is_cross => GOLD.at(2),
        _ => CLOTH.at(2 + i32::from(x % 4 == 1) - i32::from(y < 3)),
    }
}

pub fn floor() -> Canvas {
    let mut floor = Canvas::from_fn(VIEW[0], VIEW[1], |x, y| {
        let (rising, falling) = (2 * (x - AXIS) + 3 * y + 960, 3 * y - 2 * (x - AXIS) + 960);
        let slab = [rising / 48, falling / 48];
        let is_dark = (slab[0] + slab[1]) % 2 == 0;
        let vein = noise(x + 2 * y, y, [13, 4], slab[0] * 31 + slab[1]).abs() < 0.07;
        let foot = (1.0 - (y - FLOOR) as f32 / 7.0).max(0.0);
        let step = if is_dark { 2.9 } else { 4.7 } + 0.6 * jitter(&slab) - 3.0 * foot;
        match (rising % 48).min(falling % 48) {
            _ if y < FLOOR => CLEAR,
            0..=1 => MARBLE.at(1 - i32::from(foot > 0.3)),
            _ => MARBLE.at(step as i32 - i32::from(vein)),
        }
    });
    // Two steps lead up to the altar, under a carpet.
    for (half, depth) in [(66, 31), (56, 22)] {
        floor.paint([AXIS - half, FLOOR, 2 * half, depth], |x, y| {
            let is_carpet = (x - half + 14).cast_unsigned() < 28;
            let is_hem = [-13, 12].contains(&(x - half));
            let tread = 5 - i32::from(x % 16 == 0 || y % 9 == 0) - (3 - y).max(0);
            let step = [0, 1, 2, 6].get((depth - 1 - y) as usize).copied().unwrap_or(tread);
            match (is_hem, is_carpet) {
                (true, _) => GOLD.at(step / 3),
                (_, true) => CLOTH.at(step / 2),
                _ if x == 0 || x == 2 * half - 1 => STONE.at(2),
                _ => MARBLE.at(step),
            }
        });
    }
    floor
}
