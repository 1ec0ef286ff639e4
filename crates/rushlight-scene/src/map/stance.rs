//! Works out how a map's tiles and objects stand.

use std::sync::Arc;

use glam::{Affine2, Vec2, uvec3};
use rushlight_core::{Assets, Footprint, Layout, Rect, Sprite, TileKind, TileStance};

use super::{catalog::Known, layer::Lay, pose::Pose};
use crate::error::Result;

/// A wall that rises less than this share of a cell is drawn flat.
const LEAST_RISE: f32 = 0.125;
/// A collision shape that has this share of its picture's width is a block's.
const BLOCK_WIDTH: f32 = 0.75;
/// A tile's height is measured in this many columns.
const COLUMNS: u16 = 15;

/// A tile as a card. `cell_from_texel` places it from the bottom left corner of its cell.
pub(super) fn card(known: &Known, cell_from_texel: Affine2) -> Result<TileStance> {
    let corners = known.entry.collision.iter().flat_map(|(outline, ..)| &outline.points);
    let lowest = corners.map(|&at| -cell_from_texel.transform_point2(at).y).reduce(f32::min);
    let mut properties = known.info.into_iter().flat_map(|info| &info.marks.properties);
    let foot = match properties.rfind(|it| it.name.eq_ignore_ascii_case("foot")) {
        Some(property) => match property.value.trim() {
            "false" | "" => None,
            "true" => Some(0.0),
            text => {
                Some(text.parse::<f32>().ok().filter(|it| it.abs() < 1e6).ok_or_else(|| {
                    let help =
                        "give the pixels from the tile's bottom edge up to its base line, or true";
                    property.place.error("this tile's `foot` is no number").help(help)
                })?)
            }
        },
        None => None,
    };
    let place_in_sheet = known.tileset.sheet().map(|sheet| {
        let (id, columns) = (known.tile.id, sheet.counts.x.max(1));
        uvec3(id % columns, id / columns, known.tile.tileset as u32)
    });
    Ok(TileStance::Card { foot: foot.or(lowest), place_in_sheet })
}

/// The footprint of a tile whose wall has this outline, unless it has no face. That is measured from
/// the middle of its cell, as `from_texel` places its texels.
pub(super) fn wall(
    (kind, from_texel): (&TileKind, Affine2),
    outline: &[Vec2],
    (lay, face_height): (&Lay, Option<f32>),
    assets: &Assets,
) -> Option<Arc<Footprint>> {
    let measured = || {
        let rise = rise_of(kind, from_texel, outline, assets)?;
        (rise >= LEAST_RISE * lay.grid.cell_size.y).then_some(rise)
    };
    let is_square = matches!(lay.grid.layout, Layout::Orthogonal { .. });
    let height = face_height.or_else(|| (!is_square).then(measured)?)?;
    Footprint::polygon(outline, height).ok().map(Arc::new)
}

/// How far its opaque texels reach above the outline, in the median of some columns.
fn rise_of(kind: &TileKind, from_texel: Affine2, outline: &[Vec2], assets: &Assets) -> Option<f32> {
    let silhouette = assets.images[kind.image].silhouette(kind.rect);
    let place = |run: &Vec<Vec2>| run.iter().map(|&at| from_texel.transform_point2(at)).collect();
    let drawn: Vec<Vec<Vec2>> = silhouette.outlines().iter().map(place).collect();
    let Rect { min, max } = Rect::around(outline.iter().copied());
    let rise = |column: u16| {
        let x = min.x + (max.x - min.x) * (f32::from(column) + 0.5) / f32::from(COLUMNS);
        Some(top_at(outline, x)? - drawn.iter().filter_map(|run| top_at(run, x)).reduce(f32::min)?)
    };
    let mut rises: Vec<f32> = (0..COLUMNS).filter_map(rise).collect();
    rises.sort_unstable_by(f32::total_cmp);
    rises.get(rises.len() / 2).map(|rise| rise.round())
}

/// The least y at which a closed outline crosses a column.
fn top_at(outline: &[Vec2], x: f32) -> Option<f32> {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossing = edges.filter(|(a, b)| (a.x <= x) != (b.x <= x));
    crossing.map(|(a, b)| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x)).reduce(f32::min)
}

/// A standing tile object. It stands on its first closed collision shape, if it has one: as a block
/// where that is most of its width, as a house's is, and otherwise as a card, as on a trunk.
pub(super) fn object(known: &Known, pose: &Pose, assets: &mut Assets) -> Sprite {
    let (sprite, map_from_texel) = (pose.sprite(), pose.map_from_texel());
    let mut shapes = known.entry.collision.iter().map(|(outline, ..)| outline);
    let Some(shape) = shapes.find(|shape| shape.closed) else {
        return stood_on(sprite, sprite.foot(assets));
    };
    let kind = &assets.tilesets[known.kinds].kinds[known.entry.kind as usize];
    let own = Rect::around(shape.points.iter().copied());
    let is_wide =
        own.size().x >= BLOCK_WIDTH * assets.images[kind.image].visible_part(kind.rect).size().x;
    let is_upright = pose.rotation % 360.0 == 0.0 && pose.scale.y > 0.0;
    let rise =
        (is_wide && is_upright).then(|| rise_of(kind, Affine2::IDENTITY, &shape.points, assets));
    let height = rise.flatten().filter(|&rise| rise >= LEAST_RISE * pose.texels.y);
    let outline: Vec<_> = shape.points.iter().map(|at| at - own.center()).collect();
    match height.and_then(|height| Footprint::polygon(&outline, height).ok()) {
        Some(footprint) => Sprite {
            footprint: Some(assets.footprints.insert(footprint)),
            ..stood_on(sprite, map_from_texel.transform_point2(own.center()))
        },
        None => {
            let lowest =
                Rect::around(shape.points.iter().map(|&at| map_from_texel.transform_point2(at)))
                    .max
                    .y;
            // A base line cannot lie above a picture's middle.
            let foot = sprite.foot(assets);
            stood_on(sprite, if lowest > pose.center.y { foot.with_y(lowest) } else { foot })
        }
    }
}

/// Stands the pieces of one picture on the base line of the lowest, and returns that line's middle.
pub(super) fn stand_together(pieces: &mut [Sprite], assets: &Assets) -> Option<Vec2> {
    let feet = Rect::around(pieces.iter().map(|piece| piece.foot(assets)));
    for piece in &mut *pieces {
        *piece = stood_on(*piece, piece.foot(assets).with_y(feet.max.y));
    }
    (!pieces.is_empty()).then(|| feet.center().with_y(feet.max.y))
}

/// The same picture with its origin at a point, by which it is sorted.
fn stood_on(sprite: Sprite, position: Vec2) -> Sprite {
    let origin =
        sprite.origin + sprite.world_from_sprite().inverse() * (position - sprite.position);
    let stood_up = Sprite { position, origin, sort_by_y: true, ..sprite };
    if origin.is_finite() { stood_up } else { sprite }
}
