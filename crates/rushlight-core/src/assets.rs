use std::sync::{
    Arc, Weak,
    atomic::{AtomicU64, Ordering},
};

use slotmap::{SlotMap, new_key_type};

use crate::{FogMemory, Footprint, Image, Mesh, Surface, TileLayer, Tileset, Walls};

new_key_type! {
    /// Names an [`Image`] in [`Assets`].
    pub struct ImageId;
    /// Names a [`Surface`] in [`Assets`].
    pub struct SurfaceId;
    /// Names a [`Footprint`] in [`Assets`].
    pub struct FootprintId;
    /// Names a [`Tileset`] in [`Assets`].
    pub struct TilesetId;
    /// Names a [`TileLayer`] in [`Assets`].
    pub struct TileLayerId;
    /// Names [`Walls`] in [`Assets`].
    pub struct WallsId;
    /// Names a [`FogMemory`] in [`Assets`].
    pub struct FogMemoryId;
    /// Names a [`Mesh`] in [`Assets`].
    pub struct MeshId;
}

/// What is big and still: made once, and named in frames by a handle.
///
/// `insert` returns the handle and `remove` frees the asset, on the device too. Drawing with the
/// handle of a removed asset is an error.
#[derive(Debug, Default)]
pub struct Assets {
    /// Images for sprites and tiles.
    pub images: SlotMap<ImageId, Image>,
    /// Sets of normal, specular and emissive maps.
    pub surfaces: SlotMap<SurfaceId, Surface>,
    /// The ground that blocks stand on.
    pub footprints: SlotMap<FootprintId, Footprint>,
    /// The kinds of tile that layers choose from.
    pub tilesets: SlotMap<TilesetId, Tileset>,
    /// Grids of tiles.
    pub tile_layers: SlotMap<TileLayerId, TileLayer>,
    /// Levels' walls.
    pub walls: SlotMap<WallsId, Walls>,
    /// What viewers have seen.
    pub fog_memories: SlotMap<FogMemoryId, FogMemory>,
    /// 3D meshes.
    pub meshes: SlotMap<MeshId, Mesh>,
}

/// Tells one asset from all others, so that a renderer can keep a copy for as long as it lives.
#[doc(hidden)]
#[derive(Debug)]
pub struct Identity {
    number: u64,
    life: Arc<()>,
}

impl Identity {
    pub(crate) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { number: NEXT.fetch_add(1, Ordering::Relaxed), life: Arc::new(()) }
    }

    /// A number that no other asset in this process has had.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Watches the asset without keeping it.
    pub fn watch(&self) -> WeakIdentity {
        WeakIdentity(Arc::downgrade(&self.life))
    }
}

/// Knows whether an asset still exists.
#[doc(hidden)]
#[derive(Debug)]
pub struct WeakIdentity(Weak<()>);

impl WeakIdentity {
    /// False once the asset is dropped.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}
