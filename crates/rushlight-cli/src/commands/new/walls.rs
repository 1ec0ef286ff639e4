//! Guesses a map's walls from the names in it.

use std::collections::BTreeMap;

use rushlight_scene::MapSurvey;

use super::quoted;

/// How words begin that name walls, and that name anything else that is in the way.
const WALL: &[&str] = &["wall"];
const SOLID: &[&str] = &["wall", "colli", "solid", "obstacle", "block", "occlu", "opaque"];
/// Platforms show that a map is seen from the side, where the ground is in the way too.
const PLATFORM: &[&str] = &["platform", "ledge"];
const SIDE_VIEW: &[&str] = &["platform", "ledge", "ground", "terrain"];
/// Beside those, these name something that only goes with a wall, that light passes, or that moves.
const NOT_SOLID: &[&str] = &[
    "back",
    "bg",
    "deco",
    "shad",
    "floor",
    "paper",
    "wallpaper",
    "non",
    "water",
    "lava",
    "ladder",
    "pit",
    "hole",
    "glass",
    "window",
    "spike",
    "oneway",
    "one_way",
    "one-way",
    "one way",
    "foreground",
    "enem",
    "player",
    "npc",
    "trigger",
    "spawn",
];

/// One item of `occluders`.
pub struct Filter {
    pub toml: String,
    /// The layer that it names.
    pub layer: Option<String>,
}

pub fn joined(filters: &[Filter]) -> String {
    filters.iter().map(|filter| filter.toml.as_str()).collect::<Vec<_>>().join(", ")
}

/// Sets of filters to try, the likeliest first.
pub fn guesses(map: &MapSurvey) -> [Vec<Filter>; 8] {
    let footing = if has_platforms(map) { SIDE_VIEW } else { &[] };
    // Where there is an IntGrid, that is the level, and entities are what lives in it.
    let can_be_level =
        |name: &&String| map.int_grids.is_empty() || !map.object_layers.contains(*name);
    let layers = |stems: &[&str]| -> Vec<_> {
        let named = map.layers.iter().filter(can_be_level).filter(|name| is_about(name, stems));
        named.map(|name| of_layer(name, quoted(name))).collect()
    };
    let walled_grids = map.int_grids.iter().filter_map(|(name, values)| {
        let has_solid_value = values.values().any(|value| is_about(value, SOLID));
        let is_level = is_about(name, &[SOLID, footing].concat());
        of_int_grid(name, values, |value| {
            is_level || has_solid_value && is_about(value, &[SOLID, PLATFORM].concat())
        })
    });
    let only_grid = map.int_grids.iter().filter(|_| map.int_grids.len() == 1);
    let only_grid = only_grid.filter(|(name, _)| !mentions(name, NOT_SOLID));
    [
        walled_grids.collect(),
        by_key("property", &map.properties),
        if layers(WALL).is_empty() { Vec::new() } else { layers(&[WALL, footing].concat()) },
        layers(&[SOLID, footing].concat()),
        by_key("class", &map.classes),
        by_key("tileset", &map.tilesets),
        only_grid.filter_map(|(name, values)| of_int_grid(name, values, |_| true)).collect(),
        collision_shapes(map),
    ]
}

pub fn has_platforms(map: &MapSurvey) -> bool {
    map.layers.iter().any(|name| is_about(name, PLATFORM))
}

fn of_layer(name: &str, toml: String) -> Filter {
    Filter { toml, layer: Some(name.to_owned()) }
}

/// The values that pass the test, less those whose names say that they are not solid.
fn of_int_grid(
    name: &str,
    values: &BTreeMap<u32, String>,
    is_wall: impl Fn(&str) -> bool,
) -> Option<Filter> {
    let walls = values.iter().filter(|(_, value)| is_wall(value) && !mentions(value, NOT_SOLID));
    let ids: Vec<_> = walls.map(|(id, _)| id).collect();
    let toml = match ids.len() {
        0 => return None,
        count if count == values.len() => quoted(name),
        _ => format!("{{ int_grid = {}, ids = {ids:?} }}", quoted(name)),
    };
    Some(of_layer(name, toml))
}

/// Without a layer, the filter would also choose every object, such as enemies and triggers.
fn collision_shapes(map: &MapSurvey) -> Vec<Filter> {
    if map.object_layers.is_empty() {
        return vec![Filter { toml: r#"{ shape = "collision" }"#.to_owned(), layer: None }];
    }
    let tiled = map.layers.iter().filter(|name| !map.object_layers.contains(*name));
    let toml = |name| format!(r#"{{ layer = {}, shape = "collision" }}"#, quoted(name));
    tiled.map(|name| Filter { toml: toml(name), layer: None }).collect()
}

fn by_key<'a>(key: &str, names: impl IntoIterator<Item = &'a String>) -> Vec<Filter> {
    let solid = names.into_iter().filter(|name| is_about(name, SOLID));
    solid
        .map(|name| Filter { toml: format!("{{ {key} = {} }}", quoted(name)), layer: None })
        .collect()
}

fn is_about(name: &str, stems: &[&str]) -> bool {
    mentions(name, stems) && !mentions(name, NOT_SOLID)
}

/// Whether a word of `stone_walls`, `StoneWalls` or `STONE WALLS` begins with one of the stems.
pub fn mentions(name: &str, stems: &[&str]) -> bool {
    let mut before = ' ';
    name.char_indices().any(|(index, letter)| {
        let begins = !before.is_alphabetic() || before.is_lowercase() && letter.is_uppercase();
        before = letter;
        let start = |stem: &str| name[index..].get(..stem.len());
        begins && stems.iter().any(|it| start(it).is_some_and(|own| own.eq_ignore_ascii_case(it)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_word_by_word() {
        for name in ["Walls", "stone_wall", "StoneWalls2", "OUTER WALL", "isSolid", "é collides"] {
            assert!(is_about(name, SOLID), "{name}");
        }
        for name in ["Swallows", "Wall_shadows", "BackWall", "wallpaper", "non-solid", "墙", ""] {
            assert!(!is_about(name, SOLID), "{name}");
        }
    }
}
