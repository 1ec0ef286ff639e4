//! A frame's walls as bodies that have no seam where one map meets the next.
//!
//! Placed walls that are alike are merged on one grid of chunks, that of the largest of them. Each
//! chunk is merged when it is first needed, and kept until a piece in it changes.

use std::{
    hash::{Hash, Hasher},
    sync::{Arc, MutexGuard, PoisonError},
};

use glam::{DVec2, IVec2, Vec2};
use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::{Chunk, MergedChunk, WallOutline, Walls, faces::ChunkFaces, merge};
use crate::{Assets, Blocking, Frame, PlacedWalls, Rect, shadow::polygon};

/// Placed walls with the same tile, depth and blocking. Points are measured from `position`.
#[doc(hidden)]
pub struct JoinedWalls<'a> {
    /// Where the origin lies in the world.
    pub position: Vec2,
    /// How far light goes into their faces, in world units.
    pub depth: f32,
    /// How they block light.
    pub blocking: Blocking,
    /// Each with where its own origin lies. The first lends its grid, and keeps the cache.
    // A `SmallVec` would make a `Query` hold its borrow of the assets until it is dropped.
    pub(super) parts: Vec<(&'a Walls, DVec2)>,
}

/// What has been worked out for each chunk.
#[derive(Debug, Default)]
pub(super) struct Cache {
    /// Each with the fingerprint of what it was merged from.
    outlines: FxHashMap<IVec2, (u64, Arc<MergedChunk>)>,
    pub faces: FxHashMap<IVec2, Arc<ChunkFaces>>,
}

/// A chunk of one of the parts, which reaches into the chunk `key` of the whole.
pub(super) struct Overlap<'a> {
    pub key: IVec2,
    part: usize,
    chunk: &'a Chunk,
}

/// The merged outlines around a box.
#[doc(hidden)]
pub struct WallOutlines {
    chunks: SmallVec<[Arc<MergedChunk>; 4]>,
    area: Rect,
}

impl WallOutlines {
    /// Those whose bounds overlap the box, in a fixed order.
    pub fn iter(&self) -> impl Iterator<Item = &WallOutline> + Clone {
        let all = self.chunks.iter().flat_map(|chunk| &chunk.outlines);
        all.filter(|outline| outline.bounds().overlaps(self.area))
    }
}

impl Frame {
    /// Its walls, with those that are alike joined. Stale handles are left out.
    #[doc(hidden)]
    pub fn joined_walls<'a>(&self, assets: &'a Assets) -> Vec<JoinedWalls<'a>> {
        let kind = |&(placed, walls): &(&PlacedWalls, &Walls)| {
            (walls.tile.to_bits(), placed.depth.to_bits(), placed.blocking.bits())
        };
        let found = self.walls.iter().filter_map(|it| Some((it, assets.walls.get(it.walls)?)));
        let mut all: Vec<_> = found.collect();
        all.sort_by_key(|it| (kind(it), std::cmp::Reverse(it.1.chunks.len())));
        let mut bodies = Vec::<JoinedWalls>::new();
        for alike in all.chunk_by(|a, b| kind(a) == kind(b)) {
            let first = bodies.len();
            for &(&PlacedWalls { position, depth, blocking, .. }, walls) in alike {
                let offset = |body: &JoinedWalls| position.as_dvec2() - body.position.as_dvec2();
                // Chunks are counted in 32 bits.
                let most = f64::from(Walls::MAX_TILES_FROM_ORIGIN * walls.tile);
                match bodies[first..].iter_mut().find(|it| offset(it).abs().max_element() < most) {
                    Some(body) => body.parts.push((walls, offset(body))),
                    None => {
                        let depth = depth * walls.tile;
                        bodies.push(JoinedWalls { position, depth, blocking, ..walls.into() });
                    }
                }
            }
        }
        bodies
    }
}

impl<'a> From<&'a Walls> for JoinedWalls<'a> {
    fn from(walls: &'a Walls) -> Self {
        let parts = vec![(walls, DVec2::ZERO)];
        Self { position: Vec2::ZERO, depth: 0.0, blocking: Blocking::default(), parts }
    }
}

