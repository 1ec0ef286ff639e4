//! Fills a [`Map`] from a Tiled or LDtk file.

use std::path::Path;

use glam::{IVec2, Mat2, Vec2};
use rushlight_core::{Assets, InputError, Rect, Sprite, TileLayer, Walls};

use super::{
    Map,
    backdrop::Backdrop,
    catalog::Catalog,
    filter::{self, Filters},
    fixtures::{Additions, Fixtures},
    layer::{Content, Lay, Layer, TileObject},
    lights::{self, Lamp, Strays},
};
use crate::{
    Error,
    document::{Failure, Fault},
    error::{Place, Result, excerpt},
    files::{Files, locate},
    format::MapTable,
    ldtk,
    moving::{Moving, kinds::Position},
    tiled::{self, Geometry, Object, Outline, Shape, TileRef, TiledMap},
};

fn read(table: &MapTable, folder: &Path, files: &mut Files) -> Result<TiledMap, Failure> {
    let source = files.text(&locate(folder, &table.file));
    let source = source.map_err(|error| Fault::from(error).under("file"))?;
    if source.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ldtk")) {
        return ldtk::read(&source, table, files);
    }
    for (key, value) in [("world", &table.world), ("level", &table.level)] {
        if value.is_some() {
            return Err(Fault::new("is only for LDtk projects")
                .help("remove it")
                .under(key)
                .into());
        }
    }
    Ok(TiledMap::read(&source, files)?)
}

impl Map {
    pub fn load(table: MapTable, folder: &Path, files: &mut Files) -> Result<Self, Failure> {
        let TiledMap { place, geometry, bounds, parallax_origin, tilesets, numbering, layers } =
            read(&table, folder, files)?;

        let looks: Vec<_> = layers.iter().map(|layer| &layer.look).collect();
        for name in table.layers.keys() {
            filter::check_layer(name, &looks).map_err(|fault| fault.under(name).under("layers"))?;
        }
        let filters = Filters::new(table.occluders, &looks, &tilesets)?;
        let unsound = |error: InputError| {
            place.error(format!("this map's {error}")).help("check its tile size in Tiled")
        };
        let assets = &mut files.assets;
        // LDtk's layers have a grid each, and walls are measured in the finest that they come from.
        let walled =
            layers.iter().filter(|it| !filters.watching(&it.look, it.content.role()).is_empty());
        let side = walled.filter_map(|it| Some(it.content.cells()?.side)).reduce(f32::min);
        let mut walls =
            Walls::new(side.unwrap_or(geometry.grid.cell_size.min_element())).map_err(unsound)?;
        walls.ground = Some(bounds);
        let walls = assets.walls.insert(walls);
        let mut map = Self {
            place: place.clone(),
            bounds,
            position: table.position,
            wall_depth: table.wall_depth,
            parallax_origin,
            catalog: Catalog::new(tilesets, geometry, assets),
            filters,
            fixtures: Fixtures { walls, lines: Default::default(), lights: Default::default() },
            layers: Vec::new(),
        };

        for (index, tiled::Layer { look, content }) in layers.iter().enumerate() {
            let blank = match *content {
                tiled::Content::Tiles(_) | tiled::Content::Cells(_) => {
                    let (grid, zoom, nudge) =
                        content.cells().map_or((geometry.grid, 1.0, Vec2::ZERO), |it| {
                            (Geometry::square(it.side).grid, it.zoom, it.nudge)
                        });
                    let tiles = TileLayer::new(grid, map.catalog.kinds).map_err(unsound)?;
                    Content::Tiles {
                        tiles: assets.tile_layers.insert(tiles),
                        lay: Lay { grid, zoom, nudge, role: content.role() },
                        brought: <_>::default(),
                    }
                }
                tiled::Content::Objects(_) => Content::Objects(Vec::new()),
                tiled::Content::Image { image, repeats } => {
                    Content::Image(image.map(|image| Backdrop::new(image, repeats, assets)))
                }
            };
            let filters = map.filters.watching(look, content.role());
            map.layers.push(Layer::new(look.clone(), blank, filters, &table.z, &table.layers));
            for block in content.blocks() {
                for (cell, gid) in block.filled() {
                    let tile = numbering.tile(gid, &block.place)?;
                    map.put(index, cell, Some(tile), &block.place, assets)?;
                }
            }
            if let Some(cells) = content.cells() {
                for &(cell, tile) in &cells.tiles {
                    map.put(index, cell, Some(tile), &cells.place, assets)?;
                }
            }
            for object in content.objects() {
                map.add_object(index, object, assets)?;
            }
        }
        let objects = layers.iter().flat_map(|layer| layer.content.objects());
        let tiles = map.catalog.tilesets.iter().flat_map(|tileset| tileset.marks());
        map.filters.check_matched(objects.map(|object| &object.marks).chain(tiles))?;
        files.warnings.extend(map.hidden_lights());
        Ok(map)
    }

    /// Checks what the map's lights follow.
    pub fn visit_light_positions(
        &self,
        mut visit: impl FnMut(&Moving<Position>) -> Result<(), Fault>,
    ) -> Result<()> {
        self.fixtures.lights.values().try_for_each(|(_, lamp)| {
            visit(&lamp.table.position).map_err(|fault| lights::explain(fault, &lamp.place))
        })
    }

