//! Worlds that come from files.

use std::{
    ffi::{CString, c_char},
    mem::MaybeUninit,
};

use rushlight::{self as rl, ivec2, uvec2};
use rushlight_scene::{LoadOptions, MapTile, Scene};

use crate::{
    foreign::{answer, hand_over, offer, text},
    handles::{Asset, Handle},
    status::{Failure, Result, Status, c_text, guard},
    tiles::Tile,
    values::Camera,
    world::{World, change, inspect},
};

pub struct Loaded {
    pub scene: Scene,
    pub fog_memory: Handle,
    camera: rl::Camera,
    warnings: CString,
}

impl World {
    pub fn load(path: &str, options: &LoadOptions, time: f64) -> Result<(Self, rl::Camera)> {
        let scene = Scene::load_with(path, options)?;
        let warnings = c_text(&scene.warnings().join("\n"));
        let (fog_memory, camera) = Default::default();
        let mut world = Self::default();
        world.loaded = Some(Loaded { scene, fog_memory, camera, warnings });
        let camera = world.play(time)?;
        let memory = world.frame.fog.and_then(|fog| fog.memory);
        if let Some((loaded, memory)) = world.loaded.as_mut().zip(memory) {
            loaded.fog_memory = world.handles.insert(Asset::FogMemory(memory));
        }
        Ok((world, camera))
    }

    fn play(&mut self, time: f64) -> Result<rl::Camera> {
        let loaded = self.loaded.as_mut().ok_or_else(no_scene)?;
        if !time.is_finite() {
            return Err(Status::BadValue.because(format_args!("`time` is {time}")));
        }
        loaded.scene.play_to(time).map_err(|error| Status::BadValue.because(error))?;
        loaded.camera = loaded.scene.fill(time, &mut self.frame);
        Ok(loaded.camera)
    }
}

fn no_scene() -> Failure {
    Status::NoScene.because("this needs a world from rushlight_world_load")
}

/// Makes a world from a scene file, or from a Tiled, LDtk, Aseprite or glTF file, at time 0.
///
/// `width` and `height` replace the scene's size unless both are 0. `overrides` is null, or lines
/// of the form KEY=VALUE, such as "light.0.reach=300".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rushlight_world_load(
    path: *const c_char,
    width: u32,
    height: u32,
    overrides: *const c_char,
    out: Option<&mut MaybeUninit<*mut World>>,
) -> Status {
    let load = || {
        let overrides = if overrides.is_null() { c"".as_ptr() } else { overrides };
        // SAFETY: The caller vouches for both.
        let (path, overrides) = unsafe { (text(path, "path")?, text(overrides, "overrides")?) };
        let options = LoadOptions {
            size: (width != 0 || height != 0).then_some(uvec2(width, height)),
            overrides: overrides.lines().filter(|it| !it.is_empty()).map(str::to_owned).collect(),
        };
        Ok(World::load(path, &options, 0.0)?.0)
    };
    guard(|| hand_over(out, load))
}

/// Replaces the frame, settings and all, with the scene at `time` seconds. You can then add to it.
/// `camera` may be null, and gets the scene's.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_scene_play(
    world: Option<&mut World>,
    time: f64,
    camera: Option<&mut MaybeUninit<Camera>>,
) -> Status {
    change(world, |world| world.play(time).map(|found| offer(camera, found.into())))
}

/// Facts about a loaded scene.
#[repr(C)]
pub struct SceneInfo {
    /// Its width in pixels.
    width: u32,
    /// Its height in pixels.
    height: u32,
    /// Its camera, at the time that was last played.
    camera: Camera,
    /// The memory of its fog, if it has fog.
    fog_memory: Handle,
    /// What is unlikely to look as its author meant, one to a line. It lasts as long as the world.
    warnings: *const c_char,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// Tells about the scene that a world was loaded from.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_scene_info(
    world: Option<&World>,
    out: Option<&mut MaybeUninit<SceneInfo>>,
) -> Status {
    inspect(world, |world| {
        answer(out, || {
            let loaded = world.loaded.as_ref().ok_or_else(no_scene)?;
            Ok(SceneInfo {
                width: loaded.scene.size().x,
                height: loaded.scene.size().y,
                camera: loaded.camera.into(),
                fog_memory: loaded.fog_memory,
                warnings: loaded.warnings.as_ptr(),
                reserved: [0; 4],
            })
        })
    })
}

/// Changes one cell, such as a door, in the scene's map with this index. Its walls and lights
/// follow from the next `rushlight_scene_play` on.
///
/// The tile's `kind` is its id in the named tileset, and it cannot be turned. A null `tile` empties
/// the cell, and needs no `tileset`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rushlight_scene_set_tile(
    world: Option<&mut World>,
    map: u32,
    layer: *const c_char,
    column: i32,
    row: i32,
    tileset: *const c_char,
    tile: Option<&Tile>,
) -> Status {
    let read = |tile: &Tile| {
        let rl::Tile { kind, transpose, flip_x, flip_y, sixth_turns } = tile.read();
        if sixth_turns != 0 {
            return Err(Status::BadValue.because("`sixth_turns` must be 0 in a scene's map"));
        }
        // SAFETY: The caller vouches for it.
        let tileset = unsafe { text(tileset, "tileset") }?;
        Ok(MapTile { tileset, id: kind, flip_x, flip_y, transpose })
    };
    change(world, |world| {
        // SAFETY: The caller vouches for it.
        let layer = unsafe { text(layer, "layer") }?;
        let scene = &mut world.loaded.as_mut().ok_or_else(no_scene)?.scene;
        let tile = tile.map(read).transpose()?;
        let outcome = scene.set_tile(map as usize, layer, ivec2(column, row), tile);
        outcome.map_err(|error| Status::BadValue.because(error))
    })
}
