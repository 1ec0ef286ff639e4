use rushlight_core::{Falloff, Light, LightBlend};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    WordOr,
    cone::ConeTable,
    falloff::{NamedFalloff, Rings},
};
use crate::{
    document::Fault,
    moving::{
        Moment, Moving, Signal,
        kinds::{Amount, Color, Position, Ratio},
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
    #[schemars(extend("default" = "smooth"))]
    falloff: WordOr<NamedFalloff, Rings>,
    /// Gives each cell of a world grid of this side one value.
    snap: Option<Moving<Ratio>>,
    /// Whether it brightens or darkens.
    blend: LightBlend,
    /// Narrows it to a beam.
    cone: Option<ConeTable>,
    /// Lights only what is in sight now. Default: if it follows a sprite that hides in fog.
    pub hide_in_fog: Option<bool>,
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
            height: Moving::splat(light.height),
            shadows: light.shadows,
            falloff: WordOr::Word(NamedFalloff::Smooth),
            snap: None,
            blend: light.blend,
            cone: None,
            hide_in_fog: None,
        }
    }
}

impl LightTable {
    /// Checks what no single key shows.
    pub fn check(&self) -> Result<(), Fault> {
        self.rings().map_or(Ok(()), Rings::check).map_err(|fault| fault.under("falloff"))?;
        self.cone.as_ref().map_or(Ok(()), ConeTable::check)
    }

    pub fn at(&self, moment: &Moment) -> Light {
        Light {
            position: self.position.at(moment),
            color: self.color.at(moment),
            intensity: self.intensity.at(moment),
            reach: self.reach.at(moment),
            radius: self.radius.at(moment),
            shadows: self.shadows,
            cone: self.cone.as_ref().map(|cone| cone.at(moment)),
            falloff: self.rings().map_or(Falloff::Smooth, |rings| rings.at(moment)),
            snap: self.snap.as_ref().map(|side| side.at(moment)),
            blend: self.blend,
            hide_in_fog: self.hide_in_fog.unwrap_or_else(|| self.position.follows_hidden(moment)),
            height: self.height.at(moment),
            ..Light::default()
        }
    }

    /// All that [`at`](Self::at) depends on.
    pub fn signals(&self) -> impl Iterator<Item = &Signal> {
        let amounts = [&self.intensity, &self.reach, &self.radius].map(Moving::signal);
        [self.position.signal(), self.color.signal()]
            .into_iter()
            .chain(amounts)
            .chain(self.snap.iter().map(Moving::signal))
            .chain(self.cone.iter().flat_map(ConeTable::signals))
            .chain(self.rings().into_iter().flat_map(Rings::signals))
    }

    fn rings(&self) -> Option<&Rings> {
        match &self.falloff {
            WordOr::Word(NamedFalloff::Smooth) => None,
            WordOr::Value(rings) => Some(rings),
        }
    }
}