    /// Fills or empties a cell of a tile layer, with its walls and lights.
    pub(super) fn put(
        &mut self,
        index: usize,
        cell: IVec2,
        tile: Option<TileRef>,
        place: &Place,
        assets: &mut Assets,
    ) -> Result<()> {
        let Layer { look, filters, content: Content::Tiles { tiles, lay, brought }, .. } =
            &mut self.layers[index]
        else {
            return Ok(());
        };
        let (grid, grid_origin) = (lay.grid, self.catalog.geometry.grid_origin);
        let known =
            tile.map(|tile| self.catalog.find(tile, lay.zoom, place, assets)).transpose()?;
        let mut additions = Additions::default();
        if let Some(known) = &known {
            let origin = grid_origin + look.offset;
            let choice = self.filters.choose_of_tile(filters, look, known, None);
            // Only a tile that its tileset says something of can have shapes or lights.
            if known.info.is_some() {
                let [.., bottom_left] = grid.cell_bounds(cell).corners();
                let pose = known.pose_in_layer().moved(origin + bottom_left);
                additions =
                    Additions::of_tile(known, &pose, &choice, known.entry.own_light.as_ref());
            }
            if choice.cell {
                let mut points = grid.cell_outline(cell);
                points.iter_mut().for_each(|point| *point += origin);
                additions.outlines.push(Outline { points, closed: true });
            }
        }
        let new = self.fixtures.add(additions, index, place, assets)?;
        let old = if new.is_empty() { brought.remove(&cell) } else { brought.insert(cell, new) };
        self.fixtures.remove(&old.unwrap_or_default(), assets);
        assets.tile_layers[*tiles].set(cell, known.map(|known| known.posed));
        Ok(())
    }

    fn add_object(&mut self, index: usize, object: &Object, assets: &mut Assets) -> Result<()> {
        let Layer { look, filters, .. } = &self.layers[index];
        let mut projection = self.catalog.geometry.projection;
        projection.translation += look.offset;
        let mut additions = Additions::default();
        if let Shape::Tile(tile) = object.shape {
            let position = projection.transform_point2(object.position);
            additions = self.add_tile_object(index, object, tile, position, assets)?;
        } else if let Shape::Picture(sprite) = &object.shape {
            let sprite = Sprite { position: sprite.position + look.offset, ..**sprite };
            if let Content::Objects(drawn) = &mut self.layers[index].content {
                drawn.push(TileObject { sprite, kind: None, opacity: object.opacity });
            }
        } else if object.marks.is_light() || matches!(object.shape, Shape::Glow) {
            let strays = if object.marks.is_light() { Strays::Refuse } else { Strays::LeaveToGame };
            let lamp = Lamp::read(&object.marks.properties, strays, &object.place)?;
            additions.lights.push(lamp.standing(object.center(projection), object.rotation));
        } else if let Some(outline) = object.outline(projection)
            && self.filters.choose_shape(filters, look, &object.marks)
        {
            additions.outlines.push(outline);
        }
        if !object.visible {
            additions.lights.clear();
        }
        self.fixtures.add(additions, index, &object.place, assets).map(drop)
    }

    fn add_tile_object(
        &mut self,
        index: usize,
        object: &Object,
        tile: TileRef,
        position: Vec2,
        assets: &mut Assets,
    ) -> Result<Additions> {
        let Layer { look, filters, content, .. } = &mut self.layers[index];
        let geometry = self.catalog.geometry;
        let known = self.catalog.find(tile, 1.0, &object.place, assets)?;
        let texels = known.entry.texels;
        let size = Vec2::select(object.size.cmpeq(Vec2::ZERO), texels, object.size);
        let alignment = known.tileset.alignment.unwrap_or(geometry.default_alignment());
        let bottom_left = (Vec2::Y - alignment) * size;
        let pose = known.pose(size).moved(bottom_left).turned(object.rotation).moved(position);
        if let (Content::Objects(drawn), true) = (content, object.visible) {
            let (kind, opacity) = (known.entry.kind, object.opacity);
            // Only without a projection is a half in the file still exactly a half in Tiled.
            let is_exact = geometry.projection.matrix2 == Mat2::IDENTITY;
            let sprite = if is_exact { pose.past_halfway() } else { pose }.sprite();
            drawn.push(TileObject { sprite, kind: Some(kind), opacity });
        }

        // A tile object takes its tile's class and properties, where it has none of its own.
        let inherits_light = object.marks.class.is_empty() && known.entry.own_light.is_some();
        let own_light = (object.marks.is_light() || inherits_light).then(|| {
            let inherited = known.info.into_iter().flat_map(|info| &info.marks.properties);
            let properties = inherited.chain(&object.marks.properties);
            let lamp = Lamp::read(properties, Strays::LeaveToGame, &object.place)?;
            Ok::<_, Error>(lamp.standing(texels / 2.0, 0.0))
        });
        let choice = self.filters.choose_of_tile(filters, look, &known, Some(&object.marks));
        let mut additions =
            Additions::of_tile(&known, &pose, &choice, own_light.transpose()?.as_ref());
        if choice.cell {
            let points = Rect { min: Vec2::ZERO, max: texels }.corners().into();
            let whole = Outline { points, closed: true };
            additions.outlines.push(whole.transformed(pose.map_from_texel()));
        }
        Ok(additions)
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
