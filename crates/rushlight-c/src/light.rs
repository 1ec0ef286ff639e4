//! Lights of every kind.

use std::mem::MaybeUninit;

use rushlight as rl;

use crate::{
    foreign::{Range, check_reserved, choice, choices, flag, given, optional, raw},
    handles::{Handle, Handles},
    status::{Result, Status},
    values::{Color, Cone, Vec2, rushlight_cone_default},
    world::{World, change},
};

/// What glows.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum LightShape {
    /// A disc of the light's `radius`.
    Disc,
    /// An open run of 2 to 64 `corners`.
    Line,
    /// A closed outline of 3 to 64 `corners`.
    Polygon,
    /// Parallel light everywhere, from the light's `sun`.
    Sun,
}

choices!(LightShape: Disc, Line, Polygon, Sun);

/// How a light fades with distance.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Falloff {
    /// (1 - (distance / reach)^2)^2.
    Smooth,
    /// In rings, by the light's `steps`.
    Steps,
    /// Straight from each of the light's `steps` to the next.
    Curve,
    /// Not at all, up to its reach.
    Flat,
}

choices!(Falloff: Smooth, Steps, Curve, Flat);

/// How a light joins the others.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum LightBlend {
    /// Adds to them.
    Add,
    /// Among such lights the brightest counts.
    Brightest,
    /// Takes away from them and from ambient light.
    Subtract,
}

choices!(LightBlend = LightBlend: Add, Brightest, Subtract);

/// One ring of a stepped light, or one point of a curve.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Step {
    /// The share of the reach up to which it holds.
    up_to: f32,
    /// The share of the light within it.
    level: f32,
}

impl From<Step> for rl::Step {
    fn from(Step { up_to, level }: Step) -> Self {
        Self { up_to, level }
    }
}

/// Where a sun stands, in degrees.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Sun {
    /// The way that its shadows point.
    direction: f32,
    /// Above the horizon, from 0 to 90.
    elevation: f32,
    /// Its angular width, from 0 to 90.
    softness: f32,
}

/// Shines down and to the right, from 45 degrees up, 2 degrees wide.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_sun_default() -> Sun {
    let rl::Sun { direction, elevation, softness } = rl::Sun::default();
    Sun { direction, elevation, softness }
}

/// A picture that multiplies a light, and spans its reach.
#[repr(C)]
pub struct Cookie {
    /// The picture, if any.
    image: Handle,
    /// Degrees clockwise.
    rotation: f32,
    /// Stretches it before it is turned.
    scale: Vec2,
}

/// No image, upright and unscaled.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_cookie_default() -> Cookie {
    Cookie { image: Handle::default(), rotation: 0.0, scale: rl::Vec2::ONE.into() }
}

/// A glowing disc, line or polygon, or a sun.
#[repr(C)]
pub struct Light {
    /// The disc's centre, or what `corners` are measured from.
    position: Vec2,
    /// What glows.
    shape: MaybeUninit<LightShape>,
    /// Those of a line or polygon.
    corners: Range<Vec2>,
    /// Where a sun stands.
    sun: Sun,
    /// Its colour. Alpha is ignored.
    color: Color,
    /// Multiplies the colour.
    intensity: f32,
    /// The distance at which it has faded to nothing.
    reach: f32,
    /// The disc's radius. 0 gives hard shadows.
    radius: f32,
    /// How far it is above the plane, which matters to normal maps and low occluders.
    height: f32,
    /// Whether occluders and walls block it.
    shadows: MaybeUninit<bool>,
    /// Only those whose `layers` has one of these bits do.
    shadowed_by: u32,
    /// It lights only drawings whose `layers` has one of these bits.
    lights: u32,
    /// A picture that it casts.
    cookie: Cookie,
    /// The share of its light that shows in the air.
    haze: f32,
    /// Whether `cone` counts.
    has_cone: MaybeUninit<bool>,
    /// Narrows it to a beam.
    cone: Cone,
    /// How it fades with distance.
    falloff: MaybeUninit<Falloff>,
    /// For steps or a curve, from the inside out. At most 256.
    steps: Range<Step>,
    /// Whether `snap` counts.
    has_snap: MaybeUninit<bool>,
    /// Gives each cell of a world grid of this side one value.
    snap: f32,
    /// How it joins the other lights.
    blend: MaybeUninit<LightBlend>,
    /// Under fog, lights only what is in sight now.
    hide_in_fog: MaybeUninit<bool>,
    /// The middle of the base line of the standing sprite that carries it, and never blocks it.
    carrier: Vec2,
    /// Whether `carrier` counts.
    has_carrier: MaybeUninit<bool>,
    /// Room for later versions.
    reserved: [u64; 2],
}

