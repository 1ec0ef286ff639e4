use std::path::Path;

use glam::Vec2;
use rushlight_core::{Cookie, Falloff, Light, LightBlend, LightShape};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    LayerChoice, LayerNames, WordOr,
    cone::ConeTable,
    falloff::{NamedFalloff, Rings},
    image_file::ImageFile,
    light_shape::{Corners, SunTable},
};
use crate::{
    document::Fault,
    files::Files,
    moving::{
        Moment, Moving, Signal,
        kinds::{Amount, Color, Factors, Number, Position, Ratio},
    },
};

/// A glowing disc, line or polygon that lights the plane around it, or a sun.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LightTable {
    /// The disc's centre, or what `line`, `polygon` and a sun's `image` are measured from.
    pub position: Moving<Position>,
    /// The light's colour. Alpha is ignored.
    color: Moving<Color>,
    /// Multiplies the colour.
    intensity: Moving<Amount>,
    /// The distance at which it has faded to nothing. For a sun, half the side of its `image`.
    #[schemars(extend("default" = Light::default().reach))]
    reach: Option<Moving<Amount>>,
    /// The disc's radius. 0 gives hard shadows.
    #[schemars(extend("default" = Light::default().radius))]
    radius: Option<Moving<Amount>>,
    /// How far it is above the ground. If a standing sprite carries it, the default is its offset upwards.
    #[schemars(extend("default" = Light::default().height))]
    height: Option<Moving<Amount>>,
    /// Makes it parallel light that reaches everywhere.
    sun: Option<Box<SunTable>>,
    /// Makes it an open run of points, which shines to both sides.
    #[schemars(length(min = 2, max = LightShape::MAX_CORNERS))]
    line: Option<Corners>,
    /// Makes it a closed outline. All inside it is fully lit.
    #[schemars(length(min = 3, max = LightShape::MAX_CORNERS))]
    polygon: Option<Corners>,
    /// A picture that it casts, which spans the reach. A sun's repeats.
    image: Option<ImageFile>,
    /// Turns `image` by this many degrees clockwise.
    #[schemars(extend("default" = 0))]
    rotation: Option<Moving<Number>>,
    /// Stretches `image`. A negative factor flips it.
    #[schemars(extend("default" = 1))]
    scale: Option<Moving<Factors>>,
    /// Whether occluders and walls block it.
    shadows: bool,
    /// The layers whose occluders and walls do. Default: all.
    shadowed_by: Option<LayerChoice>,
    /// The layers whose sprites and tiles it lights. Default: all.
    lights: Option<LayerChoice>,
    /// The share of its light that shows in the air, over all drawings and the background.
    pub haze: Moving<Amount>,
    /// How it fades with distance.
    #[schemars(extend("default" = "smooth"))]
    falloff: Option<WordOr<NamedFalloff, Rings>>,
    /// Gives each cell of a world grid of this side one value.
    snap: Option<Moving<Ratio>>,
    /// How it joins the other lights.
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
            reach: None,
            radius: None,
            height: None,
            sun: None,
            line: None,
            polygon: None,
            image: None,
            rotation: None,
            scale: None,
            shadows: light.shadows,
            shadowed_by: None,
            lights: None,
            haze: Moving::splat(light.haze),
            falloff: None,
            snap: None,
            blend: light.blend,
            cone: None,
            hide_in_fog: None,
        }
    }
}

impl LightTable {
    /// Checks what no single key shows, and finds its image and its layers.
    pub fn load(&mut self, folder: &Path, files: &mut Files) -> Result<(), Fault> {
        self.check_shape()?;
        self.check_idle_keys()?;
        self.rings().map_or(Ok(()), Rings::check).map_err(|fault| fault.under("falloff"))?;
        self.cone.as_ref().map_or(Ok(()), ConeTable::check)?;
        if let Some(image) = &mut self.image {
            image.load(folder, files).map_err(|fault| fault.under("image"))?;
        }
        for (key, choice) in [("lights", &mut self.lights), ("shadowed_by", &mut self.shadowed_by)]
        {
            let loaded = choice.iter_mut().try_for_each(|it| it.load(&mut files.layer_names));
            loaded.map_err(|fault| fault.under(key))?;
        }
        Ok(())
    }

    /// Refuses a layer that nothing is on.
    pub fn check_layers(&self, names: &LayerNames) -> Result<(), Fault> {
        for (key, choice) in [("lights", &self.lights), ("shadowed_by", &self.shadowed_by)] {
            choice.iter().try_for_each(|it| it.check(names)).map_err(|fault| fault.under(key))?;
        }
        Ok(())
    }

