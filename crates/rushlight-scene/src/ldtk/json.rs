//! The fields of LDtk's files that are in use. What older versions lack is optional.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::lenient::Lenient;
use crate::error::{Place, Result, Source};

pub(super) const SAVE_AGAIN: &str = "open the project in LDtk and save it again";

/// Reads `part`, which is a slice of the source's text, and gives its place.
pub(super) fn parse<'a, T: Deserialize<'a>>(
    source: &Arc<Source>,
    part: &'a str,
    what: &str,
) -> Result<(T, Place)> {
    let place = source.place_of(part.as_bytes());
    let mut json = serde_json::Deserializer::from_str(part);
    let value = T::deserialize(Lenient(&mut json)).and_then(|value| json.end().map(|()| value));
    let value = value.map_err(|error| {
        let lines = part.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = place.span.start + lines.map(str::len).sum::<usize>() + error.column();
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let place = source.place(at.saturating_sub(1)..at);
        place.error(format!("this is not a valid LDtk {what}: {cause}")).help(SAVE_AGAIN)
    })?;
    Ok((value, place))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a project")]
pub(super) struct Project<'a> {
    #[serde(borrow)]
    pub defs: Definitions<'a>,
    pub default_grid_size: Option<Side>,
    pub world_layout: Option<WorldLayout>,
    #[serde(borrow, default)]
    pub levels: Vec<&'a RawValue>,
    #[serde(borrow, default)]
    pub worlds: Vec<World<'a>>,
}

/// A length in pixels that is not zero.
pub(super) type Side = std::num::NonZeroU16;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World<'a> {
    pub identifier: String,
    pub world_layout: Option<WorldLayout>,
    #[serde(borrow)]
    pub levels: Vec<&'a RawValue>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum WorldLayout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Deserialize)]
pub(super) struct Definitions<'a> {
    pub layers: Vec<LayerDef>,
    #[serde(default)]
    pub entities: Vec<EntityDef>,
    #[serde(borrow, default)]
    pub tilesets: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDef {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub tile_grid_size: Side,
    #[serde(default)]
    pub spacing: u16,
    #[serde(default)]
    pub padding: u16,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDef {
    pub uid: i64,
    pub identifier: String,
    #[serde(rename = "type")]
    pub kind: LayerKind,
    #[serde(default)]
    pub int_grid_values: Vec<ValueDef>,
    pub tileset_def_uid: Option<i64>,
    pub auto_tileset_def_uid: Option<i64>,
    #[serde(default)]
    pub parallax_factor_x: f32,
    #[serde(default)]
    pub parallax_factor_y: f32,
    #[serde(default)]
    pub parallax_scaling: bool,
    #[serde(default)]
    pub tile_pivot_x: f32,
    #[serde(default)]
    pub tile_pivot_y: f32,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
pub(super) enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
pub(super) struct ValueDef {
    /// Older versions count from 1 in the list's order.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: Rgb,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Rgb(pub [u8; 4]);

impl TryFrom<String> for Rgb {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        crate::tiled::color_bytes(&text).map(Self).ok_or("a colour must be #RRGGBB")
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityDef {
    pub uid: i64,
    pub width: u32,
    pub height: u32,
    #[serde(default)]
    pub pivot_x: f32,
    #[serde(default)]
    pub pivot_y: f32,
    #[serde(default)]
    pub tags: Vec<String>,
    pub tile_render_mode: Option<TileMode>,
    pub tile_opacity: Option<f32>,
    /// Top, right, bottom and left.
    #[serde(default)]
    pub nine_slice_borders: Vec<u16>,
    #[serde(default)]
    pub field_defs: Vec<FieldDef>,
}

/// How an entity's tile fills its box.
#[derive(Clone, Copy, Deserialize)]
pub(super) enum TileMode {
    Stretch,
    FitInside,
    Cover,
    Repeat,
    #[serde(alias = "Crop")]
    FullSizeCropped,
    FullSizeUncropped,
    NineSlice,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FieldDef {
    pub identifier: String,
    pub editor_display_mode: Option<String>,
    pub editor_text_suffix: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct Level<'a> {
    pub identifier: String,
    #[serde(default)]
    pub world_x: i32,
    #[serde(default)]
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub color: Option<Rgb>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(default)]
    pub bg_pivot_x: f32,
    #[serde(default)]
    pub bg_pivot_y: f32,
    #[serde(rename = "__bgPos")]
    pub crop: Option<Crop>,
    pub external_rel_path: Option<String>,
    /// The nearest first.
    #[serde(borrow)]
    pub layer_instances: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Crop {
    pub top_left_px: [f32; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub(super) struct Layer<'a> {
    pub layer_def_uid: i64,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub side: Side,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub total_offset_x: Option<i32>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub total_offset_y: Option<i32>,
    #[serde(default)]
    pub px_offset_x: i32,
    #[serde(default)]
    pub px_offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub visible: Option<bool>,
    pub int_grid_csv: Option<Vec<u32>>,
    pub int_grid: Option<Vec<OldValue>>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(borrow, default)]
    pub entity_instances: Vec<&'a RawValue>,
}

/// A cell of an IntGrid before version 0.8, whose values count from 0.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct OldValue {
    pub coord_id: u32,
    pub v: i32,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: [i32; 2],
    pub src: [u32; 2],
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "a")]
    pub opacity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub(super) struct Entity<'a> {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    pub def_uid: i64,
    pub px: [i32; 2],
    pub width: Option<u32>,
    pub height: Option<u32>,
    #[serde(rename = "__tile")]
    pub tile: Option<EntityTile>,
    #[serde(borrow, default)]
    pub field_instances: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityTile {
    pub tileset_uid: i64,
    #[serde(default)]
    pub x: u32,
    #[serde(default)]
    pub y: u32,
    #[serde(default)]
    pub w: u32,
    #[serde(default)]
    pub h: u32,
    /// The same four, before version 1.0.
    pub src_rect: Option<[u32; 4]>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
