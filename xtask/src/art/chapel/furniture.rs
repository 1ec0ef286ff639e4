//! The altar, the candles, the pews and a monk.

use super::AXIS;
use crate::{
    art::{
        brush::noise,
        paint::{CLEAR, CLOTH, FLAME, GOLD, Ramp, STONE, WOOD, pick, shadow, sketch},
        shapes::VIEW,
    },
    canvas::Canvas,
};

const LINEN: Ramp = Ramp(&[0x9c9088, 0xd0c4b0, 0xf0e8d4]);

const MONK: &str = "
    ....1111....
    ...1xyyx1...
    ..1xyyyyx1..
    ..1xyyyxw1..
    ..1wxxxww1..
    ..11wwww11..
    .1xy1111xw1.
    1xyyyxxxxww1
    1xyxyxxxwxw1
    1wxwyxxxwww1
    .1w1bbbbb11.
    .1xyxxxbww1.
    .1xyxxxbww1.
    1xyyxxxxwww1
    1wxxwxxwwww1
    .1111111111.";

pub fn monk() -> Canvas {
    sketch(MONK, LINEN)
}

/// Paints what stands still on the wall and the floor, and returns the candles' flames.
pub fn furnish(wall: &mut Canvas, floor: &mut Canvas) -> Canvas {
    let [mut things, mut flames] = [(); 2].map(|()| Canvas::blank(VIEW[0], VIEW[1]));
    altar(&mut things);
    let mut candles =
        vec![[AXIS - 17, 86, 6], [AXIS - 11, 85, 4], [AXIS + 9, 85, 4], [AXIS + 15, 86, 6]];
    for x in [AXIS - 43, AXIS + 41] {
        things.oval([x, 103], [4, 1], |_, y| GOLD.at(i32::from(y < 0.1)));
        things.paint([x, 82, 2, 21], |x, y| GOLD.at(1 - x + i32::from(y % 7 == 3)));
        things.line(&[[x - 5, 83], [x - 4, 86], [x + 5, 86], [x + 6, 83]], GOLD.at(1));
        candles.extend([[x - 5, 83, 4], [x, 82, 6], [x + 5, 83, 4]]);
    }
    // A rack of votive candles in each near corner.
    for left in [8, VIEW[0] - 36] {
        things.fill([left - 1, 221, 30, 3], shadow(110));
        things.paint([left, 204, 28, 18], |x, y| match (x, y % 5) {
            (0 | 27, _) => STONE.at(0),
            _ if y > 14 => CLEAR,
            (_, 4) => STONE.at(0),
            _ => STONE.at(2),
        });
        let places = (0..15).map(|at| [left + 2 + at % 5 * 5 + at / 5 % 2 * 2, 207 + at / 5 * 5]);
        candles.extend(places.filter(|at| pick(5, at) > 0).map(|[x, y]| [x, y, 2]));
    }
    for [x, y, height] in candles {
        things.paint([x, y - height, 2, height], |x, _| LINEN.at(2 - x));
        let flame = [[-1, 1], [2, 2], [3, 2]];
        let tall = if height > 2 { 3 } else { 2 };
        flames.paint([x, y - height - tall, 2, tall], |x, y| {
            let heat = flame[(y + 3 - tall) as usize][x as usize];
            if heat < 0 || (tall == 2 && x == 1) { CLEAR } else { FLAME.at(heat) }
        });
    }
    for canvas in [wall, floor] {
        *canvas = Canvas::from_fn(canvas.width(), canvas.height(), |x, y| {
            match (canvas.at(x, y), things.at(x, y)) {
                (below, CLEAR) | (below @ CLEAR, _) => below,
                ([r, g, b, alpha], [.., ..=254]) => [r / 2, g / 2, b / 2, alpha],
                (_, thing) => thing,
            }
        });
    }
    flames
}

fn altar(things: &mut Canvas) {
    things.fill([AXIS - 23, 100, 46, 3], shadow(110));
    things.paint([AXIS - 22, 82, 44, 19], |x, y| {
        let from_axis = (2 * x - 43).abs() / 2;
        match (from_axis, y) {
            (_, ..=7) => LINEN.at(1 + i32::from(y > 0 && from_axis < 21)),
            (7, _) | (..=6, 17) | (0, 9..=15) | (..=2, 11) => GOLD.at(1),
            (..=6, 8..=16) => CLOTH.at(2),
            (_, ..11) => LINEN.at(i32::from(y < 10 || x % 2 == 0)),
            (21, _) => CLEAR,
            _ => STONE.at(if y == 11 || y == 18 { 2 } else { 5 + i32::from(x % 5 == 1) }),
        }
    });
    things.paint([AXIS - 1, 70, 2, 16], |x, _| GOLD.at(2 - x));
    things.paint([AXIS - 5, 73, 10, 2], |_, y| GOLD.at(2 - y));
    things.fill([AXIS - 3, 85, 6, 2], GOLD.at(0));
}

/// Three benches in a block, from behind.
pub fn pews() -> Canvas {
    Canvas::from_fn(84, 61, |x, y| {
        let (row, y, from_end) = (y / 23, y % 23, x.min(83 - x));
        let grain = i32::from(noise(x, y, [14, 1], row) > 0.45);
        match (from_end, y) {
            (_, 15..) | (4.., 0 | 14) => CLEAR,
            (0 | 3, _) | (_, 0 | 13 | 14) => WOOD.at(0),
            (1..=2, _) => WOOD.at(if y < 7 { 4 } else { 2 }),
            (_, 1..=4) => WOOD.at(4 - grain - i32::from(y == 4)),
            (_, 5) => WOOD.at(0),
            (_, 6) => WOOD.at(4),
            (_, 7 | 12) => WOOD.at(3),
            _ => WOOD.at(2 + i32::from(x % 13 == 3 || x % 13 == 2)),
        }
    })
}
