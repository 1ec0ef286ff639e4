//! A forest at night, seen from the side.

mod creatures;
mod distance;
mod floor;
mod giants;
mod plants;

use super::paint::{FLAME, Ramp};
use crate::canvas::Canvas;

/// The size of a layer, which is wider than the view so that the camera can move.
const SIZE: [i32; 2] = [500, 240];
const LEAVES: Ramp = Ramp(&[0x122c30, 0x1a4440, 0x265c48, 0x387850, 0x58985c, 0x88b868]);
const SHADE: Ramp = Ramp(&[0x0e2028, 0x122c30, 0x183c3a, 0x205044, 0x30684c]);
const BARK: Ramp = Ramp(&[0x2a2230, 0x42323a, 0x5e4842, 0x7c604e, 0x9c8064]);

pub fn pictures() -> Vec<(&'static str, Canvas)> {
    let wanderer = creatures::wanderer();
    vec![
        ("sky", distance::sky()),
        ("hills", distance::hills()),
        ("far", distance::FAR.paint()),
        ("middle", distance::MIDDLE.paint()),
        ("near", distance::NEAR.paint()),
        ("trunks", giants::trunks()),
        ("canopy", giants::canopy()),
        ("ground", floor::ground()),
        ("thicket", plants::thicket()),
        ("mushrooms", creatures::mushrooms()),
        ("fireflies", creatures::fireflies()),
        ("wanderer_glow", wanderer.glow(FLAME)),
        ("wanderer", wanderer.without_glow(FLAME)),
    ]
}
