//! A level's walls: many small polygons that act as one thick, joined body.

mod footing;
mod merge;

use std::sync::OnceLock;

use glam::{Affine2, IVec2, Vec2};
use rustc_hash::FxHashMap;
use slotmap::{SlotMap, new_key_type};
use smallvec::SmallVec;

pub use self::{footing::Footing, merge::WallOutline};
use crate::{Blocking, Identity, InputError, Rect, Silhouette, WallsId, validate};

new_key_type! {
    /// Names one piece of [`Walls`], such as a door.
    pub struct WallId;
}

/// A level's walls. Pieces that touch or overlap are merged into outlines.
///
/// A wall's face takes the light of the open ground near it, nothing comes out behind it, and a
/// light inside it acts from just outside. Merging is done in square chunks when they are first
/// needed, so a change costs the same in a level of any size.
#[derive(Debug)]
pub struct Walls {
    /// The level's floor. Between equally near sides of a wall, a light prefers one within it.
    pub ground: Option<Rect>,
    tile: f32,
    revision: u64,
    pieces: SlotMap<WallId, SmallVec<[Vec2; 4]>>,
    chunks: FxHashMap<IVec2, Chunk>,
    /// The sum of its pieces' boxes, in square tiles.
    area: f64,
}

#[derive(Debug, Default)]
struct Chunk {
    pieces: Vec<WallId>,
    outlines: OnceLock<Vec<WallOutline>>,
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
            area: 0.0,
        })
    }

    /// Adds a solid polygon in either winding, such as [`Grid::cell_outline`](crate::Grid).
    pub fn insert(&mut self, polygon: &[Vec2]) -> Result<WallId, InputError> {
        let bounds = self.bounds_of(polygon).map_err(|error| error.about("wall"))?;
        let id = self.pieces.insert(polygon.into());
        self.area += self.area_of(bounds);
        self.revision = Identity::new().number();
        for key in merge::chunks_over(bounds, self.tile) {
            let chunk = self.chunks.entry(key).or_default();
            chunk.pieces.push(id);
            chunk.outlines.take();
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
        for key in merge::chunks_over(bounds, self.tile) {
            let Some(chunk) = self.chunks.get_mut(&key) else { continue };
            chunk.pieces.retain(|&piece| piece != id);
            chunk.outlines.take();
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

    /// The merged outlines whose bounds overlap `area`, in a fixed order.
    #[doc(hidden)]
    pub fn outlines_in(&self, area: Rect) -> impl Iterator<Item = &WallOutline> {
        let [low, high] = merge::chunk_range(area, self.tile);
        let mut keys: SmallVec<[IVec2; 16]>;
        if (high.as_dvec2() - low.as_dvec2() + 1.0).element_product() <= self.chunks.len() as f64 {
            keys = merge::chunks_over(area, self.tile).collect();
        } else {
            let within = |key: &IVec2| key.cmpge(low).all() && key.cmple(high).all();
            keys = self.chunks.keys().copied().filter(within).collect();
            keys.sort_unstable_by_key(|key| (key.y, key.x));
        }
        keys.into_iter()
            .flat_map(|key| self.outlines_of(key))
            .filter(move |outline| outline.bounds().overlaps(area))
    }

    /// A number that changes with its pieces, and that no other walls have had.
    #[doc(hidden)]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn outlines_of(&self, key: IVec2) -> &[WallOutline] {
        self.chunks.get(&key).map_or(&[], |chunk| {
            chunk.outlines.get_or_init(|| {
                let pieces = chunk.pieces.iter().map(|&id| self.pieces[id].as_slice());
                merge::outlines(key, self.tile, pieces)
            })
        })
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

    /// The share of the ground's light that is left at this share of the depth.
    pub(crate) fn fade(share: f32) -> f32 {
        crate::smoothstep(1.0 - share)
    }

    /// The walls at the world's origin, lit 1.5 tiles deep.
    pub fn new(walls: WallsId) -> Self {
        Self { walls, position: Vec2::ZERO, depth: 1.5, blocking: Blocking::default() }
    }
}
