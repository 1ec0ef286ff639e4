//! The names in a map, for tools that choose its walls.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::Vec2;
use rushlight_core::{ImageId, Layout, Rect, TexelRect};
use rustc_hash::FxHashSet;

use super::{
    Map,
    layer::{Content, Layer},
};

/// A map's extent, and the names by which its `occluders` can choose walls.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapSurvey {
    /// What it covers, before its `position` moves it.
    pub bounds: Rect,
    /// The size of one cell.
    pub cell: Vec2,
    /// The colour that Tiled shows behind it, as sRGB and alpha. A scene does not draw it.
    pub background: Option<[u8; 4]>,
    /// Its tile and object layers from the farthest, each name once.
    pub layers: Vec<String>,
    /// Those of the layers that hold objects or LDtk entities.
    pub object_layers: BTreeSet<String>,
    /// The layers that show anything, image layers too, from the farthest and each name once.
    pub drawn_layers: Vec<String>,
    /// Whether its cells are neither diamonds nor hexagons.
    pub is_orthogonal: bool,
    /// Whether any layer has parallax.
    pub has_parallax: bool,
    /// Its outermost groups, which are the levels of an LDtk project and the maps of a Tiled world.
    pub groups: Vec<String>,
    /// Its tilesets.
    pub tilesets: Vec<String>,
    /// Its IntGrid layers, each with its values and their names, which may be empty.
    pub int_grids: BTreeMap<String, BTreeMap<u32, String>>,
    /// The classes of its tiles.
    pub classes: BTreeSet<String>,
    /// The properties of its tiles.
    pub properties: BTreeSet<String>,
    /// Its tilesets and IntGrid layers that have a tile in use.
    pub used_tiles: Vec<UsedTiles>,
}

/// The tiles that a map uses from one tileset, or the values of one IntGrid layer.
#[derive(Clone, Debug)]
pub struct UsedTiles {
    /// What a filter's `tileset` or `int_grid` calls it.
    pub name: String,
    /// Whether it is an IntGrid layer.
    pub is_int_grid: bool,
    /// The id and the picture of each, by rising id.
    pub tiles: Vec<(u32, ImageId, TexelRect)>,
}

impl Map {
    /// What the maps of one `[[map]]` hold together. There is at least one.
    pub fn survey(maps: &[Arc<Self>]) -> MapSurvey {
        let layers = maps
            .iter()
            .flat_map(|map| &map.layers)
            .filter(|it| !matches!(it.content, Content::Image(_)));
        let of_objects = layers.clone().filter(|it| matches!(it.content, Content::Objects(_)));
        let lineages = layers.filter_map(|layer| layer.look.lineage.split_last());
        let all = maps.iter().flat_map(|map| &map.catalog.tilesets);
        let tilesets = all.clone().filter(|tileset| !tileset.is_int_grid);
        let marks = || tilesets.clone().flat_map(|tileset| tileset.marks());
        let int_grids = all.filter(|it| it.is_int_grid).map(|grid| {
            let values = grid.infos().map(|(value, info)| {
                (value, info.marks.properties.first().map(|it| it.name.clone()).unwrap_or_default())
            });
            (grid.name.clone(), values.collect())
        });
        let every_layer = maps.iter().flat_map(|map| &map.layers);
        let is_bare =
            |layer: &Layer| matches!(&layer.content, Content::Objects(drawn) if drawn.is_empty());
        let drawn = every_layer.clone().filter(|layer| layer.visible && !is_bare(layer));
        let layout = maps[0].catalog.geometry.grid.layout;
        MapSurvey {
            drawn_layers: distinct(drawn.filter_map(|it| Some(&it.look.lineage.last()?.name))),
            is_orthogonal: !matches!(layout, Layout::Isometric | Layout::Hexagonal { .. }),
            has_parallax: every_layer.clone().any(|layer| layer.lag() != Vec2::ZERO),
            used_tiles: used_tiles(maps),
            bounds: Self::bounds_of(maps),
            background: maps.iter().find_map(|map| map.background),
            cell: maps[0].catalog.geometry.grid.cell_size,
            layers: distinct(lineages.clone().map(|(own, _)| &own.name)),
            object_layers: of_objects
                .filter_map(|it| Some(it.look.lineage.last()?.name.clone()))
                .collect(),
            groups: distinct(lineages.filter_map(|(_, groups)| Some(&groups.first()?.name))),
            int_grids: int_grids.collect(),
            classes: marks().map(|it| it.class.clone()).filter(|it| !it.is_empty()).collect(),
            properties: marks().flat_map(|it| &it.properties).map(|it| it.name.clone()).collect(),
            tilesets: distinct(tilesets.filter(|it| !it.is_absent()).map(|tileset| &tileset.name)),
        }
    }

    /// What the maps of one `[[map]]` cover together.
    pub fn bounds_of(maps: &[Arc<Self>]) -> Rect {
        maps.iter().map(|map| map.bounds).fold(maps[0].bounds, Rect::union)
    }
}

/// Tilesets with one name count as one, as they do to a filter.
fn used_tiles(maps: &[Arc<Map>]) -> Vec<UsedTiles> {
    let mut all: Vec<UsedTiles> = Vec::new();
    for Map { catalog, .. } in maps.iter().map(Arc::as_ref) {
        for (index, tileset) in catalog.tilesets.iter().enumerate() {
            let ids = catalog.ids_in_use(index).into_iter();
            let tiles = ids.filter_map(|id| tileset.picture(id).map(|(it, rect)| (id, it, rect)));
            let (name, is_int_grid) = (tileset.name.clone(), tileset.is_int_grid);
            match all.iter_mut().find(|it| it.name == name && it.is_int_grid == is_int_grid) {
                Some(used) => used.tiles.extend(tiles),
                None => all.push(UsedTiles { name, is_int_grid, tiles: tiles.collect() }),
            }
        }
    }
    for UsedTiles { tiles, .. } in &mut all {
        tiles.sort_by_key(|tile| tile.0);
        tiles.dedup_by_key(|tile| tile.0);
    }
    all.retain(|used| !used.tiles.is_empty());
    all
}

fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    names.filter(|&name| seen.insert(name)).cloned().collect()
}
