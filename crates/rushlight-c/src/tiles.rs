//! Grids, tilesets and tile layers.

use std::mem::MaybeUninit;

use rushlight::{self as rl, ivec2};

use crate::{
    drawings::{Style, rushlight_style_default},
    foreign::{Range, answer, check_reserved, choice, choices, flag, given, offer, optional, raw},
    handles::{Asset, Handle},
    status::{Result, Status},
    values::{Flip, TexelRect, Vec2},
    world::{World, change},
};

/// How the cells of a grid fit together.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Layout {
    /// Rectangles in rows and columns.
    Orthogonal,
    /// Parallelograms.
    Oblique,
    /// Diamonds. Columns run down to the right, and rows down to the left.
    Isometric,
    /// Hexagons with pointed tops, with every other row shifted.
    HexagonalRows,
    /// Hexagons with flat tops, with every other column shifted.
    HexagonalColumns,
}

choices!(Layout: Orthogonal, Oblique, Isometric, HexagonalRows, HexagonalColumns);

/// Where the cells of a tile layer lie.
#[repr(C)]
pub struct Grid {
    /// The size of the box around one cell.
    cell_size: Vec2,
    /// How the cells fit together.
    layout: MaybeUninit<Layout>,
    /// Orthogonal or oblique: draws each row from the right.
    leftward: MaybeUninit<bool>,
    /// Orthogonal or oblique: draws the bottom row first.
    upward: MaybeUninit<bool>,
    /// Oblique: how much further right each row starts, and how much lower each column.
    skew: Vec2,
    /// Hexagonal: shifts the even rows or columns, in place of the odd.
    shift_even: MaybeUninit<bool>,
    /// Hexagonal: the length of the two straight sides. 0 gives staggered diamonds.
    side: f32,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// Squares of 16 units.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_grid_default() -> Grid {
    Grid {
        cell_size: Vec2 { x: 16.0, y: 16.0 },
        layout: raw(Layout::Orthogonal),
        leftward: raw(false),
        upward: raw(false),
        skew: Vec2::default(),
        shift_even: raw(false),
        side: 0.0,
        reserved: [0; 4],
    }
}

impl Grid {
    fn read(&self) -> Result<rl::Grid> {
        check_reserved(self.reserved, "grid")?;
        let shifted = if flag(&self.shift_even) { rl::Parity::Even } else { rl::Parity::Odd };
        let hexagonal = |stagger| rl::Layout::Hexagonal { stagger, shifted, side: self.side };
        let (leftward, upward) = (flag(&self.leftward), flag(&self.upward));
        let layout = match choice(&self.layout, "layout")? {
            Layout::Orthogonal => rl::Layout::Orthogonal { leftward, upward },
            Layout::Oblique => {
                rl::Layout::ObliqueInOrder { skew: self.skew.into(), leftward, upward }
            }
            Layout::Isometric => rl::Layout::Isometric,
            Layout::HexagonalRows => hexagonal(rl::Axis::Y),
            Layout::HexagonalColumns => hexagonal(rl::Axis::X),
        };
        Ok(rl::Grid { cell_size: self.cell_size.into(), layout })
    }
}

/// One step of a tile's animation.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TileFrame {
    /// The kind to show.
    kind: u32,
    /// For how long.
    seconds: f64,
}

impl From<TileFrame> for rl::TileFrame {
    fn from(TileFrame { kind, seconds }: TileFrame) -> Self {
        Self { kind, seconds }
    }
}

/// One picture that cells can hold. Its bottom left corner sits on that of the cell's box.
#[repr(C)]
pub struct TileKind {
    /// The image that holds it.
    image: Handle,
    /// The maps that go with that image, if any.
    surface: Handle,
    /// Its place in the image.
    rect: TexelRect,
    /// Whether `size` counts.
    has_size: MaybeUninit<bool>,
    /// Its size in the world, in place of the rect's.
    size: Vec2,
    /// Shifts it from the cell's corner.
    offset: Vec2,
    /// Kinds that are shown in its place in a loop, by the settings' `time`.
    animation: Range<TileFrame>,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// A still tile, which needs an image and a rect.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_tile_kind_default() -> TileKind {
    TileKind {
        image: Handle::default(),
        surface: Handle::default(),
        rect: TexelRect::default(),
        has_size: raw(false),
        size: Vec2::default(),
        offset: Vec2::default(),
        animation: Range::EMPTY,
        reserved: [0; 4],
    }
}

/// Makes an empty tileset.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_tileset_create(
    world: Option<&mut World>,
    out: Option<&mut MaybeUninit<Handle>>,
) -> Status {
    change(world, |world| {
        answer(out, || {
            let id = world.assets_mut().tilesets.insert(rl::Tileset::default());
            Ok(world.handles.insert(Asset::Tileset(id)))
        })
    })
}

/// Adds a kind of tile. Kinds count from 0. `index` may be null, and gets this one's number.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_tileset_add(
    world: Option<&mut World>,
    tileset: Handle,
    kind: Option<&TileKind>,
    index: Option<&mut MaybeUninit<u32>>,
) -> Status {
    change(world, |world| {
        let (tileset, kind) = (world.handles.get(tileset, "tileset")?, given(kind, "kind")?);
        check_reserved(kind.reserved, "kind")?;
        let rect = rl::TexelRect::from(kind.rect);
        let kind = rl::TileKind {
            image: world.handles.get(kind.image, "image")?,
            surface: world.handles.optional(kind.surface, "surface")?,
            rect,
            size: optional(&kind.has_size, kind.size.into()).unwrap_or(rect.size.as_vec2()),
            offset: kind.offset.into(),
            animation: kind.animation.collect("animation")?,
        };
        let kinds = &mut world.assets_mut().tilesets[tileset].kinds;
        offer(index, kinds.len() as u32);
        kinds.push(kind);
        Ok(())
    })
}

