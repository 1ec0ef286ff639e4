//! Scene files, Tiled and LDtk maps, Aseprite sprites and glTF models for the rushlight renderer:
//! files in, a frame out.
//!
//! ```no_run
//! use rushlight_core::Frame;
//! use rushlight_scene::Scene;
//!
//! let mut scene = Scene::load("dungeon.toml")?;
//! let mut frame = Frame::default();
//! scene.play_to(1.5)?;
//! let camera = scene.fill(1.5, &mut frame);
//! // A renderer draws `frame` through `camera`, with `scene.assets()`.
//! # Ok::<(), rushlight_scene::Error>(())
//! ```

mod animation;
mod aseprite;
mod cube_map;
mod document;
mod error;
mod files;
mod fog_file;
mod format;
mod gltf;
mod ldtk;
pub mod limits;
mod map;
mod model;
mod moving;
mod palette_file;
mod save;
mod scene;
mod surfaces;
mod tiled;

pub use error::{Error, nearest};
pub use files::{FileKind, MemoryFiles, load_image};
pub use fog_file::{load_fog, save_fog};
pub use format::schema;
pub use map::{MapSurvey, MapTile, UsedTiles};
pub use palette_file::load_palette;
pub use save::{Draft, SaveError, SaveTarget, Saver, replace_file};
pub use scene::{LiveScene, LoadOptions, Scene};
