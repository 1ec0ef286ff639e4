//! A scene that lights the user's own map.

use std::path::Path;

use rushlight::Camera;
use rushlight_scene::MapSurvey;

use super::{
    quoted,
    standing::Standing,
    trial::{SIZE, Trial},
    walls::{self, Filter, joined},
};
use crate::failure::Result;

/// Each try loads the map again.
const MOST_TRIES_OF_A_KIND: usize = 12;

const DEPTH: &str =
    "# Parallax layers take less of the light the further away they are.\n[depth]\nlight = 0.1\n\n";

pub struct Starter {
    map: MapSurvey,
    is_ldtk: bool,
    walls: Vec<Filter>,
    standing: Standing,
    camera: Camera,
    exposure: f32,
}

impl Starter {
    pub fn new(path: &Path) -> Result<Self> {
        let bare = Trial::new(path, &[])?;
        let is_good = |filter: &Filter| {
            Trial::new(path, std::slice::from_ref(filter)).is_ok_and(|trial| trial.leaves_room())
        };
        let mut guesses = walls::guesses(&bare.map).into_iter().map(|filters| {
            filters.into_iter().take(MOST_TRIES_OF_A_KIND).filter(is_good).collect::<Vec<_>>()
        });
        let walls = guesses.find(|filters| !filters.is_empty()).unwrap_or_default();
        let trial = if walls.is_empty() { bare } else { Trial::new(path, &walls)? };
        let camera = trial.camera();
        let exposure = trial.exposure(&camera);
        Ok(Self {
            standing: Standing::guess(&trial.map, &walls),
            map: trial.map,
            is_ldtk: path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ldtk")),
            walls,
            camera,
            exposure,
        })
    }

    pub fn remark(&self) -> String {
        let cards: Vec<_> = self.standing.cards.iter().map(|name| quoted(name)).collect();
        match self.walls.is_empty() {
            true if !cards.is_empty() => {
                format!("What stands and casts shadows is a guess: {}", cards.join(", "))
            }
            true => "No name in the map suggests walls, so nothing casts a shadow yet. \
                     Name them in its `occluders`."
                .to_owned(),
            false => format!("Its walls are a guess: occluders = [{}]", joined(&self.walls)),
        }
    }

    /// `file` leads from the scene to the map.
    pub fn text(&self, file: &str) -> String {
        let Self { map, walls, standing, camera: Camera { center, zoom, .. }, .. } = self;
        let mut occluders = String::new();
        for filter in walls {
            occluders += &format!("    {},\n", filter.toml);
        }
        for layer in &standing.cards {
            occluders += &format!("    {{ layer = {}, shape = \"alpha\" }},\n", quoted(layer));
        }
        let is_chosen = |name: &String| {
            standing.cards.contains(name) || walls.iter().any(|it| it.layer.as_ref() == Some(name))
        };
        let mut stances: String = standing.layers.iter().map(|line| format!("{line}\n")).collect();
        if map.is_orthogonal && !walls.is_empty() {
            stances += &format!(
                "# face_height = {}    # if its walls are drawn with faces this tall\n",
                map.cell.y
            );
        }
        for layer in map.layers.iter().filter(|name| !is_chosen(name)) {
            occluders += &format!("    # {},\n", quoted(layer));
        }
        if let Some(tileset) = map.tilesets.first() {
            occluders += "    # Where walls and floor share a layer, choose tiles by their ids:\n";
            occluders += &format!("    # {{ tileset = {}, ids = [0, 1] }},\n", quoted(tileset));
        }
        let level = match map.groups.as_slice() {
            [first, _, ..] if self.is_ldtk => {
                format!("# level = {}    # shows one level alone, at 0, 0\n", quoted(first))
            }
            _ => String::new(),
        };
        let backdrop = map.background.map_or(String::new(), |rgba| {
            format!(
                "# The map's background colour, as a surface that takes light.\n[[sprite]]\n\
                 position = {}\nsize = {}\ncolor = \"#{:08x}\"\nz = -1\nsort_by_y = false\n\n",
                map.bounds.min,
                map.bounds.size(),
                u32::from_be_bytes(rgba)
            )
        });
        let reach = (0.75 * SIZE.y as f32 / zoom).min(0.8 * map.bounds.size().max_element());
        format!(
            include_str!("starter.txt"),
            size = SIZE,
            center = center,
            zoom = zoom,
            exposure = self.exposure,
            backdrop = backdrop,
            file = quoted(file),
            sort_by_y = standing.sort_by_y,
            stances = stances,
            depth = if map.has_parallax { DEPTH } else { "" },
            level = level,
            occluders = occluders,
            reach = reach.ceil(),
            radius = (map.cell.min_element() / 5.0).ceil(),
        )
    }
}
