//! Keeps tile maps as the library's tile layers, so that a frame names a chunk and not each tile.

use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    sprite_render::{TileData, TilemapChunk},
};
use rushlight::{
    Assets, Grid, ImageId, PlacedTiles, Style, SurfaceId, TexelRect, Tile, TileKind, TileLayer,
    TileLayerId, Tileset, TilesetId,
};

use super::{
    Mirror, PresenceItem,
    art::{self, ArtItem, ArtStamp},
    library::Picture,
};

#[derive(Default)]
pub struct ChunkStore {
    layers: EntityHashMap<Layer>,
    tilesets: Vec<SharedTileset>,
}

struct Layer {
    id: TileLayerId,
    cells: UVec2,
    /// When it was filled, and whether a layer could hold the tiles.
    filled: Option<(ArtStamp, bool)>,
    /// Whether it has been met in this frame.
    is_current: bool,
}

struct SharedTileset {
    id: TilesetId,
    /// With the size of a cell.
    image: (ImageId, Vec2),
    /// Surfaces last one frame. This is `None` until a chunk has given it one for this frame.
    surface: Option<Option<SurfaceId>>,
}

impl ChunkStore {
    /// The entity's chunk, which takes light as `template` does. `None` if it has no chunk, or one
    /// that only sprites can stand for.
    pub fn layer(
        &mut self,
        (at, art): (&PresenceItem, &ArtItem),
        template: &rushlight::Sprite,
        mirror: &mut Mirror,
    ) -> Option<PlacedTiles> {
        let &TilemapChunk { chunk_size: cells, tile_display_size, ref tileset, .. } =
            art.chunk().filter(|_| art.sprite.is_none() && !template.stands())?;
        let place = at.place();
        let scale = vec2(place.0.x_axis.x, place.0.y_axis.y);
        let cell = tile_display_size.as_vec2() * scale;
        if place.0.matrix2 != Mat2::from_diagonal(scale) || cell.min_element() <= 0.0 {
            return None;
        }
        let (picture, stamp) = (mirror.picture("tileset", tileset).ok()?, art.stamp(mirror));
        let assets = &mut mirror.library.assets;
        let tileset = self.tileset(picture, cell, template.surface, assets);
        let fits = |it: &Layer| it.cells == cells && assets.tile_layers[it.id].tileset() == tileset;
        if !self.layers.get(&at.entity).is_some_and(fits) {
            let id =
                assets.tile_layers.insert(TileLayer::new(Grid::orthogonal(cell), tileset).ok()?);
            let layer = Layer { id, cells, filled: None, is_current: false };
            if let Some(former) = self.layers.insert(at.entity, layer) {
                assets.tile_layers.remove(former.id);
            }
        }
        let layer = self.layers.get_mut(&at.entity)?;
        layer.is_current = true;
        layer.filled.take_if(|(filled, _)| *filled != stamp);
        let (_, holds_all) =
            *layer.filled.get_or_insert_with(|| (stamp, fill(layer.id, art, assets).is_some()));
        let position = place.position() - cells.as_vec2() * cell / 2.0;
        let style = Style { filter: picture.filter, ..template.style };
        // The sprites that are tried next will say what is wrong.
        rushlight::Sprite { position, style, ..default() }.validate(assets).ok()?;
        holds_all.then_some(PlacedTiles { position, style, ..PlacedTiles::new(layer.id) })
    }

    /// Frees what no chunk has needed in this frame.
    pub fn sweep(&mut self, assets: &mut Assets) {
        for (_, layer) in self.layers.extract_if(|_, it| !std::mem::take(&mut it.is_current)) {
            assets.tile_layers.remove(layer.id);
        }
        for tileset in self.tilesets.extract_if(.., |it| it.surface.take().is_none()) {
            assets.tilesets.remove(tileset.id);
        }
    }

    fn tileset(
        &mut self,
        picture: Picture,
        cell: Vec2,
        surface: Option<SurfaceId>,
        assets: &mut Assets,
    ) -> TilesetId {
        let image = (picture.id, cell);
        // They are taken from the front, so one with this surface comes before any that is free.
        let suits =
            |it: &SharedTileset| it.image == image && it.surface.is_none_or(|it| it == surface);
        let index = self.tilesets.iter().position(suits).unwrap_or_else(|| {
            let (UVec2 { x, y }, height) = (picture.size, assets.images[picture.id].size().y);
            let kind = |index| TileKind {
                size: cell,
                ..TileKind::new(picture.id, TexelRect::new(0, index * y, x, y))
            };
            let id = assets.tilesets.insert(Tileset { kinds: (0..height / y).map(kind).collect() });
            self.tilesets.push(SharedTileset { id, image, surface: None });
            self.tilesets.len() - 1
        });
        let shared = &mut self.tilesets[index];
        if shared.surface.replace(surface).is_none() {
            assets.tilesets[shared.id].kinds.iter_mut().for_each(|kind| kind.surface = surface);
        }
        shared.id
    }
}

/// Gives up at a tile that a layer cannot hold.
fn fill(layer: TileLayerId, art: &ArtItem, assets: &mut Assets) -> Option<()> {
    let (layer, rows) = (&mut assets.tile_layers[layer], art.chunk()?.chunk_size.y);
    let (kinds, side) = (assets.tilesets[layer.tileset()].kinds.len(), layer.grid().cell_size);
    let convert = |data: &TileData| {
        let turn = art::orientation(data);
        let (transpose, mirror) = (turn.x_axis.x == 0.0, turn.x_axis + turn.y_axis);
        let (kind, [flip_x, flip_y]) = (data.tileset_index.into(), mirror.cmplt(Vec2::ZERO).into());
        let fits = usize::from(data.tileset_index) < kinds
            && data.color.to_linear() == LinearRgba::WHITE
            && (side.x == side.y || !transpose);
        fits.then_some(Tile { kind, transpose, flip_x, flip_y, sixth_turns: 0 })
    };
    for (cell, data) in art.cells() {
        let tile = if let Some(data) = data { Some(convert(data)?) } else { None };
        layer.set(uvec2(cell.x, rows - 1 - cell.y).as_ivec2(), tile);
    }
    Some(())
}
