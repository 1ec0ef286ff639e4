//! A sprite's `footprint` key.

use glam::{Vec2, Vec4Swizzles};
use rushlight_core::{Footprint, Rect};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    document::Fault,
    moving::{
        Moving,
        kinds::{Area, Disc, Kind, Offset, Ratio},
    },
};

/// The ground that a block stands on, from its origin: one of `rect`, `polygon` and `circle`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FootprintTable {
    /// A box, as [x, y, width, height].
    rect: Option<Moving<Area>>,
    /// A closed outline of three or more points, in either winding.
    polygon: Option<Vec<Moving<Offset>>>,
    /// A disc, as [x, y, radius].
    circle: Option<Moving<Disc>>,
    /// How tall its faces are drawn. What is above them is its top.
    height: Moving<Ratio>,
}

impl FootprintTable {
    pub fn checked(&self, foreshortening: f32) -> Result<Footprint, Fault> {
        let height = still("height", &self.height)?;
        let footprint = match (&self.rect, &self.polygon, &self.circle) {
            (Some(rect), None, None) => {
                let area = still("rect", rect)?;
                Footprint::rect(Rect { min: area.xy(), max: area.xy() + area.zw() }, height)
            }
            (None, Some(points), None) => {
                let points = points.iter().map(|point| still("polygon", point));
                Footprint::polygon(&points.collect::<Result<Vec<Vec2>, _>>()?, height)
            }
            (None, None, Some(disc)) => {
                let disc = still("circle", disc)?;
                Footprint::ellipse(disc.xy(), Vec2::new(1.0, foreshortening) * disc.z, height)
            }
            _ => return Err(Fault::new("must have one of `rect`, `polygon` and `circle`")),
        };
        footprint.map_err(|error| Fault::new(error.problem).under(error.field))
    }
}

fn still<K: Kind>(key: &str, value: &Moving<K>) -> Result<K::Value, Fault> {
    let fault = || Fault::new("cannot move").help("move or scale the sprite instead").under(key);
    value.still().ok_or_else(fault)
}
