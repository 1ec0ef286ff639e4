//! Fills [`Map`]s from Tiled and LDtk files.

use std::{mem::take, path::Path};

use glam::Vec2;
use rushlight_core::{InputError, TileLayer};

use super::{
    Map,
    backdrop::Backdrop,
    catalog::Catalog,
    filter::{self, Filters},
    fixtures::Fixtures,
    layer::{Content, Lay, Layer},
    properties,
    read::read,
    surfaces,
};
use crate::{
    document::{Failure, Fault},
    error::{Result, excerpt},
    files::Files,
    format::{LightTable, MapTable},
    surfaces::MovingSurfaces,
    tiled::{self, Geometry, MapFile, Shape},
};

impl Map {
    /// One map, or each of a Tiled world's. A name in the table need only be in one of them.
    pub fn load(
        mut table: MapTable,
        folder: &Path,
        files: &mut Files,
    ) -> Result<Vec<Self>, Failure> {
        let mut read = read(&table, folder, files)?;
        let surfaces = surfaces::dress(&mut read, &table.surfaces, folder, files)?;
        let looks: Vec<_> = read.iter().flat_map(|it| &it.layers).map(|it| &it.look).collect();
        for name in table.layers.keys() {
            filter::check_layer(name, &looks).map_err(|fault| fault.under(name).under("layers"))?;
        }
        let tilesets: Vec<_> = read.iter().flat_map(|file| &file.tilesets).collect();
        let occluders = take(&mut table.occluders);
        let mut filters = Filters::new(occluders, &looks, &tilesets, &mut files.layer_names)?;

        let (mut maps, mut layers) = (Vec::new(), Vec::new());
        for mut file in read {
            let own = take(&mut file.layers);
            let map = Self::build(file, &own, (&table, &filters, &surfaces), files)?;
            filters.add_matches(&map.filters);
            files.warnings.extend(map.hidden_lights());
            maps.push(map);
            layers.extend(own);
        }
        let objects = layers.iter().flat_map(|layer| layer.content.objects());
        let tiles = maps.iter().flat_map(|map| &map.catalog.tilesets).flat_map(|it| it.marks());
        filters.check_matched(objects.map(|object| &object.marks).chain(tiles))?;
        Ok(maps)
    }

    fn build(
        file: MapFile,
        layers: &[tiled::Layer],
        (table, filters, surfaces): (&MapTable, &Filters, &MovingSurfaces),
        files: &mut Files,
    ) -> Result<Self, Failure> {
        let MapFile {
            place,
            geometry,
            bounds,
            parallax_origin,
            background,
            tilesets,
            numbering,
            ..
        } = file;
        let unsound = |error: InputError| {
            place.error(format!("this map's {error}")).help("check its tile size in Tiled")
        };
        // LDtk's layers have a grid each, and walls are measured in the finest that they come from.
        let walled =
            layers.iter().filter(|it| !filters.watching(&it.look, it.content.role()).is_empty());
        let side = walled.filter_map(|it| Some(it.content.cells()?.side)).reduce(f32::min);
        let side = side.unwrap_or(geometry.grid.cell_size.min_element());
        let face_height = table.face_height.as_ref().map(|height| {
            height.still().ok_or_else(|| Fault::new("cannot move").under("face_height"))
        });
        let mut map = Self {
            place: place.clone(),
            bounds,
            position: table.position.clone(),
            wall_depth: table.wall_depth.clone(),
            face_height: face_height.transpose()?,
            parallax_origin,
            background,
            catalog: Catalog::new(tilesets, geometry, &mut files.assets),
            crops: <_>::default(),
            filters: filters.clone(),
            fixtures: Fixtures::new(side, bounds).map_err(unsound)?,
            layers: Vec::new(),
            surfaces: surfaces.clone(),
        };

        for (index, tiled::Layer { look, content }) in layers.iter().enumerate() {
            let assets = &mut files.assets;
            let blank = match *content {
                tiled::Content::Tiles(_) | tiled::Content::Cells(_) => {
                    let (grid, zoom, nudge) =
                        content.cells().map_or((geometry.grid, 1.0, geometry.nudge), |it| {
                            (Geometry::square(it.side).grid, it.zoom, it.nudge)
                        });
                    let clip = content.cells().map(|cells| cells.clip);
                    let tiles = TileLayer::new(grid, map.catalog.kinds).map_err(unsound)?;
                    Content::Tiles {
                        tiles: assets.tile_layers.insert(tiles),
                        lay: Lay { grid, zoom, nudge, clip, role: content.role() },
                        brought: <_>::default(),
                    }
                }
                tiled::Content::Objects(_) => Content::Objects(Vec::new()),
                tiled::Content::Image { image, surface, repeats } => {
                    let backdrop = image.map(|image| {
                        Backdrop::new(image, (surface, &mut map.surfaces), repeats, assets)
                    });
                    files.count_map_bytes(backdrop.as_ref().map_or(0, Backdrop::bytes), &place)?;
                    Content::Image(backdrop)
                }
            };
            let filters = map.filters.watching(look, content.role());
            // LDtk's backgrounds and loose tiles are pictures with no entity.
            let holds_things =
                content.objects().iter().any(|it| !matches!(it.shape, Shape::Picture));
            let changes = (&table.z, &table.layers);
            map.layers.push(Layer::new(
                look.clone(),
                blank,
                filters,
                changes,
                table.sorts_objects && holds_things && look.parallax == Vec2::ONE,
                &mut files.layer_names,
            )?);
            for block in content.blocks() {
                for (cell, gid) in block.filled() {
                    let tile = numbering.tile(gid, &block.place)?;
                    map.put(index, cell, Some(tile), &block.place, files)?;
                }
            }
            if let Some(cells) = content.cells() {
                for &(cell, tile) in &cells.tiles {
                    map.put(index, cell, Some(tile), &cells.place, files)?;
                }
            }
            for object in content.objects() {
                map.add_object(index, object, files)?;
            }
        }
        Ok(map)
    }

    /// Checks each of its lights against the rest of the scene.
    pub fn check_lights(
        &self,
        mut check: impl FnMut(&LightTable) -> Result<(), Fault>,
    ) -> Result<()> {
        self.fixtures.lights.values().try_for_each(|(_, lamp)| {
            check(&lamp.table).map_err(|fault| properties::explain("light", fault, &lamp.place))
        })
    }

    /// A warning for each hidden layer that holds a light.
    fn hidden_lights(&self) -> Vec<String> {
        let mut indices: Vec<usize> = self.fixtures.lights.values().map(|light| light.0).collect();
        indices.dedup();
        let hidden = indices.into_iter().map(|index| &self.layers[index]).filter(|it| !it.visible);
        let file = self.place.source.path.display();
        let warning = |name| format!("{file}: layer `{name}` is hidden, so its lights are off");
        hidden
            .filter_map(|layer| Some(warning(excerpt(&layer.look.lineage.last()?.path))))
            .collect()
    }
}
