use std::sync::atomic::{AtomicU64, Ordering};

use glam::{DVec2, IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{FogUndo, observations::Observations};
use crate::{Image, InputError, Rect, validate, walls::keys};

/// Cells along a side of a block, which is the unit of work.
pub(super) const BLOCK: i32 = 16;
pub(super) const BLOCK_CELLS: usize = (BLOCK * BLOCK) as usize;

/// How clearly each cell in a square has been seen, from 0 to 255, row by row.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Block {
    pub cells: [u8; BLOCK_CELLS],
    /// Whether every cell is at 255, so that no viewer can add to it.
    pub is_full: bool,
}

impl Block {
    pub fn new(cells: [u8; BLOCK_CELLS]) -> Self {
        Self { cells, is_full: cells == [u8::MAX; BLOCK_CELLS] }
    }
}

/// A number that no other memory has had, not even the one that this is a copy of.
#[derive(Debug)]
pub(super) struct EditId(u64);

impl EditId {
    pub fn new() -> Self {
        Self(next_revision())
    }
}

impl Clone for EditId {
    fn clone(&self) -> Self {
        Self::new()
    }
}

/// What has been seen, on a grid that is fixed to the world. Only explored parts take memory.
///
/// It lives on the CPU, so it can be queried and saved at any time, and outlasts a device.
#[derive(Clone, Debug)]
pub struct FogMemory {
    cell: f32,
    pub(super) blocks: FxHashMap<IVec2, Block>,
    pub(super) revision: u64,
    pub(super) edit_id: EditId,
    pub(super) observations: Observations,
    pub(super) undo: Option<FogUndo>,
}

impl Default for FogMemory {
    fn default() -> Self {
        Self::empty(Self::DEFAULT_CELL)
    }
}

impl PartialEq for FogMemory {
    fn eq(&self, other: &Self) -> bool {
        self.cell == other.cell && self.blocks == other.blocks
    }
}

impl FogMemory {
    /// The default side of a cell in world units.
    pub const DEFAULT_CELL: f32 = 2.0;
    /// The most cells that one viewer or one call of [`reveal`](Self::reveal) may span, and the
    /// most that a memory may hold.
    pub const MAX_CELLS: u64 = 1 << 30;

    /// Nothing explored yet, in cells of this side in world units.
    pub fn new(cell: f32) -> Result<Self, InputError> {
        validate::positive("cell", cell).map_err(|error| error.about("fog memory"))?;
        Ok(Self::empty(cell))
    }

    fn empty(cell: f32) -> Self {
        let (blocks, observations, undo) = Default::default();
        Self { cell, blocks, revision: next_revision(), edit_id: EditId::new(), observations, undo }
    }

    /// The side of a cell in world units.
    pub fn cell(&self) -> f32 {
        self.cell
    }

    /// How clearly a point has been seen, from 0 to 1.
    pub fn level(&self, point: Vec2) -> f32 {
        f32::from(self.level_of(self.cell_at(point))) / 255.0
    }

    /// The least of the four nearest cells, one of which may lie across a wall.
    pub(crate) fn least_level_around(&self, point: Vec2) -> f32 {
        Rect::from(point)
            .grown(self.cell * 0.499)
            .corners()
            .map(|corner| self.level(corner))
            .into_iter()
            .fold(1.0, f32::min)
    }

    /// A box around all that is explored, which is [empty](Rect::is_empty) at first.
    pub fn bounds(&self) -> Rect {
        self.blocks.keys().fold(Rect::EMPTY, |bounds, &key| bounds.union(self.block_bounds(key)))
    }

    /// Marks the cells whose centres lie in `area` as seen.
    pub fn reveal(&mut self, area: Rect) -> Result<(), InputError> {
        let blocks = self.blocks_over(area, "area").map_err(|error| error.about("fog memory"))?;
        self.edit_id = EditId::new();
        for key in keys(blocks) {
            self.paint(key, area, u8::MAX);
        }
        Ok(())
    }

    /// About how many cells it takes work to reveal `area`, or to look at it.
    pub fn cells_under(&self, area: Rect) -> f64 {
        let cells = area.size().as_dvec2() / f64::from(self.cell);
        cells.max(DVec2::splat(BLOCK.into())).element_product()
    }

    /// Marks the cells whose centres lie in `area` as unexplored.
    pub fn reset(&mut self, area: Rect) {
        let keys = self.blocks.keys().copied().filter(|&key| self.block_bounds(key).overlaps(area));
        for key in keys.collect::<Vec<_>>() {
            self.paint(key, area, 0);
        }
        (self.edit_id, self.observations) = (EditId::new(), Observations::default());
    }

