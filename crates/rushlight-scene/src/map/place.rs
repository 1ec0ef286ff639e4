//! Puts one tile in a [`Map`], with its walls and lights.

use glam::{Affine2, IVec2};
use rushlight_core::{Layout, TileKind, TileStance};

use super::{
    Map,
    cards::CardPicture,
    catalog::Known,
    filter::Part,
    fixtures::Additions,
    layer::{Content, Layer},
    stance,
};
use crate::{
    error::{Place, Result},
    files::Files,
    format::WallShape,
    tiled::{Outline, TileRef},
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
            // A thin wall or a pillar stands on less than its cell.
            let has_footprint = self.face_height != Some(0.0)
                && matches!(grid.layout, Layout::Isometric | Layout::Hexagonal { .. })
                && known.entry.collision.iter().any(|(outline, ..)| outline.closed);
            let usual = if has_footprint { WallShape::Collision } else { WallShape::Cell };
            let parts = self.filters.choose_of_tile(filters, look, known, None, usual).parts;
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
}
