use bevy::prelude::*;
use rushlight::Layers;

use super::LightLayers;
use crate::{
    axes::{self, Place},
    complaints::Fault,
    gather::{Kept, Mirror},
};

/// A glowing disc, line or polygon, or a sun. Lengths are in world units. Its shape and its cookie
/// turn and scale with the entity; `reach`, `radius` and `height` do not scale.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform, Visibility, Kept<rushlight::Light>)]
pub struct Light2d {
    /// What glows.
    pub shape: LightShape,
    /// Its colour. Alpha is ignored.
    pub color: Color,
    /// Multiplies the colour. Must not be negative.
    pub intensity: f32,
    /// The distance at which it has faded to nothing.
    pub reach: f32,
    /// The disc's radius. 0 gives hard shadows, and larger discs softer ones.
    pub radius: f32,
    /// How far it is above the plane, which matters to normal maps and to low occluders.
    pub height: f32,
    /// Narrows it to a beam.
    pub beam: Option<Beam>,
    /// How it fades with distance.
    pub falloff: Falloff,
    /// A picture that it casts, which spans the square of the reach.
    pub cookie: Option<Handle<Image>>,
    /// The share of its light that shows in the air.
    pub haze: f32,
    /// Gives each cell of a world grid of this side one value.
    pub snap: Option<f32>,
    /// How it joins the other lights.
    pub blend: LightBlend,
    /// Whether occluders block it.
    pub shadows: bool,
    /// Only occluders on one of these layers block it.
    pub shadowed_by: LightLayers,
    /// It lights only what is on one of these layers.
    pub lights: LightLayers,
    /// Under fog, lights only what is in sight now.
    pub hide_in_fog: bool,
}

/// What glows.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default)]
pub enum LightShape {
    /// A disc of the light's `radius`.
    #[default]
    Disc,
    /// An open run of 2 to 64 corners, which shines to both sides.
    Line(Vec<Vec2>),
    /// A closed outline of 3 to 64 corners.
    Polygon(Vec<Vec2>),
    /// Parallel light everywhere, which travels along the entity's +x.
    Sun {
        /// Radians above the horizon. At π/4, a shadow is as long as its occluder is high.
        elevation: f32,
        /// Its angular width in radians. 0 gives hard shadows.
        softness: f32,
    },
}

/// A wedge around the entity's +x. Between its two widths it fades.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default)]
pub struct Beam {
    /// The full width in radians that gets everything, from 0 to `outer`.
    pub inner: f32,
    /// The full width in radians beyond which there is nothing, up to 2π.
    pub outer: f32,
}

/// How a light fades with distance d.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default)]
pub enum Falloff {
    /// (1 − (d / reach)²)².
    #[default]
    Smooth,
    /// Rings from the inside out: up to a share of the reach, a share of the light.
    Steps(Vec<(f32, f32)>),
    /// Like `Steps`, but the level runs straight from each to the next.
    Curve(Vec<(f32, f32)>),
    /// Not at all: it ends at its reach, or at its cookie's border.
    Flat,
}

/// How a light joins the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Clone, Debug, Default)]
pub enum LightBlend {
    /// Adds to them.
    #[default]
    Add,
    /// Among such lights the brightest counts. That adds to the others.
    Brightest,
    /// Takes away from them and from ambient light, down to black.
    Subtract,
}

impl Default for Light2d {
    fn default() -> Self {
        let rushlight::Light { intensity, reach, radius, height, .. } = default();
        Self {
            shape: default(),
            color: Color::WHITE,
            intensity,
            reach,
            radius,
            height,
            beam: None,
            falloff: default(),
            cookie: None,
            haze: 0.0,
            snap: None,
            blend: default(),
            shadows: true,
            shadowed_by: LightLayers::ALL,
            lights: LightLayers::ALL,
            hide_in_fog: false,
        }
    }
}

impl Default for Beam {
    fn default() -> Self {
        let rushlight::Cone { inner, outer, .. } = default();
        Self { inner: inner.to_radians(), outer: outer.to_radians() }
    }
}

impl Beam {
    pub(crate) fn convert(self, place: Place) -> rushlight::Cone {
        let [inner, outer] = [self.inner, self.outer].map(axes::degrees);
        rushlight::Cone { direction: place.direction(), inner, outer }
    }
}

impl Light2d {
    pub(crate) fn convert(
        &self,
        transform: &GlobalTransform,
        mirror: &mut Mirror,
    ) -> Result<rushlight::Light, Fault> {
        let place = Place::from(transform);
        let cookie = mirror.optional_image("cookie", &self.cookie)?.map(|image| {
            let (scale, rotation) = axes::scale_and_rotation(place.0.matrix2);
            rushlight::Cookie { image, rotation, scale }
        });
        let light = rushlight::Light {
            position: place.position(),
            shape: self.shape.convert(place),
            color: axes::color(self.color),
            intensity: self.intensity,
            reach: self.reach,
            radius: self.radius,
            height: self.height,
            shadows: self.shadows,
            shadowed_by: Layers(self.shadowed_by.0),
            lights: Layers(self.lights.0),
            cookie,
            haze: self.haze,
            cone: self.beam.map(|beam| beam.convert(place)),
            falloff: self.falloff.convert(),
            snap: self.snap,
            blend: match self.blend {
                LightBlend::Add => rushlight::LightBlend::Add,
                LightBlend::Brightest => rushlight::LightBlend::Brightest,
                LightBlend::Subtract => rushlight::LightBlend::Subtract,
            },
            hide_in_fog: self.hide_in_fog,
            carrier: None,
        };
        light.validate(mirror.assets())?;
        Ok(light)
    }
}

impl LightShape {
    fn convert(&self, place: Place) -> rushlight::LightShape {
        let placed = |corners: &[Vec2]| corners.iter().map(|&corner| place.step(corner)).collect();
        match *self {
            Self::Disc => rushlight::LightShape::Disc,
            Self::Line(ref corners) => rushlight::LightShape::Line(placed(corners)),
            Self::Polygon(ref corners) => rushlight::LightShape::Polygon(placed(corners)),
            Self::Sun { elevation, softness } => rushlight::LightShape::Sun(rushlight::Sun {
                direction: place.direction(),
                elevation: axes::degrees(elevation),
                softness: axes::degrees(softness),
            }),
        }
    }
}

impl Falloff {
    fn convert(&self) -> rushlight::Falloff {
        let step = |&(up_to, level): &(f32, f32)| rushlight::Step { up_to, level };
        match self {
            Self::Smooth => rushlight::Falloff::Smooth,
            Self::Steps(steps) => rushlight::Falloff::Steps(steps.iter().map(step).collect()),
            Self::Curve(steps) => rushlight::Falloff::Curve(steps.iter().map(step).collect()),
            Self::Flat => rushlight::Falloff::Flat,
        }
    }
}
