//! Gathers pieces into batches whose memory and work are known.
//!
//! Since every list on the device gets room for its worst case, nothing can overflow and nothing
//! is read back.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use rushlight_core::{
    Rect,
    shadow::{Blocker, Role},
};

use super::{cache::Part, features::*, gpu_light::GpuLight};
use crate::{
    Error,
    gpu::{Gpu, Texel},
    lighting::walls::Ground,
};

/// The side in pixels of a tile, whose pixels share a list of lights.
pub(super) const TILE: u32 = 8;
/// The side in pixels of a cell, whose tiles share a list of blockers for each piece.
pub(super) const CELL: u32 = 32;

/// The most blockers between one light and one cell. Mesa 22's software driver silently ends an
/// invocation's loops after 65,535 turns, and a GPU's watchdog ends a long dispatch.
const MAX_EDGES: usize = 30_000;
/// For the same reasons, a batch ends when this many blockers lie over one part of the view.
const BATCH_DEPTH: usize = 20_000;
const BATCH_PIECES: usize = 1024;
const BATCH_ENTRIES: usize = 1 << 24;
/// The view is cut into this many parts each way to measure a batch's depth.
const DEPTH_GRID: usize = 8;

/// As `Batch` in `plan.wgsl`, padded to the alignment of a uniform's offset.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct BatchSettings {
    first_piece: u32,
    piece_count: u32,
    pub cell_count: u32,
    pub run_count: u32,
    tile_columns: u32,
    /// Words in each of a tile's masks.
    mask_words: u32,
    /// How many cells are listed as work, before the runs. 0 if the work is all there is.
    listed_cells: u32,
    /// Those of its pieces, and of its place in the light buffer.
    pub features: u32,
    padding: [[u32; 8]; 7],
}

pub(super) struct Batch {
    pub settings: BatchSettings,
    /// The atlas page of its masks and cookies.
    pub page: Option<usize>,
    entries: usize,
    depths: [[usize; DEPTH_GRID]; DEPTH_GRID],
}

/// How much one batch may hold, over a view of some size.
#[derive(Clone, Copy, Default)]
pub(super) struct Capacity {
    view_size: Vec2,
    /// The tiles that cover the view, padded to whole cells.
    tiles: UVec2,
    run_count: u32,
    pieces: usize,
    entries: usize,
}

impl Capacity {
    pub fn of(gpu: &Gpu, view_size: UVec2, ground: &Ground) -> Self {
        let tiles = (view_size + CELL - 1) / CELL * (CELL / TILE);
        let words = (gpu.limits.max_storage_buffer_binding_size / 4) as usize;
        Self {
            view_size: view_size.as_vec2(),
            tiles,
            run_count: ground.runs.len() as u32,
            pieces: (words / (3 * tiles.element_product() as usize) * 32).clamp(32, BATCH_PIECES),
            entries: BATCH_ENTRIES.min(words),
        }
    }
}

#[derive(Default)]
pub(super) struct Batches {
    pub list: Vec<Batch>,
    pub pieces: Vec<GpuLight>,
    /// Each blocker's ends, in pixels from its light.
    pub edges: Vec<[Vec2; 2]>,
    /// Each blocker's role, four to a texel, as far as any batch reads them. Above three bits is
    /// its finish, or for a group's bounds, the number of its inner blockers.
    pub roles: Vec<Texel>,
    capacity: Capacity,
}

impl Batches {
    pub fn restart(&mut self, capacity: Capacity) {
        self.list.clear();
        self.pieces.clear();
        self.edges.clear();
        self.roles.clear();
        self.capacity = capacity;
    }

    /// The first of the view's cells under `area`, and how many there are each way.
    pub fn cells_over(&self, area: Rect) -> [UVec2; 2] {
        let grid = (self.capacity.tiles / (CELL / TILE)).as_vec2();
        let [first, end] = [(area.min / CELL as f32).floor(), (area.max / CELL as f32).ceil()]
            .map(|cell| cell.clamp(Vec2::ZERO, grid).as_uvec2());
        [first, end - first]
    }

    /// Whether such a piece fits an empty batch.
    pub fn has_room_for(&self, cells: u32, blockers: usize) -> bool {
        blockers <= BATCH_DEPTH && cells as usize * (blockers + 1) <= self.capacity.entries
    }

    /// Leaves out all work beyond a part of the view. Returns the list of what is left, as `work`
    /// in `plan.wgsl`, and the number of cells in it.
    pub fn confine_to(&mut self, part: &Part, ground: &Ground) -> (Vec<u32>, u32) {
        if self.list.is_empty() {
            // The light that was there must still be taken away.
            self.start_batch();
        }
        let mut work: Vec<u32> = part.cells().map(|cell| cell.x | cell.y << 16).collect();
        let cells = work.len() as u32;
        work.extend(part.runs(&ground.runs));
        for Batch { settings, .. } in &mut self.list {
            (settings.listed_cells, settings.run_count) = (cells, work.len() as u32 - cells);
        }
        (work, cells)
    }

