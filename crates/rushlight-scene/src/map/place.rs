//! Puts one tile or object in a [`Map`], with its walls and lights.

use glam::{Affine2, IVec2, Mat2, Vec2};
use rushlight_core::{Rect, Sprite, TileKind, TileStance};

use super::{
    Map,
    cards::CardPicture,
    catalog::Known,
    filter::Part,
    fixtures::Additions,
    layer::{Content, Layer, TileObject},
    lights::{MapLight, Strays},
    properties, stance,
};
use crate::{
    Error,
    error::{Place, Result},
    files::Files,
    tiled::{Object, Outline, Shape, TileRef},
};

impl Map {
    /// Fills or empties a cell of a tile layer.
    pub(super) fn put(
        &mut self,
        index: usize,
        cell: IVec2,
        tile: Option<TileRef>,
        place: &Place,
        files: &mut Files,
    ) -> Result<()> {
        let Layer { look, filters, blocking, style, content, sort_by_y, .. } =
            &mut self.layers[index];
        let Content::Tiles { tiles, lay, brought } = content else { return Ok(()) };
        let (grid, origin) = (lay.grid, self.catalog.geometry.grid_origin + look.offset);
        let known = tile.map(|tile| self.catalog.find(tile, lay.zoom, place, files)).transpose()?;
        let assets = &mut files.assets;
        let known = known.map(|it| Known { posed: self.crops.fit(&it, lay, cell, assets), ..it });
        let mut additions = Additions::default();
        if let Some(known) = &known {
            let pose = || {
                let [.., bottom_left] = grid.cell_bounds(cell).corners();
                known.pose_in_layer().moved(origin + lay.nudge + bottom_left)
            };
            // Only a tile that its tileset says something of can have lights.
            if known.info.is_some() {
                additions = Additions::lights_of(known, &pose(), known.entry.own_light.as_ref());
            }
            let shift = Affine2::from_translation(origin + lay.nudge);
            let placed = |kind: &TileKind| shift * kind.layer_from_texel(&grid, cell, known.posed);
            let parts = self.filters.choose_of_tile(filters, look, known, None).parts;
            let middle = origin + grid.cell_bounds(cell).center();
            let may_stand = *sort_by_y || self.face_height != Some(0.0) && !parts.is_empty();
            if may_stand && assets.tile_layers[*tiles].stance(known.posed).is_none() {
                let from_middle = Affine2::from_translation(-middle);
                let outline = parts.iter().find_map(|(part, _)| match *part {
                    Part::Cell => Some(
                        grid.cell_outline(cell).iter().map(|at| at + origin - middle).collect(),
                    ),
                    Part::Collision(shape) => {
                        let outline = known.entry.collision[shape].0.clone();
                        let outline = outline.transformed(from_middle * pose().map_from_texel());
                        outline.closed.then_some(outline.points)
                    }
                    Part::Alpha => None,
                });
                let kind = &assets.tilesets[known.kinds].kinds[known.posed.kind as usize];
                let picture = (kind, from_middle * placed(kind));
                let wall = outline
                    .and_then(|it| stance::wall(picture, &it, (lay, self.face_height), assets));
                let stance = match wall {
                    Some(footprint) => Some(TileStance::Wall(footprint)),
                    None if *sort_by_y => {
                        Some(stance::card(known, known.pose_in_layer().map_from_texel())?)
                    }
                    None => None,
                };
                if let Some(stance) = stance {
                    assets.tile_layers[*tiles].set_stance(known.posed, stance);
                }
            }
            if let Some(TileStance::Wall(footprint)) =
                assets.tile_layers[*tiles].stance(known.posed)
            {
                for lamp in &mut additions.lights {
                    lamp.carrier = Some(middle + footprint.front_at(lamp.position().x - middle.x));
                }
            }
            for (part, chosen) in parts {
                let blocking = known.entry.blocking.over(blocking).over(&chosen);
                match part {
                    Part::Cell => {
                        let points = lay.cell_outline(cell).into_iter().map(|at| at + origin);
                        additions.add_outline(
                            Outline { points: points.collect(), closed: true },
                            blocking,
                        );
                    }
                    Part::Collision(shape) => {
                        additions.add_collision(known, shape, &pose(), &blocking);
                    }
                    Part::Alpha if *sort_by_y => {
                        additions.add_card(known, assets, CardPicture::Cell(index, cell), blocking);
                    }
                    Part::Alpha => additions.add_alpha(known, assets, placed, &blocking),
                }
            }
        }
        let bytes = additions.bytes();
        let new = self.fixtures.add(additions, (index, style.layers), place, assets)?;
        let old = if new.is_empty() { brought.remove(&cell) } else { brought.insert(cell, new) };
        self.fixtures.remove(&old.unwrap_or_default(), assets);
        if *sort_by_y {
            self.fixtures.cards.forget();
        }
        let tiles = &mut assets.tile_layers[*tiles];
        let before = size_of_val(tiles.strips());
        tiles.set(cell, known.map(|known| known.posed));
        let grown = size_of_val(tiles.strips()) - before;
        files.count_map_bytes(bytes + grown, place)
    }