/// What one cell holds.
#[repr(C)]
pub struct Tile {
    /// The number of its kind.
    kind: u32,
    /// How it is mirrored.
    flip: Flip,
    /// Then turns it clockwise by this many times 60 degrees.
    sixth_turns: u8,
}

/// Kind 0, neither mirrored nor turned.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_tile_default() -> Tile {
    Tile { kind: 0, flip: Flip::none(), sixth_turns: 0 }
}

impl Tile {
    pub fn read(&self) -> rl::Tile {
        let [transpose, flip_x, flip_y] = self.flip.read();
        rl::Tile { kind: self.kind, transpose, flip_x, flip_y, sixth_turns: self.sixth_turns }
    }
}

/// Makes an empty tile layer, which has no bounds.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_tile_layer_create(
    world: Option<&mut World>,
    grid: Option<&Grid>,
    tileset: Handle,
    out: Option<&mut MaybeUninit<Handle>>,
) -> Status {
    change(world, |world| {
        let tileset = world.handles.get(tileset, "tileset")?;
        let layer = rl::TileLayer::new(given(grid, "grid")?.read()?, tileset)?;
        answer(out, || {
            let id = world.assets_mut().tile_layers.insert(layer);
            Ok(world.handles.insert(Asset::TileLayer(id)))
        })
    })
}

/// Fills a cell, or empties it if `tile` is null.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_tile_layer_set(
    world: Option<&mut World>,
    layer: Handle,
    column: i32,
    row: i32,
    tile: Option<&Tile>,
) -> Status {
    change(world, |world| {
        let layer = world.handles.get(layer, "layer")?;
        world.assets_mut().tile_layers[layer].set(ivec2(column, row), tile.map(Tile::read));
        Ok(())
    })
}

/// How a tile stands in its layer.
#[repr(C)]
pub struct TileStance {
    /// Makes it a wall with faces. The footprint is measured from the middle of its cell.
    footprint: Handle,
    /// Whether `foot` counts.
    has_foot: MaybeUninit<bool>,
    /// How far above the bottom of its cell a card's foot is. With one, it starts a new column.
    foot: f32,
    /// Cards that are above one another both in the layer and in one sheet stand on the lowest
    /// one's foot. Any number above 0 names a sheet.
    sheet: u32,
    /// Its column in that sheet.
    column: u32,
    /// Its row in that sheet.
    row: u32,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// A card on its own.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_tile_stance_default() -> TileStance {
    let (footprint, foot, [sheet, column, row]) = Default::default();
    TileStance { footprint, has_foot: raw(false), foot, sheet, column, row, reserved: [0; 4] }
}

/// Makes a tile stand in every cell of a layer that holds it with the same flips.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_tile_layer_set_stance(
    world: Option<&mut World>,
    layer: Handle,
    tile: Option<&Tile>,
    stance: Option<&TileStance>,
) -> Status {
    change(world, |world| {
        let (layer, tile) = (world.handles.get(layer, "layer")?, given(tile, "tile")?.read());
        let stance @ &TileStance { sheet, column, row, .. } = given(stance, "stance")?;
        check_reserved(stance.reserved, "stance")?;
        let footprint = world.handles.optional(stance.footprint, "footprint")?;
        let assets = world.assets_mut();
        let stance = match footprint {
            Some(id) => rl::TileStance::Wall(assets.footprints[id].clone().into()),
            None => rl::TileStance::Card {
                foot: optional(&stance.has_foot, stance.foot),
                place_in_sheet: (sheet > 0).then_some([column, row, sheet].into()),
            },
        };
        assets.tile_layers[layer].set_stance(tile, stance);
        Ok(())
    })
}

/// A tile layer in a frame.
#[repr(C)]
pub struct PlacedTiles {
    /// The layer.
    layer: Handle,
    /// Where its grid's origin lies in the world.
    position: Vec2,
    /// How it is layered, tinted and lit.
    style: Style,
    /// Stands its tiles up, and sorts them by their feet among the sprites at its z.
    sort_by_y: MaybeUninit<bool>,
    /// Room for later versions.
    reserved: [u64; 3],
}

/// At the origin, in the default style. It needs a layer.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_placed_tiles_default() -> PlacedTiles {
    let (layer, position) = Default::default();
    let (style, sort_by_y) = (rushlight_style_default(), raw(false));
    PlacedTiles { layer, position, style, sort_by_y, reserved: [0; 3] }
}

/// Draws a tile layer in this frame.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_draw_tiles(
    world: Option<&mut World>,
    tiles: Option<&PlacedTiles>,
) -> Status {
    change(world, |world| {
        let tiles = given(tiles, "tiles")?;
        check_reserved(tiles.reserved, "tiles")?;
        world.frame.draw(rl::PlacedTiles {
            sort_by_y: flag(&tiles.sort_by_y),
            layer: world.handles.get(tiles.layer, "layer")?,
            position: tiles.position.into(),
            style: tiles.style.read()?,
        });
        Ok(())
    })
}