    /// Marks everything as unexplored.
    pub fn clear(&mut self) {
        *self = Self::empty(self.cell);
    }

    /// A picture of `area` for a minimap: white, with what has been seen as its alpha.
    pub fn minimap(&self, area: Rect, size: UVec2) -> Result<Image, InputError> {
        Image::check_size(size.x, size.y)?;
        let step = area.size() / size.as_vec2();
        let texels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
        let level =
            |texel: UVec2| self.level_of(self.cell_at(area.min + (texel.as_vec2() + 0.5) * step));
        Image::new(size.x, size.y, texels.flat_map(|texel| [255, 255, 255, level(texel)]).collect())
    }

    /// Changes whenever a cell does. No two memories with different cells share one.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes with each look, reveal or reset, even one that changes no cell, and when another
    /// memory takes this one's place. A scene learns from it that a game has had a hand in its fog.
    #[doc(hidden)]
    pub fn edit_id(&self) -> u64 {
        self.edit_id.0
    }

    /// Replaces a block, or drops it if it is empty.
    pub(super) fn store(&mut self, key: IVec2, cells: [u8; BLOCK_CELLS]) {
        // Past the limit it could be saved, but never loaded.
        if cells == self.cells_of(key) || self.is_at_limit() && !self.blocks.contains_key(&key) {
            return;
        }
        self.revision = next_revision();
        let old = match cells == [0; BLOCK_CELLS] {
            true => self.blocks.remove(&key),
            false => self.blocks.insert(key, Block::new(cells)),
        };
        if let Some(undo) = &mut self.undo {
            undo.blocks.push((key, old));
        }
    }

    pub(super) fn is_at_limit(&self) -> bool {
        self.blocks.len() as u64 * BLOCK_CELLS as u64 >= Self::MAX_CELLS
    }

    pub(super) fn cells_of(&self, key: IVec2) -> [u8; BLOCK_CELLS] {
        self.blocks.get(&key).map_or([0; BLOCK_CELLS], |block| block.cells)
    }

    /// The centre of a block's cell.
    pub(super) fn center_of(&self, key: IVec2, place: usize) -> DVec2 {
        let within = IVec2::new(place as i32 % BLOCK, place as i32 / BLOCK);
        ((key * BLOCK + within).as_dvec2() + 0.5) * f64::from(self.cell)
    }

    /// The lowest and highest block under `area`, unless that is too many.
    pub(super) fn blocks_over(
        &self,
        area: Rect,
        field: &'static str,
    ) -> Result<[IVec2; 2], InputError> {
        let cells = self.cells_under(area);
        if !area.size().is_finite() || cells > Self::MAX_CELLS as f64 {
            let (cell, most) = (self.cell, Self::MAX_CELLS);
            let problem = format!(
                "spans {cells:.0} fog cells of {cell} units, but the limit is {most}; use larger cells"
            );
            return Err(InputError::new(field, problem));
        }
        if self.is_at_limit() {
            let most = Self::MAX_CELLS;
            let problem = format!("adds to a memory that holds its {most} cells; use larger cells");
            return Err(InputError::new(field, problem));
        }
        Ok([area.min, area.max].map(|corner| address(self.cell_at(corner)).0))
    }

    fn paint(&mut self, key: IVec2, area: Rect, level: u8) {
        let old = self.cells_of(key);
        let is_painted = |place| area.contains(self.center_of(key, place).as_vec2());
        self.store(
            key,
            std::array::from_fn(|place| if is_painted(place) { level } else { old[place] }),
        );
    }

    pub(super) fn block_bounds(&self, key: IVec2) -> Rect {
        let side = self.cell * BLOCK as f32;
        Rect { min: key.as_vec2() * side, max: (key + 1).as_vec2() * side }
    }

    pub(super) fn cell_at(&self, point: Vec2) -> IVec2 {
        let most = DVec2::splat(f64::from(1 << 30));
        (point.as_dvec2() / f64::from(self.cell)).floor().clamp(-most, most).as_ivec2()
    }

    fn level_of(&self, cell: IVec2) -> u8 {
        let (key, place) = address(cell);
        self.blocks.get(&key).map_or(0, |block| block.cells[place])
    }
}

/// A cell's block, and its place in it.
pub(super) fn address(cell: IVec2) -> (IVec2, usize) {
    let within = cell & (BLOCK - 1);
    (cell >> BLOCK.ilog2(), (within.y * BLOCK + within.x) as usize)
}

fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
