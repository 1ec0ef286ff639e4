//! Guesses which of a map's layers stand up, from their names and the map's view.

use rushlight_scene::MapSurvey;

use super::{
    quoted,
    walls::{Filter, has_platforms, mentions},
};

/// How words begin that name things which stand, and those that name only a part or a trace of them.
const UPRIGHT: &[&str] = &[
    "tree",
    "forest",
    "bush",
    "house",
    "building",
    "furniture",
    "fence",
    "pillar",
    "statue",
    "fringe",
];
const FLAT: &[&str] =
    &["shad", "floor", "ground", "back", "bg", "top", "roof", "over", "above", "fore"];

/// What stands in a map. Nothing does in one that is seen from the side or from straight above.
#[derive(Default)]
pub struct Standing {
    /// Those that cast their silhouettes. Walls stand too, but block as walls.
    pub cards: Vec<String>,
    /// The lines of the map's `layers` table.
    pub layers: Vec<String>,
    /// Whether sprites and objects do.
    pub sort_by_y: bool,
}

impl Standing {
    pub fn guess(map: &MapSurvey, walls: &[Filter]) -> Self {
        let is_wall = |name: &String| walls.iter().any(|it| it.layer.as_ref() == Some(name));
        let is_card =
            |name: &&String| mentions(name, UPRIGHT) && !mentions(name, FLAT) && !is_wall(name);
        let cards: Vec<_> = map.drawn_layers.iter().filter(is_card).cloned().collect();
        if map.is_orthogonal && (cards.is_empty() || map.has_parallax || has_platforms(map)) {
            return Self::default();
        }
        // What is sorted is drawn last at its `z`, so a flat layer over it needs a greater one.
        let (mut layers, mut z, mut is_over_sorted) = (Vec::new(), 0, false);
        for name in &map.drawn_layers {
            let has_objects = map.object_layers.contains(name);
            let stands = has_objects || cards.contains(name) || !map.is_orthogonal && is_wall(name);
            z += u32::from(std::mem::replace(&mut is_over_sorted, stands) && !stands);
            let sorts = (stands && !has_objects).then(|| "sort_by_y = true".to_owned());
            let keys: Vec<_> =
                sorts.into_iter().chain((z > 0).then(|| format!("z = {z}"))).collect();
            if !keys.is_empty() {
                layers.push(format!("layers.{} = {{ {} }}", quoted(name), keys.join(", ")));
            }
        }
        Self { cards, layers, sort_by_y: true }
    }
}
