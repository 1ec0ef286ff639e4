//! An isometric crypt.
//!
//! A cell is 16 units along u, which runs down to the right, and v, which runs down to the left.

mod chisel;
mod figures;
mod floor;
mod furniture;
mod walls;

use super::{
    paint::{FLAME, TILE},
    tiled::{Map, Tile, Tileset},
};
use crate::canvas::Canvas;

const TILE_SIZE: [i32; 2] = [2 * TILE, 56];

/// `#` is a tall wall, `n` one with niches, `b` one with a banner, and `=` a low one. On the floor,
/// `I` is a pillar, `i` a broken one, `u` urns, `c` candles and `x` bones.
const PLAN: [&str; 23] = [
    "                       ",
    "       ##b####b#       ",
    "       #u......=       ",
    "       n.......=       ",
    "       #.......======= ",
    "       b.......=c...u= ",
    "       #c............= ",
    "##n#n#n#.............= ",
    "#u.x..cn.I...I.=.....= ",
    "n......#.......=.....= ",
    "#..............=.....= ",
    "n..............=.....= ",
    "#......#.I...i.=.....= ",
    "n......b.............= ",
    "#c....xn.x...........= ",
    "#u.....#c......=....u= ",
    "===..======.========== ",
    "  #u...........=c....= ",
    "  n..x.........=.....= ",
    "  #....I.......=..I..= ",
    "  n.x.........u=.....= ",
    "  ==================== ",
    "                       ",
];

fn letter(x: i32, y: i32) -> u8 {
    let row = PLAN.get(y as usize).map_or(&[][..], |row| row.as_bytes());
    row.get(x as usize).copied().unwrap_or(b' ')
}

fn is_wall(x: i32, y: i32) -> bool {
    b"#nb=".contains(&letter(x, y))
}

pub fn map() -> Map {
    let mut map = Map::new("Tomb", PLAN[0].len() as i32, PLAN.len() as i32);
    map.is_isometric = true;
    let standing = |tile: Tile| Tile { foot: Some(TILE / 2), ..tile };
    map.add_layer("Floor", |x, y| {
        (letter(x, y) != b' ' && !is_wall(x, y)).then(|| floor::tile(x, y).into())
    });
    map.add_layer("Walls", |x, y| is_wall(x, y).then(|| walls::block(x, y).into()));
    map.add_layer("Pillars", |x, y| match letter(x, y) {
        b'I' => Some(standing(furniture::pillar().into())),
        b'i' => Some(standing(furniture::stump().into())),
        b'u' => Some(standing(furniture::urns().into())),
        _ => None,
    });
    map.add_layer("Candles", |x, y| (letter(x, y) == b'c').then(|| standing(furniture::candles())));
    map
}

pub fn pictures(tileset: &Tileset) -> Vec<(&'static str, Canvas)> {
    let (hero, brazier) = (figures::hero(), furniture::brazier());
    vec![
        ("tiles_glow", tileset.to_sheet().glow(FLAME)),
        ("hero_glow", hero.glow(FLAME)),
        ("hero", hero.without_glow(FLAME)),
        ("brazier_glow", brazier.glow(FLAME)),
        ("brazier", brazier.without_glow(FLAME)),
        ("ghost", figures::ghost()),
        ("sarcophagus", furniture::sarcophagus(false)),
        ("opened", furniture::sarcophagus(true)),
    ]
}
