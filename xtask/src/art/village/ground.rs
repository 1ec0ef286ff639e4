//! Grass, lanes, a cobbled square, a pond and a vegetable patch; and the clouds above them.

use glam::{Vec2, Vec3};

use super::{
    farm::{cabbage, pumpkin},
    props::bush,
};
use crate::{
    art::{
        airbrush::{fade, mottle, spray, with_alpha},
        brush::noise,
        paint::{CLEAR, GOLD, LEAF, Ramp, WATER, pick, rgb},
        shapes::{Pebble, VIEW, from_oval, from_path, middle},
    },
    canvas::{Canvas, Rgba},
};

const GRASS: Ramp = Ramp(&[0x3c6c40, 0x548844, 0x649848, 0x74a44c, 0x90b858]);
const SOIL: Ramp = Ramp(&[0x5c4430, 0x7c5c3c, 0x9c8460, 0xb4a078, 0xc8b890]);
const COBBLE: Ramp = Ramp(&[0x6c6058, 0x8c847c, 0xa0988c, 0xb4ac9c, 0xc8c0ac]);

const SQUARE: [i32; 4] = [214, 128, 62, 36];
const POND: [i32; 4] = [338, 204, 50, 22];
/// Each with half of its width.
const LANES: [(&[[i32; 2]], f32); 6] = [
    (&[[-9, 150], [50, 140], [110, 138], [214, 128], [300, 138], [370, 132], [437, 140]], 9.0),
    (&[[214, 128], [222, 180], [208, 215], [212, 250]], 9.0),
    (&[[214, 84], [214, 120]], 8.0),
    (&[[92, 100], [94, 138]], 5.0),
    (&[[336, 96], [332, 134]], 5.0),
    (&[[146, 210], [152, 221], [208, 222]], 5.0),
];

pub fn ground() -> Canvas {
    let mut ground = Canvas::from_fn(VIEW[0], VIEW[1], land);
    for index in 0..900 {
        let [x, y] = [0, 1].map(|axis| pick(VIEW[axis], &[index, axis as i32]));
        if from_grass(middle(x, y)) > 5.0 {
            let petal =
                [GOLD.at(2), rgb(0xf4f0e8), rgb(0xe888b0)][pick(3, &[x / 40, y / 40]) as usize];
            ground.line(&[[x - 1, y + 1], [x + 1, y + 1]], GRASS.at(1));
            ground.line(&[[x - 1, y - 1], [x, y], [x + 1, y - 1]], GRASS.at(4));
            if noise(x, y, [30, 22], 9) > 0.35 {
                ground.fill([x, y - 2, 2, 2], petal);
            }
        }
    }
    for [x, y] in [[312, 200], [320, 208], [358, 196], [366, 209], [351, 213]] {
        ground.oval([x, y], [3, 1], |x, y| LEAF.at(if x > 0.3 && y == 0.0 { 2 } else { 4 }));
    }
    for at in [[56, 98], [126, 100], [162, 84], [266, 84], [372, 96], [182, 208], [392, 222]] {
        ground.stamp([at[0] - 12, at[1] - 10], &bush());
    }
    field(&mut ground);
    ground
}

/// Furrows, with cabbages and pumpkins in front of where the wheat stands.
fn field(ground: &mut Canvas) {
    ground.paint([18, 174, 88, 60], |x, y| {
        let is_edge = x.min(87 - x).min(y).min(59 - y) < pick(3, &[x / 2, y / 2]);
        let furrow = (y + pick(5, &[x / 3, y]) / 4) % 10;
        if is_edge { CLEAR } else { SOIL.at(i32::from(furrow < 8) + i32::from(furrow == 1)) }
    });
    for (row, column) in (0..3).flat_map(|row| (0..9).map(move |column| (row, column))) {
        let [x, y] = [21 + column * 9 + row % 2 * 2, 201 + row * 10 + pick(2, &[row, column])];
        ground.stamp([x, y], &if row == 1 && column % 4 != 2 { pumpkin() } else { cabbage() });
    }
}

fn from_lane(at: Vec2) -> f32 {
    let lanes = LANES.iter().map(|(path, half)| from_path(at, path) - half);
    lanes.fold(from_oval(at, SQUARE), f32::min)
}

/// How far a point lies inside the grass.
fn from_grass(at: Vec2) -> f32 {
    from_lane(at).min(from_oval(at, POND) - 4.0)
}

fn land(x: i32, y: i32) -> Rgba {
    let at = middle(x, y);
    let ragged = 2.0 * noise(x, y, [9, 7], 1) + noise(x, y, [2, 2], 2);
    let shore = from_oval(at, POND) + 5.0 * noise(x, y, [17, 12], 3);
    let stone = Pebble::at(at, [7, 5], 4);
    let is_paved = from_oval(stone.middle, SQUARE) < -3.0 + 4.0 * stone.luck;
    match from_lane(at) + ragged {
        _ if shore < -1.0 && shore > -2.0 => WATER.at(4),
        _ if shore < -8.0 && noise(x, y, [7, 1], 5) > 0.8 => WATER.at(4),
        _ if shore < 0.0 => WATER.banded((3.4 + shore / 9.0).max(2.0), x, y),
        _ if shore < 2.5 => SOIL.at(if y < POND[1] { 1 } else { 3 }),
        _ if is_paved && stone.inset < 0.5 => COBBLE.at(0),
        _ if is_paved => COBBLE.at((2.6 + stone.luck + stone.bevel(at, 1.4)) as i32),
        ..-1.5 if pick(40, &[x / 2, y]) == 0 => SOIL.at(4),
        ..-1.5 => SOIL.at(3 - i32::from(noise(x, y, [6, 2], 6) > 0.5)),
        ..0.0 => SOIL.at(2),
        ..1.0 => GRASS.at(1),
        _ => {
            GRASS.banded(2.3 + noise(x, y, [40, 24], 7) * 0.8 + noise(x, y, [5, 3], 8) * 0.3, x, y)
        }
    }
}

/// The share of the sun that the clouds let through. It tiles.
pub fn clouds() -> Canvas {
    spray([128; 2], |at| {
        with_alpha(Vec3::splat(1.0 - 0.42 * fade(0.2, 0.5, mottle(at, [3, 4], 3, 5))), 1.0)
    })
}