    /// The most words that any batch needs for the lists of its cells.
    pub fn entry_words(&self) -> usize {
        self.list.iter().map(|batch| batch.entries).max().unwrap_or(0)
    }

    /// The words that the masks of all tiles take in a batch.
    pub fn mask_words(&self, batch: &Batch) -> u64 {
        let kinds = if batch.settings.features & SWEEPS == 0 { 2 } else { 3 };
        u64::from(self.capacity.tiles.element_product() * kinds * batch.settings.mask_words)
    }

    fn start_batch(&mut self) {
        let settings = BatchSettings {
            first_piece: self.pieces.len() as u32,
            run_count: self.capacity.run_count,
            tile_columns: self.capacity.tiles.x,
            mask_words: 1,
            ..BatchSettings::zeroed()
        };
        let depths = Default::default();
        self.list.push(Batch { settings, page: None, entries: 0, depths });
    }

    /// `page` is the atlas page of the piece's image.
    pub fn add(
        &mut self,
        piece: &GpuLight,
        page: Option<usize>,
        area: Rect,
        blockers: &[Blocker],
    ) -> Result<(), Error> {
        let what = "the number of edges between a light and one 32-pixel square";
        Error::check_size(what, blockers.len() as u64, MAX_EDGES as u64)?;
        let (capacity, [first, cells]) = (self.capacity, self.cells_over(area));
        // Each cell's list has room for every blocker and an end mark.
        let room = blockers.len() + 1;
        let entries = cells.element_product() as usize * room;
        let depth = piece.loop_turns(room);
        let part = |corner: Vec2| {
            let part = (corner / capacity.view_size * DEPTH_GRID as f32).as_usizevec2();
            part.min([DEPTH_GRID - 1; 2].into())
        };
        let [low, high] = [area.min, area.max].map(part);
        let parts = || (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y)));

        let fits = self.list.last().is_some_and(|batch| {
            (batch.settings.piece_count as usize) < capacity.pieces
                && (batch.settings.features ^ piece.features) & BATCH_KIND == 0
                && batch.page.zip(page).is_none_or(|(ours, its)| ours == its)
                && batch.entries + entries <= capacity.entries
                && parts().all(|(x, y)| batch.depths[y][x] + depth <= BATCH_DEPTH)
        });
        if !fits {
            self.start_batch();
        }
        let last = self.list.len() - 1;
        let batch = &mut self.list[last];

        let before_first = (first.y * cells.x + first.x).wrapping_mul(room as u32);
        let mut placed = *piece;
        placed.first_edge = self.edges.len() as u32;
        placed.entries_origin = (batch.entries as u32).wrapping_sub(before_first);
        placed.edge_count_and_columns = blockers.len() as u32 | cells.x << 16;
        placed.area = [area.min, area.max];
        (placed.cells_before, placed.first_cell) = (batch.settings.cell_count, first);
        self.pieces.push(placed);
        batch.settings.features |= piece.features;
        batch.settings.features |=
            when(blockers.iter().any(|blocker| blocker.role != Role::Plain), GROUPS);
        if batch.settings.features & (GROUPS | SWEEPS) != 0 {
            let texels = (self.edges.len() + blockers.len()).div_ceil(4);
            self.roles.resize(texels, [Role::Plain as u32; 4]);
            let roles = self.roles.as_flattened_mut()[self.edges.len()..].iter_mut();
            for (role, blocker) in roles.zip(blockers) {
                *role = blocker.role as u32 | blocker.finish << 3;
            }
        }
        self.edges.extend(blockers.iter().map(|blocker| [blocker.from, blocker.to]));

        batch.page = batch.page.or(page);
        parts().for_each(|(x, y)| batch.depths[y][x] += depth);
        batch.entries += entries;
        batch.settings.piece_count += 1;
        batch.settings.cell_count += cells.element_product();
        batch.settings.mask_words = batch.settings.piece_count.div_ceil(32);
        Ok(())
    }
}

crate::gpu::mirrors! {
    super::Kernels::FOR_GPUS.sources;
    struct BatchSettings as Batch {
        first_piece, piece_count, cell_count, run_count, tile_columns, mask_words, listed_cells,
        features,
    }
    const TILE, CELL, PLAIN = Role::Plain as u32, BOUNDS = Role::Bounds as u32,
        OUTLINE = Role::Outline as u32, OWNED = Role::Owned as u32, DETAIL = Role::Detail as u32,
        FACE = Role::Face as u32;
}
