//! What stands on the floor.

use super::{
    TILE_SIZE,
    chisel::{
        Solid::{Drum, Rod, Slab},
        carve,
    },
};
use crate::{
    art::{
        brush::flame,
        paint::{FLAME, Ramp, STONE, TILE},
        tiled::{Light, Tile},
    },
    canvas::Canvas,
};

pub const BONE: Ramp = Ramp(&[0x4c4038, 0x8c7c64, 0xc0b090, 0xe8dcbc]);
const MARBLE: Ramp = Ramp(&[0x2c2c40, 0x44445a, 0x5e5e72, 0x7a7a88, 0x98979f, 0xb8b6b6]);
const BRASS: Ramp = Ramp(&[0x2c2428, 0x50402c, 0x786038, 0xa08848, 0xc8b470]);
const CLAY: Ramp = Ramp(&[0x30242e, 0x503838, 0x705044, 0x906c54, 0xb0906c]);

pub fn pillar() -> Canvas {
    let parts = [
        Slab([-5, -5, 0], [5, 5, 4]),
        Drum([0, 0, 4], 2, [4.8, 4.2]),
        Drum([0, 0, 4], 28, [3.6, 3.2]),
        Drum([0, 0, 28], 1, [4.0, 4.0]),
        Drum([0, 0, 31], 4, [3.2, 4.8]),
        Slab([-5, -5, 35], [5, 5, 38]),
    ];
    let flutes = [[4, 0], [3, 3], [0, 4]].map(|[u, v]| Rod([u, v, 9], [u, v, 25], 1.1));
    carve(TILE_SIZE, TILE / 2, &parts.map(|part| (part, MARBLE)), &flutes)
}

pub fn stump() -> Canvas {
    let parts = [
        Slab([-5, -5, 0], [5, 5, 4]),
        Drum([0, 0, 4], 2, [4.8, 4.2]),
        Drum([0, 0, 4], 14, [3.6, 3.4]),
        Slab([5, -3, 0], [8, 1, 3]),
        Slab([-2, 6, 0], [1, 8, 2]),
    ];
    let breaks = [Rod([4, -1, 17], [1, 0, 20], 4.0), Rod([0, 3, 19], [0, 3, 19], 3.0)];
    carve(TILE_SIZE, TILE / 2, &parts.map(|part| (part, MARBLE)), &breaks)
}

pub fn urns() -> Canvas {
    let parts = [
        Drum([-2, -3, 0], 7, [2.0, 4.0]),
        Rod([-2, -3, 8], [-2, -3, 9], 4.0),
        Drum([-2, -3, 12], 4, [1.6, 2.8]),
        Rod([0, 5, 3], [0, 5, 4], 3.0),
        Drum([0, 5, 6], 3, [1.4, 2.2]),
        Drum([5, -1, 0], 5, [1.6, 2.6]),
    ];
    let mouths = [[-2, -3, 14], [0, 5, 7], [5, -1, 3]].map(|base| Drum(base, 3, [1.2, 1.7]));
    carve(TILE_SIZE, TILE / 2, &parts.map(|part| (part, CLAY)), &mouths)
}

/// It lies along u, under a knight in stone or with its lid pushed aside.
pub fn sarcophagus(is_open: bool) -> Canvas {
    let chest = [Slab([-15, -8, 0], [15, 8, 3]), Slab([-13, -6, 0], [13, 6, 11])];
    let mut parts = chest.map(|part| (part, Ramp(&MARBLE.0[..5]))).to_vec();
    let mut hollows = [-8, -3, 3, 8].map(|u| Rod([u, 6, 5], [u, 6, 7], 1.5)).to_vec();
    hollows.push(Slab([12, -3, 4], [14, 3, 8]));
    if is_open {
        hollows.push(Slab([-11, -4, 5], [1, 4, 12]));
        parts.push((Slab([1, -9, 11], [14, 4, 14]), MARBLE));
        parts.push((Slab([4, -3, 14], [12, -1, 15]), BRASS));
        parts.push((Slab([6, -6, 14], [8, 2, 15]), BRASS));
        parts.push((Slab([-12, -5, 3], [4, 5, 6]), Ramp(&STONE.0[..2])));
    } else {
        parts.push((Slab([-14, -7, 10], [14, 7, 13]), Ramp(&MARBLE.0[..4])));
        let effigy = [
            Slab([-12, -4, 13], [-7, 4, 14]),
            Rod([-9, 0, 16], [-9, 0, 16], 2.5),
            Rod([-4, -2, 14], [-4, 2, 14], 2.6),
            Rod([-3, 0, 14], [2, 0, 14], 2.8),
            Rod([2, 2, 14], [10, 2, 13], 1.6),
            Rod([2, -2, 14], [10, -2, 13], 1.6),
            Rod([11, 2, 13], [11, 2, 16], 1.1),
            Rod([11, -2, 13], [11, -2, 16], 1.1),
        ];
        parts.extend(effigy.map(|part| (part, MARBLE)));
        let sword = [Rod([-4, 0, 17], [8, 0, 16], 0.8), Rod([-1, -2, 17], [-1, 2, 17], 0.8)];
        parts.extend(sword.map(|part| (part, BRASS)));
    }
    carve([48, 40], 13, &parts, &hollows)
}

pub fn brazier() -> Canvas {
    let parts = [
        (Slab([-3, -3, 0], [3, 3, 2]), STONE),
        (Drum([0, 0, 2], 3, [2.4, 1.0]), BRASS),
        (Drum([0, 0, 2], 8, [1.0, 1.0]), BRASS),
        (Drum([0, 0, 8], 5, [1.6, 4.8]), BRASS),
    ];
    let bowl = carve([20, 36], 4, &parts, &[Drum([0, 0, 12], 2, [3.6, 3.6])]);
    Canvas::strip(6, |frame| {
        let mut brazier = bowl.clone();
        brazier.oval([10, 19], [4, 1], |_, _| FLAME.at(0));
        flame(&mut brazier, [10, 19], [4, 14], frame);
        brazier.set(7 + frame * 5 % 7, 6 - frame, FLAME.at(1));
        brazier
    })
}

pub fn candles() -> Tile {
    let frame = |frame| {
        let mut candles = Canvas::blank(TILE_SIZE[0], TILE_SIZE[1]);
        for [x, foot, height] in [[15, 46, 10], [10, 48, 6], [20, 48, 7], [14, 51, 3], [24, 50, 2]]
        {
            candles.oval([x, foot], [2, 1], |_, _| BONE.at(1));
            candles.paint([x, foot - height, 2, height + 1], |x, y| BONE.at(3 - x * y.min(1)));
            let tall = 3 + (frame + x) % 3 / 2;
            candles.paint([x, foot - height - tall, 1, tall], |_, y| FLAME.at(1 + y));
            candles.set(x + 1, foot - height - 1, FLAME.at(1));
        }
        candles
    };
    let at = [TILE, TILE_SIZE[1] - TILE];
    let light = Light { at, color: "#ffb060", intensity: 1.0, flicker: 0.2, reach: 52, radius: 3 };
    Tile { light: Some(light), ..Tile::animated((0..3).map(frame), 130) }
}
