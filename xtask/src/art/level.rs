//! The levels' plans, and the layers that are made from them.

use super::{
    outdoors,
    paint::pick,
    props, terrain,
    tiled::{Map, Tile, Tileset},
};

/// On the left, `#` is wall, `.` flagstones, `,` cobbles, `=` rug, `~` water, `'` grass and `:` a
/// path. On the right are the props that stand on them, by the letters of [`props::by_letter`].
/// `Y` is the top left of a tree.
pub struct Level {
    pub name: &'static str,
    pub plan: [&'static str; HEIGHT as usize],
    /// What lies under water.
    pub bed: u8,
}

const WIDTH: i32 = 27;
const HEIGHT: i32 = 15;

pub const DUNGEON: Level = Level {
    name: "Dungeon",
    bed: b',',
    plan: [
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
    ],
};

pub const RUINS: Level = Level {
    name: "Ruins",
    bed: b'\'',
    plan: [
        "''''''''''''''''''''''''''' Y.Y..Y...........Y.........",
        "''''''''#########'''####### ...........................",
        "''''''''#########'''####### Y.........B.T.B......B.T.B.",
        "''''''''#.......#'''#.===.# .........ox....o.....i.$.i.",
        "'''::::'#.......#'''#.===.# Y........oI...I............",
        "'''::::::.......#'''#.===.# .....................%...o.",
        "'''::'''#.......#'''###.### .........%.....x...........",
        "'''::'''####.####'''###.### ^....Y................B.T..",
        "'''::'''####.####'''''::''' ..........B...B............",
        "::::::'''''::::::::::::::'' ...........................",
        "::::::'''''::::::::::::::'' .........................^.",
        "'''''''~~~''::'''#''''''''' Y..^...........Y.......Y...",
        "''''''~~~~~'::'''#''###'''' ...Y.....................Y.",
        "''''''~~~~''::'''#''###'''' .Y.............^...........",
        "''''''''''''::''''''''''''' ...........................",
    ],
};

impl Level {
    pub fn build(&self) -> Map {
        self.build_on(Tileset::new(self.name))
    }

    /// Adds the tiles that it needs to those of other levels.
    pub fn build_on(&self, tileset: Tileset) -> Map {
        let mut map = Map::new(self.name, WIDTH, HEIGHT);
        map.tileset = tileset;
        map.add_layer("Floor", |x, y| self.floor(x, y));
        map.add_layer("Rugs and water", |x, y| self.covering(x, y));
        map.add_layer("Shade", |x, y| {
            let open = |dx, dy| !self.is_wall(x + dx, y + dy);
            open(0, 0).then(|| terrain::contact_shadow(&open).into())
        });
        map.add_layer("Walls", |x, y| self.wall(x, y));
        let mut add_props = |name, belongs: fn(&Tile) -> bool| {
            map.add_layer(name, |x, y| self.prop(x, y).filter(belongs));
        };
        add_props("Decor", |prop| prop.outline.is_empty() && prop.light.is_none());
        add_props("Props", |prop| !prop.outline.is_empty());
        add_props("Glow", |prop| prop.light.is_some());
        map
    }

    /// Beyond the plan, its edge goes on.
    fn ground(&self, x: i32, y: i32) -> u8 {
        self.plan[y.clamp(0, HEIGHT - 1) as usize].as_bytes()[x.clamp(0, WIDTH - 1) as usize]
    }

    fn prop(&self, x: i32, y: i32) -> Option<Tile> {
        let letter = |x: i32, y: i32| self.plan[y as usize].as_bytes()[(WIDTH + 1 + x) as usize];
        let quarter_of_tree = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .into_iter()
            .find(|&(dx, dy)| x >= dx && y >= dy && letter(x - dx, y - dy) == b'Y');
        match quarter_of_tree {
            Some((column, row)) => Some(outdoors::tree(column, row)),
            None => props::by_letter(letter(x, y)),
        }
    }

    fn is_wall(&self, x: i32, y: i32) -> bool {
        self.ground(x, y) == b'#'
    }

    /// The camera looks down from the south, so it sees the face of a wall that has floor below it.
    fn is_wall_top(&self, x: i32, y: i32) -> bool {
        self.is_wall(x, y) && self.is_wall(x, y + 1)
    }

    fn floor(&self, x: i32, y: i32) -> Option<Tile> {
        let ground = self.ground(x, y);
        match if ground == b'~' { self.bed } else { ground } {
            b'#' => None,
            b',' => Some(terrain::cobbles(pick(4, &[x, y])).into()),
            b'\'' | b':' => Some(outdoors::grass(pick(12, &[x, y])).into()),
            _ => Some(terrain::flagstones(pick(10, &[x, y])).into()),
        }
    }

    fn covering(&self, x: i32, y: i32) -> Option<Tile> {
        let same = |dx, dy| self.ground(x + dx, y + dy) == self.ground(x, y);
        match self.ground(x, y) {
            b'=' => Some(terrain::rug(&same).into()),
            b':' => {
                let trodden = |dx, dy| matches!(self.ground(x + dx, y + dy), b':' | b'.');
                Some(outdoors::path(&trodden, pick(3, &[x, y])).into())
            }
            b'~' => {
                let frames = (0..terrain::WATER_FRAMES).map(|frame| terrain::water(&same, frame));
                Some(Tile::animated(frames, 240))
            }
            _ => None,
        }
    }

    fn wall(&self, x: i32, y: i32) -> Option<Tile> {
        if self.is_wall_top(x, y) {
            return Some(terrain::wall_top(&|dx, dy| self.is_wall_top(x + dx, y + dy)).into());
        }
        let same = |dx, dy| self.is_wall(x + dx, y + dy);
        same(0, 0).then(|| terrain::wall_face(&same, pick(4, &[x, y])).into())
    }
}
