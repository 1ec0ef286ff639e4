//! A scene that lights the user's own map.

use std::{iter, path::Path};

use rushlight::{Camera, Color, Drawing, Frame, Rect, Sprite, UVec2, Vec2, orbit, uvec2, vec2};
use rushlight_scene::{LoadOptions, MapSurvey, Scene};

use super::{
    quoted,
    walls::{self, Filter},
};
use crate::failure::Result;

const SIZE: UVec2 = uvec2(1280, 720);
/// The mean linear brightness of art that needs no more exposure.
const PLAIN_ART: f32 = 0.25;
/// Each try loads the map again.
const MOST_TRIES_OF_A_KIND: usize = 12;

pub struct Starter {
    map: MapSurvey,
    is_ldtk: bool,
    walls: Vec<Filter>,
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
        let (camera, exposure) = (trial.camera(), trial.exposure());
        Ok(Self {
            map: trial.map,
            is_ldtk: path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ldtk")),
            walls,
            camera,
            exposure,
        })
    }

    pub fn remark(&self) -> String {
        match self.walls.is_empty() {
            true => "No name in the map suggests walls, so nothing casts a shadow yet. \
                     Name them in its `occluders`."
                .to_owned(),
            false => format!("Its walls are a guess: occluders = [{}]", joined(&self.walls)),
        }
    }

    /// `file` leads from the scene to the map.
    pub fn text(&self, file: &str) -> String {
        let Self { map, walls, camera: Camera { center, zoom, .. }, .. } = self;
        let mut occluders = String::new();
        for filter in walls {
            occluders += &format!("    {},\n", filter.toml);
        }
        let is_chosen = |name: &String| walls.iter().any(|it| it.layer.as_ref() == Some(name));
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
                 position = {}\nsize = {}\ncolor = \"#{:08x}\"\nz = -1\n\n",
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
            level = level,
            occluders = occluders,
            reach = reach.ceil(),
            radius = (map.cell.min_element() / 5.0).ceil(),
        )
    }
}

fn joined(filters: &[Filter]) -> String {
    filters.iter().map(|filter| filter.toml.as_str()).collect::<Vec<_>>().join(", ")
}

/// The map, loaded with some walls.
struct Trial {
    scene: Scene,
    frame: Frame,
    map: MapSurvey,
}

impl Trial {
    fn new(path: &Path, walls: &[Filter]) -> Result<Self> {
        let overrides = vec![format!("map.0.occluders=[{}]", joined(walls))];
        let scene = Scene::load_with(path, &LoadOptions { size: Some(SIZE), overrides })?;
        let mut frame = Frame::default();
        scene.fill(0.0, &mut frame);
        let map = scene.survey_map(0).expect("a map on its own is its scene's first");
        Ok(Self { scene, frame, map })
    }

    /// Points all over the map, its very middle among them.
    fn samples(&self) -> impl Iterator<Item = Vec2> {
        let shares = || (-24..=24).map(|step| step as f32 / 49.0);
        let (middle, size) = (self.map.bounds.center(), self.map.bounds.size());
        shares().flat_map(move |y| shares().map(move |x| middle + vec2(x, y) * size))
    }

    fn is_in_wall(&self, point: Vec2) -> bool {
        self.frame.is_in_wall(point, self.scene.assets())
    }

    /// A layer that fills the map is a backdrop, whatever its name.
    fn leaves_room(&self) -> bool {
        self.samples().filter(|&point| !self.is_in_wall(point)).count() * 20
            > self.samples().count()
    }

    /// The brightest linear channel at a point: of a tile, or else of a plain rectangle such as an
    /// LDtk level's background.
    fn brightness_at(&self, point: Vec2) -> Option<f32> {
        let plain = |drawing: &Drawing| match *drawing {
            Drawing::Sprite(Sprite { image: None, position, size: Some(size), style, .. }) => {
                let covers = Rect { min: position, max: position + size }.contains(point);
                covers.then(|| style.color.rgb().max_element())
            }
            _ => None,
        };
        self.tile_brightness_at(point).or_else(|| self.frame.drawings.iter().rev().find_map(plain))
    }

    /// The same in the middle of the nearest tile that shows at a point.
    fn tile_brightness_at(&self, point: Vec2) -> Option<f32> {
        let assets = self.scene.assets();
        self.frame.drawings.iter().rev().find_map(|drawing| {
            let Drawing::Tiles(placed) = drawing else { return None };
            let (layer, local) = (&assets.tile_layers[placed.layer], point - placed.position);
            let cell = (local / layer.grid().cell_size).floor().as_ivec2();
            let tile =
                layer.get(cell).filter(|_| layer.grid().cell_bounds(cell).contains(local))?;
            let kind = &assets.tilesets[layer.tileset()].kinds[tile.kind as usize];
            let (image, at) = (&assets.images[kind.image], kind.rect.min + kind.rect.size / 2);
            let [r, g, b, alpha] =
                image.rgba().as_chunks().0[(at.y * image.size().x + at.x) as usize];
            (alpha > 127).then(|| Color::srgb8(r, g, b).rgb().max_element())
        })
    }

    /// Art that is painted dark already would be lost under dim light.
    fn exposure(&self) -> f32 {
        let ground = self.samples().filter(|&point| !self.is_in_wall(point));
        let levels: Vec<f32> = ground.filter_map(|point| self.brightness_at(point)).collect();
        let wanted = PLAIN_ART * levels.len() as f32 / levels.iter().sum::<f32>().max(1e-3);
        (wanted.clamp(1.0, 3.0) * 4.0).round() / 4.0
    }

    /// With no mouse the torch is in the middle of the view, so that must be open ground.
    fn camera(&self) -> Camera {
        let (bounds, tile) = (self.map.bounds, self.map.cell.min_element());
        let tiled = self.samples().filter(|&point| self.tile_brightness_at(point).is_some());
        let middle =
            Some(Rect::around(tiled)).filter(|it| !it.is_empty()).unwrap_or(bounds).center();
        let cost = |&corner: &Vec2| {
            // On a wall's very edge, its tile would pass for open ground.
            let point = corner + 0.5;
            let ring =
                |radius: f32| (0..8).map(move |step| point + orbit(step.into(), 8.0, 0.0) * radius);
            let is_deserted = iter::once(point)
                .chain(ring(4.0 * tile))
                .all(|point| self.tile_brightness_at(point).is_none());
            let crowding = ring(tile).filter(|&point| self.is_in_wall(point)).count() as f32;
            let detour = point.distance(middle) / tile + 2.0 * crowding;
            (
                self.is_in_wall(point),
                self.brightness_at(point).is_none(),
                is_deserted,
                (detour * 16.0) as u32,
            )
        };
        // Whole zooms keep pixel art crisp. A map is cut off rather than made tiny, and so is one
        // that nearly fits the next zoom.
        let least = if tile >= 64.0 { 0.5 } else { (32.0 / tile).round().max(1.0) };
        let zoom = (Camera::fitting(bounds, SIZE).zoom + 0.25).floor().max(least);
        Camera {
            center: self.samples().map(Vec2::round).min_by_key(cost).unwrap_or_default(),
            zoom,
            rotation: 0.0,
        }
    }
}
