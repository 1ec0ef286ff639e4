//! What glows, where that is not a disc.

use std::sync::{Arc, OnceLock};

use glam::Vec2;
use rushlight_core::{LightShape, Sun};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    document::Fault,
    moving::{
        Moment, Moving, Signal,
        kinds::{Elevation, Number, Offset, Softness},
    },
};

/// Where a sun stands, in degrees.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SunTable {
    /// The way that its light travels and its shadows point, clockwise from +x.
    direction: Moving<Number>,
    /// Above the horizon. At 45, a shadow is as long as its occluder is high.
    elevation: Moving<Elevation>,
    /// Its angular width. 0 gives hard shadows.
    softness: Moving<Softness>,
}

impl Default for SunTable {
    fn default() -> Self {
        let sun = Sun::default();
        Self {
            direction: Moving::splat(sun.direction),
            elevation: Moving::splat(sun.elevation),
            softness: Moving::splat(sun.softness),
        }
    }
}

impl SunTable {
    pub fn at(&self, moment: &Moment) -> Sun {
        Sun {
            direction: self.direction.at(moment),
            elevation: self.elevation.at(moment),
            softness: self.softness.at(moment),
        }
    }

    pub fn signals(&self) -> [&Signal; 3] {
        [self.direction.signal(), self.elevation.signal(), self.softness.signal()]
    }
}

/// Points that are measured from the light's position.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub(super) struct Corners {
    points: Vec<Moving<Offset>>,
    /// Shared by all frames, if no point moves.
    #[serde(skip)]
    still: OnceLock<Option<Arc<[Vec2]>>>,
}

impl Corners {
    pub fn check(&self, fewest: usize) -> Result<(), Fault> {
        let (count, most) = (self.points.len(), LightShape::MAX_CORNERS);
        if !(fewest..=most).contains(&count) {
            let problem = format!("has {count} points, but must have from {fewest} to {most}");
            return Err(Fault::new(problem));
        }
        Ok(())
    }

    pub fn at(&self, moment: &Moment) -> Arc<[Vec2]> {
        let still = self.still.get_or_init(|| self.points.iter().map(Moving::still).collect());
        still.clone().unwrap_or_else(|| self.points.iter().map(|it| it.at(moment)).collect())
    }

    pub fn signals(&self) -> impl Iterator<Item = &Signal> {
        self.points.iter().map(Moving::signal)
    }
}
