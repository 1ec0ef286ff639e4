//! The wanderer, and what glows in the dark.

use super::SIZE;
use crate::{
    art::{
        paint::{CLEAR, ICE, Ramp, WOOD, pick, sketch},
        walking::Figure,
    },
    canvas::Canvas,
};

const SPARK: Ramp = Ramp(&[0x406820, 0x98c838, 0xf0ff98]);

pub fn wanderer() -> Canvas {
    let coat = Ramp(&[0x601c30, 0x9c2c38, 0xcc4840, 0xec7858]);
    Figure { size: [32, 36], body: WANDERER, coat, legs: 8, shoulder: 10 }.walk()
}

pub fn owl() -> Canvas {
    sketch(OWL, WOOD)
}

pub fn mushrooms() -> Canvas {
    let mut clump = Canvas::blank(30, 22);
    for [x, height, half] in [[13, 14, 7], [22, 8, 4], [5, 6, 4], [17, 3, 2], [27, 3, 2]] {
        let top = 21 - height;
        for (shift, step) in [(0, 1), (-1, 0)] {
            clump.line(&[[x + shift, top], [x + shift + (14 - x) / 6, 21]], ICE.at(step));
        }
        clump.oval([x, top], [half, half * 3 / 4], |u, v| {
            let is_spot = pick(6, &[x, (u * 5.0 + 9.0) as i32, (v * 5.0) as i32]) == 0;
            if v > 0.0 { CLEAR } else { ICE.at(if is_spot { 3 } else { (0.8 - 1.4 * v) as i32 }) }
        });
        clump.fill([x - half + 1, top + 1, 2 * half - 1, 1], ICE.at(2));
    }
    clump
}

/// A swarm, in which each flashes in its turn.
pub fn fireflies() -> Canvas {
    Canvas::strip(8, |frame| {
        let mut swarm = Canvas::blank(SIZE[0] / 4, 70);
        for fly in 0..14 {
            let [x, y] = [2 + pick(swarm.width() - 4, &[fly]), 2 + pick(66, &[fly, 1])];
            let brightness = [0, 1, 2, 2, 2, 1, 0, -1][((frame + fly) % 8) as usize];
            if brightness == 2 && fly % 2 == 0 {
                swarm.oval([x, y], [1, 1], |_, _| SPARK.at(0));
            }
            if brightness >= 0 {
                swarm.set(x, y, SPARK.at(brightness));
            }
        }
        swarm
    })
}

const OWL: &str = "
    b.......b
    bcbbbbbcb
    beeebeeeb
    eZ0ZcZ0Ze
    beZegeZeb
    abeefeeba
    abcdddcba
    abdecedba
    abcdedcba
    aabecebaa
    .abdddba.
    ..g.a.g..";
const WANDERER: &str = "
    ........xyyzz...............
    ......xxxyyzzzz.............
    .....xw.xyyyyzzz............
    ........xyyyyyyzz...........
    ........xxyyxwwwyy..........
    ........xxyxwcddcw..........
    ........xxyxcdnnnd..........
    ........wxxxcmn0n0..........
    ........wxxwcmnnnnn.........
    .........wxwbcmnnm..........
    .........wxxwwbmm...........
    ........xxyyyzgh............
    .......xxyyyyyyyx......nn...
    .......xxyyxyyxxyyyyzznmm...
    ......xxyxxxxyw7xxxxxx.1....
    ......xxyxxxxxw76www..1g1...
    .....xxyyxxxxwb76....1ggg1..
    .....xyyxxxxxwbgb....1YZY1..
    ....xxyxxwxxw3443....1ZZZ1..
    ....xyyxwxxxw3444....1YZY1..
    ...xxyxxwxxww34443...1XYX1..
    ..xxxxww.wwx233333....111...
    ...ww.....w.22.232..........";
