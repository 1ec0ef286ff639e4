//! A level, its layers and what they hold.

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{Rgb, Side};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(crate) struct Level<'a> {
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
pub(crate) struct Crop {
    pub top_left_px: [f32; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub(crate) struct Layer<'a> {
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
pub(crate) struct OldValue {
    pub coord_id: u32,
    pub v: i32,
}

#[derive(Deserialize)]
pub(crate) struct Tile {
    pub px: [i32; 2],
    pub src: [u32; 2],
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "a")]
    pub opacity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub(crate) struct Entity<'a> {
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
pub(crate) struct EntityTile {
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
pub(crate) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