    pub(super) fn add_object(
        &mut self,
        index: usize,
        object: &Object,
        files: &mut Files,
    ) -> Result<()> {
        let Layer { look, filters, blocking, style, .. } = &self.layers[index];
        let layers = style.layers;
        let mut projection = self.catalog.geometry.projection;
        projection.translation += look.offset;
        let mut additions = Additions::default();
        if let Shape::Tile(tile) = object.shape {
            let position = projection.transform_point2(object.position);
            additions = self.add_tile_object(index, object, tile, position, files)?;
        } else if let Shape::Picture(sprite) = &object.shape {
            let sprite = Sprite { position: sprite.position + look.offset, ..**sprite };
            let Layer { sort_by_y, content, .. } = &mut self.layers[index];
            if let Content::Objects(drawn) = content {
                let sprite =
                    if *sort_by_y { stance::stood_up(sprite, &files.assets) } else { sprite };
                drawn.push(TileObject { sprite, kind: None, opacity: object.opacity });
            }
        } else if object.marks.is_light() || matches!(object.shape, Shape::Glow) {
            // In LDtk, even a path in a level's own file is relative to the project.
            let (strays, folder) = match object.shape {
                Shape::Glow => (Strays::LeaveToGame, Some(self.place.source.folder())),
                _ => (Strays::Refuse, None),
            };
            let lamp =
                MapLight::read(&object.marks.properties, strays, (&object.place, folder), files)?;
            additions.lights.push(lamp.shaped_by(object, projection)?);
        } else if let Some(outline) = object.outline(projection)
            && let Some(chosen) = self.filters.choose_shape(filters, look, &object.marks)
        {
            let own = properties::blocking(&object.marks, &mut files.layer_names)?;
            additions.add_outline(outline, own.over(blocking).over(&chosen));
        }
        if !object.visible {
            additions.lights.clear();
        }
        files.count_map_bytes(additions.bytes(), &object.place)?;
        self.fixtures.add(additions, (index, layers), &object.place, &mut files.assets).map(drop)
    }

    fn add_tile_object(
        &mut self,
        index: usize,
        object: &Object,
        tile: TileRef,
        position: Vec2,
        files: &mut Files,
    ) -> Result<Additions> {
        let Layer { look, filters, blocking, content, sort_by_y, .. } = &mut self.layers[index];
        let geometry = self.catalog.geometry;
        let known = self.catalog.find(tile, 1.0, &object.place, files)?;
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
            let sprite = if *sort_by_y { stance::stood_up(sprite, &files.assets) } else { sprite };
            drawn.push(TileObject { sprite, kind: Some(kind), opacity });
        }

        // A tile object takes its tile's class and properties, where it has none of its own.
        let inherits_light = object.marks.class.is_empty() && known.entry.own_light.is_some();
        let own_light = (object.marks.is_light() || inherits_light).then(|| {
            let inherited = known.info.into_iter().flat_map(|info| &info.marks.properties);
            let properties = inherited.chain(&object.marks.properties);
            let lamp =
                MapLight::read(properties, Strays::LeaveToGame, (&object.place, None), files)?;
            Ok::<_, Error>(lamp.standing(texels / 2.0))
        });
        let mut additions = Additions::lights_of(&known, &pose, own_light.transpose()?.as_ref());
        for lamp in additions.lights.iter_mut().filter(|_| *sort_by_y) {
            lamp.carrier = Some(pose.sprite().foot(&files.assets));
        }
        let own = properties::blocking(&object.marks, &mut files.layer_names)?;
        let map_from_texel = pose.map_from_texel();
        let placed =
            |it: &TileKind| map_from_texel * Affine2::from_scale(texels / it.rect.size.as_vec2());
        let choice = self.filters.choose_of_tile(filters, look, &known, Some(&object.marks));
        for (part, chosen) in choice.parts {
            let blocking = own.over(&known.entry.blocking).over(blocking).over(&chosen);
            match part {
                Part::Cell | Part::Alpha if *sort_by_y => {
                    let sprite = stance::stood_up(pose.sprite(), &files.assets);
                    let picture = CardPicture::Object(sprite, known.entry.kind);
                    additions.add_card(&known, &files.assets, picture, blocking);
                }
                Part::Cell => {
                    let points = Rect { min: Vec2::ZERO, max: texels }.corners().into();
                    let whole = Outline { points, closed: true };
                    additions.add_outline(whole.transformed(map_from_texel), blocking);
                }
                Part::Collision(shape) => additions.add_collision(&known, shape, &pose, &blocking),
                Part::Alpha => additions.add_alpha(&known, &files.assets, placed, &blocking),
            }
        }
        Ok(additions)
    }
}
