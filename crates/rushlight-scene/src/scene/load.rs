//! Turns a file into a [`Scene`].

use std::path::Path;

use glam::{UVec2, uvec2};
use rushlight_core::{Camera, Color};

use super::{LoadOptions, Scene, input::Input, leaders::Roster, sprites::Sprites};
use crate::{
    Error, document::Fault, error::Result, files::Files, format::SceneFile, limits, moving::Moving,
};

const DEFAULT_SIZE: UVec2 = uvec2(1280, 720);

pub(super) fn load(path: &Path, options: &LoadOptions) -> Result<Scene> {
    if let Some(fault) = options.size.and_then(|size| check_size(size).err()) {
        return Err(Error::new(format!("{fault}\n --> --size (on {})", path.display())));
    }
    let mut files = Files::default();
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let source;
    let mut input = match extension.to_str() {
        Some("tmx" | "tmj" | "json" | "xml") => Input::lone_map(path)?,
        Some("toml") => {
            source = files.text(path).map_err(|error| Error::new(error.cause).help(error.help))?;
            Input::scene_file(&source)?
        }
        _ => {
            return Err(Error::new(format!("{} is not a kind of file that loads", path.display()))
                .help("give a scene (.toml) or a Tiled map (.tmx, .tmj or .json)"));
        }
    };
    for text in &options.overrides {
        input.apply(text)?;
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let file = input.read().map_err(|fault| input.explain(&fault))?;
    assemble(file, options.size, folder, files).map_err(|fault| input.explain(&fault))
}

fn assemble(
    file: SceneFile,
    size: Option<UVec2>,
    folder: &Path,
    mut files: Files,
) -> Result<Scene, Fault> {
    let size = check_size(size.or(file.size.map(UVec2::from)).unwrap_or(DEFAULT_SIZE))?;
    let mut roster = Roster::new(&file.sprite)?;
    if let Some(center) = &file.camera.center {
        roster.enlist(center).map_err(|fault| fault.under("center").under("camera"))?;
    }
    let lights = each("light", file.light, |light| {
        light.check()?;
        roster.enlist(&light.position).map_err(|fault| fault.under("position"))?;
        Ok(light)
    })?;
    let occluders = each("occluder", file.occluder, |occluder| {
        let occluder = occluder.checked()?;
        roster.enlist(&occluder.position).map_err(|fault| fault.under("position"))?;
        Ok(occluder)
    })?;
    let leaders = roster.finish();
    let mut sprites = Sprites::default();
    each("sprite", file.sprite, |sprite| sprites.add(sprite, file.sort_by_y, folder, &mut files))?;
    let ambient = if lights.is_empty() { Color::WHITE } else { Color::BLACK };
    Ok(Scene {
        size,
        assets: files.assets,
        files: files.paths,
        warnings: Vec::new(),
        background: file.background,
        ambient: file.ambient.unwrap_or(Moving::color(ambient)),
        blending: file.blending,
        output: file.output,
        camera: file.camera,
        default_camera: Camera::covering(size),
        leaders,
        sprites,
        occluders,
        lights,
    })
}

/// Builds each table of a list, and blames a fault on the one that has it.
fn each<T, U>(
    key: &str,
    tables: Vec<T>,
    mut build: impl FnMut(T) -> Result<U, Fault>,
) -> Result<Vec<U>, Fault> {
    let tables = tables.into_iter().enumerate();
    tables.map(|(index, table)| build(table).map_err(|it| it.under(index).under(key))).collect()
}

fn check_size(size: UVec2) -> Result<UVec2, Fault> {
    let most = limits::OUTPUT_SIDE;
    if size.min_element() == 0 || size.max_element() > most {
        let problem = format!("is {}×{}, but each side must be from 1 to {most}", size.x, size.y);
        return Err(Fault::new(problem).under("size"));
    }
    Ok(size)
}
