//! Turns a file into a [`Scene`].

use std::{mem::take, ops::Range, path::Path, sync::Arc};

use glam::{UVec2, Vec2, uvec2};
use rushlight_core::{Camera, Color, Frame, Rect};

use super::{
    LoadOptions, Scene, effects::Effects, exploration::Exploration, input::Input,
    inspect::inspect_first_frame, leaders::Roster, shapes::Shapes, sprites::Sprites, world::World,
};
use crate::{
    Error,
    document::{Failure, Fault, each, optional},
    error::{Result, Source},
    files::{FileKind, Files, folder_of},
    format::{FogTable, MapTable},
    limits,
    map::Map,
    moving::Moving,
    surfaces::finish_surfaces,
};

const DEFAULT_SIZE: UVec2 = uvec2(1280, 720);

/// `text` is a scene file that stands in place of the file. After an error, `files` has the assets.
pub(super) fn load(
    path: &Path,
    text: Option<&str>,
    options: &LoadOptions,
    files: &mut Files,
) -> Result<Scene> {
    if let Some(fault) = options.size.and_then(|size| check_size(size).err()) {
        return Err(Error::new(format!("{fault}\n --> --size (on {})", path.display())));
    }
    let path = &files.store.as_stored(path);
    let source;
    let mut input = match (text, FileKind::of(path)) {
        (Some(text), _) => {
            files.list(path);
            source = Arc::new(Source { path: path.to_owned(), text: text.to_owned() });
            Input::scene_file(&source)?
        }
        (None, Some(FileKind::Scene)) => {
            source = files.text(path)?;
            Input::scene_file(&source)?
        }
        (None, Some(kind)) => {
            files.note(path)?;
            Input::lone(path, kind).map_err(Error::new)?
        }
        (None, None) => {
            return Err(Error::new(format!("{} is not a kind of file that loads", path.display()))
                .help("give a scene (.toml), a map (.tmx, .tmj, .json, .world, .ldtk), a sprite (.aseprite, .ase) or a model (.gltf, .glb)"));
        }
    };
    for text in &options.overrides {
        input.apply(text)?;
    }
    files.has_motion = files.kept.is_some() && input.has_moving_values();
    let mut scene =
        assemble(&input, options.size, folder_of(path), files).map_err(
            |failure| match failure {
                Failure::Here(fault) => input.explain(&fault),
                Failure::Elsewhere(error) => error,
            },
        )?;
    if let Err(error) = inspect_first_frame(&mut scene, path) {
        files.assets = scene.assets;
        return Err(error);
    }
    Ok(scene)
}

