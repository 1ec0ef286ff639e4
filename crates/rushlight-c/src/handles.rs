//! Names for a world's assets, which cannot be mistaken for one another.

use std::sync::atomic::{AtomicU32, Ordering};

use rushlight::{
    FogMemoryId, FootprintId, ImageId, SurfaceId, TileLayerId, TilesetId, WallId, WallsId,
};

use crate::status::{Result, Status};

/// Names an image, surface, footprint, tileset, tile layer, set of walls, wall piece or fog memory in one
/// world. All zeros names nothing.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Handle {
    /// Its slot.
    index: u32,
    /// Tells it from others that have had that slot, in any world.
    generation: u32,
}

#[derive(Clone, Copy)]
pub enum Asset {
    Image(ImageId),
    Surface(SurfaceId),
    Footprint(FootprintId),
    Tileset(TilesetId),
    TileLayer(TileLayerId),
    Walls(WallsId),
    Piece(WallsId, WallId),
    FogMemory(FogMemoryId),
}

/// The id of one kind of asset.
pub trait Id: Sized {
    const KIND: &str;

    fn of(asset: Asset) -> Option<Self>;
}

macro_rules! ids {
    ($($id:ty = $variant:ident, $kind:literal;)+) => {$(
        impl Id for $id {
            const KIND: &str = $kind;

            fn of(asset: Asset) -> Option<Self> {
                if let Asset::$variant(id) = asset { Some(id) } else { None }
            }
        }
    )+};
}

ids! {
    ImageId = Image, "image";
    SurfaceId = Surface, "surface";
    FootprintId = Footprint, "footprint";
    TilesetId = Tileset, "tileset";
    TileLayerId = TileLayer, "tile layer";
    WallsId = Walls, "walls";
    FogMemoryId = FogMemory, "fog memory";
}

impl Id for Asset {
    const KIND: &str = "asset";

    fn of(asset: Asset) -> Option<Self> {
        Some(asset)
    }
}

#[derive(Default)]
pub struct Handles {
    /// Each with its generation.
    slots: Vec<Option<(u32, Asset)>>,
    free: Vec<u32>,
}

impl Handles {
    pub fn insert(&mut self, asset: Asset) -> Handle {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let generation = COUNT.fetch_add(1, Ordering::Relaxed) % u32::MAX + 1;
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[index as usize] = Some((generation, asset));
        Handle { index, generation }
    }

    pub fn get<T: Id>(&self, handle: Handle, name: &str) -> Result<T> {
        let slot = self.slots.get(handle.index as usize).copied().flatten();
        let live = slot.filter(|&(generation, _)| generation == handle.generation);
        live.and_then(|(_, asset)| T::of(asset)).ok_or_else(|| {
            Status::StaleHandle.because(format_args!("`{name}` names no {} in this world", T::KIND))
        })
    }

    /// Like [`get`](Self::get), where the handle may name nothing.
    pub fn optional<T: Id>(&self, handle: Handle, name: &str) -> Result<Option<T>> {
        (handle != Handle::default()).then(|| self.get(handle, name)).transpose()
    }

    /// Frees a handle that [`get`](Self::get) has accepted.
    pub fn remove(&mut self, handle: Handle) {
        self.slots[handle.index as usize] = None;
        self.free.push(handle.index);
    }

    pub fn remove_pieces_of(&mut self, walls: WallsId) {
        for (index, slot) in (0..).zip(&mut self.slots) {
            if matches!(slot, Some((_, Asset::Piece(owner, _))) if *owner == walls) {
                *slot = None;
                self.free.push(index);
            }
        }
    }
}
