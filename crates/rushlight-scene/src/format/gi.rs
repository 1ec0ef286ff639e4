//! The `[gi]` table.

use rushlight_core::Gi;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    document::Fault,
    moving::{Moment, Moving, kinds::Share},
};

/// Emissive sprites light the scene, and light bounces off walls and occluding sprites.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GiTable {
    /// How often light bounces. 0 counts emitters alone.
    #[schemars(range(max = Gi::MAX_BOUNCES))]
    bounces: u32,
    /// The most cells along the view's longer side.
    #[schemars(range(min = Gi::RESOLUTIONS[0], max = Gi::RESOLUTIONS[1]))]
    resolution: u32,
    /// How far beyond the view things count, as a share of its longer side or of `resolution`
    /// pixels, whichever is more.
    margin: Moving<Share>,
}

impl Default for GiTable {
    fn default() -> Self {
        let Gi { bounces, resolution, margin } = Gi::default();
        Self { bounces, resolution, margin: Moving::splat(margin) }
    }
}

impl GiTable {
    pub fn checked(self) -> Result<Self, Fault> {
        let still = Gi { bounces: self.bounces, resolution: self.resolution, ..Gi::default() };
        still.validate().map_err(|error| Fault::new(error.problem).under(error.field))?;
        Ok(self)
    }

    pub fn at(&self, moment: &Moment) -> Gi {
        Gi { bounces: self.bounces, resolution: self.resolution, margin: self.margin.at(moment) }
    }
}
