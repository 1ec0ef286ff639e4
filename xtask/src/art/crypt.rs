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
    "###W##W##D##W##W####",
    "#uu.u...........c.u#",
    "#u.i..t.....t......#",
    "#..................#",
    "#...............t..#",
    "#.t................#",
    "#..........s.......#",
    "#.t...t.....t......#",
    "#................i.#",
    "#us...........uu..u#",
    "####################",
];

pub fn map() -> Map {
    let letter = |x: i32, y: i32| PLAN[y as usize].as_bytes()[x as usize];
    let is_wall = |x, y| matches!(letter(x, y), b'#' | b'W' | b'D');
    let mut map = Map::new("Crypt", PLAN[0].len() as i32, PLAN.len() as i32);
    map.add_layer("Floor", |x, y| (!is_wall(x, y)).then(|| floor(pick(6, &[x, y])).into()));
    map.add_layer("Walls", |x, y| is_wall(x, y).then(|| bricks(pick(7, &[x, y])).into()));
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
        let is_corner = x.min(TILE - x) + y.min(TILE - y) < 2;
        let is_crack = variant == 0 && (3..9).contains(&x) && y == 4 + x / 2 - x / 7 * 2;
        let is_grit = variant == 1 && matches!((x, y), (4 | 5, 9) | (8, 5) | (9, 11));
        if is_corner || is_crack || is_grit { INK } else { PAPER }
    })
}

/// Only each brick's lit edges are drawn, and some are worn away.
fn bricks(variant: i32) -> Canvas {
    tile(|x, y| {
        let (course, down) = (y / 5, y % 5);
        let (brick, along) = ((x + course % 2 * 4) / 8, (x + course % 2 * 4) % 8);
        let wear = pick(5, &[variant, course, brick]);
        let is_top = down == 1 && (1..8 - wear).contains(&along);
        let is_side = along == 1 && (1..5 - wear / 2).contains(&down);
        let is_solid = variant == 0 && wear == 0 && down > 0 && along > 0;
        if wear < 4 && (is_top || is_side || is_solid) { PAPER } else { INK }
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
