//! Lays out sprites and tile maps as Bevy draws them, in the library's sprites.

use std::iter::repeat;

use bevy::{
    ecs::{change_detection::Tick, query::QueryData},
    prelude::*,
    sprite::{Anchor, SpriteScalingMode, TextureSlice},
    sprite_render::{TileData, TilemapChunk, TilemapChunkTileData},
};
use rushlight::{Style, TexelRect};

use super::{Mirror, library::Picture};
use crate::{
    axes::{self, Place, flip},
    complaints::Fault,
};

/// What an entity shows.
#[derive(QueryData)]
pub struct Art {
    pub sprite: Option<(Ref<'static, Sprite>, Ref<'static, Anchor>)>,
    chunk: Option<(Ref<'static, TilemapChunk>, Ref<'static, TilemapChunkTileData>)>,
}

/// Differs once an entity's art has changed, apart from its image's pixels.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ArtStamp {
    sprite: Option<[Tick; 2]>,
    chunk: Option<[Tick; 2]>,
    /// An atlas's layout is an asset, which may arrive or change on its own.
    atlas_frame: Option<URect>,
}

/// A rectangle of a picture on an entity.
struct Patch {
    /// `None` for a plain rectangle.
    picture: Option<Picture>,
    slice: TextureSlice,
    /// Flips or turns it about its centre, with y down.
    orientation: Mat2,
    color: Color,
}

impl ArtItem<'_, '_> {
    pub fn stamp(&self, mirror: &Mirror) -> ArtStamp {
        let (sprite, chunk) = (self.sprite.as_ref(), self.chunk.as_ref());
        ArtStamp {
            sprite: sprite.map(|(sprite, anchor)| [sprite.last_changed(), anchor.last_changed()]),
            chunk: chunk.map(|(chunk, tiles)| [chunk.last_changed(), tiles.last_changed()]),
            atlas_frame: sprite.and_then(|(sprite, _)| atlas_frame(sprite, &mirror.layouts)),
        }
    }

    pub fn chunk(&self) -> Option<&TilemapChunk> {
        self.chunk.as_ref().map(|(chunk, _)| &**chunk)
    }

    /// Each of a chunk's cells, counted from the bottom left, with the tile that it shows.
    pub fn cells(&self) -> impl Iterator<Item = (UVec2, Option<&TileData>)> {
        self.chunk.iter().flat_map(|(chunk, tiles)| {
            let UVec2 { x: columns, y: rows } = chunk.chunk_size;
            let cells = (0..rows).flat_map(move |y| (0..columns).map(move |x| uvec2(x, y)));
            let shown = tiles.iter().map(|tile| tile.as_ref().filter(|tile| tile.visible));
            cells.zip(shown.chain(repeat(None)))
        })
    }

    /// Each tile that shows, with its cell on the entity.
    pub fn tiles(&self) -> impl Iterator<Item = (Rect, &TileData)> {
        self.cells().filter_map(|(cell, tile)| {
            let chunk = self.chunk()?;
            let (middle, side) =
                (chunk.chunk_size.as_vec2() / 2.0, chunk.tile_display_size.as_vec2());
            let corner = |cell: UVec2| (cell.as_vec2() - middle) * side;
            tile.map(|tile| (Rect { min: corner(cell), max: corner(cell + 1) }, tile))
        })
    }

    /// Gives `take` each piece, as a sprite that is otherwise like `template`.
    pub fn pieces(
        &self,
        place: Place,
        template: &rushlight::Sprite,
        mirror: &mut Mirror,
        mut take: impl FnMut(rushlight::Sprite, &rushlight::Assets) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut take =
            |piece: Patch, mirror: &Mirror| take(piece.placed(place, template), mirror.assets());
        if let Some((sprite, anchor)) = &self.sprite {
            // Bevy's default image is one white texel.
            let has_image = sprite.image != Handle::default();
            let picture = has_image.then(|| mirror.picture("image", &sprite.image)).transpose()?;
            let size = picture.map_or(Vec2::ONE, |picture| picture.size.as_vec2());
            let (orientation, color) = (Mat2::from_diagonal(flips(sprite)), sprite.color);
            slices(sprite, anchor.as_vec(), size, &mirror.layouts)
                .try_for_each(|slice| take(Patch { picture, slice, orientation, color }, mirror))
        } else if let Some(chunk) = self.chunk() {
            let tileset = mirror.picture("tileset", &chunk.tileset)?;
            self.tiles().try_for_each(|(cell, tile)| take(Patch::tile(tileset, cell, tile), mirror))
        } else {
            Err(missing())
        }
    }
}

impl Patch {
    fn tile(tileset: Picture, cell: Rect, tile: &TileData) -> Self {
        let size = tileset.size.as_vec2();
        let min = Vec2::new(0.0, size.y * f32::from(tile.tileset_index));
        let orientation = orientation(tile);
        let slice = TextureSlice {
            texture_rect: Rect { min, max: min + size },
            draw_size: (orientation * cell.size()).abs(),
            offset: cell.center(),
        };
        Self { picture: Some(tileset), slice, orientation, color: tile.color }
    }

