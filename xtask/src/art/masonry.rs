//! Stonework that tiles.

use glam::{Vec2, vec2};

use super::{
    airbrush::{Surface, color_and_normals, fade, mottle, tone},
    brush::jitter,
    paint::Ramp,
};
use crate::canvas::Canvas;

const FLAGSTONE: Ramp = Ramp(&[0x7d7470, 0x9a8c80, 0xb0a08c, 0xc2ae94]);
const LIMESTONE: Ramp = Ramp(&[0xb49c84, 0xd0bca0, 0xe4d4b8]);

/// Worn flagstones with moss between them: the colour map and the normal map.
pub fn paving() -> [Canvas; 2] {
    color_and_normals(384, |at| {
        let chipped = at + 0.003 * vec2(mottle(at, [14; 2], 3, 1), mottle(at, [14; 2], 3, 2));
        let (inset, luck) = block(chipped, [4, 6], 0.22);
        let wear = mottle(at, [10; 2], 3, 3) + 0.3 * mottle(at, [70; 2], 2, 6);
        let stone = Surface {
            color: FLAGSTONE.smooth(0.55 + 0.33 * luck + 0.17 * wear),
            height: 0.003 * fade(0.0, 0.016, inset) + 0.0012 * wear,
        };
        let moss = fade(-0.2, 0.6, mottle(at, [5; 2], 3, 4));
        let joint = Surface { color: tone(0x463c3a).lerp(tone(0x4c5c34), moss), height: 0.0 };
        stone.under(joint, fade(0.005 + 0.004 * moss, 0.001, inset))
    })
}

/// Dressed blocks: the colour map and the normal map.
pub fn ashlar() -> [Canvas; 2] {
    color_and_normals(256, |at| {
        let (inset, luck) = block(at, [3, 6], 0.1);
        let wear = mottle(at, [8; 2], 4, 5);
        let stone = Surface {
            color: LIMESTONE.smooth(0.55 + 0.3 * luck + 0.22 * wear),
            height: 0.004 * fade(0.0, 0.012, inset) + 0.002 * wear,
        };
        stone.under(Surface { color: tone(0x806c60), height: 0.0 }, fade(0.006, 0.0, inset))
    })
}

/// How far a point is inside its block, and a number from −1 to 1 that is the block's own.
/// The upright joints stray by up to `stagger` of a block.
fn block(at: Vec2, [columns, rows]: [i32; 2], stagger: f32) -> (f32, f32) {
    let down = at.y * rows as f32;
    let row = (down.floor() as i32).rem_euclid(rows);
    let across = at.x * columns as f32 + 0.5 * row as f32;
    let joint = |column: i32| column as f32 + stagger * jitter(&[row, column.rem_euclid(columns)]);
    let nearest = across.round() as i32;
    let column = if across < joint(nearest) { nearest - 1 } else { nearest };
    let sides = (across - joint(column)).min(joint(column + 1) - across) / columns as f32;
    let ends = (down - down.round()).abs() / rows as f32;
    // A smooth minimum rounds the corners.
    let rounding = (0.014 - (sides - ends).abs()).max(0.0);
    let inset = sides.min(ends) - rounding * rounding / 0.056;
    (inset, jitter(&[column.rem_euclid(columns), row, 7]))
}
