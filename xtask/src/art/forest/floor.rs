//! The ground, its ledges and a stream.

use super::{
    BARK, LEAVES, SIZE,
    plants::{fern, overgrow},
};
use crate::{
    art::{
        brush::noise,
        paint::{CLEAR, Ramp, WOOD},
        shapes::{Pebble, middle},
    },
    canvas::{Canvas, Rgba},
};

const ROCK: Ramp = Ramp(&[0x14141f, 0x22222f, 0x353442, 0x4c4a56, 0x66636a, 0x868080]);
const WATER: Ramp = Ramp(&[0x14305c, 0x1c4478, 0x245c94, 0x3478ac, 0x5898c4, 0xb8e8ff]);
const SOIL: Ramp = Ramp(&[0x201c28, 0x2c2430, 0x3c2e36, 0x503c3a]);
/// The y of the path.
const LEVEL: i32 = 196;
/// The middle of the stream, and half its width.
const STREAM: [i32; 2] = [284, 40];
/// The middle of each ledge's top, and its half width.
const LEDGES: [[i32; 3]; 2] = [[132, 152, 25], [162, 174, 27]];

pub fn ground() -> Canvas {
    let mut ground = Canvas::blank(SIZE[0], SIZE[1]);
    stream(&mut ground);
    for ledge in LEDGES {
        ground.stamp([0, 0], &overgrow(&crag(ledge), 5));
    }
    for [x, size] in [[50, 20], [112, 17], [202, 22], [228, 13], [344, 16], [396, 22], [462, 18]] {
        fern(&mut ground, [x, LEVEL + 1], size, LEAVES);
    }
    signpost(&mut ground, [368, LEVEL]);
    ground.stamp([0, 0], &overgrow(&Canvas::from_fn(SIZE[0], SIZE[1], earth), 6));
    bridge(&mut ground);
    ground
}

fn stone(pebble: &Pebble, x: i32, y: i32, shade: f32) -> Rgba {
    let facet = Pebble::at(middle(x, y), [7, 5], 3).luck;
    let step = 3.6 + 0.5 * (pebble.luck + facet) + 1.5 * pebble.bevel(middle(x, y), 3.5);
    ROCK.at((if pebble.inset < 0.7 { 1.5 } else { step } - shade) as i32)
}

/// Boulders with a flat top.
fn crag([center, top, half]: [i32; 3]) -> Canvas {
    Canvas::from_fn(SIZE[0], LEVEL + 2, |x, y| {
        let pebble = Pebble::at(middle(x, y), [19, 14], top);
        let bulge = pebble.inset.min(3.0) + 3.0 * noise(x, y, [40, 9], top);
        let is_rock = y >= top && ((x - center).abs() as f32) < half as f32 + bulge;
        if is_rock { stone(&pebble, x, y, (y - top) as f32 / 30.0 - 0.6) } else { CLEAR }
    })
}

/// Soil with roots and stones in it. The stream's banks are all stone.
fn earth(x: i32, y: i32) -> Rgba {
    let (depth, pebble) = (y - LEVEL, Pebble::at(middle(x, y), [15, 11], 8));
    let from_stream = ((x - STREAM[0]).abs() - STREAM[1] + depth * depth / 110) as f32;
    let shade = depth as f32 / 22.0;
    let root = noise(x + (5.0 * noise(x, y, [30, 6], 2)) as i32, y, [9, 40], 6).abs();
    match () {
        _ if depth < 0 || from_stream + pebble.inset.min(3.0) < 0.0 => CLEAR,
        _ if from_stream < 14.0 + 9.0 * pebble.luck => stone(&pebble, x, y, shade),
        _ if root < 0.1 - depth as f32 / 260.0 => BARK.at(2 - depth / 12),
        _ if pebble.luck > 0.2 && pebble.inset > 1.8 => stone(&pebble, x, y, shade + 0.3),
        _ => SOIL.banded(3.0 - 1.5 * shade + 0.7 * noise(x, y, [9, 3], 1), x, y),
    }
}

/// Ripples, which are brightest under the moon.
fn stream(canvas: &mut Canvas) {
    let [center, half] = STREAM;
    canvas.paint([center - half, LEVEL + 4, 2 * half, SIZE[1]], |x, y| {
        let ripple = noise(x, y, [5 + y / 5, 1], 7) + 0.5 - (x - half).abs() as f32 / 17.0;
        let step = 3.0 + 0.6 * ripple - y as f32 / 30.0;
        WATER.at(if ripple > 0.5 { 5 } else { step as i32 })
    });
}

fn bridge(canvas: &mut Canvas) {
    let [left, span] = [STREAM[0] - STREAM[1] - 6, 2 * STREAM[1] + 12];
    for x in 0..span {
        let sag = 8 * x * (span - x) * 4 / (span * span);
        canvas.set(left + x, LEVEL - 17 + sag, WOOD.at(3 + x % 2));
        if x % 9 == 1 {
            canvas.fill([left + x, LEVEL - 16 + sag, 1, 16 - sag], WOOD.at(2));
        }
    }
    for x in [left - 2, left + span - 1] {
        canvas.paint([x, LEVEL - 20, 4, 26], |x, y| WOOD.at(if y == 3 { 4 } else { 3 - x }));
    }
    canvas.paint([left, LEVEL, span, 5], |x, y| WOOD.at(if x % 6 == 5 { 0 } else { 4 - y }));
}

fn signpost(canvas: &mut Canvas, [x, foot]: [i32; 2]) {
    canvas.paint([x, foot - 25, 3, 26], |x, _| WOOD.at(3 - x));
    canvas.paint([x - 7, foot - 22, 20, 7], |x, y| match y {
        _ if x + (y - 3).abs() > 19 => CLEAR,
        3 if (3..15).contains(&x) && x % 4 != 1 => WOOD.at(0),
        _ => WOOD.at(4 - (y + 3) / 4 - y / 6),
    });
}