    fn placed(self, place: Place, template: &rushlight::Sprite) -> rushlight::Sprite {
        let TextureSlice { texture_rect, draw_size, offset } = self.slice;
        let [min, max] = [texture_rect.min, texture_rect.max].map(|at| at.round().as_uvec2());
        let rect = TexelRect { min, size: max.saturating_sub(min).max(UVec2::ONE) };
        // The library has no negative sizes, which Bevy draws flipped.
        let orientation = self.orientation * Mat2::from_diagonal(draw_size.signum());
        let (scale, rotation) = axes::scale_and_rotation(place.0.matrix2 * orientation);
        let filter = self.picture.map_or(default(), |picture| picture.filter);
        rushlight::Sprite {
            image: self.picture.map(|picture| picture.id),
            rect: Some(rect),
            size: Some(draw_size.abs()),
            position: place.position() + Vec2::Y * template.lift,
            origin: draw_size.abs() / 2.0 - orientation.transpose() * flip(offset),
            scale,
            rotation,
            style: Style { color: axes::color(self.color), filter, ..template.style },
            ..*template
        }
    }
}

/// Flips or turns a tile about its centre, with y down.
pub fn orientation(tile: &TileData) -> Mat2 {
    let [across, down] =
        [IVec2::X, IVec2::NEG_Y].map(|step| flip(tile.orientation.apply_to_ivec2(&step).as_vec2()));
    Mat2::from_cols(across, down)
}

pub fn missing() -> Fault {
    Fault::new("Sprite", "is missing, and so is a `TilemapChunk`")
}

fn flips(sprite: &Sprite) -> Vec2 {
    Vec2::select(BVec2::new(sprite.flip_x, sprite.flip_y), Vec2::NEG_ONE, Vec2::ONE)
}

fn atlas_frame(sprite: &Sprite, layouts: &Assets<TextureAtlasLayout>) -> Option<URect> {
    sprite.texture_atlas.as_ref()?.texture_rect(layouts)
}

/// The sprite's rectangles, each with its centre on the entity.
fn slices(
    sprite: &Sprite,
    anchor: Vec2,
    image_size: Vec2,
    layouts: &Assets<TextureAtlasLayout>,
) -> impl Iterator<Item = TextureSlice> + use<> {
    let frame = atlas_frame(sprite, layouts);
    let frame = frame.map_or(Rect { min: Vec2::ZERO, max: image_size }, |frame| frame.as_rect());
    let within = |rect: Rect| Rect { min: frame.min + rect.min, max: frame.min + rect.max };
    let texture_rect = sprite.rect.map_or(frame, within);
    let draw_size = sprite.custom_size.unwrap_or(texture_rect.size());
    let whole = TextureSlice { texture_rect, draw_size, offset: -anchor * draw_size };
    let (one, many) = match sprite.image_mode {
        SpriteImageMode::Auto => (Some(whole), Vec::new()),
        SpriteImageMode::Scale(mode) => (Some(scaled(whole, mode, sprite, anchor)), Vec::new()),
        SpriteImageMode::Sliced(ref slicer) => {
            (None, slicer.compute_slices(texture_rect, sprite.custom_size))
        }
        SpriteImageMode::Tiled { tile_x, tile_y, stretch_value } => {
            let draw_size = sprite.custom_size.unwrap_or(image_size);
            let centred = TextureSlice { texture_rect, draw_size, offset: Vec2::ZERO };
            (None, centred.tiled(stretch_value, (tile_x, tile_y)))
        }
    };
    let (flips, pivot) = (
        flips(sprite),
        anchor * sprite.custom_size.unwrap_or(sprite.rect.unwrap_or_default().size()),
    );
    let anchored =
        move |slice: TextureSlice| TextureSlice { offset: slice.offset * flips - pivot, ..slice };
    one.into_iter().chain(many.into_iter().map(anchored))
}

/// Crops the picture or shrinks the rectangle, until they have the same proportions.
fn scaled(
    whole: TextureSlice,
    mode: SpriteScalingMode,
    sprite: &Sprite,
    anchor: Vec2,
) -> TextureSlice {
    use SpriteScalingMode::{FillCenter, FillEnd, FillStart, FitCenter, FitEnd, FitStart};
    let side = match mode {
        FillStart | FitStart => -1.0,
        FillCenter | FitCenter => 0.0,
        FillEnd | FitEnd => 1.0,
    };
    let TextureSlice { texture_rect: rect, draw_size, .. } = whole;
    let zoom = draw_size / rect.size();
    if matches!(mode, FillStart | FillCenter | FillEnd) {
        let size = draw_size / zoom.max_element();
        let center = rect.center() + (rect.size() - size) / 2.0 * side * flips(sprite);
        return TextureSlice { texture_rect: Rect::from_center_size(center, size), ..whole };
    }
    let size = rect.size() * zoom.min_element();
    let shift = flip(size - draw_size) * side;
    TextureSlice { draw_size: size, offset: size / 2.0 - (size + shift) * (anchor + 0.5), ..whole }
}
