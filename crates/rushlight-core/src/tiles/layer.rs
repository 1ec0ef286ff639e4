use std::collections::BTreeMap;

use glam::{I64Vec2, IVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::{Grid, Identity, InputError, Rect, Style, TileLayerId, TileStance, TilesetId};

/// What one cell holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    /// An index into the layer's [`Tileset`](crate::Tileset).
    pub kind: u32,
    /// Swaps x and y. Applied first.
    pub transpose: bool,
    /// Mirrors left and right.
    pub flip_x: bool,
    /// Mirrors top and bottom.
    pub flip_y: bool,
    /// Turns it clockwise about its centre by this many times 60°. Applied last.
    pub sixth_turns: u8,
}

impl Tile {
    const KIND_BITS: u32 = 26;
    const KIND_MASK: u32 = (1 << Self::KIND_BITS) - 1;

    /// A tile that is neither flipped nor turned.
    pub fn new(kind: u32) -> Self {
        Self { kind, ..Self::default() }
    }

    fn pack(self) -> u32 {
        let pose = u32::from(self.transpose)
            | u32::from(self.flip_x) << 1
            | u32::from(self.flip_y) << 2
            | u32::from(self.sixth_turns % 6) << 3;
        self.kind.saturating_add(1).min(Self::KIND_MASK) | pose << Self::KIND_BITS
    }

    pub(crate) fn unpack(packed: u32) -> Option<Self> {
        let pose = packed >> Self::KIND_BITS;
        Some(Self {
            kind: (packed & Self::KIND_MASK).checked_sub(1)?,
            transpose: pose & 1 != 0,
            flip_x: pose & 2 != 0,
            flip_y: pose & 4 != 0,
            sixth_turns: (pose >> 3) as u8,
        })
    }
}

/// A grid of tiles without bounds. Only the parts that hold tiles take memory.
#[derive(Debug)]
pub struct TileLayer {
    grid: Grid,
    tileset: TilesetId,
    strips: Vec<Strip>,
    /// Keyed by (row, strip along it), so that key order is drawing order.
    strip_at: BTreeMap<(i64, i64), usize>,
    stances: FxHashMap<Tile, TileStance>,
    highest_kind: Option<u32>,
    has_turned_tiles: bool,
    identity: Identity,
}

/// Neighbouring slots in one row of the [`Lattice`](crate::Lattice): the unit of upload.
#[doc(hidden)]
#[derive(Debug)]
pub struct Strip {
    /// The (column, row) of its first slot.
    pub first_slot: I64Vec2,
    /// Rises with every change, from 1.
    pub revision: u64,
    /// Each slot's kind + 1 in the low 26 bits, or 0 if empty. Above them lie `transpose`,
    /// `flip_x`, `flip_y`, and three bits of `sixth_turns`.
    pub tiles: [u32; Self::LENGTH],
}

impl Strip {
    /// Slots in a strip.
    pub const LENGTH: usize = 16;
}

impl TileLayer {
    /// An empty layer.
    pub fn new(grid: Grid, tileset: TilesetId) -> Result<Self, InputError> {
        grid.validate().map_err(|error| error.about("grid"))?;
        Ok(Self {
            grid,
            tileset,
            strips: Vec::new(),
            strip_at: BTreeMap::new(),
            stances: FxHashMap::default(),
            highest_kind: None,
            has_turned_tiles: false,
            identity: Identity::new(),
        })
    }

    /// What a cell holds.
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        let (key, place) = self.address(cell);
        Tile::unpack(self.strips[*self.strip_at.get(&key)?].tiles[place])
    }

    /// Fills or empties a cell. The next frame uploads 16 cells, however large the layer.
    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) {
        if self.get(cell) == tile {
            return;
        }
        let (key @ (row, along), place) = self.address(cell);
        let index = *self.strip_at.entry(key).or_insert_with(|| {
            let first_slot = I64Vec2::new(along * Strip::LENGTH as i64, row);
            self.strips.push(Strip { first_slot, revision: 0, tiles: [0; Strip::LENGTH] });
            self.strips.len() - 1
        });
        let strip = &mut self.strips[index];
        strip.tiles[place] = tile.map_or(0, Tile::pack);
        strip.revision += 1;
        self.highest_kind = self.highest_kind.max(tile.map(|tile| tile.kind));
        self.has_turned_tiles |= tile.is_some_and(|tile| tile.sixth_turns % 3 != 0);
    }

    /// Makes a tile stand in every cell that holds it with the same flips.
    pub fn set_stance(&mut self, tile: Tile, stance: TileStance) {
        self.stances.insert(tile, stance);
    }

    /// How a tile has been made to stand.
    pub fn stance(&self, tile: Tile) -> Option<&TileStance> {
        self.stances.get(&tile)
    }

    /// Whether any tile has been made to stand.
    pub fn has_stances(&self) -> bool {
        !self.stances.is_empty()
    }

    /// Whether it has walls whose tops are drawn above their ground, and not on it.
    #[doc(hidden)]
    pub fn has_raised_walls(&self) -> bool {
        !matches!(self.grid().layout, crate::Layout::Orthogonal { .. })
            && self.stances.values().any(|stance| matches!(stance, TileStance::Wall(_)))
    }

    /// Where its cells lie.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The kinds that its tiles name.
    pub fn tileset(&self) -> TilesetId {
        self.tileset
    }

    /// Every strip. A strip keeps its index for the life of the layer.
    #[doc(hidden)]
    pub fn strips(&self) -> &[Strip] {
        &self.strips
    }

    /// Visits, in drawing order, the index of each strip that has a cell's corner in `area`.
    #[doc(hidden)]
    pub fn visit_strips_in(&self, area: Rect, mut visit: impl FnMut(usize)) {
        let [low, high] = self.grid.lattice().slots_in(area);
        let [first, last] = [low.x, high.x].map(|column| column.div_euclid(Strip::LENGTH as i64));
        let mut from = low.y;
        // Skipping to the next row that holds anything keeps a far zoom cheap.
        while let Some((&(row, _), _)) = self.strip_at.range((from, first)..).next()
            && row <= high.y
        {
            self.strip_at.range((row, first)..=(row, last)).for_each(|(_, &index)| visit(index));
            from = row + 1;
        }
    }

    /// Whether it has ever held a tile that is turned off the axes.
    #[doc(hidden)]
    pub fn has_turned_tiles(&self) -> bool {
        self.has_turned_tiles
    }

    /// Tells this layer from every other.
    #[doc(hidden)]
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    pub(crate) fn highest_kind(&self) -> Option<u32> {
        self.highest_kind
    }

    fn address(&self, cell: IVec2) -> ((i64, i64), usize) {
        let (slot, length) = (self.grid.slot(cell), Strip::LENGTH as i64);
        ((slot.y, slot.x.div_euclid(length)), slot.x.rem_euclid(length) as usize)
    }
}

/// A [`TileLayer`] in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedTiles {
    /// The layer.
    pub layer: TileLayerId,
    /// Where the grid's origin lies in the world.
    pub position: Vec2,
    /// Stands its tiles up, and sorts them by their feet among the sprites at its `z`.
    pub sort_by_y: bool,
    /// How it is layered, tinted and lit.
    pub style: Style,
}

impl PlacedTiles {
    /// The layer at the world's origin, in the default style.
    pub fn new(layer: TileLayerId) -> Self {
        Self { layer, position: Vec2::ZERO, sort_by_y: false, style: Style::default() }
    }
}
