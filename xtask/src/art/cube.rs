//! A wooden crate with iron corners, and the floor under it.

use glam::{Vec2, vec2};

use super::{
    airbrush::{Surface, color_and_normals, fade, mottle, tone},
    brush::jitter,
    masonry,
    paint::Ramp,
};
use crate::canvas::Canvas;

const OAK: Ramp = Ramp(&[0x4a2c1c, 0x7c4e2c, 0xa87440, 0xcc9c60]);
const IRON: Ramp = Ramp(&[0x6c4630, 0x4c4c54, 0x5c626c, 0x9ca4ac]);
const PLANKS: f32 = 7.0;
/// The width of the frame's boards.
const FRAME: f32 = 0.125;

pub fn pictures() -> Vec<(&'static str, Canvas)> {
    let names = ["crate", "crate_normals", "paving", "paving_normals"];
    names.into_iter().zip([color_and_normals(512, side), masonry::paving()].concat()).collect()
}

fn side(at: Vec2) -> Surface {
    // Measured from the nearest corner.
    let corner = 0.5 - (at - 0.5).abs();
    let plank = at.x * PLANKS;
    let gap = (plank - plank.round()).abs() / PLANKS;
    let mut surface = board(vec2(at.y, at.x), gap, plank as i32, 0.0);
    surface.color *= 0.86;

    let slant = vec2(at.x - at.y, at.x + at.y - 1.0) * 0.5_f32.sqrt();
    let [right, lower] = [at.x, at.y].map(|share| i32::from(share > 0.5));
    let boards = [
        (slant, 0.062 - slant.y.abs(), 10, 0.008),
        (vec2(at.y, at.x), FRAME - corner.x, 11 + right, 0.014),
        (at, FRAME - corner.y, 13 + lower, 0.015),
    ];
    for (grain, inset, seed, height) in boards {
        let inset_from_rim = inset.min(corner.min_element() + 0.002);
        surface = lay(surface, board(grain, inset_from_rim, seed, height), inset);
    }

    let inset = (0.088 - corner.min_element()).min(0.25 - corner.max_element());
    let scuff = fade(0.012, 0.0, inset.min(corner.min_element()));
    let rust = mottle(at, [14; 2], 4, 20);
    let iron = Surface {
        color: IRON.smooth(0.5 + 0.28 * rust + 0.45 * scuff),
        height: 0.021 + 0.0007 * rust - 0.002 * scuff,
    };
    let rivets = [vec2(0.046, 0.046), vec2(0.046, 0.2), vec2(0.2, 0.046)];
    rivets.into_iter().fold(lay(surface, iron, inset), |surface, middle| {
        let reach = corner.distance(middle) / 0.019;
        let head = Surface { color: tone(0xa8a49c), height: 0.032 - 0.01 * reach * reach };
        lay(surface, head, 0.019 * (1.0 - reach))
    })
}

/// Wood whose grain runs along x, at `inset` from its edge.
fn board(at: Vec2, inset: f32, seed: i32, height: f32) -> Surface {
    let wavy = at + vec2(0.0, 0.014 * mottle(at, [4, 7], 2, seed));
    let grain = 0.6 * mottle(wavy, [2, 60], 3, seed) + 0.4 * mottle(at, [3, 9], 2, seed + 50);
    let edge = fade(0.009, 0.0, inset);
    Surface {
        color: OAK.smooth(0.62 + 0.12 * jitter(&[seed]) + 0.27 * grain) * (1.0 - 0.6 * edge * edge),
        height: height + 0.0011 * grain - 0.005 * edge,
    }
}

/// Lays a part where `inset` is above 0, with dirt in the crevice around it.
fn lay(below: Surface, part: Surface, inset: f32) -> Surface {
    let color = below.color * (1.0 - 0.4 * fade(-0.022, 0.004, inset));
    Surface { color, ..below }.under(part, fade(-0.003, 0.003, inset))
}
