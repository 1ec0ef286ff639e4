//! Turns a file into a [`Scene`].

use std::path::Path;

use glam::{UVec2, Vec2, uvec2};
use rushlight_core::{Camera, Color, Footing, Frame, Rect};

use super::{
    LoadOptions, Scene, effects::Effects, exploration::Exploration, input::Input, leaders::Roster,
    sprites::Sprites, world::World,
};
use crate::{
    Error,
    aseprite::is_aseprite,
    document::{Failure, Fault},
    error::Result,
    files::Files,
    format::FogTable,
    limits,
    map::Map,
    moving::Moving,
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
        Some("tmx" | "tmj" | "json" | "xml" | "ldtk") => {
            files.note(path)?;
            Input::lone_map(path)?
        }
        Some("gltf" | "glb") => {
            files.note(path)?;
            Input::lone_model(path)?
        }
        _ if is_aseprite(path) => {
            files.note(path)?;
            Input::lone_sprite(path)?
        }
        Some("toml") => {
            source = files.text(path)?;
            Input::scene_file(&source)?
        }
        _ => {
            return Err(Error::new(format!("{} is not a kind of file that loads", path.display()))
                .help("give a scene (.toml), a map (.tmx, .tmj, .json, .ldtk), a sprite (.aseprite, .ase) or a model (.gltf, .glb)"));
        }
    };
    for text in &options.overrides {
        input.apply(text)?;
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut scene =
        assemble(&input, options.size, folder, files).map_err(|failure| match failure {
            Failure::Here(fault) => input.explain(&fault),
            Failure::Elsewhere(error) => error,
        })?;
    inspect_first_frame(&mut scene, path)?;
    Ok(scene)
}

fn assemble(
    input: &Input,
    size: Option<UVec2>,
    folder: &Path,
    mut files: Files,
) -> Result<Scene, Failure> {
    let mut file = input.read()?;
    let size = size.or(file.size.map(UVec2::from)).map(check_size).transpose()?;
    let mut world = World::load(&mut file, folder, &mut files)?;
    let mut roster = Roster::new(&file.sprite)?;
    if let Some(center) = &file.camera.center {
        roster.enlist(center).map_err(|fault| fault.under("center").under("camera"))?;
    }
    if let Some(center) = file.pinhole.as_ref().and_then(|pinhole| pinhole.center.as_ref()) {
        roster.enlist(center).map_err(|fault| fault.under("center").under("pinhole"))?;
    }
    let mut enlist = |position: &_| roster.enlist(position).map_err(|it| it.under("position"));
    let lights = each("light", file.light, |light| {
        light.check()?;
        enlist(&light.position)?;
        Ok(light)
    })?;
    let occluders = each("occluder", file.occluder, |occluder| {
        let occluder = occluder.checked(&mut files.layer_names)?;
        enlist(&occluder.position)?;
        Ok(occluder)
    })?;
    let mut maps = each("map", file.map, |table| {
        enlist(&table.position)?;
        let map = Map::load(table, folder, &mut files)?;
        map.visit_light_positions(&mut enlist)?;
        Ok(map)
    })?;
    let viewers = each("viewer", file.viewer, |mut viewer| {
        viewer.load(folder, &mut files)?;
        enlist(&viewer.position)?;
        Ok(viewer)
    })?;
    let fog = file.fog.or_else(|| (!viewers.is_empty()).then(FogTable::default));
    let fog = optional("fog", fog, |table| {
        let memory = table.first_memory(folder, &mut files)?;
        Ok(Exploration::new(table, memory, &mut files.assets))
    })?;
    let effects = Effects {
        gi: optional("gi", file.gi, |gi| Ok(gi.checked()?))?,
        darkness: file.darkness,
        dither: optional("dither", file.dither, |mut dither| {
            dither.load(folder, &mut files)?;
            Ok(dither)
        })?,
        flares: each("flare", file.flare, |mut flare| {
            flare.load(folder, &mut files)?;
            enlist(&flare.position.flattened())?;
            Ok(flare)
        })?,
        bloom: file.bloom,
        passes: each("pass", file.pass, |pass| Ok(pass.load(folder, &mut files)?))?,
        palette: optional("palette", file.palette, |palette| palette.load(folder, &mut files))?,
        pinhole: file.pinhole,
        pixel_art: file.pixel_art,
    };
    let leaders = roster.finish();
    let mut sprites = Sprites::default();
    each("sprite", file.sprite, |it| Ok(sprites.add(it, file.sort_by_y, folder, &mut files)?))?;
    let names = &files.layer_names;
    each("viewer", viewers.iter().collect(), |viewer| Ok(viewer.check_layers(names)?))?;

    let (size, default_camera) = match (size, maps.as_mut_slice()) {
        (size, _) if input.is_lone_sprite() => {
            let max = sprites.first_size(&files.assets).unwrap_or(Vec2::ONE);
            framing(Rect { min: Vec2::ZERO, max }, size)?
        }
        (size, [map, ..]) if input.is_lone_map() => {
            map.parallax_origin = None;
            framing(map.bounds, size)?
        }
        (None, [map]) => framing(map.bounds, None)?,
        (size, _) => (size.unwrap_or(DEFAULT_SIZE), Camera::covering(size.unwrap_or(DEFAULT_SIZE))),
    };
    if let Some(world) = &mut world {
        if input.is_lone_model {
            world.set_in_studio(size, !input.overrides("background"), &mut files.assets);
        }
        world.check()?;
    }
    let is_dark = !lights.is_empty() || effects.gi.is_some() || maps.iter().any(Map::has_lights);
    let ambient = if is_dark { Color::BLACK } else { Color::WHITE };
    let ambient = Moving::color(world.as_ref().and_then(World::ambient).unwrap_or(ambient));
    Ok(Scene {
        size,
        assets: files.assets,
        files: files.paths,
        warnings: files.warnings,
        background: file.background,
        ambient: file.ambient.unwrap_or(ambient),
        blending: file.blending,
        output: file.output,
        camera: file.camera,
        default_camera,
        leaders,
        maps,
        sprites,
        occluders,
        lights,
        viewers,
        fog,
        effects,
        world,
    })
}

