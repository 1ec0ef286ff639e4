use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{LayerSet, SurfaceTable, WordOr, with_blocking_keys};
use crate::moving::{
    Moving,
    kinds::{Amount, Depth, Kind, Number, Position, Share},
};

/// A Tiled map or world, or an LDtk project.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapTable {
    /// A Tiled map (.tmx, .tmj, .json), a Tiled world (.world) or an LDtk project (.ldtk).
    pub file: String,
    /// The .tiled-project that has its classes, or "" for none. Default: the nearest above the map.
    pub project: Option<String>,
    /// The world of an LDtk project to show. Default: the first.
    pub world: Option<String>,
    /// The one level of an LDtk project to show, at the map's origin. Default: the whole world.
    pub level: Option<String>,
    /// Where the map's origin lies in the world.
    #[serde(default = "zero::<Position>")]
    pub position: Moving<Position>,
    /// The `z` of its layers. At equal `z`, maps are drawn before sprites.
    #[serde(default = "zero::<Number>")]
    pub z: Moving<Number>,
    /// What its walls are: names of layers, or filters.
    #[serde(default)]
    pub occluders: Vec<WordOr<String, WallFilter>>,
    /// How many tiles deep light fades into its walls.
    #[serde(default = "wall_depth")]
    pub wall_depth: Moving<Depth>,
    /// How tall its walls' faces are drawn. Default: 0 on an orthogonal map, and otherwise
    /// measured from each tile.
    pub face_height: Option<Moving<Amount>>,
    /// The scene's `sort_by_y`.
    #[serde(skip)]
    pub sorts_objects: bool,
    /// Changes to layers or groups, by name.
    #[serde(default)]
    pub layers: BTreeMap<String, LayerTable>,
    /// Normal, specular and emissive maps, by the name of a tileset or an image layer, or "*" for all.
    #[serde(default)]
    pub surfaces: BTreeMap<String, SurfaceTable>,
}

fn zero<K: Kind>() -> Moving<K> {
    Moving::splat(0.0)
}

fn wall_depth() -> Moving<Depth> {
    Moving::splat(rushlight_core::PlacedWalls::new(Default::default()).depth)
}

/// Changes to one layer, or to every layer in a group.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LayerTable {
    /// Greater is nearer. Default: the map's `z`.
    pub z: Option<Moving<Number>>,
    /// How far away it is, for the scene's `[depth]`. Default: 1 less its parallax along x.
    pub depth: Option<Moving<Share>>,
    /// Stands its tiles or objects up, and sorts them with the sprites at its `z`. Default: for
    /// objects, the scene's `sort_by_y`.
    pub sort_by_y: Option<bool>,
    /// Shows its own colours, whatever the light.
    #[schemars(extend("default" = false))]
    pub unlit: Option<bool>,
    /// Whether lights fall on it, as well as ambient light. Default: at a parallax of 1, or with a depth.
    pub lit: Option<bool>,
    /// Whether it is drawn and its lights shine. Default: as in Tiled.
    pub visible: Option<bool>,
    /// Under fog, draws it and lets its lights shine only where it is in sight now.
    #[schemars(extend("default" = false))]
    pub hide_in_fog: Option<bool>,
    /// Makes it a part of the HUD: unlit, in output pixels, over fog and all other effects.
    #[schemars(extend("default" = false))]
    pub overlay: Option<bool>,
    /// The layers that it and its walls are on, for `lights`, `shadowed_by` and `blocked_by`.
    pub layers: Option<LayerSet>,
}

with_blocking_keys! {
    /// Picks the tiles and objects that pass every test that is given.
    #[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
    #[serde(default, deny_unknown_fields, expecting = "a layer's name or a filter table")]
    pub(crate) struct WallFilter {
        /// The name of their layer or group. Default: every layer without parallax.
        pub layer: Option<String>,
        /// The name of an LDtk IntGrid layer, whose values are then the only things chosen.
        pub int_grid: Option<String>,
        /// The name of their tileset.
        pub tileset: Option<String>,
        /// Tile ids as Tiled shows them, from 0 in each tileset, or IntGrid values.
        pub ids: Option<Vec<u32>>,
        /// Tile ids to leave out.
        pub except_ids: Vec<u32>,
        /// The class of the tile, the object or their layer.
        pub class: Option<String>,
        /// A property of the tile, the object or their layer that is not false, 0 or empty.
        pub property: Option<String>,
        /// Which part of a tile is wall. Default: its cell, or on an isometric, staggered or hexagonal
        /// map whose walls have faces, its collision shapes if it has any.
        pub shape: Option<WallShape>,
    }
}

impl WallFilter {
    /// Whether it means an IntGrid layer's tiles, rather than its values.
    pub fn wants_pictures(&self) -> bool {
        self.tileset.is_some() || self.shape == Some(WallShape::Alpha)
    }
}

/// Which part of a tile is wall.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum WallShape {
    /// The whole cell, or the whole box of a tile object.
    #[default]
    Cell,
    /// The shapes from Tiled's collision editor.
    Collision,
    /// The texels that are at least half opaque, in the frame that is shown.
    Alpha,
}
