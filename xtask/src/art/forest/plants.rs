//! Moss, grass and ferns.

use glam::{FloatExt, Vec2, vec2};

use super::{LEAVES, SHADE, SIZE};
use crate::{
    art::{
        brush::{foliage, jitter, noise},
        paint::{CLEAR, Ramp, pick},
    },
    canvas::Canvas,
};

const MOSS: Ramp = Ramp(&[0x1e4434, 0x30643c, 0x50884a, 0x80b058, 0xb0d070]);

/// Lays moss about this deep on all that faces up, with blades of grass above it.
pub fn overgrow(bare: &Canvas, depth: i32) -> Canvas {
    let is_solid = |x, y| y < 0 || bare.at(x, y) != CLEAR;
    let is_shelf = |x, y| is_solid(x - 1, y + 1) && is_solid(x + 1, y + 1);
    Canvas::from_fn(bare.width(), bare.height(), |x, y| {
        let patch = noise(x, 0, [5, 1], 3) + 0.5 * jitter(&[x]);
        let blade = (pick(depth, &[x, 2]) as f32 * (0.5 + noise(x, 0, [9, 1], 4))) as i32;
        let thickness = (depth as f32 * (1.0 + 0.4 * patch)) as i32;
        if !is_solid(x, y) {
            let is_blade = (1..=blade).any(|gap| is_solid(x, y + gap) && is_shelf(x, y + gap));
            return if is_blade { MOSS.at(2 + x % 2) } else { CLEAR };
        }
        match (1..=thickness).find(|gap| !is_solid(x, y - gap)) {
            Some(gap) if is_shelf(x, y - gap + 1) => MOSS.at(4 - 4 * gap / thickness),
            _ => bare.at(x, y),
        }
    })
}

/// Fronds that arch out from one foot.
pub fn fern(canvas: &mut Canvas, [x, foot]: [i32; 2], size: i32, colors: Ramp) {
    let pixel = |at: Vec2| at.round().as_ivec2().to_array();
    for (frond, spread) in (0..).zip([0.35, -0.4, 0.8, -0.85, 1.25, -1.2]) {
        let rise = 1.3 - 0.65 * f32::abs(spread) + 0.15 * jitter(&[x, frond]);
        let point = |step: i32| {
            let share = step as f32 / size as f32;
            let way = vec2(spread * share.sqrt(), -rise * f32::lerp(1.9, 0.9, share));
            vec2(x as f32, foot as f32) + way * step as f32
        };
        for step in 0..size {
            let (at, next) = (point(step), point(step + 1));
            let along = (next - at).normalize() * (size - step).min(2 * step) as f32 / 5.0;
            if step % 2 == 0 {
                let leaflets =
                    [at + along.perp() + along / 2.0, at, at - along.perp() + along / 2.0];
                canvas.line(&leaflets.map(pixel), colors.at(2 + frond / 2 % 2));
            }
            canvas.line(&[at, next].map(pixel), colors.at(4));
        }
    }
}

/// Dark bushes and fronds, close to the eye.
pub fn thicket() -> Canvas {
    let mut thicket = Canvas::blank(SIZE[0], SIZE[1]);
    for [x, height] in [[26, 34], [68, 22], [108, 10], [190, 5], [380, 7], [424, 18], [470, 32]] {
        fern(&mut thicket, [x + 8, SIZE[1] - height + 6], 18 + height / 3, Ramp(&LEAVES.0[..4]));
        thicket.oval([x, SIZE[1]], [24, height], |_, _| SHADE.at(0));
        foliage(&mut thicket, [x, SIZE[1]], [26, height + 2], SHADE);
    }
    thicket
}
