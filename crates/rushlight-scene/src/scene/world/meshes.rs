//! A scene's meshes: what is still is built once, and only what moves is worked out each frame.

use std::{
    collections::hash_map::Entry,
    path::{Path, PathBuf},
    sync::Arc,
};

use rushlight_core::{Camera3d, Maps, World3d};
use rustc_hash::FxHashMap;

use crate::{
    document::Fault,
    files::Files,
    format::{Geometry, MeshTable, Shape},
    gltf, limits,
    model::{Model, carried, chained},
    moving::Moment,
};

/// The meshes in the order of the file, which settles ties in depth.
#[derive(Debug, Default)]
pub(super) struct Meshes {
    runs: Vec<Run>,
    parts: u64,
    /// The first camera that a model has.
    pub camera: Option<Camera3d>,
}

#[derive(Debug)]
enum Run {
    /// Neighbours that never change, in the world's coordinates.
    Still(Model),
    Moving(Box<Mover>),
}

/// A model with the still parts of its table's material put in.
#[derive(Debug)]
struct Mover {
    model: Model,
    table: MeshTable,
    finish_moves: bool,
    maps_move: bool,
}

/// What tables share, so that a renderer can draw them together.
#[derive(Default)]
pub(super) struct Shared {
    shapes: FxHashMap<Shape, Model>,
    models: FxHashMap<PathBuf, Model>,
    /// Keyed by their `Debug` text, since floats have no hash.
    maps: FxHashMap<String, Arc<Maps>>,
}

impl Shared {
    fn model(
        &mut self,
        table: &MeshTable,
        folder: &Path,
        files: &mut Files,
    ) -> Result<Model, Fault> {
        let mut add = |mesh| Model::of(files.assets.meshes.insert(mesh));
        Ok(match table.geometry()? {
            Geometry::Shape(shape) => {
                self.shapes.entry(shape).or_insert_with(|| add(shape.mesh())).clone()
            }
            Geometry::Own(mesh) => add(mesh),
            Geometry::File(name) => match self.models.entry(files.store.locate(folder, name)) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(slot) => {
                    let path = slot.key();
                    let model =
                        files.keep(|| format!("model {path:?}"), |files| gltf::load(path, files));
                    slot.insert(model.map_err(|error| Fault::from(error).under("file"))?).clone()
                }
            },
        })
    }

    fn maps(&mut self, maps: Maps) -> Arc<Maps> {
        Arc::clone(self.maps.entry(format!("{maps:?}")).or_insert_with(|| Arc::new(maps)))
    }
}

impl Meshes {
    pub fn add(
        &mut self,
        mut table: MeshTable,
        shared: &mut Shared,
        folder: &Path,
        files: &mut Files,
    ) -> Result<(), Fault> {
        let mut model = shared.model(&table, folder, files)?;
        self.camera = self.camera.or(model.camera);
        self.parts += (model.parts.len() + model.lights.len()) as u64;
        if self.parts > limits::MESH_PARTS {
            let problem = format!("brings the scene to over {} mesh parts", limits::MESH_PARTS);
            return Err(Fault::new(problem).help("place fewer, or join a model's parts"));
        }
        table.load_textures(folder, files)?;
        let (finish_moves, maps_move) = (!table.finish_is_still(), !table.maps_are_still());
        let moment = Moment::default();
        for part in &mut model.parts {
            part.casts_shadows = table.shadows;
            if !finish_moves {
                table.finish(&mut part.material, &moment);
            }
            if let Some(maps) = table.maps(&part.material, &moment) {
                part.material.maps = Some(shared.maps(maps));
            }
        }
        let mover = Mover { model, table, finish_moves, maps_move };
        if finish_moves || maps_move || !mover.table.pose_is_still() {
            self.runs.push(Run::Moving(Box::new(mover)));
            return Ok(());
        }
        let mut placed = World3d::default();
        mover.fill(&moment, &mut placed);
        let World3d { meshes: parts, lights, .. } = placed;
        match self.runs.last_mut() {
            Some(Run::Still(run)) => {
                run.parts.extend(parts);
                run.lights.extend(lights);
            }
            _ => self.runs.push(Run::Still(Model { parts, lights, camera: None })),
        }
        Ok(())
    }

    pub fn has_lights(&self) -> bool {
        self.runs.iter().any(|run| match run {
            Run::Still(model) => !model.lights.is_empty(),
            Run::Moving(mover) => !mover.model.lights.is_empty(),
        })
    }

    pub fn fill(&self, moment: &Moment, world: &mut World3d) {
        for run in &self.runs {
            match run {
                Run::Still(model) => {
                    world.meshes.extend_from_slice(&model.parts);
                    world.lights.extend_from_slice(&model.lights);
                }
                Run::Moving(mover) => mover.fill(moment, world),
            }
        }
    }
}

impl Mover {
    fn fill(&self, moment: &Moment, world: &mut World3d) {
        let pose = self.table.pose(moment);
        world.lights.extend(self.model.lights.iter().map(|light| carried(light, &pose)));
        world.meshes.extend(self.model.parts.iter().cloned().map(|mut part| {
            part.transform = chained(&pose, &part.transform);
            if self.finish_moves {
                self.table.finish(&mut part.material, moment);
            }
            if self.maps_move {
                part.material.maps = self.table.maps(&part.material, moment).map(Arc::new);
            }
            part
        }));
    }
}
