//! Grass, paths and trees, seen from above.

use super::{
    brush::{foliage, noise},
    paint::{CLEAR, GOLD, LEAF, Ramp, STONE, TILE, WOOD, pick, shadow, tile},
    terrain::{Same, coverage},
    tiled::Tile,
};
use crate::canvas::Canvas;

const GRASS: Ramp = Ramp(&[0x38683c, 0x487c40, 0x558a44, 0x6ca04c]);
const SOIL: Ramp = Ramp(&[0x74583c, 0x96764c, 0xa88858, 0xc0a470]);

pub fn grass(variant: i32) -> Canvas {
    let mut grass = tile(|x, y| GRASS.at(2 - i32::from(pick(7, &[variant, x, y / 2]) == 0)));
    for tuft in 0..3 {
        let [x, y] = [0, 1].map(|axis| 2 + pick(TILE - 5, &[variant, tuft, axis]));
        grass.line(&[[x - 1, y + 2], [x + 1, y + 2]], GRASS.at(0));
        grass.line(&[[x - 2, y - 1], [x, y + 1], [x + 1, y], [x + 1, y - 1]], GRASS.at(3));
        if variant < 2 {
            grass.fill([x, y - 2, 2, 2], [GOLD.at(2), STONE.at(7)][variant as usize]);
        }
    }
    grass
}

/// Trodden earth with a ragged edge.
pub fn path(same: Same, variant: i32) -> Canvas {
    tile(|x, y| match coverage(same, x, y) + pick(30, &[x / 2, y / 2]) {
        ..=106 => CLEAR,
        107..=118 => GRASS.at(0),
        119..=134 => SOIL.at(1),
        _ if pick(43, &[variant, x / 2, y]) == 0 => SOIL.at(3),
        _ if pick(43, &[variant, x / 2, y - 1]) == 0 => SOIL.at(0),
        _ => SOIL.at(2 - i32::from(noise(x, y, [4, 2], variant) > 0.6)),
    })
}

/// One of a tree's two by two tiles. Together their outlines make an octagon.
pub fn tree(column: i32, row: i32) -> Tile {
    const OUTLINES: [&str; 4] = [
        "16,16 4,16 4,10 11,3 16,3",
        "0,16 0,3 5,3 12,10 12,16",
        "16,0 16,10 11,10 4,4 4,0",
        "0,0 12,0 12,4 5,10 0,10",
    ];
    let mut tree = Canvas::blank(2 * TILE, 2 * TILE);
    tree.oval([16, 27], [12, 4], |_, _| shadow(90));
    tree.paint([13, 20, 6, 9], |x, _| WOOD.at([0, 1, 2, 2, 1, 0][x as usize]));
    tree.oval([16, 15], [13, 9], |_, _| LEAF.at(0));
    for (at, radii) in
        [([16, 16], [11, 6]), ([10, 13], [7, 5]), ([22, 13], [7, 5]), ([16, 8], [9, 6])]
    {
        foliage(&mut tree, at, radii, Ramp(&LEAF.0[1..]));
    }
    let picture = tile(|x, y| tree.at(column * TILE + x, row * TILE + y));
    Tile { outline: OUTLINES[(row * 2 + column) as usize], ..picture.into() }
}
