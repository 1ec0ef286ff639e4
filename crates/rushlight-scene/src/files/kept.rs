//! Carries what is slow to make from one load of a scene to the next, while its files stand.

use std::{
    any::Any,
    mem::take,
    path::{Path, PathBuf},
    sync::Arc,
};

use rushlight_core::{Assets, Image, ImageId};
use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::{Key, KeyData, SlotMap};

use super::{FileError, Files, Store, store::Metadata};

/// A file as it was when it was read or sought.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stamp {
    pub path: PathBuf,
    /// `None` if it was not there.
    state: Option<Metadata>,
}

impl Stamp {
    pub fn of(path: &Path, store: &Store) -> Self {
        Self { path: path.to_owned(), state: store.metadata(path).ok() }
    }

    pub fn still_holds(&self, store: &Store) -> bool {
        self.state == store.metadata(&self.path).ok()
    }
}

/// The name of one of the lists in [`Assets`], and a key in it.
type AssetKey = (&'static str, KeyData);

/// An image, a map or a model, with all that went into it and came of it.
struct Part {
    value: Box<dyn Any + Send + Sync>,
    files: Vec<Stamp>,
    warnings: Vec<String>,
    assets: Vec<AssetKey>,
}

/// The parts that lie in one [`Assets`], which each load takes over from the one before.
#[derive(Default)]
pub(crate) struct Kept {
    parts: FxHashMap<String, Arc<Part>>,
    /// Every file that this load depends on, with repeats.
    pub stamps: Vec<Stamp>,
    /// The assets of the parts that this load has reused.
    reused: Vec<AssetKey>,
    /// The assets that were there when this load began.
    inherited: FxHashSet<AssetKey>,
}

impl Files {
    /// Starts a load among the assets of the one before.
    pub fn after(mut assets: Assets, Kept { parts, .. }: Kept) -> Self {
        let kept = Kept { parts, inherited: keys_of(&mut assets), ..Kept::default() };
        Self { assets, kept: Some(kept), ..Self::default() }
    }

    /// What `make` gives, or what it gave for this key if no file that it read has changed.
    pub fn keep<T: Clone + Send + Sync + 'static, E>(
        &mut self,
        key: impl FnOnce() -> String,
        make: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.kept.is_none() {
            return make(self);
        }
        self.keep_with_assets(key, |files| {
            let before = keys_of(&mut files.assets);
            // What `make` found among these would go unrecorded.
            let decoded = take(&mut files.decoded);
            let value = make(files);
            files.decoded = decoded;
            Ok((value?, keys_of(&mut files.assets).difference(&before).copied().collect()))
        })
    }

    /// Like [`keep`](Self::keep), without looking through all assets for the one that is new.
    pub(super) fn keep_image(
        &mut self,
        key: impl FnOnce() -> String,
        make: impl FnOnce(&mut Self) -> Result<Image, FileError>,
    ) -> Result<ImageId, FileError> {
        self.keep_with_assets(key, |files| {
            let image = make(files)?;
            let image = files.assets.images.insert(image);
            Ok((image, vec![("images", image.data())]))
        })
    }

    /// `make` also says which assets it has added.
    pub(super) fn keep_with_assets<T: Clone + Send + Sync + 'static, E>(
        &mut self,
        key: impl FnOnce() -> String,
        make: impl FnOnce(&mut Self) -> Result<(T, Vec<AssetKey>), E>,
    ) -> Result<T, E> {
        let Some(kept) = &mut self.kept else { return Ok(make(self)?.0) };
        let key = key();
        if let Some(part) = kept.parts.get(&key).cloned()
            && let Some(value) = part.value.downcast_ref::<T>()
            && part.files.iter().all(|file| file.still_holds(&self.store))
        {
            kept.stamps.extend_from_slice(&part.files);
            kept.reused.extend_from_slice(&part.assets);
            let read = part.files.iter().filter(|file| file.state.is_some_and(|it| it.is_file));
            read.for_each(|file| self.list(&file.path));
            self.warnings.extend_from_slice(&part.warnings);
            return Ok(value.clone());
        }
        let [stamps, reused, warnings] =
            [kept.stamps.len(), kept.reused.len(), self.warnings.len()];
        let (value, mut assets) = make(self)?;
        let kept = self.kept.get_or_insert_default();
        assets.extend_from_slice(&kept.reused[reused..]);
        let (files, warnings) =
            (kept.stamps[stamps..].to_vec(), self.warnings[warnings..].to_vec());
        kept.parts.insert(
            key,
            Arc::new(Part { value: Box::new(value.clone()), files, warnings, assets }),
        );
        Ok(value)
    }
}

impl Kept {
    /// The files that this load sought and did not find.
    pub fn missing(&self) -> impl Iterator<Item = &Path> {
        self.stamps.iter().filter(|file| file.state.is_none()).map(|file| file.path.as_path())
    }

    /// Ends a load that worked: drops what only the scene before it used.
    pub fn drop_old(&mut self, assets: &mut Assets) {
        for key in &self.reused {
            self.inherited.remove(key);
        }
        retain(assets, &mut |key| !self.inherited.contains(&key));
        let read: FxHashSet<_> = self.stamps.iter().map(|file| &file.path).collect();
        self.parts.retain(|_, part| part.files.iter().all(|file| read.contains(&file.path)));
        self.drop_parts_not_in(assets);
    }

    /// Ends a load that failed: leaves the assets as the scene before it had them.
    pub fn drop_new(&mut self, assets: &mut Assets) {
        retain(assets, &mut |key| self.inherited.contains(&key));
        self.drop_parts_not_in(assets);
    }

    fn drop_parts_not_in(&mut self, assets: &mut Assets) {
        let left = keys_of(assets);
        self.parts.retain(|_, part| part.assets.iter().all(|key| left.contains(key)));
    }
}

fn keys_of(assets: &mut Assets) -> FxHashSet<AssetKey> {
    let mut keys = FxHashSet::default();
    retain(assets, &mut |key| keys.insert(key));
    keys
}

fn retain(assets: &mut Assets, keeps: &mut dyn FnMut(AssetKey) -> bool) {
    fn sift<K: Key, V>(
        name: &'static str,
        list: &mut SlotMap<K, V>,
        keeps: &mut dyn FnMut(AssetKey) -> bool,
    ) {
        list.retain(|key, _| keeps((name, key.data())));
    }
    let Assets { images, tilesets, tile_layers, walls, fog_memories, meshes, surfaces, footprints } =
        assets;
    sift("images", images, keeps);
    sift("tilesets", tilesets, keeps);
    sift("tile_layers", tile_layers, keeps);
    sift("walls", walls, keeps);
    sift("fog_memories", fog_memories, keeps);
    sift("meshes", meshes, keeps);
    sift("surfaces", surfaces, keeps);
    sift("footprints", footprints, keeps);
}
