//! The road, what stands on it, and the rain.

use super::PAVEMENT;
use crate::{
    art::{
        brush::{HEIGHT, WIDTH, jitter, layer, noise},
        paint::{CLEAR, EARTH, GOLD, ICE, STONE, pick, sketch},
    },
    canvas::Canvas,
};

const KERB: i32 = PAVEMENT + 8;
/// How far the rain falls before it repeats.
const RAIN_PERIOD: i32 = 90;

/// Adds the pavement, the road, and a railing, a lamp post and cables in the gap.
pub fn furnish(walls: &mut Canvas) {
    walls.paint([0, PAVEMENT, WIDTH, HEIGHT], |x, y| match PAVEMENT + y - KERB {
        ..-1 if y == 3 || (x + y * (x - WIDTH / 2) / -90) % 16 == 0 => EARTH.at(2),
        ..-1 => EARTH.at(4 + pick(5, &[x / 2, y]) / 4),
        -1 => STONE.at(7),
        0..2 => STONE.at(if x % 20 == 0 { 0 } else { 2 }),
        2 => STONE.at(0),
        23 | 24 if (x + y) % 48 < 24 && pick(7, &[x, y]) > 0 => GOLD.at(1),
        _ => STONE.at(1 + pick(9, &[x / 2, y]) / 8),
    });
    walls.paint([97, PAVEMENT - 12, 70, 12], |x, y| match (x % 23, y) {
        (0, _) | (_, 0) => STONE.at(5),
        (_, 2 | 10) => STONE.at(1),
        (post, 3..) if post % 3 == 1 => STONE.at(1),
        _ => CLEAR,
    });
    walls.line(&[[122, KERB - 3], [122, 102], [125, 98], [133, 98]], STONE.at(7));
    walls.fill([121, KERB - 12, 3, 10], STONE.at(3));
    walls.fill([131, 98, 9, 2], STONE.at(5));
    for ([left, right], [start, end], sag) in
        [([116, 243], [24, 14], 16), ([116, 167], [56, 62], 8)]
    {
        let span = right - left;
        let height =
            |x: i32| start + ((end - start) * x * span + 4 * sag * x * (span - x)) / span.pow(2);
        let cable: Vec<_> = (0..=span).map(|x| [left + x, height(x)]).collect();
        walls.line(&cable, STONE.at(0));
    }
}

/// What shines, mirrored in the road: squeezed, smeared downwards and broken by ripples.
pub fn reflection(windows: &Canvas, signs: &Canvas) -> Canvas {
    let mut road = layer();
    road.paint([0, KERB + 3, WIDTH, HEIGHT], |x, y| {
        let ripple = 2.0 * jitter(&[y]) + 3.0 * noise(x, y, [17, 1], 1);
        let mirrored = [x + ripple as i32, PAVEMENT - 16 - 2 * y];
        let [glass, tubes] = [windows, signs].map(|picture| smear(picture, mirrored));
        let light = [0, 1, 2].map(|channel| 0.7 * glass[channel] + 5.0 * tubes[channel]);
        let is_puddle = noise(x, y, [40, 5], 2) + noise(x, y, [13, 1], 3) > -0.3;
        // Scaled together, so that the brightest streaks keep their hue.
        let peak = light.into_iter().fold(230.0, f32::max);
        let gain = if is_puddle { 190.0 } else { 110.0 } / peak;
        let [red, green, blue] = light.map(|channel| (channel * gain) as u8 & 0xf8);
        [red, green, blue, 255]
    });
    road
}

/// The mean colour of a tall, narrow patch, weighted towards its middle.
fn smear(picture: &Canvas, [x, y]: [i32; 2]) -> [f32; 3] {
    const ACROSS: i32 = 4;
    const DOWN: i32 = 24;
    [0, 1, 2].map(|channel| {
        let patch = (-ACROSS..ACROSS).flat_map(|dx| (-DOWN..DOWN).map(move |dy| (dx, dy)));
        let weighted = patch.map(|(dx, dy)| {
            (ACROSS - dx.abs()) * (DOWN - dy.abs()) * i32::from(picture.at(x + dx, y + dy)[channel])
        });
        weighted.sum::<i32>() as f32 / (ACROSS * DOWN).pow(2) as f32
    })
}

/// Slanting streaks, one period taller than the view so that they can scroll.
pub fn rain() -> Canvas {
    Canvas::from_fn(WIDTH, HEIGHT + RAIN_PERIOD, |x, y| {
        let y = y % RAIN_PERIOD;
        let lane = x + y / 5;
        let along = (y + pick(RAIN_PERIOD, &[lane])) % RAIN_PERIOD;
        if along < 7 && pick(3, &[lane, 1]) == 0 {
            [255, 255, 255, 60 + 25 * along as u8]
        } else {
            CLEAR
        }
    })
}

pub fn walker() -> Canvas {
    let mut walker = Canvas::blank(16, 27);
    walker.stamp([0, 11], &sketch(COAT, ICE));
    walker.stamp([0, -4], &sketch(UMBRELLA, ICE));
    walker
}

const UMBRELLA: &str = "
    .......5.......
    ....rssssrq....
    ..rssrsssqrrq..
    .rssrssssrqrrq.
    rssrrsssrrqrrrq
    qrrqqrrrrqqqrqp
    p..p...5...p..p
    .....005.......
    ....000n5......
    ....00nn5......
    .....0mm5......
    ....ghhg5......";
const COAT: &str = "
    ...fghhg5......
    ...fghggn......
    ...fgghhgf.....
    ...fgfggf......
    ...fghgg.......
    ...fghgg.......
    ..ffghggf......
    ..fgghggf......
    ..fgghgggf.....
    ..ffgggfff.....
    ....1.11.......
    ....1..1.......
    ...11..11......
    ...1....1......
    ..00....000....
    .----------....";
