//! The level's plan, and the layers that are made from it.

use super::{
    paint::pick,
    props, terrain,
    tiled::{Map, Tile},
};

/// On the left, `#` is wall, `.` flagstones, `,` cobbles, `=` rug and `~` water. On the right are
/// the props that stand on them, by the letters of [`props::by_letter`].
const PLAN: [&str; 15] = [
    "########################### ...........................",
    "########################### ....T.B...B.T..............",
    "###...........#####,,,,,### ..B....i$i....B.....C......",
    "#...............##,,,~~~,,# .ox............o...........",
    "#...............##,,~~~~~,# .o....I...I........^.......",
    "#...............,,,,~~~~,,# .........................A.",
    "#...............##,,,,,,,,# ....I...F...I.........^....",
    "#...............####,,##### ...........................",
    "#...............####,,##### ......I...I........B.......",
    "#......===......##........# ..................ox.......",
    "#......===......##........# ......................o....",
    "#......===................# ...%.......................",
    "#......===......##........# .m...........%........x..o.",
    "###....===....####........# ...m..............x.....xx.",
    "#######===################# ...........................",
];
const WIDTH: i32 = 27;
const HEIGHT: i32 = PLAN.len() as i32;

pub fn build() -> Map {
    let mut map = Map::new(WIDTH, HEIGHT);
    map.add_layer("Floor", floor);
    map.add_layer("Rugs and water", covering);
    map.add_layer("Shade", |x, y| {
        let open = |dx, dy| !is_wall(x + dx, y + dy);
        open(0, 0).then(|| terrain::contact_shadow(&open).into())
    });
    map.add_layer("Walls", wall);
    map.add_layer("Decor", |x, y| prop(x, y).filter(|p| p.outline.is_empty() && p.light.is_none()));
    map.add_layer("Props", |x, y| prop(x, y).filter(|prop| !prop.outline.is_empty()));
    map.add_layer("Glow", |x, y| prop(x, y).filter(|prop| prop.light.is_some()));
    map
}

/// Beyond the plan, its edge goes on.
fn ground(x: i32, y: i32) -> u8 {
    PLAN[y.clamp(0, HEIGHT - 1) as usize].as_bytes()[x.clamp(0, WIDTH - 1) as usize]
}

fn prop(x: i32, y: i32) -> Option<Tile> {
    props::by_letter(PLAN[y as usize].as_bytes()[(WIDTH + 1 + x) as usize])
}

fn is_wall(x: i32, y: i32) -> bool {
    ground(x, y) == b'#'
}

/// The camera looks down from the south, so it sees the face of a wall that has floor below it.
fn is_wall_top(x: i32, y: i32) -> bool {
    is_wall(x, y) && is_wall(x, y + 1)
}

fn floor(x: i32, y: i32) -> Option<Tile> {
    match ground(x, y) {
        b'#' => None,
        b',' | b'~' => Some(terrain::cobbles(pick(4, &[x, y])).into()),
        _ => Some(terrain::flagstones(pick(10, &[x, y])).into()),
    }
}

fn covering(x: i32, y: i32) -> Option<Tile> {
    let same = |dx, dy| ground(x + dx, y + dy) == ground(x, y);
    match ground(x, y) {
        b'=' => Some(terrain::rug(&same).into()),
        b'~' => {
            let frames = (0..terrain::WATER_FRAMES).map(|frame| terrain::water(&same, frame));
            Some(Tile::animated(frames, 240))
        }
        _ => None,
    }
}

fn wall(x: i32, y: i32) -> Option<Tile> {
    if is_wall_top(x, y) {
        return Some(terrain::wall_top(&|dx, dy| is_wall_top(x + dx, y + dy)).into());
    }
    let same = |dx, dy| is_wall(x + dx, y + dy);
    same(0, 0).then(|| terrain::wall_face(&same, pick(4, &[x, y])).into())
}
