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
    pub fn set_tile(
        &mut self,
        layer: &str,
        cell: IVec2,
        tile: Option<MapTile>,
        files: &mut Files,
    ) -> Result<()> {
        let place = self.place.clone();
        let refuse = |fault: Fault| {
            fault.add_way_out(Error::new(format!("{fault}\n --> {}", place.source.path.display())))
        };
        let mut sheets = self.sheets(layer).map_err(|fault| refuse(fault.under("layer")))?;
        let tilesets = &self.catalog.tilesets;
        let has_values = sheets[0].1.holds_values();
        let tile = tile.map(|MapTile { tileset, id, flip_x, flip_y, transpose }| {
            // An IntGrid layer and a tileset may have the same name.
            let named = (0..tilesets.len()).filter(|&index| tilesets[index].name == tileset);
            let index = named.min_by_key(|&index| tilesets[index].is_int_grid != has_values);
            let tileset = index.ok_or_else(|| filter::unknown_tileset(tileset, tilesets))?;
            Ok(TileRef { flip_x, flip_y, transpose, ..TileRef::new(tileset, id) })
        });
        let mut tile = tile.transpose().map_err(|fault: Fault| refuse(fault.under("tileset")))?;
        if let (Some(tile), true) = (tile, has_values) {
            sheets.retain(|(_, role)| role.holds_values() == tilesets[tile.tileset].is_int_grid);
        }
        // The lowest sheet takes the tile, and those above it are emptied.
        for (index, _) in sheets {
            self.put(index, cell, tile.take(), &place, files)?;
        }
        Ok(())
    }

    /// The one or more sheets of the tile layer with this name.
    fn sheets(&self, name: &str) -> Result<Vec<(usize, Role)>, Fault> {
        let named = self.layers.iter().enumerate().filter_map(|(index, layer)| {
            let Content::Tiles { lay, .. } = &layer.content else { return None };
            let own = layer.look.lineage.last().filter(|own| own.is_called(name))?;
            Some((index, lay.role, own))
        });
        let Some((.., first)) = named.clone().next() else {
            let looks: Vec<_> = self.layers.iter().map(|layer| &layer.look).collect();
            filter::check_layer(name, &looks)?;
            return Err(Fault::new(format!("names `{name}`, which is not a tile layer")));
        };
        if first.path != name && named.clone().any(|(.., own)| own.path != first.path) {
            let fault = Fault::new(format!("names `{name}`, which is in several levels or groups"));
            return Err(fault.help(format!("say which, as in `{}`", first.path)));
        }
        let own = named.filter(|(.., own)| Arc::ptr_eq(own, first));
        Ok(own.map(|(index, role, _)| (index, role)).collect())
    }
}
