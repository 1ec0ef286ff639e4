//! What stands between the houses. Each has its foot at the middle of its bottom edge.

use crate::{
    art::{
        brush::{foliage, jitter},
        paint::{CLEAR, FLAME, LEAF, Ramp, STONE, WATER, WOOD, pick, rgb},
    },
    canvas::Canvas,
};

const CROWN: Ramp = Ramp(&[0x1c4034, 0x285c40, 0x387844, 0x549448, 0x7cb054]);
const NEEDLES: Ramp = Ramp(&[0x142c30, 0x1c4440, 0x285c4c, 0x3c7c58, 0x64a068]);

pub fn oak() -> Canvas {
    let mut oak = Canvas::blank(44, 44);
    oak.paint([19, 32, 6, 12], |x, _| WOOD.at([0, 1, 2, 2, 1, 0][x as usize]));
    oak.fill([17, 42, 10, 2], WOOD.at(0));
    oak.oval([22, 26], [17, 13], |_, _| LEAF.at(1));
    for (at, radii) in
        [([22, 31], [15, 7]), ([13, 23], [9, 7]), ([31, 22], [9, 7]), ([21, 14], [12, 9])]
    {
        foliage(&mut oak, at, radii, CROWN);
    }
    oak.outlined(CROWN.at(0))
}

pub fn bush() -> Canvas {
    let mut bush = Canvas::blank(24, 18);
    for (at, radii) in [([12, 11], [6, 3]), ([8, 9], [4, 3]), ([15, 9], [4, 3]), ([12, 6], [4, 3])]
    {
        bush.oval(at, radii, |_, _| LEAF.at(1));
        foliage(&mut bush, at, radii, CROWN);
    }
    bush.outlined(CROWN.at(0))
}

pub fn fir() -> Canvas {
    let mut fir = Canvas::blank(30, 46);
    fir.paint([13, 40, 4, 6], |x, _| WOOD.at([0, 2, 1, 0][x as usize]));
    for tier in (0..5).rev() {
        let (top, height, half) = (tier * 7, 11 + tier, 5.0 + 2.4 * tier as f32);
        fir.paint([0, top, 30, height], |x, y| {
            let out = (x as f32 - 14.5).abs() / half;
            let down = (y + pick(3, &[tier, x / 2])) as f32 / height as f32;
            if out > down || down > 1.05 - 0.25 * out * out {
                return CLEAR;
            }
            let shade = if tier > 0 { 4.4 * down - 0.9 } else { 3.6 };
            NEEDLES
                .at((shade + 0.5 * jitter(&[x, y / 2, tier]) - f32::from(down > 0.93) * 2.0) as i32)
        });
    }
    fir
}

pub fn well() -> Canvas {
    let mut well = Canvas::blank(22, 28);
    for y in (18..=22).rev() {
        well.oval([11, y], [9, 5], |x, _| {
            STONE.at(if y == 22 { 1 } else { 3 + pick(3, &[(x * 4.0 + 9.0) as i32, y / 2]) })
        });
    }
    well.oval([11, 17], [9, 4], |_, _| STONE.at(7));
    well.oval([11, 17], [6, 2], |_, y| if y < 0.0 { STONE.at(1) } else { WATER.at(1) });
    for x in [2, 19] {
        well.paint([x, 6, 2, 12], |x, _| WOOD.at(2 - x));
    }
    well.line(&[[11, 7], [11, 13]], WOOD.at(4));
    well.fill([10, 12, 3, 3], WOOD.at(1));
    well.paint([0, 0, 22, 8], |x, y| match y {
        _ if x.min(21 - x) < 2 - y / 2 => CLEAR,
        7 => WOOD.at(0),
        _ => {
            WOOD.at(if y % 3 == 0 { 4 - y.min(2) } else { 3 - i32::from((x + y / 3 * 2) % 4 == 0) })
        }
    });
    well
}

pub fn fence() -> Canvas {
    Canvas::from_fn(82, 9, |x, y| match (x % 8, y) {
        (0 | 1, 0) => WOOD.at(4),
        (0 | 1, _) => WOOD.at(3 - x % 8 - y / 8),
        (_, 2 | 5) => WOOD.at(3),
        (_, 3 | 6) => WOOD.at(1),
        _ => CLEAR,
    })
}

/// A lamp on a post, or the map of its glow.
pub fn lantern(is_glow: bool) -> Canvas {
    Canvas::from_fn(7, 24, |x, y| match ((x - 3).abs(), y) {
        (..=1, 3..=6) if is_glow => FLAME.at(3 - (x - 3).abs()),
        _ if is_glow => rgb(0),
        (..=1, 3..=6) => rgb(0xb8ac88),
        (0, _) | (..=2, 1..=7 | 23) | (3, 2) | (1, 8 | 20..) => STONE.at(i32::from(x < 3)),
        _ => CLEAR,
    })
}
