//! A level's walls: many small polygons that act as one thick, joined body.

mod beam;
mod faces;
mod footing;
mod joined;
mod merge;
mod sides;

use std::sync::Mutex;

use glam::{Affine2, DVec2, IVec2, Vec2};
use rustc_hash::FxHashMap;
use slotmap::{SlotMap, new_key_type};
use smallvec::SmallVec;

pub(crate) use self::merge::{MergedChunk, keys};
pub use self::{
    faces::{FootSamples, WallFace},
    footing::Footing,
    joined::{JoinedWalls, WallOutlines},
    merge::WallOutline,
};
use crate::{Blocking, Identity, InputError, Rect, Silhouette, WallsId, validate};

new_key_type! {
    /// Names one piece of [`Walls`], such as a door.
    pub struct WallId;
}

/// A level's walls. Pieces that touch or overlap are merged into outlines.
///
/// A wall's face takes the light of the open ground at its foot, nothing comes out behind it, and a
/// light inside it acts from just outside. Merging is done in square chunks when they are first
/// needed, so a change costs the same in a level of any size. In a frame, walls with the same tile,
/// depth and blocking are merged with each other too.
#[derive(Debug)]
pub struct Walls {
    /// The level's floor. Between equally near sides of a wall, a light prefers one within it.
    pub ground: Option<Rect>,
    tile: f32,
    revision: u64,
    pieces: SlotMap<WallId, SmallVec<[Vec2; 4]>>,
    chunks: FxHashMap<IVec2, Chunk>,
    /// The lowest and highest key that a chunk has had.
    key_range: [IVec2; 2],
    /// For these walls alone, and for those that are joined to them.
    caches: [Mutex<joined::Cache>; 2],
    /// The sum of its pieces' boxes, in square tiles.
    area: f64,
}

#[derive(Debug, Default)]
struct Chunk {
    pieces: Vec<WallId>,
    /// That of the walls when its pieces last changed.
    revision: u64,
}

impl Walls {
    /// No piece may lie further than this many tiles from the origin.
    pub const MAX_TILES_FROM_ORIGIN: f32 = 1e7;
    /// No piece may be wider or taller than this many tiles.
    pub const MAX_PIECE_TILES: f32 = 16_384.0;
    /// The boxes around all pieces may add up to this many square tiles.
    pub const MAX_AREA_TILES: f64 = (1 << 30) as f64;

    /// No walls yet. `tile` is the side of a tile in world units, which depths are measured in.
    pub fn new(tile: f32) -> Result<Self, InputError> {
        validate::positive("tile", tile).map_err(|error| error.about("walls"))?;
        Ok(Self {
            ground: None,
            tile,
            revision: Identity::new().number(),
            pieces: SlotMap::default(),
            chunks: FxHashMap::default(),
            key_range: [IVec2::MAX, IVec2::MIN],
            caches: Default::default(),
            area: 0.0,
        })
    }

    /// Adds a solid polygon in either winding, such as [`Grid::cell_outline`](crate::Grid).
    pub fn insert(&mut self, polygon: &[Vec2]) -> Result<WallId, InputError> {
        let bounds = self.bounds_of(polygon).map_err(|error| error.about("wall"))?;
        let id = self.pieces.insert(polygon.into());
        self.area += self.area_of(bounds);
        self.revision = Identity::new().number();
        let [low, high] = merge::chunk_range(bounds, self.tile);
        self.key_range = [self.key_range[0].min(low), self.key_range[1].max(high)];
        for key in keys([low, high]) {
            let chunk = self.chunks.entry(key).or_default();
            chunk.pieces.push(id);
            chunk.revision = self.revision;
        }
        Ok(id)
    }

    /// Adds a tile's or sprite's opaque texels as one piece, unless it has none.
    pub fn insert_traced(
        &mut self,
        silhouette: &Silhouette,
        walls_from_texel: Affine2,
    ) -> Result<Option<WallId>, InputError> {
        let Some(hub) = silhouette.outlines().first().map(|outline| outline[0]) else {
            return Ok(None);
        };
        // The way to each outline and the way back cancel when the pieces are merged.
        let tour = silhouette
            .outlines()
            .iter()
            .flat_map(|outline| outline.iter().copied().chain([outline[0], hub]));
        let polygon: Vec<Vec2> = tour.map(|at| walls_from_texel.transform_point2(at)).collect();
        self.insert(&polygon).map(Some)
    }

