//! A project, its worlds, and what it defines for all levels.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Rgb, Side};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a project")]
pub(crate) struct Project<'a> {
    #[serde(borrow)]
    pub defs: Definitions<'a>,
    pub default_grid_size: Option<Side>,
    pub world_layout: Option<WorldLayout>,
    #[serde(borrow, default)]
    pub levels: Vec<&'a RawValue>,
    #[serde(borrow, default)]
    pub worlds: Vec<World<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct World<'a> {
    pub identifier: String,
    pub world_layout: Option<WorldLayout>,
    #[serde(borrow)]
    pub levels: Vec<&'a RawValue>,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) enum WorldLayout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Deserialize)]
pub(crate) struct Definitions<'a> {
    pub layers: Vec<LayerDef>,
    #[serde(default)]
    pub entities: Vec<EntityDef>,
    #[serde(borrow, default)]
    pub tilesets: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TilesetDef {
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
pub(crate) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct LayerDef {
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
pub(crate) enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
pub(crate) struct ValueDef {
    /// Older versions count from 1 in the list's order.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: Rgb,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct EntityDef {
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
pub(crate) enum TileMode {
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
pub(crate) struct FieldDef {
    pub identifier: String,
    pub editor_display_mode: Option<String>,
    pub editor_text_suffix: Option<String>,
}
