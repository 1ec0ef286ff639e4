//! Reads Tiled's files into a [`MapFile`], as [`crate::ldtk`] does LDtk's. [`crate::map`] makes
//! that into something to draw.
//!
//! The `tiled` crate is not used: it reads no JSON, and its errors name no line.

mod cells;
mod geometry;
mod json;
mod layer;
mod marks;
mod node;
mod object;
mod project;
mod reader;
mod tileset;
mod value;
mod world;
mod xml;

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, uvec2};
use rushlight_core::{Layout, MAX_COORDINATE, Rect, Tile};

pub(crate) use self::{
    cells::Block,
    geometry::{Geometry, turn},
    layer::{Cells, Content, Layer, Look, Role},
    marks::{Marks, Property},
    node::color_bytes,
    object::{Object, Outline, Shape},
    project::Project,
    tileset::{Sheet, TileInfo, Tileset},
    world::{WorldMap, read_world},
};
use self::{layer::Layers, node::Node, reader::Reader};
use crate::{
    error::{Place, Result, Source},
    files::Files,
};

/// The part of a global tile id that is not flags.
const ID_BITS: u32 = 0x0fff_ffff;

/// What a map's files say, as plain data.
#[derive(Debug)]
pub(crate) struct MapFile {
    pub place: Place,
    pub geometry: Geometry,
    /// What Tiled exports as a picture of the map.
    pub bounds: Rect,
    /// The view's centre at which no layer is shifted, if the map sets one.
    pub parallax_origin: Option<Vec2>,
    /// The colour that Tiled shows behind it, as sRGB and alpha.
    pub background: Option<[u8; 4]>,
    pub tilesets: Vec<Tileset>,
    pub numbering: Numbering,
    pub layers: Vec<Layer>,
}

/// A tile of one of the map's tilesets, and which way round it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileRef {
    pub tileset: usize,
    pub id: u32,
    pub flip_x: bool,
    pub flip_y: bool,
    /// On a hexagonal map, this turns it by 60° instead.
    pub transpose: bool,
    /// Turns it by 120°, on a hexagonal map only.
    pub third_turn: bool,
}

impl TileRef {
    /// A tile that is not flipped.
    pub fn new(tileset: usize, id: u32) -> Self {
        Self { tileset, id, flip_x: false, flip_y: false, transpose: false, third_turn: false }
    }

    /// A cell's content with these flags.
    pub fn posed(self, kind: u32, geometry: &Geometry) -> Tile {
        let Self { flip_x, flip_y, transpose, third_turn, .. } = self;
        let tile = Tile { flip_x, flip_y, ..Tile::new(kind) };
        match geometry.is_hexagonal {
            true => Tile { sixth_turns: u8::from(transpose) + 2 * u8::from(third_turn), ..tile },
            false => Tile { transpose, ..tile },
        }
    }
}

/// The first global id of each tileset, in rising order, with the tileset's index.
#[derive(Debug, Default)]
pub(crate) struct Numbering(Vec<(u32, usize)>);

impl Numbering {
    pub fn tile(&self, gid: u32, place: &Place) -> Result<TileRef> {
        let number = gid & ID_BITS;
        let Some(&(first, tileset)) = self.0[..self.0.partition_point(|it| it.0 <= number)].last()
        else {
            let cause = format!("tile {number} is in no tileset");
            return Err(place.error(cause).help("add its tileset to the map in Tiled"));
        };
        let [flip_x, flip_y, transpose, third_turn] =
            [31, 30, 29, 28].map(|bit| gid >> bit & 1 == 1);
        Ok(TileRef { tileset, id: number - first, flip_x, flip_y, transpose, third_turn })
    }
}

