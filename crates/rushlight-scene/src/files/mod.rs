//! Reads the files of one scene, within its limits.

mod images;
mod kept;
mod paths;
mod store;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rushlight_core::Assets;
use rustc_hash::{FxHashMap, FxHashSet};

use self::images::Decoded;
pub use self::{images::load_image, paths::FileKind, store::MemoryFiles};
pub(crate) use self::{
    kept::{Kept, Stamp},
    paths::{composed, folder_of, is_aseprite},
    store::Store,
};
use crate::{
    Error,
    aseprite::Spent,
    error::{Place, Source},
    format::{LayerNames, LightTable},
    limits,
    surfaces::Surfaces,
};

/// Why a file cannot be used. Whoever named the file adds the place.
#[derive(Clone, Debug)]
pub(crate) struct FileError {
    pub cause: String,
    pub help: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl std::fmt::Display, help: impl Into<String>) -> Self {
        Self { cause: format!("cannot read {}: {cause}", path.display()), help: help.into() }
    }

    /// Blames the place that names the file.
    pub fn at(self, place: &Place) -> Error {
        place.error(self.cause).help(self.help)
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::new(error.cause).help(error.help)
    }
}

/// A file that is not there, which is no fault until it is used, and the place that names it.
#[derive(Debug)]
pub(crate) struct Absence(FileError, Place);

impl Absence {
    pub fn error(&self) -> Error {
        self.0.clone().at(&self.1)
    }
}

/// The folder of a map light's image, and the names and values of its properties.
type WrittenLight = (PathBuf, Vec<(String, String)>);

/// What has been read so far, and the assets made from it.
#[derive(Default)]
pub(crate) struct Files {
    pub store: Store,
    pub assets: Assets,
    pub paths: Vec<PathBuf>,
    pub warnings: Vec<String>,
    pub layer_names: LayerNames,
    /// How many cells the maps have held so far.
    pub cells: u64,
    /// How many vertices and triangles the models have held so far.
    pub vertices: u64,
    pub triangles: u64,
    /// How many frames the sprites and billboards have played so far.
    pub animation_frames: u64,
    pub surfaces: Surfaces,
    /// Map lights that are written alike share a table, so thousands of them stay in the CPU's cache.
    pub light_tables: FxHashMap<WrittenLight, Arc<LightTable>>,
    listed: FxHashSet<PathBuf>,
    /// Whether a moving value or an animation has been met.
    pub has_motion: bool,
    /// Only for a scene that will be loaded again.
    pub kept: Option<Kept>,
    decoded: Decoded,
    spent: Spent,
    texels: u64,
    read_bytes: u64,
    map_bytes: u64,
}

impl Files {
    /// Goes on with what a loaded scene has kept.
    pub fn resuming(store: Store, assets: Assets, layer_names: LayerNames) -> Self {
        Self { store, assets, layer_names, ..Self::default() }
    }

    pub fn in_store(store: Store) -> Self {
        Self { store, ..Self::default() }
    }

    /// The text of the file that `name` means in `folder`.
    pub fn text_in(&mut self, folder: &Path, name: &str) -> Result<Arc<Source>, FileError> {
        self.text(&self.store.locate(folder, name))
    }

    pub fn text(&mut self, path: &Path) -> Result<Arc<Source>, FileError> {
        let bytes = self.bytes(path)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        Ok(Arc::new(Source { path: path.to_owned(), text }))
    }

    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, FileError> {
        self.note(path)?;
        let bytes = self.store.read(path).map_err(|error| self.store.unreadable(path, error))?;
        self.read_bytes += bytes.len() as u64;
        if self.read_bytes > limits::READ_BYTES {
            let cause = format!("with it, the scene reads over {} GiB", limits::READ_BYTES >> 30);
            return Err(FileError::new(path, cause, "use fewer or smaller files"));
        }
        Ok(bytes)
    }

    /// Counts memory that a map takes for what stands at `place`. Templates and tiles are copied
    /// for each use, so a small file can ask for any amount.
    pub fn count_map_bytes(&mut self, bytes: usize, place: &Place) -> Result<(), Error> {
        self.map_bytes += bytes as u64;
        if self.map_bytes > limits::MAP_BYTES {
            let most = limits::MAP_BYTES >> 30;
            let cause = format!("with this, the scene's maps take over {most} GiB of memory");
            return Err(place.error(cause).help("use fewer layers, objects, walls or lights"));
        }
        Ok(())
    }

    /// Lists a file as one of the scene's, if it is there and within the limit.
    pub fn note(&mut self, path: &Path) -> Result<(), FileError> {
        if let Some(kept) = &mut self.kept {
            kept.stamps.push(Stamp::of(path, &self.store));
        }
        let metadata =
            self.store.metadata(path).map_err(|error| self.store.unreadable(path, error))?;
        if !metadata.is_file {
            return Err(FileError::new(path, "it is not a file", "name a file, not a folder"));
        }
        if metadata.len > limits::FILE_BYTES {
            let cause = format!("it is larger than {} MiB", limits::FILE_BYTES >> 20);
            return Err(FileError::new(path, cause, "split it into smaller files"));
        }
        self.list(path);
        Ok(())
    }

    /// What to say of a file that `place` names, if it is not there.
    pub fn absence(&mut self, name: &str, place: &Place) -> Option<Box<Absence>> {
        let path = self.store.locate(place.source.folder(), name);
        let path = Some(path).filter(|path| !self.store.exists(path))?;
        self.note(&path).err().map(|error| Box::new(Absence(error, place.clone())))
    }

    /// Has a live scene loaded anew when a file comes into a folder or leaves it.
    pub fn depend_on_listing(&mut self, folder: &Path) {
        if let Some(kept) = &mut self.kept {
            kept.stamps.push(Stamp::of(&Path::new(".").join(folder), &self.store));
        }
    }

    pub fn list(&mut self, path: &Path) {
        if self.listed.insert(path.to_owned()) {
            self.paths.push(path.to_owned());
        }
    }
}
