use rushlight_core::{Cone, Light};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    document::Fault,
    moving::{
        Moment, Moving,
        kinds::{Amount, Color, Number, Position, Spread},
    },
};

/// A glowing disc that lights the plane around it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LightTable {
    /// The disc's centre.
    pub position: Moving<Position>,
    /// The light's colour. Alpha is ignored.
    color: Moving<Color>,
    /// Multiplies the colour.
    intensity: Moving<Amount>,
    /// The distance at which it has faded to nothing.
    reach: Moving<Amount>,
    /// The disc's radius. 0 gives hard shadows.
    radius: Moving<Amount>,
    /// How far it is above the plane, which changes nothing on flat ground.
    height: Moving<Amount>,
    /// Whether occluders and walls block it.
    shadows: bool,
    /// How it fades with distance.
    falloff: Falloff,
    /// Narrows it to a beam.
    cone: Option<ConeTable>,
}

/// How a light fades with distance.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Falloff {
    /// (1 − (d / reach)²)² at distance d.
    Smooth,
}

/// A beam, which fades between its two widths.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct ConeTable {
    /// Where it points, in degrees clockwise from +x.
    direction: Moving<Number>,
    /// The full width in degrees that gets all of the light. Default: 40, or `outer` if less.
    inner: Option<Moving<Spread>>,
    /// The full width in degrees beyond which there is no light.
    outer: Moving<Spread>,
}

impl Default for LightTable {
    fn default() -> Self {
        let light = Light::default();
        Self {
            position: Moving::splat(0.0),
            color: Moving::color(light.color),
            intensity: Moving::splat(light.intensity),
            reach: Moving::splat(light.reach),
            radius: Moving::splat(light.radius),
            height: Moving::splat(32.0),
            shadows: light.shadows,
            falloff: Falloff::Smooth,
            cone: None,
        }
    }
}

impl Default for ConeTable {
    fn default() -> Self {
        let Cone { direction, outer, .. } = Cone::default();
        Self { direction: Moving::splat(direction), inner: None, outer: Moving::splat(outer) }
    }
}

impl LightTable {
    /// Checks what no single key shows.
    pub fn check(&self) -> Result<(), Fault> {
        let Some(ConeTable { inner: Some(inner), outer, .. }) = &self.cone else { return Ok(()) };
        match (inner.still(), outer.still()) {
            (Some(inner), Some(outer)) if inner > outer => {
                Err(Fault::new(format!("is {inner}, but must be at most `outer`, {outer}"))
                    .help("narrow `inner`, or widen `outer`")
                    .under("inner")
                    .under("cone"))
            }
            _ => Ok(()),
        }
    }

    pub fn at(&self, moment: &Moment) -> Light {
        let cone = self.cone.as_ref().map(|cone| {
            let outer = cone.outer.at(moment);
            let inner = cone.inner.as_ref().map_or(Cone::default().inner, |inner| inner.at(moment));
            Cone { direction: cone.direction.at(moment), inner: inner.min(outer), outer }
        });
        Light {
            position: self.position.at(moment),
            color: self.color.at(moment),
            intensity: self.intensity.at(moment),
            reach: self.reach.at(moment),
            radius: self.radius.at(moment),
            shadows: self.shadows,
            cone,
            ..Light::default()
        }
    }
}