impl<'a> JoinedWalls<'a> {
    /// The side of a tile in world units.
    pub fn tile(&self) -> f32 {
        self.parts[0].0.tile
    }

    /// Whether a point lies in a wall.
    pub fn contains(&self, point: DVec2) -> bool {
        let keys = [merge::chunk_at(point, self.tile()); 2];
        let outlines =
            WallOutlines { chunks: self.merged(self.overlaps(keys)), area: point.as_vec2().into() };
        let around = outlines.iter().filter(|it| polygon::surrounds_origin(it.corners_from(point)));
        around.count() % 2 == 1
    }

    /// The merged outlines that overlap `area`.
    pub fn outlines_in(&self, area: Rect) -> WallOutlines {
        WallOutlines { chunks: self.chunks_in(area, |_| true), area }
    }

    /// The chunks that reach into `area`, and whose squares `is_wanted` passes.
    pub(crate) fn chunks_in(
        &self,
        area: Rect,
        is_wanted: impl Fn(Rect) -> bool,
    ) -> SmallVec<[Arc<MergedChunk>; 4]> {
        let (square, side) = (merge::chunk_square(self.tile()), merge::chunk_side(self.tile()));
        let mut overlaps = self.overlaps(merge::chunk_range(area, self.tile()));
        overlaps.retain(|it| is_wanted(square.moved((it.key.as_dvec2() * side).as_vec2())));
        self.merged(overlaps)
    }

    fn merged(&self, overlaps: SmallVec<[Overlap; 9]>) -> SmallVec<[Arc<MergedChunk>; 4]> {
        if overlaps.is_empty() {
            return SmallVec::new();
        }
        let mut cache = self.cache();
        let merged = |overlaps: &[Overlap]| {
            let (key, fingerprint) = (overlaps[0].key, self.fingerprint(overlaps));
            if let Some((_, kept)) = cache.outlines.get(&key).filter(|it| it.0 == fingerprint) {
                return kept.clone();
            }
            let pieces = overlaps.iter().flat_map(|&Overlap { part, chunk, .. }| {
                let (walls, offset) = self.parts[part];
                chunk.pieces.iter().map(move |&id| (walls.pieces[id].as_slice(), offset))
            });
            let outlines = Arc::new(merge::chunk(key, self.tile(), pieces));
            // Walls that move or stream leave chunks behind that nothing asks for again.
            if cache.outlines.len() > 8 * self.parts.len() * self.parts[0].0.chunks.len() {
                *cache = Cache::default();
            }
            cache.outlines.insert(key, (fingerprint, outlines.clone()));
            outlines
        };
        overlaps.chunk_by(|a, b| a.key == b.key).map(merged).collect()
    }

    /// What reaches into a range of chunks, row by row.
    pub(super) fn overlaps(&self, [low, high]: [IVec2; 2]) -> SmallVec<[Overlap<'a>; 9]> {
        let (mut overlaps, side) =
            (SmallVec::<[Overlap; 9]>::new(), merge::chunk_side(self.tile()));
        for (part, &(walls, offset)) in self.parts.iter().enumerate() {
            let shifts = [(offset / side).floor(), (offset / side).ceil()].map(|it| it.as_ivec2());
            let own = [low.saturating_sub(shifts[1]), high.saturating_sub(shifts[0])];
            walls.visit_chunks(own, |own_key, chunk| {
                let keys = [(own_key + shifts[0]).max(low), (own_key + shifts[1]).min(high)];
                overlaps.extend(merge::keys(keys).map(|key| Overlap { key, part, chunk }));
            });
        }
        overlaps.sort_unstable_by_key(|it| (it.key.y, it.key.x, it.part, it.chunk.revision));
        overlaps
    }

    /// Changes whenever a piece of these chunks comes, goes or moves.
    pub(super) fn fingerprint(&self, overlaps: &[Overlap]) -> u64 {
        let mut hasher = FxHasher::default();
        for Overlap { part, chunk, .. } in overlaps {
            (chunk.revision, self.parts[*part].1.to_array().map(f64::to_bits)).hash(&mut hasher);
        }
        hasher.finish()
    }

    pub(super) fn cache(&self) -> MutexGuard<'a, Cache> {
        let cache = &self.parts[0].0.caches[usize::from(self.parts.len() > 1)];
        cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
