//! The 3D part of a scene.

mod meshes;

use std::{mem::take, path::Path};

use rushlight_core::{Assets, Camera3d, Transparency, World3d};

use self::meshes::{Meshes, Shared};
use super::load::{each, optional};
use crate::{
    document::Failure,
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
        let (camera, default_camera) =
            (file.camera3d.take().unwrap_or_default(), Camera3d::default());
        camera.check(&default_camera).map_err(|fault| fault.under("camera3d"))?;
        let (mut meshes, mut shared) = (Meshes::default(), Shared::default());
        each("mesh", take(&mut file.mesh), |table| meshes.add(table, &mut shared, folder, files))?;
        Ok(Some(Self {
            camera,
            default_camera,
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
        }))
    }

    pub fn has_lights(&self) -> bool {
        !self.lights.is_empty() || self.meshes.has_lights()
    }

    /// Fills a world whose lists are empty.
    pub fn fill(&self, moment: &Moment, assets: &Assets, mut world: World3d) -> World3d {
        world.camera = self.camera.at(moment, &self.default_camera);
        world.lights.extend(self.lights.iter().map(|light| light.at(moment)));
        self.meshes.fill(moment, &mut world);
        world.billboards.extend(self.billboards.iter().filter_map(|it| it.at(moment, assets)));
        world.sky = self.sky.as_ref().map(|sky| sky.at(moment));
        World3d { transparency: self.transparency, antialias: self.antialias, ..world }
    }
}
