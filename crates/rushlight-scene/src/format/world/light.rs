use glam::Vec3;
use rushlight_core::{Cone, Light3d, Light3dKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    document::Fault,
    format::cone::check_widths,
    moving::{
        Moment, Moving,
        kinds::{Amount, Color, Softness, Spread, Vector},
    },
};

/// A light in the 3D scene.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Light3dTable {
    /// What sort it is.
    kind: LightKind,
    /// Where a spot or point light stands.
    position: Moving<Vector>,
    /// The way that a sun's or a spot's light travels.
    direction: Moving<Vector>,
    /// The light's colour. Alpha is ignored.
    color: Moving<Color>,
    /// What it gives on a matte white face turned to it; for a spot or point, at a distance of 1.
    intensity: Moving<Amount>,
    /// Where a spot or point light has faded to nothing. Default: it reaches everything.
    reach: Option<Moving<Amount>>,
    /// A spot's beam.
    cone: SpotCone,
    /// Whether it casts shadows.
    shadows: bool,
    /// The source's angular width in degrees. 0 gives a crisp, smooth edge.
    softness: Moving<Softness>,
}

/// The sorts of 3D light.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum LightKind {
    /// Parallel light from infinitely far.
    Sun,
    /// A beam, which falls with the square of the distance.
    Spot,
    /// Light in all directions, which falls with the square of the distance.
    Point,
}

/// A beam, which fades between its two widths.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct SpotCone {
    /// The full width in degrees at full strength. Default: 40, or `outer` if less.
    inner: Option<Moving<Spread>>,
    /// The full width in degrees beyond which there is nothing. Default: 60.
    outer: Option<Moving<Spread>>,
}

impl Default for Light3dTable {
    fn default() -> Self {
        let light = Light3d::default();
        Self {
            kind: LightKind::Sun,
            position: Moving::vector(light.position),
            direction: Moving::vector(light.direction),
            color: Moving::color(light.color),
            intensity: Moving::splat(light.intensity),
            reach: None,
            cone: SpotCone::default(),
            shadows: light.shadows,
            softness: Moving::splat(light.softness),
        }
    }
}

impl Light3dTable {
    /// Checks what no single key shows.
    pub fn check(&self) -> Result<(), Fault> {
        if self.kind != LightKind::Point && self.direction.still() == Some(Vec3::ZERO) {
            return Err(Fault::new("is zero, but must point somewhere")
                .help("[0, -1, 0] shines straight down")
                .under("direction"));
        }
        let has_cone = self.cone.inner.is_some() || self.cone.outer.is_some();
        if has_cone && self.kind != LightKind::Spot {
            let fault =
                Fault::new("belongs to a spot").help("write `kind = \"spot\"`, or remove it");
            return Err(fault.under("cone"));
        }
        let outer = self.cone.outer.as_ref().map_or(Some(Cone::default().outer), Moving::still);
        check_widths(self.cone.inner.as_ref().and_then(Moving::still), outer)
    }

    pub fn at(&self, moment: &Moment) -> Light3d {
        let kind = match self.kind {
            LightKind::Sun => Light3dKind::Sun,
            LightKind::Point => Light3dKind::Point,
            LightKind::Spot => {
                let outer = Moving::at_or(&self.cone.outer, moment, Cone::default().outer);
                let inner = Moving::at_or(&self.cone.inner, moment, Cone::default().inner);
                Light3dKind::Spot { inner: inner.min(outer), outer }
            }
        };
        Light3d {
            kind,
            position: self.position.at(moment),
            direction: self.direction.at(moment).normalize_or(Vec3::NEG_Y),
            color: self.color.at(moment),
            intensity: self.intensity.at(moment),
            reach: self.reach.as_ref().map(|reach| reach.at(moment)),
            shadows: self.shadows,
            softness: self.softness.at(moment),
        }
    }
}