/// Builds each table of a list, and blames a fault on the one that has it.
pub(super) fn each<T, U>(
    key: &str,
    tables: Vec<T>,
    mut build: impl FnMut(T) -> Result<U, Failure>,
) -> Result<Vec<U>, Failure> {
    let tables = tables.into_iter().enumerate();
    tables.map(|(index, table)| build(table).map_err(|it| it.under(index).under(key))).collect()
}

/// Builds a table that may be left out.
pub(super) fn optional<T, U>(
    key: &str,
    table: Option<T>,
    build: impl FnOnce(T) -> Result<U, Failure>,
) -> Result<Option<U>, Failure> {
    table.map(build).transpose().map_err(|failure| failure.under(key))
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

fn check_size(size: UVec2) -> Result<UVec2, Fault> {
    let most = limits::OUTPUT_SIDE;
    if size.min_element() == 0 || size.max_element() > most {
        let problem = format!("is {}×{}, but each side must be from 1 to {most}", size.x, size.y);
        return Err(Fault::new(problem).under("size"));
    }
    Ok(size)
}

/// Finds what only shows once everything is in its place.
fn inspect_first_frame(scene: &mut Scene, path: &Path) -> Result<()> {
    const MOST_LISTED: usize = 10;
    let path = path.display();
    let mut frame = Frame::default();
    let camera = scene.fill(0.0, &mut frame);
    camera.validate().and(frame.validate(&scene.assets)).map_err(|error| {
        Error::new(format!("{error}\n --> {path}"))
            .help("sizes, offsets and scales multiply out to this; bring them nearer to 1")
    })?;

    let mut buried = frame.lights.iter().filter(|light| {
        light.shadows
            && frame.walls.iter().any(|placed| {
                let point = light.position.as_dvec2() - placed.position.as_dvec2();
                scene.assets.walls[placed.walls].footing(point) == Footing::Buried
            })
    });
    scene.warnings.extend(buried.by_ref().take(MOST_LISTED).map(|light| {
        format!(
            "{path}: the light at {} is buried more than a tile deep in a wall, and lights \
             nothing; move it nearer to open ground",
            light.position
        )
    }));
    match buried.count() {
        0 => {}
        more => scene.warnings.push(format!("{path}: {more} more lights are buried in walls")),
    }
    Ok(())
}