    /// Those of `sun`, `line` and `polygon` that it has.
    pub fn shape_keys(&self) -> impl Iterator<Item = &'static str> {
        given([
            ("sun", self.sun.is_some()),
            ("line", self.line.is_some()),
            ("polygon", self.polygon.is_some()),
        ])
    }

    fn check_shape(&self) -> Result<(), Fault> {
        let mut shapes = self.shape_keys();
        if let (Some(first), Some(second)) = (shapes.next(), shapes.next()) {
            return Err(Fault::new(format!("cannot be given with `{first}`"))
                .help("give each shape a light of its own")
                .under(second));
        }
        for (key, corners, fewest) in [("line", &self.line, 2), ("polygon", &self.polygon, 3)] {
            corners.iter().try_for_each(|it| it.check(fewest)).map_err(|it| it.under(key))?;
        }
        Ok(())
    }

    /// Refuses a key that would change nothing.
    fn check_idle_keys(&self) -> Result<(), Fault> {
        let is_sun = self.sun.is_some();
        let mut of_a_lamp = given([
            ("radius", self.radius.is_some()),
            ("height", self.height.is_some()),
            ("cone", self.cone.is_some()),
            ("falloff", self.falloff.is_some()),
            ("snap", self.snap.is_some()),
        ]);
        if let (true, Some(key)) = (is_sun, of_a_lamp.next()) {
            return Err(Fault::new("means nothing for a sun")
                .help("remove it; `sun.softness` and `sun.elevation` shape a sun's shadows")
                .under(key));
        }
        let mut of_an_image = given([
            ("rotation", self.rotation.is_some()),
            ("scale", self.scale.is_some()),
            ("reach", is_sun && self.reach.is_some()),
            ("position", is_sun && self.position.still() != Some(Vec2::ZERO)),
        ]);
        if let (None, Some(key)) = (&self.image, of_an_image.next()) {
            let whose = if is_sun { "a sun" } else { "a light" };
            return Err(Fault::new(format!("means nothing for {whose} without an `image`"))
                .help("remove it, or add an `image`")
                .under(key));
        }
        Ok(())
    }

    #[inline]
    pub fn at(&self, moment: &Moment) -> Light {
        let plain = Light::default();
        let mut light = Light {
            position: self.position.at(moment),
            shape: match (&self.sun, &self.line, &self.polygon) {
                (Some(sun), ..) => LightShape::Sun(sun.at(moment)),
                (_, Some(run), _) => LightShape::Line(run.at(moment)),
                (.., Some(outline)) => LightShape::Polygon(outline.at(moment)),
                (None, None, None) => LightShape::Disc,
            },
            color: self.color.at(moment),
            intensity: self.intensity.at(moment),
            reach: Moving::at_or(&self.reach, moment, plain.reach),
            radius: Moving::at_or(&self.radius, moment, plain.radius),
            height: Moving::at_or(&self.height, moment, plain.height),
            shadows: self.shadows,
            shadowed_by: LayerChoice::or_all(&self.shadowed_by),
            lights: LayerChoice::or_all(&self.lights),
            cookie: self.image.as_ref().and_then(|file| file.image).map(|image| Cookie {
                image,
                rotation: Moving::at_or(&self.rotation, moment, 0.0),
                scale: Moving::at_or(&self.scale, moment, Vec2::ONE),
            }),
            haze: self.haze.at(moment),
            cone: self.cone.as_ref().map(|cone| cone.at(moment)),
            falloff: match &self.falloff {
                None | Some(WordOr::Word(NamedFalloff::Smooth)) => Falloff::Smooth,
                Some(WordOr::Word(NamedFalloff::Flat)) => Falloff::Flat,
                Some(WordOr::Value(rings)) => rings.at(moment),
            },
            snap: self.snap.as_ref().map(|side| side.at(moment)),
            blend: self.blend,
            hide_in_fog: self.hide_in_fog.unwrap_or_else(|| self.position.follows_hidden(moment)),
            carrier: None,
        };
        if let Some(foot) = self.position.carrier(moment) {
            self.carry(&mut light, foot, moment);
        }
        light
    }

    /// Gives one of its lights to what stands on this foot. A height that is given stays.
    pub fn carry(&self, light: &mut Light, foot: Vec2, moment: &Moment) {
        light.carry(foot);
        light.height = Moving::at_or(&self.height, moment, light.height);
    }

    /// All that the light on the ground depends on, which `haze` is no part of.
    pub fn signals(&self) -> impl Iterator<Item = &Signal> {
        let lengths = [&self.reach, &self.radius, &self.height].into_iter().flatten();
        [self.position.signal(), self.color.signal(), self.intensity.signal()]
            .into_iter()
            .chain(lengths.map(Moving::signal))
            .chain(self.sun.iter().flat_map(|sun| sun.signals()))
            .chain(self.line.iter().chain(&self.polygon).flat_map(Corners::signals))
            .chain(self.rotation.iter().map(Moving::signal))
            .chain(self.scale.iter().map(Moving::signal))
            .chain(self.snap.iter().map(Moving::signal))
            .chain(self.cone.iter().flat_map(ConeTable::signals))
            .chain(self.rings().into_iter().flat_map(Rings::signals))
    }

    fn rings(&self) -> Option<&Rings> {
        if let Some(WordOr::Value(rings)) = &self.falloff { Some(rings) } else { None }
    }
}

fn given<const N: usize>(keys: [(&'static str, bool); N]) -> impl Iterator<Item = &'static str> {
    keys.into_iter().filter_map(|(key, is_given)| is_given.then_some(key))
}
