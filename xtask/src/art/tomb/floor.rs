//! Flagstones, a carpet down the nave, and a mosaic at its head.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::{TILE_SIZE, chisel::ground_at, furniture::BONE, is_wall, letter};
use crate::{
    art::{
        brush::{jitter, noise},
        paint::{CLEAR, CLOTH, GOLD, MOSS, Ramp, TILE, pick, sketch_on},
        shapes::{Pebble, middle},
    },
    canvas::{Canvas, Rgba},
};

const FLAGS: Ramp =
    Ramp(&[0x2c3048, 0x424a60, 0x5a6478, 0x6a7488, 0x788294, 0x8790a0, 0x9aa2ae, 0xb2b6bc]);
const SMALT: Ramp = Ramp(&[0x383c54, 0x444c64, 0x505c74]);
/// The flagstones repeat after this many cells, so that tiles are shared.
const PERIOD: i32 = 3;
const MOSAIC: Vec2 = vec2(184.0, 64.0);

pub fn tile(column: i32, row: i32) -> Canvas {
    let [width, height] = TILE_SIZE;
    let cell = ivec2(column, row);
    let mut tile = Canvas::from_fn(width, height, |x, y| {
        let within = ground_at(middle(x - TILE, y - height + TILE));
        if within.min_element() < 0.0 || within.max_element() >= TILE as f32 {
            return CLEAR;
        }
        let at = (cell * TILE).as_vec2() + within;
        carpet(at).or_else(|| mosaic(at)).unwrap_or_else(|| flagstone(cell, within))
    });
    if letter(column, row) == b'x' {
        tile.stamp([0, 0], &sketch_on([width, height - 3], BONES, BONE));
    }
    tile
}

fn flagstone(cell: IVec2, within: Vec2) -> Rgba {
    let kind = cell % PERIOD;
    let at = (kind * TILE).as_vec2() + within;
    let IVec2 { x: u, y: v } = at.as_ivec2();
    let [long, wide] = [[16, 16], [8, 16], [16, 8], [8, 8]][pick(4, &[kind.x, kind.y, 3]) as usize];
    let luck = jitter(&[u / long, v / wide, long, wide]);
    let [along, across] = [u % long, v % wide];
    let from_wall = [(-1, 0, within.x), (0, -1, within.y)]
        .map(|(x, y, gap)| if is_wall(cell.x + x, cell.y + y) { gap } else { TILE as f32 });
    let damp = (1.0 - from_wall[0].min(from_wall[1]) / 7.0).max(0.0);
    let is_joint = along == 0 || across == 0;
    if noise(u, v, [5, 5], 3) + 0.3 * jitter(&[u, v]) + damp + 0.45 * f32::from(is_joint) > 1.15 {
        return MOSS.at(pick(4, &[u, v]) / 3);
    }
    let step = match (along, across) {
        _ if is_joint => 1.0,
        _ if luck < -0.45 && Pebble::at(at, [9, 9], 2).inset < 0.35 => 2.0,
        _ if (along == 1 || across == 1) && noise(u, v, [3, 3], 5) > -0.4 => 5.6 + luck,
        _ => 4.4 + luck + 0.5 * noise(u, v, [4, 4], 1) + 0.25 * jitter(&[u, v]),
    };
    FLAGS.at((step - 2.0 * damp) as i32)
}

fn carpet(at: Vec2) -> Option<Rgba> {
    let (out, v) = ((at.x.floor() - MOSAIC.x).abs() as i32, at.y as i32);
    let along = v % (2 * TILE);
    let tear = noise(at.x as i32, along, [3, 4], 7);
    if out > 11 || !(98..250).contains(&(v + pick(3, &[out]))) || out as f32 + 4.0 * tear > 12.5 {
        return None;
    }
    let lozenge = out.max((along % TILE - 8).abs());
    Some(match out {
        11 => CLOTH.at(0),
        9 if tear < 0.4 => GOLD.at(0),
        _ if lozenge == 4 || lozenge < 2 => GOLD.at(0),
        _ if lozenge < 4 => CLOTH.at(0),
        _ => CLOTH.at(1 + i32::from(tear < -0.25)),
    })
}

fn mosaic(at: Vec2) -> Option<Rgba> {
    let way = (at - MOSAIC).abs();
    let piece = Pebble::at(at, [3, 3], 4);
    let is_ray = way.min_element().min((way.x - way.y).abs() * 0.9) < (26.0 - way.length()) * 0.4;
    Some(match way.length() {
        31.5.. => return None,
        30.5.. | 26.0..27.0 => FLAGS.at(1),
        27.0.. => FLAGS.at(if piece.inset < 0.2 { 4 } else { 6 }),
        _ if is_ray => FLAGS.at((6.4 + piece.luck) as i32),
        _ => SMALT.at((1.5 + 0.7 * piece.luck) as i32),
    })
}

const BONES: &str = "
    ...yzzy...........
    ..yzzzzy....z.....
    ..y0z0zx..yzx..zy.
    ..xzxzxw.zxw....xz
    ...yxyw.yw.z.z.z..
    ....ww....xyxyxyx.
    .zyyyyz....y.y.w..
    .w-----w..........";
