//! A room in two colours.

use super::{
    paint::{CLEAR, TILE, pick, rgb, spell, tile},
    tiled::{Map, Tile},
};
use crate::canvas::{Canvas, Rgba};

const INK: Rgba = rgb(0x1b1726);
const PAPER: Rgba = rgb(0xf0dfae);

/// `#` is wall. Any other letter is floor, with the prop that [`prop`] gives for it.
const PLAN: [&str; 12] = [
    "####################",
    "#####W##W#D#W###W###",
    "#uu.....c.........u#",
    "#u..t.t.......t.t..#",
    "#..................#",
    "#.i........s.......#",
    "#..................#",
    "#...t.t.......t..i.#",
    "#s.................#",
    "#.......u...t...c..#",
    "#u.....uu.........s#",
    "####################",
];

pub fn map() -> Map {
    let letter = |x: i32, y: i32| PLAN[y as usize].as_bytes()[x as usize];
    let is_wall = |x, y| matches!(letter(x, y), b'#' | b'W' | b'D');
    let mut map = Map::new("Crypt", PLAN[0].len() as i32, PLAN.len() as i32);
    map.add_layer("Floor", |x, y| (!is_wall(x, y)).then(|| floor(pick(6, &[x, y])).into()));
    map.add_layer("Walls", |x, y| is_wall(x, y).then(|| bricks().into()));
    map.add_layer("Props", |x, y| prop(letter(x, y)));
    map
}

pub fn hero() -> Canvas {
    print(HERO)
}

fn prop(letter: u8) -> Option<Tile> {
    let rows = match letter {
        b'W' => WINDOW,
        b'D' => DOOR,
        b'u' => URN,
        b't' => TOMB,
        b'c' => CHEST,
        b's' => SKULL,
        b'i' => CANDLE,
        _ => return None,
    };
    Some(print(rows).into())
}

fn print(rows: &str) -> Canvas {
    spell(rows, |letter| match letter {
        '#' => INK,
        'o' => PAPER,
        _ => CLEAR,
    })
}

/// Nearly bare, so that the dither shows.
fn floor(variant: i32) -> Canvas {
    tile(|x, y| {
        let is_corner = (x == TILE - 1 && y > TILE - 5) || (y == TILE - 1 && x > TILE - 5);
        let is_crack = variant == 0 && (3..9).contains(&x) && y == 4 + x / 2 - x / 7 * 2;
        let is_grit = variant == 1 && matches!((x, y), (4 | 5, 9) | (8, 5) | (9, 11));
        if is_corner || is_crack || is_grit { INK } else { PAPER }
    })
}

fn bricks() -> Canvas {
    tile(|x, y| {
        let (along, down) = ((x + y / 8 * 4) % 8, y % 8);
        let is_edge = (down == 0 && along < 7) || (along == 0 && down < 6);
        if is_edge || (down, along) == (2, 2) { PAPER } else { INK }
    })
}

const HERO: &str = "
    ......##........
    .....#oo#.......
    ....#ooo##......
    ...#oooooo#.....
    .############...
    ..###oooo###....
    ...#oo#o#o#..#..
    ...#oo#o#o#.#o#.
    ....#oooo#..#o#.
    ...########..#..
    ..###o##o######.
    ..####oo###.#o#.
    ..#########.###.
    ..#########.....
    ...##...##......
    ..###...###.....";
const WINDOW: &str = "
    ################
    #####oooooo#####
    ###oo######oo###
    ##o###o##o###o##
    ##o#o#o##o#o#o##
    #o##o#o##o#o##o#
    #o############o#
    #o#oo#oooo#oo#o#
    #o#oo#oooo#oo#o#
    #o############o#
    #o#oo#oooo#oo#o#
    #o#oo#oooo#oo#o#
    #o############o#
    #oooooooooooooo#
    ################
    ################";
const DOOR: &str = "
    ####oooooooo####
    ##oo########oo##
    #o###oo##oo###o#
    #o#o#oo##oo#o#o#
    o#oo#oo##oo#oo#o
    o##############o
    o#oo#oo##oo#oo#o
    o#oo#oo##oo#oo#o
    o#oo#o####o#oo#o
    o#oo#o####o#oo#o
    o#oo#oo##oo#oo#o
    o##############o
    o#oo#oo##oo#oo#o
    o#oo#oo##oo#oo#o
    o#oo#oo##oo#oo#o
    ################";
const URN: &str = "
    ..########..
    .#oooooooo#.
    .#o######o#.
    ..#oooooo#..
    ..########..
    .##oooo####.
    #oooooooo###
    ############
    #o#o#o#o#o##
    ############
    #ooooooo#o##
    .#ooooo#o##.
    ..#ooo####..
    .##########.
    ............";
const TOMB: &str = "
    ....######....
    ..##oooooo##..
    .#oooooooo###.
    .#ooo##oooo##.
    .#ooo##oooo##.
    .#o######oo##.
    .#o######oo##.
    .#ooo##oooo##.
    .#ooo##oooo##.
    .#ooo##oo#o##.
    .#ooooooo#o##.
    .#o#oooo#oo##.
    ##############
    #oooooooooo###
    ##############";
const CHEST: &str = "
    ..############..
    .##o#oooooo#o##.
    .##o########o##.
    .##o########o##.
    .#ooooo##ooooo#.
    .######oo######.
    .##o##o##o##o##.
    .##o##oooo##o##.
    .##o########o##.
    .#oooooooooooo#.
    ################
    ................";
const SKULL: &str = "
    ..#####.......
    .#ooooo#......
    #ooooooo#.....
    #o##o##o#...##
    #o##o##o#..#o#
    #ooo#ooo#.#o#.
    .#ooooo#.#o#..
    .#o#o#o#.##...
    ..#####.......
    ..............
    ..............";
const CANDLE: &str = "
    .....#.....
    ....#o#....
    .#..#o#..#.
    #o#..#..#o#
    #o#.###.#o#
    .#..#o#..#.
    ###.#o#.###
    #o#.#o#.#o#
    ###########
    .#########.
    ....###....
    .....#.....
    ....###....
    ..#######..
    ...........";
