//! Tiles that stand. Those in view are drawn as sprites, so that they can be sorted among others.

use std::sync::Arc;

use glam::{IVec2, Mat2, UVec3, Vec2};

use crate::{
    Assets, Blocking, Card, Footprint, Layout, Occluder, PlacedTiles, Rect, Sprite, Tile, TileLayer,
};

/// A column of tiles is followed down this far.
const TALLEST_COLUMN: i32 = 64;

/// How a tile stands in its layer; see [`TileLayer::set_stance`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TileStance {
    /// As a card. Tiles that are above one another both in the layer and in their sheet are a
    /// column, and all stand on the lowest one's foot.
    Card {
        /// How far above the bottom of its cell its foot is. With one, it starts a new column.
        foot: Option<f32>,
        /// Its column and its row in its sheet, and a number for that sheet.
        place_in_sheet: Option<UVec3>,
    },
    /// As a piece of a frame's walls, with faces. The footprint is measured from the middle of its
    /// cell. On an orthogonal grid, only the lowest of each column of such tiles are a face.
    Wall(Arc<Footprint>),
}

/// One tile as a sprite, whose position is its foot.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct TileSprite {
    /// What is drawn.
    pub sprite: Sprite,
    /// Its footprint, if it is a wall with a face.
    pub wall: Option<WallTile>,
}

/// A tile of a wall.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct WallTile {
    pub(crate) footprint: Arc<Footprint>,
    /// Where that is measured from, from the sprite's position.
    pub(crate) origin: Vec2,
    /// Whether its top is drawn on its own ground, and not above that.
    pub(crate) is_drawn_in_place: bool,
    /// How far before its face the light is measured.
    pub(crate) standoff: f32,
}

impl PlacedTiles {
    /// Gives the tiles that may reach into a box in the world, in drawing order. It must be valid.
    #[doc(hidden)]
    pub fn visit_sprites(
        &self,
        assets: &Assets,
        time: f64,
        area: Rect,
        mut take: impl FnMut(TileSprite),
    ) {
        let layer = &assets.tile_layers[self.layer];
        let (tileset, grid) = (&assets.tilesets[layer.tileset()], layer.grid());
        let reaches = tileset.kinds.iter().map(|kind| kind.reach());
        let (lattice, to_foot) = (grid.lattice(), Vec2::Y * grid.cell_size.y);
        let area = area.moved(-self.position - to_foot).grown(reaches.fold(0.0, f32::max));
        layer.visit_strips_in(area, |strip| {
            let strip = &layer.strips()[strip];
            for (place, tile) in (0..).zip(strip.tiles) {
                let slot = strip.first_slot + glam::I64Vec2::X * place;
                let corner = lattice.position(slot).as_vec2();
                let tile = Tile::unpack(tile).filter(|_| area.contains(corner));
                if let Some(sprite) = tile.and_then(|it| self.sprite_of(assets, time, corner, it)) {
                    take(sprite);
                }
            }
        });
    }

    /// What the tile in a cell blocks if it stands as a [card](TileStance::Card), at a time. The
    /// layer must be in `assets`.
    pub fn card_at(
        &self,
        assets: &Assets,
        time: f64,
        cell: IVec2,
        blocking: Blocking,
    ) -> Option<Occluder> {
        let layer = &assets.tile_layers[self.layer];
        let (tile, bounds) = (layer.get(cell)?, layer.grid().cell_bounds(cell));
        let TileStance::Card { .. } = layer.stance(tile)? else { return None };
        let sprite = self.sprite_of(assets, time, bounds.min, tile)?.sprite;
        sprite.validate(assets).ok()?;
        let is_aloft = sprite.position.y - self.position.y > bounds.max.y + 0.5;
        Some(
            Occluder::Card(Card { is_aloft, ..Card::of(&sprite, Vec2::ZERO, assets) })
                .with(blocking),
        )
    }

    /// The tile in the cell that has this top left corner, unless it has no size.
    fn sprite_of(
        &self,
        assets: &Assets,
        time: f64,
        corner: Vec2,
        tile: Tile,
    ) -> Option<TileSprite> {
        let layer = &assets.tile_layers[self.layer];
        let (tileset, size) = (&assets.tilesets[layer.tileset()], layer.grid().cell_size);
        let kind = tileset.shown_at(tileset.kinds.get(tile.kind as usize)?, time);
        let middle = corner + size / 2.0;
        let cell = (middle / size).floor().as_ivec2();
        let (foot, stands, wall) = layer.stance_at(cell, tile, self.sort_by_y);
        let (axes, top_left) = kind.placement(tile, size * Vec2::new(-0.5, 0.5));
        let turn = axes * Mat2::from_diagonal(kind.size.recip());
        let sprite = Sprite {
            image: Some(kind.image),
            rect: Some(kind.rect),
            surface: kind.surface,
            size: Some(kind.size),
            position: self.position + middle + foot,
            origin: turn.transpose() * (foot - top_left),
            scale: Vec2::new(1.0, turn.determinant().signum()),
            rotation: turn.x_axis.to_angle().to_degrees().round(),
            sort_by_y: self.sort_by_y,
            standing: Some(stands),
            style: self.style,
            ..Sprite::default()
        };
        (kind.size.min_element() > 0.0).then_some(TileSprite { sprite, wall })
    }
}

impl TileLayer {
    /// A tile's foot from the middle of its cell, whether it stands, and its wall. The cell counts
    /// only on an orthogonal grid.
    fn stance_at(
        &self,
        cell: IVec2,
        tile: Tile,
        is_sorted: bool,
    ) -> (Vec2, bool, Option<WallTile>) {
        let size = self.grid().cell_size;
        let is_square = matches!(self.grid().layout, Layout::Orthogonal { .. });
        let rows = (1..TALLEST_COLUMN).take_while(|_| is_square);
        let below =
            rows.map_while(|rows| self.stance(self.get(cell.saturating_add(IVec2::Y * rows))?));
        match self.stance(tile) {
            Some(TileStance::Wall(footprint)) => {
                let walls = below.take_while(|it| matches!(it, TileStance::Wall(_)));
                let drop = walls.count() as f32 * size.y;
                let middle = Rect::around(footprint.outline().iter().copied()).center();
                let wall = (drop < footprint.height()).then(|| WallTile {
                    footprint: Arc::clone(footprint),
                    origin: -middle,
                    is_drawn_in_place: is_square,
                    standoff: size.min_element() / 8.0,
                });
                (middle + Vec2::Y * drop, wall.is_some(), wall)
            }
            Some(&TileStance::Card { mut foot, place_in_sheet: mut place }) => {
                let mut drop = 0.0;
                for next in below {
                    let &TileStance::Card { foot: its_foot, place_in_sheet } = next else { break };
                    if foot.is_some()
                        || place.is_none_or(|it| place_in_sheet != Some(it.wrapping_add(UVec3::Y)))
                    {
                        break;
                    }
                    (foot, place, drop) = (its_foot, place_in_sheet, drop + size.y);
                }
                let foot = foot.map_or(usual_foot(size, is_square), |foot| size.y / 2.0 - foot);
                (Vec2::Y * (drop + foot), true, None)
            }
            None => (Vec2::Y * usual_foot(size, is_square), is_sorted, None),
        }
    }
}

/// At the bottom of a square cell, and in the middle of any other.
fn usual_foot(size: Vec2, is_square: bool) -> f32 {
    if is_square { size.y / 2.0 } else { 0.0 }
}
