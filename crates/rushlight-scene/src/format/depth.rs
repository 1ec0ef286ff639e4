//! The table that lights and tints parallax layers.

use rushlight_core::Depth;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::moving::{
    Moment, Moving,
    kinds::{Color, Share},
};

/// What a drawing takes at a `depth` of 1. Nearer ones lie evenly between that and the world's plane.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DepthTable {
    /// Its share of the lights, which cast no shadows on it.
    light: Moving<Share>,
    /// The colour that it fades to once it is lit, as far as alpha says.
    tint: Moving<Color>,
}

impl Default for DepthTable {
    fn default() -> Self {
        let Depth { light, tint } = Depth::default();
        Self { light: Moving::splat(light), tint: Moving::color(tint) }
    }
}

impl DepthTable {
    pub fn at(&self, moment: &Moment) -> Depth {
        Depth { light: self.light.at(moment), tint: self.tint.at(moment) }
    }
}
