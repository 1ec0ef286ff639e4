//! Trees, seen from the side.

use glam::FloatExt;

use super::{
    brush::noise,
    paint::{CLEAR, LEAF, Ramp, pick},
};
use crate::canvas::{Canvas, Rgba};

/// A curve's start, bend and end, then its half width at the start and at the end.
pub type Limb = ([[i32; 2]; 3], [f32; 2]);

/// A picture of limbs that have grown together, under grooved bark.
pub fn timber([width, height]: [i32; 2], limbs: &[Limb], bark: Ramp) -> Canvas {
    let mut shape = Canvas::blank(width, height);
    for &(points, [thick, thin]) in limbs {
        for share in (0..=120).map(|step| step as f32 / 120.0) {
            let at = [0, 1].map(|axis| {
                let [start, bend, end] = points.map(|point| point[axis] as f32);
                start.lerp(bend, share).lerp(bend.lerp(end, share), share) as i32
            });
            shape.oval(at, [f32::lerp(thick, thin, share).round() as i32; 2], |_, _| bark.at(0));
        }
    }
    Canvas::from_fn(width, height, |x, y| {
        let depth = |side: i32| (0..9).take_while(|n| shape.at(x + n * side, y) != CLEAR).count();
        let twist = (4.0 * noise(x, y, [30, 22], 3)) as i32;
        let groove = 1.2 * noise(x + twist, y, [2, 13], 4);
        match (depth(-1), depth(1)) {
            (0, _) => CLEAR,
            (_, 1) => bark.at(4),
            (left, right) => bark.at((2.3 + 0.17 * (left as f32 - right as f32) + groove) as i32),
        }
    })
}

pub fn pine(canvas: &mut Canvas, [x, foot]: [i32; 2], height: i32, color: Rgba) {
    let tier = 3 + height / 20;
    for down in 0..height {
        let reach = |side| {
            (down + 2) / 4 + (down % tier) * down.min(20) / 22 - pick(3, &[x, down, side]) / 2
        };
        let [left, right] = [0, 1].map(|side| reach(side).max(0));
        canvas.fill([x - left, foot - height + down, left + right + 1, 1], color);
    }
}

pub fn vine(canvas: &mut Canvas, [x, top]: [i32; 2], length: i32) {
    canvas.fill([x, top, 1, length], LEAF.at(1));
    for node in 1..=length / 3 {
        canvas.fill([x - 2 + node % 2 * 3, top + node * 3 - 1, 2, 2], LEAF.at(2 + node % 2));
    }
}
