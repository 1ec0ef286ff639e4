//! The pictures of the examples that compare one setting with another.

use glam::{Vec3, vec2};

use super::{
    airbrush::{fade, spray, tone, with_alpha},
    paint::rgb,
};
use crate::canvas::Canvas;

/// Five columns by seven rows. Each row is a byte, from the top.
const LETTERS: [(char, u64); 11] = [
    ('A', 0x0e_11_11_1f_11_11_11),
    ('C', 0x0e_11_10_10_10_11_0e),
    ('E', 0x1f_10_10_1e_10_10_1f),
    ('I', 0x0e_04_04_04_04_04_0e),
    ('L', 0x10_10_10_10_10_10_1f),
    ('N', 0x11_19_19_15_13_13_11),
    ('O', 0x0e_11_11_11_11_11_0e),
    ('P', 0x1e_11_11_1e_10_10_10),
    ('R', 0x1e_11_11_1e_14_12_11),
    ('S', 0x0f_10_10_0e_01_01_1e),
    ('T', 0x1f_04_04_04_04_04_04),
];

/// White glass with an opaque rim and an etched line, for a scene to tint.
pub fn glass() -> Vec<(&'static str, Canvas)> {
    let pane = spray([384, 256], |at| {
        let inset = ((0.5 - (at - 0.5).abs()) * vec2(1.5, 1.0)).min_element();
        let rim = fade(0.02, 0.014, inset);
        let etching = fade(0.007, 0.002, (inset - 0.06).abs());
        with_alpha(Vec3::ONE, (0.45 + 0.3 * etching).max(rim))
    });
    vec![("pane", pane)]
}

/// Chequered tiles, and a caption for each filter.
pub fn filters() -> Vec<(&'static str, Canvas)> {
    let tiles = spray([32; 2], |at| {
        let is_light = (at.x < 0.5) == (at.y < 0.5);
        let from_middle = ((2.0 * at).fract() - 0.5).abs();
        let [ground, inlay] = if is_light { [0xf4e8d0, 0xd8603c] } else { [0x1c2844, 0x3c8ca0] };
        with_alpha(tone(if from_middle.element_sum() < 0.22 { inlay } else { ground }), 1.0)
    });
    let words = ["NEAREST", "LINEAR", "TRILINEAR", "ANISOTROPIC"];
    let mut captions = Canvas::blank(320, 7);
    for (column, word) in (0..).zip(words) {
        write(&mut captions, 80 * column + 41 - 3 * word.len() as i32, word);
    }
    vec![("tiles", tiles), ("captions", captions)]
}

fn write(canvas: &mut Canvas, left: i32, word: &str) {
    for (place, letter) in (0..).zip(word.chars()) {
        let (_, rows) = LETTERS.iter().find(|known| known.0 == letter).expect("a known letter");
        canvas.paint([left + 6 * place, 0, 5, 7], |x, y| {
            if rows >> (8 * (6 - y) + 4 - x) & 1 == 1 { rgb(0xffffff) } else { [0; 4] }
        });
    }
}
