//! Guesses a map's walls from the names in it.

use rushlight_scene::MapSurvey;

use super::quoted;

/// How words begin that name walls, and that name anything else that is in the way.
const WALL: &[&str] = &["wall"];
const SOLID: &[&str] = &["wall", "colli", "solid", "obstacle", "block", "occlu", "opaque"];
/// Beside those, these name something that only goes with a wall, or that light passes.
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
];

/// One item of `occluders`.
pub struct Filter {
    pub toml: String,
    /// The layer that it names.
    pub layer: Option<String>,
}

/// Sets of filters to try, the likeliest first.
pub fn guesses(map: &MapSurvey) -> [Vec<Filter>; 8] {
    let layers = |stems| {
        let named = map.layers.iter().filter(|name| is_about(name, stems));
        named.map(|name| Filter { toml: quoted(name), layer: Some(name.clone()) }).collect()
    };
    let int_grids = || map.int_grids.iter().map(|(name, values)| (name, values.iter()));
    let walled_grids = int_grids().filter_map(|(name, values)| {
        let is_wall = |value: &str| {
            is_about(value, SOLID) || is_about(name, SOLID) && !mentions(value, NOT_SOLID)
        };
        let ids: Vec<_> = values.clone().filter(|it| is_wall(it.1)).map(|it| it.0).collect();
        let toml = match ids.len() {
            0 => return None,
            count if count == values.len() => quoted(name),
            _ => format!("{{ int_grid = {}, ids = {ids:?} }}", quoted(name)),
        };
        Some(Filter { toml, layer: Some(name.clone()) })
    });
    let only_grid = int_grids().filter(|_| map.int_grids.len() == 1);
    [
        walled_grids.collect(),
        by_key("property", &map.properties),
        layers(WALL),
        layers(SOLID),
        by_key("class", &map.classes),
        by_key("tileset", &map.tilesets),
        vec![Filter { toml: r#"{ shape = "collision" }"#.to_owned(), layer: None }],
        only_grid
            .map(|(name, _)| Filter { toml: quoted(name), layer: Some(name.clone()) })
            .collect(),
    ]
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
fn mentions(name: &str, stems: &[&str]) -> bool {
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