    /// Takes a piece away, and says whether it was there.
    pub fn remove(&mut self, id: WallId) -> bool {
        let Some(polygon) = self.pieces.remove(id) else { return false };
        self.revision = Identity::new().number();
        let bounds = Rect::around(polygon);
        self.area -= self.area_of(bounds);
        for key in keys(merge::chunk_range(bounds, self.tile)) {
            let Some(chunk) = self.chunks.get_mut(&key) else { continue };
            chunk.pieces.retain(|&piece| piece != id);
            chunk.revision = self.revision;
            if chunk.pieces.is_empty() {
                self.chunks.remove(&key);
            }
        }
        true
    }

    /// Whether there is no piece.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// The side of a tile in world units.
    pub fn tile(&self) -> f32 {
        self.tile
    }

    /// Whether a point lies in a wall.
    pub fn contains(&self, point: DVec2) -> bool {
        JoinedWalls::from(self).contains(point)
    }

    /// A number that changes with its pieces, and that no other walls have had.
    #[doc(hidden)]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Visits the chunks from one key to another, in time that follows the smaller of the range
    /// and the level.
    fn visit_chunks<'a>(
        &'a self,
        [low, high]: [IVec2; 2],
        mut visit: impl FnMut(IVec2, &'a Chunk),
    ) {
        let [low, high] = [low.max(self.key_range[0]), high.min(self.key_range[1])];
        if low.cmpgt(high).any() {
            return;
        }
        if (high.as_dvec2() - low.as_dvec2() + 1.0).element_product() <= self.chunks.len() as f64 {
            let found = keys([low, high]).filter_map(|key| Some((key, self.chunks.get(&key)?)));
            found.for_each(|(key, chunk)| visit(key, chunk));
        } else {
            let within =
                self.chunks.iter().filter(|(key, _)| (key.cmpge(low) & key.cmple(high)).all());
            within.for_each(|(&key, chunk)| visit(key, chunk));
        }
    }

    fn bounds_of(&self, polygon: &[Vec2]) -> Result<Rect, InputError> {
        validate::points("polygon", polygon, 3)?;
        let bounds = Rect::around(polygon.iter().copied());
        let distance = bounds.min.abs().max(bounds.max.abs()).max_element() / self.tile;
        let span = bounds.size().max_element() / self.tile;
        for (tiles, most, what) in [
            (distance, Self::MAX_TILES_FROM_ORIGIN, "from the origin"),
            (span, Self::MAX_PIECE_TILES, "across"),
        ] {
            if tiles > most {
                let problem = format!("is {tiles} tiles {what}, but the limit is {most}");
                return Err(InputError::new("polygon", problem));
            }
        }
        if self.area + self.area_of(bounds) > Self::MAX_AREA_TILES {
            let problem = format!("brings the walls to over {} square tiles", Self::MAX_AREA_TILES);
            return Err(InputError::new("polygon", problem));
        }
        Ok(bounds)
    }

    /// Whole tiles, so that sums are exact.
    fn area_of(&self, bounds: Rect) -> f64 {
        (bounds.size() / self.tile).ceil().max(Vec2::ONE).as_dvec2().element_product()
    }
}

/// [`Walls`] in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedWalls {
    /// The walls.
    pub walls: WallsId,
    /// Where their origin lies in the world.
    pub position: Vec2,
    /// How many tiles deep light fades into their faces, from 0 to [`Self::MAX_DEPTH`].
    pub depth: f32,
    /// How they block light. To a light that passes over or through them, they are a shape.
    pub blocking: Blocking,
}

impl PlacedWalls {
    /// The greatest `depth`.
    pub const MAX_DEPTH: f32 = 1024.0;

    /// The walls at the world's origin, lit 1.5 tiles deep.
    pub fn new(walls: WallsId) -> Self {
        Self { walls, position: Vec2::ZERO, depth: 1.5, blocking: Blocking::default() }
    }
}