impl MapFile {
    /// Reads a map, and moves it to its place if it is `in_world`.
    pub fn read(
        source: &Arc<Source>,
        in_world: Option<&WorldMap>,
        project: &Project,
        files: &mut Files,
    ) -> Result<Self> {
        let root = Node::parse(source, "map")?;
        let count = |name| root.count(name)?.ok_or_else(|| root.lacks(name));
        let size = uvec2(count("width")?, count("height")?);
        let geometry = Geometry::read(&root, size)?;
        let mut reader = Reader::new(project, files);
        let numbering = reader.numbering(&root)?;
        let projection = geometry.projection;
        let mut layers =
            Layers { map_size: size, projection, numbering: &numbering, found: Vec::new() };
        let look = in_world.map_or_else(Look::default, |map| Look::of_map(&map.name));
        layers.read(&root, &look, &mut reader)?;
        let mut layers = layers.found;
        check_files(&layers, &numbering, &reader.tilesets)?;

        let is_infinite = root.flag("infinite")? == Some(true);
        let (first, size) = if is_infinite { used_chunks(&layers) } else { (IVec2::ZERO, size) };
        let cells = geometry.bounds(first, size);
        let moved = |layer: &Layer| Rect {
            min: cells.min + layer.look.offset.floor(),
            max: cells.max + layer.look.offset.ceil(),
        };
        let mut bounds = layers.iter().map(moved).fold(cells, Rect::union);
        if is_infinite && geometry.grid.layout == Layout::Isometric {
            // Tiled starts this frame further along. That is kept unless it cuts off a cell.
            let left = first.element_sum() as f32 * geometry.grid.cell_size.x / 2.0;
            let framed = bounds.moved(Vec2::X * (left.trunc() - cells.min.x));
            let place = |(layer, cell): (&Layer, IVec2)| {
                geometry.grid.cell_bounds(cell).moved(geometry.grid_origin + layer.look.offset)
            };
            if filled_cells(&layers).map(place).fold(framed, Rect::union) == framed {
                bounds = framed;
            }
        }
        let offset = in_world.map_or(Vec2::ZERO, |map| map.offset);
        layers.iter_mut().for_each(|layer| layer.look.offset += offset);
        let bounds = bounds.moved(offset);
        let reach = bounds.min.abs().max(bounds.max.abs()).max_element();
        if size.min_element() == 0 || reach > MAX_COORDINATE {
            let cause = format!("this map is {}×{} cells, and reaches {reach} px", size.x, size.y);
            let help = format!("give it at least one cell, and keep it within {MAX_COORDINATE} px");
            return Err(root.place.error(cause).help(help));
        }
        let origin = root.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
        let parallax_origin =
            (origin != Vec2::ZERO || in_world.is_some()).then_some(origin + offset);
        let background = color_bytes(root.text("backgroundcolor"));
        let (place, tilesets) = (root.place, reader.tilesets);
        Ok(Self {
            place,
            geometry,
            bounds,
            parallax_origin,
            background,
            tilesets,
            numbering,
            layers,
        })
    }
}

/// Refuses a tile whose file is not there, before that can pass for some other fault.
fn check_files(layers: &[Layer], numbering: &Numbering, tilesets: &[Tileset]) -> Result<()> {
    if !tilesets.iter().any(Tileset::lacks_a_file) {
        return Ok(());
    }
    let check = |tile: TileRef| tilesets[tile.tileset].check_present(tile.id);
    for Layer { content, .. } in layers {
        for block in content.blocks() {
            block.filled().try_for_each(|(_, gid)| check(numbering.tile(gid, &block.place)?))?;
        }
        for object in content.objects() {
            if let Shape::Tile(tile) = object.shape {
                check(tile)?;
            }
        }
    }
    Ok(())
}

/// The first cell and the size of an infinite map, which Tiled rounds out to whole chunks.
fn used_chunks(layers: &[Layer]) -> (IVec2, UVec2) {
    const CHUNK: IVec2 = IVec2::splat(16);
    let cells = filled_cells(layers).map(|(_, cell)| (cell, cell));
    match cells.reduce(|(low, high), (cell, _)| (low.min(cell), high.max(cell))) {
        Some((low, high)) => {
            let (low, high) = (low.div_euclid(CHUNK), high.div_euclid(CHUNK) + 1);
            (low * CHUNK, ((high - low) * CHUNK).as_uvec2())
        }
        None => (IVec2::ZERO, UVec2::ONE),
    }
}

fn filled_cells(layers: &[Layer]) -> impl Iterator<Item = (&Layer, IVec2)> {
    layers.iter().flat_map(|layer| {
        layer.content.blocks().iter().flat_map(Block::filled).map(move |(cell, _)| (layer, cell))
    })
}
