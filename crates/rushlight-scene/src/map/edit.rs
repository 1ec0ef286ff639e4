//! Changes a map's tiles after loading, by the same steps that filled it.

use std::sync::Arc;

use glam::IVec2;

use super::{Map, MapTile, filter, layer::Content};
use crate::{
    Error,
    document::Fault,
    error::Result,
    files::Files,
    tiled::{Role, TileRef},
};

impl Map {
    /// Changes a cell in that one of a `[[map]]`'s maps which has the layer.
    pub fn set_tile(
        maps: &mut [&mut Self],
        layer: &str,
        cell: IVec2,
        tile: Option<MapTile>,
        files: &mut Files,
    ) -> Result<()> {
        let refuse = |fault: Fault, map: &Self| {
            let file = map.place.source.path.display();
            fault.add_way_out(Error::new(format!("{fault}\n --> {file}")))
        };
        let (map, mut sheets) =
            Self::sheets(maps, layer).map_err(|fault| refuse(fault.under("layer"), maps[0]))?;
        let map = &mut *maps[map];
        let tilesets = &map.catalog.tilesets;
        let has_values = sheets[0].1.holds_values();
        let tile = tile.map(|MapTile { tileset, id, flip_x, flip_y, transpose }| {
            // An IntGrid layer and a tileset may have the same name.
            let named = (0..tilesets.len()).filter(|&index| tilesets[index].name == tileset);
            let index = named.min_by_key(|&index| tilesets[index].is_int_grid != has_values);
            let tileset = index.ok_or_else(|| filter::unknown_tileset(tileset, tilesets.iter()))?;
            Ok(TileRef { flip_x, flip_y, transpose, ..TileRef::new(tileset, id) })
        });
        let mut tile =
            tile.transpose().map_err(|fault: Fault| refuse(fault.under("tileset"), map))?;
        if let (Some(tile), true) = (tile, has_values) {
            sheets.retain(|(_, role)| role.holds_values() == tilesets[tile.tileset].is_int_grid);
        }
        // The lowest sheet takes the tile, and those above it are emptied.
        let place = map.place.clone();
        for (index, _) in sheets {
            map.put(index, cell, tile.take(), &place, files)?;
        }
        Ok(())
    }

    /// The map that has the tile layer with this name, and that layer's one or more sheets.
    fn sheets(maps: &[&mut Self], name: &str) -> Result<(usize, Vec<(usize, Role)>), Fault> {
        let layers = maps.iter().enumerate().flat_map(|(map, it)| {
            it.layers.iter().enumerate().map(move |(index, layer)| (map, index, layer))
        });
        let named = layers.clone().filter_map(|(map, index, layer)| {
            let Content::Tiles { lay, .. } = &layer.content else { return None };
            let own = layer.look.lineage.last().filter(|own| own.is_called(name))?;
            Some((map, index, lay.role, own))
        });
        let Some((map, .., first)) = named.clone().next() else {
            let looks: Vec<_> = layers.map(|(.., layer)| &layer.look).collect();
            filter::check_layer(name, &looks)?;
            return Err(Fault::new(format!("names `{name}`, which is not a tile layer")));
        };
        if first.path != name && named.clone().any(|(.., own)| own.path != first.path) {
            let fault =
                Fault::new(format!("names `{name}`, which is in several levels, maps or groups"));
            return Err(fault.help(format!("say which, as in `{}`", first.path)));
        }
        let own = named.filter(|(.., own)| Arc::ptr_eq(own, first));
        Ok((map, own.map(|(_, index, role, _)| (index, role)).collect()))
    }
}
