//! The 3D part of a scene.

mod meshes;
mod studio;

use std::{mem::take, path::Path};

use glam::UVec2;
use rushlight_core::{Assets, Camera3d, Color, Transparency, World3d};

use self::{
    meshes::{Meshes, Shared},
    studio::Lighting,
};
use crate::{
    document::{Failure, Fault, each, optional},
    files::Files,
    format::{BillboardTable, Camera3dTable, FlareTable, Light3dTable, LoadedSky, SceneFile},
    moving::Moment,
};

#[derive(Debug)]
pub(super) struct World {
    camera: Camera3dTable,
    default_camera: Camera3d,
    meshes: Meshes,
    billboards: Vec<BillboardTable>,
    lights: Vec<Light3dTable>,
    sky: Option<LoadedSky>,
    transparency: Transparency,
    antialias: bool,
    /// Only for a model on its own.
    studio: Option<Lighting>,
}

impl World {
    /// Takes the 3D tables out of the file. `None` if it has none.
    pub fn load(
        file: &mut SceneFile,
        folder: &Path,
        files: &mut Files,
    ) -> Result<Option<Self>, Failure> {
        let transparency = file.transparency.with_layers(file.peel_layers)?;
        let is_flat = (file.camera3d.is_none() && file.sky.is_none())
            && (file.mesh.is_empty() && file.billboard.is_empty() && file.light3d.is_empty())
            && !file.flare.iter().any(FlareTable::is_3d);
        if is_flat {
            return Ok(None);
        }
        let (mut meshes, mut shared) = (Meshes::default(), Shared::default());
        each("mesh", take(&mut file.mesh), |table| {
            Ok(meshes.add(table, &mut shared, folder, files)?)
        })?;
        Ok(Some(Self {
            camera: file.camera3d.take().unwrap_or_default(),
            default_camera: Camera3d::default(),
            meshes,
            billboards: each("billboard", take(&mut file.billboard), |mut billboard| {
                billboard.load(folder, files)?;
                Ok(billboard)
            })?,
            lights: each("light3d", take(&mut file.light3d), |light| {
                light.check()?;
                Ok(light)
            })?,
            sky: optional("sky", file.sky.take(), |sky| Ok(sky.load(folder, files)?))?,
            transparency,
            antialias: file.antialias,
            studio: None,
        }))
    }

    /// Frames and lights a model on its own, in a picture of this size.
    pub fn set_in_studio(&mut self, size: UVec2, wants_backdrop: bool, assets: &mut Assets) {
        let (moment, mut model) = (Moment::default(), World3d::default());
        self.meshes.fill(&moment, &mut model);
        let bounds = studio::bounds(&model, assets);
        self.default_camera = self.meshes.camera.unwrap_or_else(|| studio::framing(bounds, size));
        let camera = self.camera.at(&moment, &self.default_camera);
        self.studio = Some(Lighting::new(&model.lights, bounds, &camera));
        if wants_backdrop && self.sky.is_none() {
            self.sky = Some(studio::sky(&camera, assets));
        }
    }

    /// Checks what depends on the default camera.
    pub fn check(&self) -> Result<(), Fault> {
        self.camera.check(&self.default_camera).map_err(|fault| fault.under("camera3d"))
    }

    /// The ambient light that it asks for, if the file does not say.
    pub fn ambient(&self) -> Option<Color> {
        let has_lights = !self.lights.is_empty() || self.meshes.has_lights();
        self.studio.as_ref().map(|_| studio::AMBIENT).or(has_lights.then_some(Color::BLACK))
    }

    /// Fills a world whose lists are empty.
    pub fn fill(&self, moment: &Moment, assets: &Assets, mut world: World3d) -> World3d {
        world.camera = self.camera.at(moment, &self.default_camera);
        self.meshes.fill(moment, &mut world);
        if let Some(Lighting { key, dimming }) = self.studio {
            world.lights.iter_mut().for_each(|light| light.intensity *= dimming);
            world.lights.extend(self.lights.is_empty().then_some(key));
        }
        world.lights.extend(self.lights.iter().map(|light| light.at(moment)));
        world.billboards.extend(self.billboards.iter().filter_map(|it| it.at(moment, assets)));
        world.sky = self.sky.as_ref().map(|sky| sky.at(moment));
        World3d { transparency: self.transparency, antialias: self.antialias, ..world }
    }
}