/// A white point with a reach of 200 and hard shadows, 32 above the plane, on all layers.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_light_default() -> Light {
    let light = rl::Light::default();
    Light {
        position: light.position.into(),
        shape: raw(LightShape::Disc),
        corners: Range::EMPTY,
        sun: rushlight_sun_default(),
        color: light.color.into(),
        intensity: light.intensity,
        reach: light.reach,
        radius: light.radius,
        height: light.height,
        shadows: raw(light.shadows),
        shadowed_by: light.shadowed_by.0,
        lights: light.lights.0,
        cookie: rushlight_cookie_default(),
        haze: light.haze,
        has_cone: raw(false),
        cone: rushlight_cone_default(),
        falloff: raw(Falloff::Smooth),
        steps: Range::EMPTY,
        has_snap: raw(false),
        snap: 0.0,
        blend: raw(light.blend),
        hide_in_fog: raw(light.hide_in_fog),
        has_carrier: raw(false),
        carrier: Vec2::default(),
        reserved: [0; 2],
    }
}

impl Light {
    fn read(&self, handles: &Handles) -> Result<rl::Light> {
        check_reserved(self.reserved, "light")?;
        let Sun { direction, elevation, softness } = self.sun;
        let Cookie { image, rotation, scale } = self.cookie;
        let cookie = |image| rl::Cookie { image, rotation, scale: scale.into() };
        Ok(rl::Light {
            position: self.position.into(),
            shape: match choice(&self.shape, "shape")? {
                LightShape::Disc => rl::LightShape::Disc,
                LightShape::Line => rl::LightShape::Line(self.corners.collect("corners")?),
                LightShape::Polygon => rl::LightShape::Polygon(self.corners.collect("corners")?),
                LightShape::Sun => rl::LightShape::Sun(rl::Sun { direction, elevation, softness }),
            },
            color: self.color.into(),
            intensity: self.intensity,
            reach: self.reach,
            radius: self.radius,
            height: self.height,
            shadows: flag(&self.shadows),
            shadowed_by: rl::Layers(self.shadowed_by),
            lights: rl::Layers(self.lights),
            cookie: handles.optional(image, "cookie")?.map(cookie),
            haze: self.haze,
            cone: optional(&self.has_cone, self.cone.into()),
            falloff: match choice(&self.falloff, "falloff")? {
                Falloff::Smooth => rl::Falloff::Smooth,
                Falloff::Steps => rl::Falloff::Steps(self.steps.collect("steps")?),
                Falloff::Curve => rl::Falloff::Curve(self.steps.collect("steps")?),
                Falloff::Flat => rl::Falloff::Flat,
            },
            snap: optional(&self.has_snap, self.snap),
            blend: choice(&self.blend, "blend")?.into(),
            hide_in_fog: flag(&self.hide_in_fog),
            carrier: optional(&self.has_carrier, self.carrier.into()),
        })
    }
}

/// Adds a light to this frame.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_add_light(world: Option<&mut World>, light: Option<&Light>) -> Status {
    change(world, |world| {
        world.frame.lights.push(given(light, "light")?.read(&world.handles)?);
        Ok(())
    })
}
