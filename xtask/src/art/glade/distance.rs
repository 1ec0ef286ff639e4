//! The sky, and the hills and woods in front of it.

use crate::{
    art::{
        brush::{HEIGHT, WIDTH, jitter, layer, noise},
        paint::{CLEAR, Ramp, pick},
        timber::pine,
    },
    canvas::Canvas,
};

const DUSK: Ramp = Ramp(&[
    0x252a5c, 0x30326c, 0x403a78, 0x554282, 0x6e4a88, 0x8a528a, 0xa85c88, 0xc46a82, 0xdc7e7a,
    0xec9874, 0xf6b478, 0xfcd08c,
]);
const HAZE: Ramp = Ramp(&[
    0x171c38, 0x20244a, 0x2e2e5c, 0x403a6c, 0x56467c, 0x6e5286, 0x885c8c, 0xa4688e, 0xc07a8e,
]);
const SUN: Ramp = Ramp(&[0xffd890, 0xfff0c0, 0xfffcf0]);

pub fn sky() -> Canvas {
    let mut sky = Canvas::from_fn(WIDTH, HEIGHT, |x, y| {
        if y < 44 && pick(60 + y * 14, &[x, y]) == 0 {
            DUSK.at(5 + pick(2, &[x]) * 6)
        } else {
            DUSK.banded(y as f32 / 10.5 + 0.25 * noise(x, y, [70, 9], 1), x, y)
        }
    });
    for [x, y, reach] in [[280, 46, 50], [236, 53, 26], [306, 74, 38], [212, 80, 20], [204, 24, 18]]
    {
        cloud(&mut sky, [x, y], reach);
    }
    sky
}

/// A row of puffs on a flat base, which the low sun lights from below.
fn cloud(sky: &mut Canvas, [middle, base]: [i32; 2], reach: i32) {
    let tone = base / 11 + 1;
    for (layer, tone) in [(3, tone), (2, tone + 1), (1, tone + 2)] {
        for offset in (-reach..=reach).step_by(6) {
            let swell = (reach - offset.abs()) * (3 + pick(4, &[middle, offset, layer]));
            let height = 1 + swell * layer / 50;
            let at = [middle + offset + pick(4, &[offset, layer]), base];
            sky.oval(
                at,
                [5 + height / 2, height],
                |_, v| if v > 0.0 { CLEAR } else { DUSK.at(tone) },
            );
        }
    }
    sky.fill([middle - reach * 3 / 4, base, reach * 5 / 4, 2], DUSK.at(tone + 3));
}

pub fn sun() -> Canvas {
    let mut sun = Canvas::blank(15, 15);
    sun.oval([7, 7], [7, 7], |x, y| SUN.at((5.0 - 4.6 * (x * x + y * y)) as i32));
    sun
}

pub fn hills() -> Canvas {
    let mut hills = layer();
    mountains(&mut hills, &[[20, 92], [96, 100], [150, 112], [232, 90], [306, 84]], 7);
    mountains(&mut hills, &[[-6, 104], [58, 114], [128, 122], [204, 116], [284, 106]], 5);
    woods(&mut hills, 140, 9, 4);
    woods(&mut hills, 149, 15, 2);
    for [x, height] in [[232, 34], [296, 62], [279, 47], [314, 76], [8, 50], [24, 36], [247, 27]] {
        pine(&mut hills, [x, 158], height, HAZE.at(1));
    }
    hills
}

/// Ridges that fall away from `peaks`, with a lit flank towards the middle and mist at the foot.
fn mountains(canvas: &mut Canvas, peaks: &[[i32; 2]], tone: i32) {
    canvas.paint([0, 0, WIDTH, HEIGHT], |x, y| {
        let slope = |&&[at, top]: &&[i32; 2]| top + (x - at).abs() * 5 / 9;
        let crags = 2.2 * noise(x, 0, [8, 1], tone) + noise(x, 0, [3, 1], tone);
        let nearest = peaks.iter().min_by_key(slope).expect("a range has a peak");
        if ((y - slope(&nearest)) as f32) < crags {
            return CLEAR;
        }
        let spine = nearest[0] as f32 + 6.0 * noise(x, y, [9, 4], tone);
        let is_lit = (x as f32 > spine) == (nearest[0] < WIDTH / 2) && y - slope(&nearest) < 13;
        let mist = ((y - 150 + 5 * tone) as f32 / 9.0).clamp(0.0, 1.0);
        HAZE.banded((tone - 1) as f32 + mist.max(f32::from(is_lit)), x, y)
    });
}

fn woods(canvas: &mut Canvas, level: i32, height: i32, tone: i32) {
    for x in (0..WIDTH + 4).step_by(height as usize / 2) {
        let foot = level + (5.0 * noise(x, 0, [46, 1], tone)) as i32;
        let height = height + (0.45 * height as f32 * jitter(&[x, tone])) as i32;
        pine(canvas, [x + pick(3, &[x]), foot], height, HAZE.at(tone));
        canvas.fill([x - 4, foot, 9, HEIGHT], HAZE.at(tone));
    }
}
