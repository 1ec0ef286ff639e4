//! What every interface is given: the first two frames of a scene, which it shows in turn.
//!
//! The other interfaces are told only of what the timed scenes use. If one of those uses more,
//! their pictures will differ from Rust's.

use std::fs;

use bevy::ecs::error::Result;
use rushlight::*;
use rushlight_scene::Scene;

/// From the start of each line of sight to its end.
pub const GLANCE: Vec2 = vec2(80.0, 60.0);

pub struct Workload {
    pub scene: Scene,
    pub camera: Camera,
    pub poses: [Frame; 2],
    pub task: Task,
    /// Where to ask.
    pub points: Vec<Vec2>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Draw,
    /// Ask for the light at each point.
    Light,
    /// Ask for a line of sight from each point.
    Sight,
}

impl Workload {
    pub fn load(path: &str, task: &str) -> Result<Self> {
        let (scene, mut poses) = (Scene::load(path)?, <[Frame; 2]>::default());
        let camera = scene.fill(0.0, &mut poses[0]);
        scene.fill(1.0 / 60.0, &mut poses[1]);
        let task = match task {
            "draw" => Task::Draw,
            "light" => Task::Light,
            "sight" => Task::Sight,
            _ => return Err(format!("`{task}` is none of `draw`, `light` and `sight`").into()),
        };
        let text = fs::read_to_string("points.txt")?;
        let numbers = text.split_terminator([',', '\n']).map(str::parse);
        let numbers = numbers.collect::<Result<Vec<f32>, _>>()?;
        let points = numbers.chunks_exact(2).map(Vec2::from_slice).collect();
        Ok(Self { scene, camera, poses, task, points })
    }

    pub fn assets(&self) -> &Assets {
        self.scene.assets()
    }

    pub fn is_3d(&self) -> bool {
        self.poses[0].world3d.is_some()
    }

    /// Whether a sprite is one of the frame's occluders.
    pub fn blocks(&self, sprite: &Sprite, frame: &Frame) -> bool {
        let traced = Occluder::of_sprite(sprite, self.assets());
        traced.is_ok_and(|traced| frame.occluders.contains(&traced))
    }

    pub fn normal_map(&self, surface: Option<SurfaceId>) -> Option<ImageId> {
        self.assets().surfaces[surface?].normal_map
    }

    pub fn map_layer(&self, placed: &PlacedTiles) -> MapLayer<'_> {
        let layer = &self.assets().tile_layers[placed.layer];
        let slots = layer.strips().iter().flat_map(|strip| {
            (0..Strip::LENGTH as i32).map(|along| strip.first_slot.as_ivec2() + ivec2(along, 0))
        });
        let cells = Vec::from_iter(slots.filter_map(|cell| Some((cell, layer.get(cell)?.kind))));
        let is_wall = cells.iter().all(|&(cell, _)| {
            let middle = placed.position + layer.grid().cell_bounds(cell).center();
            self.poses[0].is_in_wall(middle, self.assets())
        });
        let kinds = &self.assets().tilesets[layer.tileset()].kinds;
        MapLayer { cell_size: layer.grid().cell_size, kinds, cells, is_wall }
    }
}

/// A layer of square tiles.
pub struct MapLayer<'a> {
    pub cell_size: Vec2,
    pub kinds: &'a [TileKind],
    /// Each with its kind.
    pub cells: Vec<(IVec2, u32)>,
    /// Whether its cells are the level's walls.
    pub is_wall: bool,
}

/// An answer about light, as the byte that is compared.
pub fn level(red: f32) -> u8 {
    (red * 255.0).round() as u8
}