fn assemble(
    input: &Input,
    size: Option<UVec2>,
    folder: &Path,
    files: &mut Files,
) -> Result<Scene, Failure> {
    let mut file = input.read()?;
    let size = size.or(file.size.map(UVec2::from)).map(check_size).transpose()?;
    let mut world = World::load(&mut file, folder, files)?;
    let mut roster = Roster::new(&file.sprite)?;
    if let Some(center) = &file.camera.center {
        roster.enlist(center).map_err(|fault| fault.under("center").under("camera"))?;
    }
    if let Some(center) = file.pinhole.as_ref().and_then(|pinhole| pinhole.center.as_ref()) {
        roster.enlist(center).map_err(|fault| fault.under("center").under("pinhole"))?;
    }
    let mut enlist = |position: &_| roster.enlist(position).map_err(|it| it.under("position"));
    let lights = each("light", file.light, |mut light| {
        light.load(folder, files)?;
        enlist(&light.position)?;
        Ok(light)
    })?;
    let occluders = each("occluder", file.occluder, |occluder| {
        let occluder = occluder.checked(&mut files.layer_names)?;
        enlist(&occluder.position)?;
        Ok(occluder)
    })?;
    let is_lone_map = input.kind == FileKind::Map;
    let mut maps = Vec::new();
    let map_tables = each("map", file.map, |mut table| {
        table.sorts_objects = file.sort_by_y;
        enlist(&table.position)?;
        let first = maps.len();
        for map in load_maps(table, is_lone_map, folder, files)? {
            map.check_lights(|light| enlist(&light.position))?;
            maps.push(map);
        }
        Ok(first..maps.len())
    })?;
    let foreshortening = file.foreshortening.map(check_foreshortening).transpose()?;
    let foreshortening =
        foreshortening.or(maps.first().map(|map| map.foreshortening())).unwrap_or(1.0);
    let viewers = each("viewer", file.viewer, |mut viewer| {
        viewer.load(folder, files)?;
        enlist(&viewer.position)?;
        Ok(viewer)
    })?;
    let fog = file.fog.or_else(|| (!viewers.is_empty()).then(FogTable::default));
    let fog = optional("fog", fog, |table| {
        let memory = table.first_memory(folder, files)?;
        Ok(Exploration::new(table, memory, &mut files.assets))
    })?;
    let effects = Effects {
        gi: optional("gi", file.gi, |gi| Ok(gi.checked()?))?,
        depth: file.depth,
        darkness: file.darkness,
        dither: optional("dither", file.dither, |mut dither| {
            dither.load(folder, files)?;
            Ok(dither)
        })?,
        flares: each("flare", file.flare, |mut flare| {
            flare.load(folder, files)?;
            enlist(&flare.position.flattened())?;
            Ok(flare)
        })?,
        bloom: file.bloom,
        passes: each("pass", file.pass, |pass| Ok(pass.load(folder, files)?))?,
        palette: optional("palette", file.palette, |palette| palette.load(folder, files))?,
        pinhole: file.pinhole,
        pixel_art: file.pixel_art,
    };
    let mut leaders = roster.finish();
    if file.pixel_art {
        leaders.keep_to_grid(&file.camera, &mut file.sprite);
    }
    let mut sprites = Sprites::default();
    each("sprite", file.sprite, |it| {
        Ok(sprites.add(it, (file.sort_by_y, foreshortening), folder, files)?)
    })?;
    let surfaces = finish_surfaces(files);
    let names = &files.layer_names;
    each("light", lights.iter().collect(), |light| Ok(light.check_layers(names)?))?;
    maps.iter().try_for_each(|map| map.check_lights(|light| light.check_layers(names)))?;
    each("viewer", viewers.iter().collect(), |viewer| Ok(viewer.check_layers(names)?))?;

    let bounds = |own: &Range<usize>| Map::bounds_of(&maps[own.clone()]);
    let (size, default_camera) = match (size, map_tables.as_slice()) {
        (size, _) if input.kind == FileKind::Sprite => {
            let max = sprites.first_size(&files.assets).unwrap_or(Vec2::ONE);
            framing(Rect { min: Vec2::ZERO, max }, size)?
        }
        (size, [map, ..]) if is_lone_map => framing(bounds(map), size)?,
        (None, [map]) => framing(bounds(map), None)?,
        (size, _) => (size.unwrap_or(DEFAULT_SIZE), Camera::covering(size.unwrap_or(DEFAULT_SIZE))),
    };
    if let Some(world) = &mut world {
        if input.kind == FileKind::Model {
            world.set_in_studio(size, !input.overrides("background"), &mut files.assets);
        }
        world.check()?;
    }
    let is_dark =
        !lights.is_empty() || effects.gi.is_some() || maps.iter().any(|map| map.has_lights());
    let ambient = if is_dark { Color::BLACK } else { Color::WHITE };
    let ambient = Moving::color(world.as_ref().and_then(World::ambient).unwrap_or(ambient));
    Ok(Scene {
        size,
        store: files.store.clone(),
        assets: take(&mut files.assets),
        files: take(&mut files.paths),
        warnings: take(&mut files.warnings),
        layer_names: take(&mut files.layer_names),
        background: file.background,
        ambient: file.ambient.unwrap_or(ambient),
        blending: file.blending,
        foreshortening,
        output: file.output,
        camera: file.camera,
        default_camera,
        pointer: None,
        leaders,
        maps,
        map_tables,
        sprites,
        surfaces,
        occluders: Shapes::new(occluders),
        lights,
        viewers,
        fog,
        effects,
        world,
    })
}

fn load_maps(
    table: MapTable,
    is_lone: bool,
    folder: &Path,
    files: &mut Files,
) -> Result<Vec<Arc<Map>>, Failure> {
    // Which layer a name stands for depends on the names that were met before it.
    let key = format!("map {folder:?} {is_lone} {table:?} {:?}", files.layer_names);
    let build = |files: &mut Files| {
        let maps = Map::load(table, folder, files)?.into_iter().map(|mut map| {
            map.parallax_origin.take_if(|_| is_lone);
            Arc::new(map)
        });
        Ok::<_, Failure>((maps.collect(), files.layer_names.clone()))
    };
    let (maps, layer_names) = files.keep(|| key, build)?;
    files.layer_names = layer_names;
    Ok(maps)
}

/// The size and camera that show all of a map or sprite, at its own size unless another is given.
fn framing(bounds: Rect, size: Option<UVec2>) -> Result<(UVec2, Camera), Fault> {
    let own = bounds.size();
    let size = match size {
        Some(size) => size,
        None => check_size(own.as_uvec2()).map_err(|fault| {
            fault.help("that is the map's own size; give a smaller one with `size` or --size")
        })?,
    };
    Ok((size, Camera::fitting(bounds, size)))
}

fn check_foreshortening(value: f32) -> Result<f32, Fault> {
    let least = Frame::LEAST_FORESHORTENING;
    let fault = || {
        Fault::new(format!("is {value}, but must be from {least} to 1"))
            .help("give a tile's height divided by its width, such as 0.5")
    };
    (least..=1.0).contains(&value).then_some(value).ok_or_else(|| fault().under("foreshortening"))
}

fn check_size(size: UVec2) -> Result<UVec2, Fault> {
    let most = limits::OUTPUT_SIDE;
    if size.min_element() == 0 || size.max_element() > most {
        let problem = format!("is {}×{}, but each side must be from 1 to {most}", size.x, size.y);
        return Err(Fault::new(problem).under("size"));
    }
    Ok(size)
}
