//! Loads a scene whose files have to be waited for.
//!
//! The readers are not asynchronous. So the scene is loaded from the files that have come, those
//! that it missed are fetched, and it is loaded again. Each round keeps the images, maps and models
//! of the one before.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
    path::Path,
};

use rushlight_core::Assets;

use super::{LoadOptions, Scene, load::load};
use crate::{
    Error, MemoryFiles,
    files::{Files, Kept, Store},
};

impl Scene {
    /// Loads as [`load_with`](Self::load_with) does, but gets each file from `read`: from a web
    /// server, an engine's assets or an archive.
    ///
    /// `read` is called once for each file, with a path such as `maps/level.tmx`. No folder is
    /// listed, so names must have the right letter case, a Tiled map's `project` must be named,
    /// and a Tiled world must list its maps.
    pub async fn fetch<E: Display, F: Future<Output = Result<Vec<u8>, E>>>(
        path: impl AsRef<Path>,
        options: &LoadOptions,
        mut read: impl FnMut(String) -> F,
    ) -> Result<Self, Error> {
        let (mut fetched, mut failures) = (MemoryFiles::default(), BTreeMap::new());
        let mut carried = (Assets::default(), Kept::default());
        loop {
            let missed;
            (carried, missed) = {
                let mut files = Files::after(carried.0, carried.1);
                files.store = Store::Fetched(fetched.clone(), failures.clone());
                let outcome = load(path.as_ref(), None, options, &mut files);
                let mut kept = files.kept.unwrap_or_default();
                let sought = kept.missing().map(|path| files.store.identity(path));
                let missed: BTreeSet<_> = sought.filter(|it| !failures.contains_key(it)).collect();
                if missed.is_empty() {
                    let mut scene = outcome?;
                    kept.drop_old(&mut scene.assets);
                    return Ok(scene);
                }
                ((outcome.map_or(files.assets, |scene| scene.assets), kept), missed)
            };
            for path in missed {
                let name = path.to_string_lossy().replace('\\', "/");
                match read(name).await {
                    Ok(bytes) => fetched.insert(path, bytes),
                    Err(error) => _ = failures.insert(path, error.to_string()),
                }
            }
        }
    }
}
