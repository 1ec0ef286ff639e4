//! Images and surfaces, and the removal of any asset.

use std::{ffi::c_char, mem::MaybeUninit};

use rushlight as rl;

use crate::{
    foreign::{Range, answer, check_reserved, given, text},
    handles::{Asset, Handle},
    status::Status,
    values::TexelRect,
    world::{World, change, inspect},
};

impl World {
    fn add_image(&mut self, image: rl::Image) -> Handle {
        let id = self.assets_mut().images.insert(image);
        self.handles.insert(Asset::Image(id))
    }
}

/// Makes an image from rows of sRGB RGBA bytes with straight alpha, top row first.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_image_create(
    world: Option<&mut World>,
    width: u32,
    height: u32,
    rgba: Range<u8>,
    out: Option<&mut MaybeUninit<Handle>>,
) -> Status {
    change(world, |world| {
        let rgba = rgba.items("rgba")?;
        let is_short = (rgba.len() as u64 / 4) < u64::from(width) * u64::from(height);
        let status = if is_short { Status::ShortBuffer } else { Status::BadValue };
        let image =
            rl::Image::new(width, height, rgba.to_vec()).map_err(|it| status.because(it))?;
        answer(out, || Ok(world.add_image(image)))
    })
}

/// Reads an image from a PNG, JPEG, GIF, BMP, WebP or Aseprite file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rushlight_image_load(
    world: Option<&mut World>,
    path: *const c_char,
    out: Option<&mut MaybeUninit<Handle>>,
) -> Status {
    change(world, |world| {
        // SAFETY: The caller vouches for it.
        let path = unsafe { text(path, "path") }?;
        answer(out, || Ok(world.add_image(rushlight_scene::load_image(path)?)))
    })
}

/// Gives the rectangle that covers all of an image.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_image_rect(
    world: Option<&World>,
    image: Handle,
    out: Option<&mut MaybeUninit<TexelRect>>,
) -> Status {
    inspect(world, |world| {
        let size = world.assets().images[world.handles.get(image, "image")?].size();
        answer(out, || Ok(TexelRect { x: 0, y: 0, width: size.x, height: size.y }))
    })
}

/// Makes a normal map for an image that has none.
///
/// `outline` is the width in texels of a bevel inside its outline, and `brightness` how many texels
/// white stands above black. Each of `cells` is shaped on its own. With none, the whole image is.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_image_generate_normals(
    world: Option<&mut World>,
    image: Handle,
    outline: f32,
    brightness: f32,
    cells: Range<TexelRect>,
    out: Option<&mut MaybeUninit<Handle>>,
) -> Status {
    change(world, |world| {
        let image = &world.assets().images[world.handles.get(image, "image")?];
        let mut cells: Vec<rl::TexelRect> = cells.collect("cells")?;
        if cells.is_empty() {
            cells.push(image.whole());
        }
        let normals = rl::Relief { outline, brightness }.normal_map(image, &cells)?;
        answer(out, || Ok(world.add_image(normals)))
    })
}

/// The maps that give a sprite or tile relief, shine and glow. Each is laid out as the picture's
/// whole image is, and any may be left out.
#[repr(C)]
pub struct Surface {
    /// An image in which red is right and green is up.
    normal_map: Handle,
    /// Multiplies the normals' tilt.
    normal_strength: f32,
    /// An image of the highlights' colour.
    specular_map: Handle,
    /// Multiplies the highlights.
    specular_strength: f32,
    /// Greater makes highlights smaller.
    shininess: f32,
    /// An image of colour that is added whatever the light.
    emissive_map: Handle,
    /// Multiplies that colour.
    emissive_strength: f32,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// No maps, strengths of 1 and a shininess of 32.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_surface_default() -> Surface {
    let surface = rl::Surface::default();
    Surface {
        normal_map: Handle::default(),
        normal_strength: surface.normal_strength,
        specular_map: Handle::default(),
        specular_strength: surface.specular_strength,
        shininess: surface.shininess,
        emissive_map: Handle::default(),
        emissive_strength: surface.emissive_strength,
        reserved: [0; 4],
    }
}

/// Makes a surface for sprites and tile kinds to name.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_surface_create(
    world: Option<&mut World>,
    surface: Option<&Surface>,
    out: Option<&mut MaybeUninit<Handle>>,
) -> Status {
    change(world, |world| {
        let surface = given(surface, "surface")?;
        check_reserved(surface.reserved, "surface")?;
        let surface = rl::Surface {
            normal_map: world.handles.optional(surface.normal_map, "normal_map")?,
            normal_strength: surface.normal_strength,
            specular_map: world.handles.optional(surface.specular_map, "specular_map")?,
            specular_strength: surface.specular_strength,
            shininess: surface.shininess,
            emissive_map: world.handles.optional(surface.emissive_map, "emissive_map")?,
            emissive_strength: surface.emissive_strength,
        };
        answer(out, || {
            let id = world.assets_mut().surfaces.insert(surface);
            Ok(world.handles.insert(Asset::Surface(id)))
        })
    })
}

/// Frees any asset, on the device too. A frame that still names it cannot be rendered.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_remove(world: Option<&mut World>, handle: Handle) -> Status {
    change(world, |world| {
        let asset = world.handles.get(handle, "handle")?;
        if world.loaded.as_ref().is_some_and(|loaded| loaded.fog_memory == handle) {
            return Err(Status::BadValue.because("a scene's own fog memory cannot be removed"));
        }
        world.handles.remove(handle);
        let assets = world.assets_mut();
        match asset {
            Asset::Image(id) => _ = assets.images.remove(id),
            Asset::Surface(id) => _ = assets.surfaces.remove(id),
            Asset::Footprint(id) => _ = assets.footprints.remove(id),
            Asset::Tileset(id) => _ = assets.tilesets.remove(id),
            Asset::TileLayer(id) => _ = assets.tile_layers.remove(id),
            Asset::FogMemory(id) => _ = assets.fog_memories.remove(id),
            Asset::Piece(walls, id) => _ = assets.walls[walls].remove(id),
            Asset::Walls(id) => {
                assets.walls.remove(id);
                world.handles.remove_pieces_of(id);
            }
        }
        Ok(())
    })
}
