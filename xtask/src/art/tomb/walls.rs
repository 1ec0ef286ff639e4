//! Blocks of wall that fill a cell.

use super::{TILE_SIZE, chisel::ground_at, furniture::BONE, is_wall, letter};
use crate::{
    art::{
        brush::{jitter, noise},
        paint::{CLEAR, CLOTH, GOLD, MOSS, Ramp, TILE, pick, sketch_on},
        shapes::middle,
    },
    canvas::{Canvas, Rgba},
};

const ASHLAR: Ramp =
    Ramp(&[0x1c1c2c, 0x2e2e42, 0x40465e, 0x555c72, 0x686f84, 0x7c8294, 0x969aa4, 0xb6b0b0]);
const TALL: i32 = 30;
const LOW: i32 = 10;

fn height(column: i32, row: i32) -> i32 {
    if letter(column, row) == b'=' { LOW } else { TALL * i32::from(is_wall(column, row)) }
}

pub fn block(column: i32, row: i32) -> Canvas {
    let ([width, bottom], variant) = (TILE_SIZE, pick(3, &[column, row]));
    let around = [[-1, 0], [0, -1], [1, 0], [0, 1]].map(|[x, y]| height(column + x, row + y));
    let height = height(column, row);
    let skull = sketch_on([6, 6], ".yzzy. yzzzzy z0zz0y yzxxzx .zyzy. .x.xw.", BONE);
    Canvas::from_fn(width, bottom, |x, y| {
        let top = ground_at(middle(x - TILE, y - bottom + TILE + height));
        if top.min_element() >= 0.0 && top.max_element() < TILE as f32 {
            return coping(top.x as i32, top.y as i32, around.map(|other| other < height));
        }
        let (along, is_right) = (x % TILE, x >= TILE);
        let from_corner = if is_right { along } else { TILE - 1 - along };
        let up = bottom - 1 - y - (from_corner + 1) / 2;
        let ornament = match letter(column, row) {
            b'n' => niche(along, up, is_right, &skull),
            b'b' => banner(along, up),
            _ => None,
        };
        if !(0..height).contains(&up) {
            return CLEAR;
        }
        ornament.unwrap_or_else(|| face(along, [up, height - 1 - up], variant, is_right))
    })
}

/// A dark top sets walls off from the floor. It has a kerb on each side that `drops`.
fn coping(u: i32, v: i32, drops: [bool; 4]) -> Rgba {
    let sides = [(u, v), (v, u), (TILE - 1 - u, v), (TILE - 1 - v, u)].into_iter().zip(drops);
    let nearest = sides.filter_map(|(side, drops)| drops.then_some(side)).min();
    let wear = 0.5 * noise(u, v, [3, 3], 1) + 0.3 * jitter(&[u, v]);
    match nearest {
        Some((..3, 3 | 11)) => ASHLAR.at(2),
        Some((..3, _)) => ASHLAR.at((4.4 + wear) as i32),
        Some((3, _)) => ASHLAR.at(0),
        _ => ASHLAR.at((1.7 + wear) as i32),
    }
}

/// A point that is so far `up` from the floor and `down` from the top.
fn face(along: i32, [up, down]: [i32; 2], variant: i32, is_right: bool) -> Rgba {
    let course = (up + 3) / 5;
    let shifted = along + course % 2 * 4;
    let luck = jitter(&[course, shifted / 8 % 2, variant]);
    let step = match (down, (up + 3) % 5, shifted % 8) {
        (..=1, ..) => 5.8 - down as f32,
        (2, ..) => 1.0,
        (_, 0, _) | (_, _, 0) => 2.2,
        (_, 4, _) => 5.6 + luck,
        _ => 4.7 + luck + 0.5 * noise(along, up, [3, 2], variant),
    };
    let damp = noise(along, up, [4, 5], variant + 9) + 0.3 * jitter(&[along, up]) - up as f32 / 9.0;
    if damp > 0.1 {
        return MOSS.at(i32::from(step > 4.8 && !is_right));
    }
    ASHLAR.at((step - f32::from(is_right) - f32::from(up < 2)) as i32)
}

fn niche(along: i32, up: i32, is_right: bool, skull: &Canvas) -> Option<Rgba> {
    // The skull is round, so it does not slant with the face.
    let slant = if is_right { (along + 1) / 2 } else { (TILE - along) / 2 };
    let out = (2 * along - 15).abs() / 2;
    let inset = (5 - out).min(23 - up - out * out / 5);
    Some(match (inset, up) {
        (..-1, _) | (_, ..7) => return None,
        (_, 7) => ASHLAR.at(1),
        (_, 8) => ASHLAR.at(7),
        (..=0, _) => ASHLAR.at(if up % 4 == 0 { 4 } else { 6 + inset }),
        _ => match skull.at(along - 5, 19 - up - slant) {
            CLEAR => ASHLAR.at(i32::from(inset == 1)),
            bone => bone,
        },
    })
}

fn banner(along: i32, up: i32) -> Option<Rgba> {
    let out = (2 * along - 15).abs() / 2;
    let hem = 9 - out + pick(2, &[along]);
    let is_cross = (out == 0 && (13..23).contains(&up)) || (out < 3 && (19..21).contains(&up));
    Some(match (out, up) {
        (..7, 26) => GOLD.at(0),
        _ if out > 4 || up > 26 || up < hem => return None,
        _ if is_cross => GOLD.at(1),
        _ if up == hem => GOLD.at(0),
        (4, _) => CLOTH.at(1),
        _ => CLOTH.at(2 + i32::from(along % 4 == 1)),
    })
}
