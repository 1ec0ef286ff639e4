//! A loaded scene, and the frame that it gives at any time.

mod effects;
mod exploration;
mod fetch;
mod input;
mod inspect;
mod leaders;
mod live;
mod load;
mod shapes;
mod sprites;
mod track;
mod world;

use std::{
    mem::take,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::{IVec2, UVec2, Vec2};
use rushlight_core::{Assets, Blending, Camera, Frame};

pub use self::live::LiveScene;
use self::{
    effects::Effects, exploration::Exploration, leaders::Leaders, shapes::Shapes, sprites::Sprites,
    world::World,
};
use crate::{
    Error, MemoryFiles,
    files::{Files, Store},
    format::{CameraTable, LayerNames, LightTable, OutputTable, ViewerTable},
    map::{Map, MapSurvey, MapTile},
    moving::{Moment, Moving, kinds::Color},
    surfaces::MovingSurfaces,
};

/// Changes to make to a scene as it is loaded.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// Replaces the scene's `size`. A map on its own is scaled to fit it.
    pub size: Option<UVec2>,
    /// Texts of the form `KEY=VALUE`, such as `light.0.reach=300` or `light[0].color=gold`.
    /// The value is TOML, or else a bare string.
    pub overrides: Vec<String>,
}

/// A scene file or a map, with all that it names, ready to give frames.
#[derive(Debug)]
pub struct Scene {
    size: UVec2,
    /// A tile that is set later may name an image.
    store: Store,
    assets: Assets,
    files: Vec<PathBuf>,
    warnings: Vec<String>,
    layer_names: LayerNames,
    background: Moving<Color>,
    ambient: Moving<Color>,
    blending: Blending,
    foreshortening: f32,
    output: OutputTable,
    camera: CameraTable,
    default_camera: Camera,
    /// Where `"pointer"` is, if not in the middle of the view.
    pointer: Option<Vec2>,
    leaders: Leaders,
    /// Shared only with a [`LiveScene`], which never changes them.
    maps: Vec<Arc<Map>>,
    /// Which of them each `[[map]]` gave. A Tiled world gives several.
    map_tables: Vec<Range<usize>>,
    sprites: Sprites,
    surfaces: MovingSurfaces,
    occluders: Shapes,
    lights: Vec<LightTable>,
    viewers: Vec<ViewerTable>,
    fog: Option<Exploration>,
    effects: Effects,
    world: Option<World>,
}

