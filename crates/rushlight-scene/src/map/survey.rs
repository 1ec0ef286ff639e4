//! The names in a map, for tools that choose its walls.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use rushlight_core::Rect;
use rustc_hash::FxHashSet;

use super::{Map, layer::Content};

/// A map's extent, and the names by which its `occluders` can choose walls.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapSurvey {
    /// What it covers, before its `position` moves it.
    pub bounds: Rect,
    /// The size of one cell.
    pub cell: Vec2,
    /// Its tile and object layers from the farthest, each name once.
    pub layers: Vec<String>,
    /// Its outermost groups, which in an LDtk project are its levels.
    pub groups: Vec<String>,
    /// Its tilesets.
    pub tilesets: Vec<String>,
    /// Its IntGrid layers, each with its values and their names, which may be empty.
    pub int_grids: BTreeMap<String, BTreeMap<u32, String>>,
    /// The classes of its tiles.
    pub classes: BTreeSet<String>,
    /// The properties of its tiles.
    pub properties: BTreeSet<String>,
}

impl Map {
    pub fn survey(&self) -> MapSurvey {
        let layers = self.layers.iter().filter(|it| !matches!(it.content, Content::Image(_)));
        let lineages = layers.filter_map(|layer| layer.look.lineage.split_last());
        let tilesets = self.catalog.tilesets.iter().filter(|tileset| !tileset.is_int_grid);
        let marks = || tilesets.clone().flat_map(|tileset| tileset.marks());
        let int_grids = self.catalog.tilesets.iter().filter(|it| it.is_int_grid).map(|grid| {
            let values = grid.infos().map(|(value, info)| {
                (value, info.marks.properties.first().map(|it| it.name.clone()).unwrap_or_default())
            });
            (grid.name.clone(), values.collect())
        });
        MapSurvey {
            bounds: self.bounds,
            cell: self.catalog.geometry.grid.cell_size,
            layers: distinct(lineages.clone().map(|(own, _)| &own.name)),
            groups: distinct(lineages.filter_map(|(_, groups)| Some(&groups.first()?.name))),
            int_grids: int_grids.collect(),
            classes: marks().map(|it| it.class.clone()).filter(|it| !it.is_empty()).collect(),
            properties: marks().flat_map(|it| &it.properties).map(|it| it.name.clone()).collect(),
            tilesets: distinct(tilesets.map(|tileset| &tileset.name)),
        }
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    names.filter(|&name| seen.insert(name)).cloned().collect()
}
