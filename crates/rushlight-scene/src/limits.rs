//! The most that loading accepts. Anything larger is refused before the work is done.

/// The longest side of the output, in pixels.
pub const OUTPUT_SIDE: u32 = 65_535;
/// The longest side of an image, in texels.
pub const IMAGE_SIDE: u32 = rushlight_core::Image::MAX_SIDE;
/// The texels of all of a scene's images together.
pub const TEXELS: u64 = 1 << 29;
/// The cels and tiles of all of a scene's Aseprite files together, unpacked, in bytes.
pub const ASEPRITE_BYTES: u64 = 1 << 30;
/// The pixels that are painted to flatten all of a scene's Aseprite frames.
pub const ASEPRITE_PIXELS: u64 = 1 << 31;
/// The frames that all of a scene's sprites and billboards play, each use counted.
pub const ANIMATION_FRAMES: u64 = 1 << 22;
/// The size of one file, in bytes.
pub const FILE_BYTES: u64 = 256 << 20;
/// The size of a scene file, in bytes.
pub const SCENE_FILE_BYTES: u64 = 16 << 20;
/// All the files that a scene reads, in bytes, each reading counted.
pub const READ_BYTES: u64 = 2 << 30;
/// The elements and attributes of one Tiled file besides its cells, or the values in one glTF
/// file's JSON.
pub const FILE_ITEMS: u64 = 1 << 22;
/// A name in a Tiled file together with the names of all that it lies within, in bytes.
pub const NAME_BYTES: usize = 1024;
/// What a Tiled project's classes add to one layer, tileset, tile or object, in bytes.
pub const CLASS_BYTES: usize = 16 << 20;
/// The maps of one Tiled world, or its patterns.
pub const WORLD_MAPS: usize = 4096;
/// What the layers, objects, walls and lights of all of a scene's maps take in memory, in bytes.
pub const MAP_BYTES: u64 = 1 << 30;
/// The cells of all of a scene's tile layers together.
pub const CELLS: u64 = 1 << 25;
/// The sprites that the entities and backgrounds of one LDtk map are cut into.
pub const LDTK_SPRITES: usize = 1 << 18;
/// How deep the elements of a Tiled file, Aseprite groups or the parts of a dotted key, may nest.
pub const NESTING: usize = 64;
/// How much of a scene one call of [`Scene::play_to`](crate::Scene::play_to) may play.
pub const FOG_PLAY_SECONDS: u32 = 3600;
/// The fog cells that a scene's viewers and revealed areas span together at one time.
pub const FOG_CELLS: u64 = 1 << 28;
/// The same cells, summed over the looks of one call of [`Scene::play_to`](crate::Scene::play_to).
pub const FOG_PLAY_CELLS: u64 = 1 << 36;
/// The vertices of all of a scene's glTF models together.
pub const VERTICES: u64 = 1 << 23;
/// The triangles of all of a scene's glTF models together.
pub const TRIANGLES: u64 = 1 << 24;
/// The shapes and glTF primitives that a scene places, each copy counted.
pub const MESH_PARTS: u64 = 1 << 20;
/// The buffers of one glTF model together, in bytes.
pub const MODEL_BYTES: u64 = 1 << 30;
/// The numbers that are read from one glTF model's accessors, each use counted.
pub const MODEL_NUMBERS: u64 = 1 << 28;
/// Tiles in one sheet whose normals are generated.
pub const SHAPED_TILES: u32 = 1 << 20;