impl Scene {
    /// Loads a scene file (`.toml`), or on its own a map (`.tmx`, `.tmj`, `.json`, `.world`,
    /// `.ldtk`), a sprite (`.aseprite`, `.ase`) or a model (`.gltf`, `.glb`).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_with(path, &LoadOptions::default())
    }

    /// Loads as [`load`](Self::load) does, with changes.
    pub fn load_with(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self, Error> {
        load::load(path.as_ref(), None, options, &mut Files::default())
    }

    /// Loads as [`load_with`](Self::load_with) does, from files in memory and never from disk.
    pub fn load_from(
        files: &MemoryFiles,
        path: impl AsRef<Path>,
        options: &LoadOptions,
    ) -> Result<Self, Error> {
        load::load(path.as_ref(), None, options, &mut Files::in_store(Store::Memory(files.clone())))
    }

    /// Loads the text of a scene file as if it were saved at `path`.
    pub fn from_text(
        text: &str,
        path: impl AsRef<Path>,
        options: &LoadOptions,
    ) -> Result<Self, Error> {
        load::load(path.as_ref(), Some(text), options, &mut Files::default())
    }

    /// The output's width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The images, tiles and walls that its frames name.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The same, for a game to add its own images and to [`remember`](Assets::remember) what its
    /// own viewers see. What the scene put there must stay.
    pub fn assets_mut(&mut self) -> &mut Assets {
        &mut self.assets
    }

    /// What loaded, but is unlikely to look as its author meant.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Every file that was read, the scene's own first.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Replaces all that `frame` holds with the scene at `time` seconds, and returns the camera.
    ///
    /// The fog's memory is as [`play_to`](Self::play_to) last left it. If the file has over
    /// 256 occluders that never move, those come as one of the frame's `occluder_sets`.
    pub fn fill(&self, time: f64, frame: &mut Frame) -> Camera {
        self.fill_for(time, None, frame)
    }

    /// `view` is a camera and a size in place of the scene's.
    fn fill_for(&self, time: f64, view: Option<(&Camera, UVec2)>, frame: &mut Frame) -> Camera {
        let is_live = view.is_some();
        self.with_moment(time, |moment, camera| {
            let view = view.unwrap_or((camera, self.size));
            self.fill_sight(moment, view.0, self.fog.as_ref(), is_live, frame);
            self.fill_lights(moment, view.0, frame);
            frame.background = self.background.at(moment);
            frame.blending = self.blending;
            frame.output = self.output.at(moment);
            for map in &self.maps {
                map.draw(moment, view, &self.assets, frame);
            }
            let emptied = frame.world3d.take().unwrap_or_default();
            frame.world3d = self.world.as_ref().map(|it| it.fill(moment, &self.assets, emptied));
            self.surfaces.fill(moment, &self.assets, frame);
            self.sprites.fill(moment, &mut frame.drawings);
            self.effects.fill(moment, (camera, self.size), frame);
            *camera
        })
    }

    /// What the map with this index holds, if there is one.
    pub fn survey_map(&self, map: usize) -> Option<MapSurvey> {
        self.map_tables.get(map).map(|own| Map::survey(&self.maps[own.clone()]))
    }

    /// Fills or empties one cell of a tile layer, such as a door, in the map with this index.
    ///
    /// The cell's walls and lights change with it, by the map's `occluders`. The cost does not
    /// grow with the map. After an error, the cell is as it was.
    pub fn set_tile(
        &mut self,
        map: usize,
        layer: &str,
        cell: IVec2,
        tile: Option<MapTile>,
    ) -> Result<(), Error> {
        if let Some(fog) = &mut self.fog {
            fog.look_afresh();
        }
        let count = self.map_tables.len();
        let missing = || Error::new(format!("there is no map {map}: the scene has {count}"));
        let own = self.map_tables.get(map).ok_or_else(missing)?.clone();
        let maps: Option<Vec<_>> = self.maps[own].iter_mut().map(Arc::get_mut).collect();
        let mut maps = maps.ok_or_else(missing)?;
        // A tile that the map has not used before may name an image or a layer.
        let mut files = Files::resuming(
            self.store.clone(),
            take(&mut self.assets),
            take(&mut self.layer_names),
        );
        let outcome = Map::set_tile(&mut maps, layer, cell, tile, &mut files);
        (self.assets, self.layer_names) = (files.assets, files.layer_names);
        files.paths.retain(|path| !self.files.contains(path));
        self.files.extend(files.paths);
        outcome
    }

    fn with_moment<T>(&self, time: f64, work: impl FnOnce(&Moment, &Camera) -> T) -> T {
        let camera = self.camera_at(time);
        let pointer = self.pointer.unwrap_or(camera.center);
        let mut leaders = self.leaders.at(time, pointer);
        for (name, index) in self.leaders.sprites() {
            let moment = &Moment { time, pointer, leaders: Some(&leaders), salt: 0 };
            let foot = self.sprites.foot_of(index, moment, &self.assets);
            leaders.entry(name).or_default().foot = foot;
        }
        work(&Moment { time, pointer, leaders: Some(&leaders), salt: 0 }, &camera)
    }

    /// Starts a frame with who sees and what is in the way.
    fn fill_sight(
        &self,
        moment: &Moment,
        camera: &Camera,
        fog: Option<&Exploration>,
        lists_all: bool,
        frame: &mut Frame,
    ) {
        frame.clear();
        frame.time = moment.time;
        frame.foreshortening = self.foreshortening;
        frame.parallax_origin =
            self.camera.parallax_origin.map_or(self.default_camera.center, Vec2::from);
        frame.fog = fog.map(|fog| fog.table.at(moment, fog.memory));
        frame.viewers.extend(self.viewers.iter().map(|viewer| viewer.at(moment)));
        self.occluders.fill(moment, lists_all, frame);
        self.sprites.add_occluders(moment, camera, &self.assets, frame);
        for map in &self.maps {
            map.add_walls(moment, &self.assets, frame);
        }
    }

    fn fill_lights(&self, moment: &Moment, camera: &Camera, frame: &mut Frame) {
        frame.ambient = self.ambient.at(moment);
        frame.lights.extend(self.lights.iter().map(|light| light.at(moment)));
        for map in &self.maps {
            map.add_lights(moment, camera, frame);
        }
    }

    fn camera_at(&self, time: f64) -> Camera {
        // The pointer is the middle of the view, so to the camera itself it is the default one.
        let pointer = self.default_camera.center;
        let moment = Moment { time, pointer, ..Moment::default() };
        let center = self.camera.center.as_ref().map_or(pointer, |center| {
            center.at(&Moment { leaders: Some(&self.leaders.at(time, pointer)), ..moment })
        });
        let zoom = self.camera.zoom.as_ref().map_or(self.default_camera.zoom, |it| it.at(&moment));
        Camera { center, zoom, rotation: self.camera.rotation.at(&moment) }
    }
}
