use std::sync::Arc;

use glam::Vec2;

use crate::{Color, ImageId, Layers};

/// A glowing disc, line or polygon that lights the plane around it, or a sun.
///
/// At distance d it adds `color · intensity · falloff(d)`, times its cone and its cookie, times
/// the share of its angular width that is not blocked.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    /// The disc's centre, or what the corners of another shape are measured from.
    pub position: Vec2,
    /// What glows.
    pub shape: LightShape,
    /// Its colour. Alpha is ignored.
    pub color: Color,
    /// Multiplies the colour. Must not be negative.
    pub intensity: f32,
    /// The distance at which it has faded to nothing. Must not be negative.
    pub reach: f32,
    /// The disc's radius. 0 gives hard shadows, and larger discs softer ones.
    pub radius: f32,
    /// How far it is above the plane, which matters to normal maps and to low occluders. It
    /// reaches `radius` above and below that.
    pub height: f32,
    /// Whether occluders and walls block it.
    pub shadows: bool,
    /// Only occluders and walls on one of these layers block it.
    pub shadowed_by: Layers,
    /// It lights only drawings on one of these layers.
    pub lights: Layers,
    /// A picture that it casts.
    pub cookie: Option<Cookie>,
    /// The share of its light that shows in the air, over all drawings and the background.
    pub haze: f32,
    /// Narrows it to a beam.
    pub cone: Option<Cone>,
    /// How it fades with distance.
    pub falloff: Falloff,
    /// Gives each cell of a world grid of this side one value, measured from the centre of the
    /// light's own cell to that cell's centre.
    pub snap: Option<f32>,
    /// How it joins the other lights.
    pub blend: LightBlend,
    /// Under fog, lights only what is in sight now, so that it gives its carrier away nowhere else.
    pub hide_in_fog: bool,
    /// The [foot](crate::Sprite::foot) of the standing sprite that carries it, or a point in the
    /// block that it is mounted on. That one never blocks it; see [`carry`](Self::carry).
    pub carrier: Option<Vec2>,
}

impl Light {
    /// Gives it to the standing sprite with this [foot](crate::Sprite::foot). If it is drawn above
    /// that, it moves down to the base line, and its offset upwards becomes its height.
    pub fn carry(&mut self, foot: Vec2) {
        self.carrier = Some(foot);
        self.height = put_down(&mut self.position, foot).unwrap_or(self.height);
    }
}

/// Moves a point that is drawn above a foot down to its base line, and returns how high it was.
pub(crate) fn put_down(point: &mut Vec2, foot: Vec2) -> Option<f32> {
    (point.y < foot.y).then(|| foot.y - std::mem::replace(&mut point.y, foot.y))
}

impl Default for Light {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            color: Color::WHITE,
            intensity: 1.0,
            reach: 200.0,
            radius: 0.0,
            shape: LightShape::Disc,
            height: 32.0,
            shadows: true,
            shadowed_by: Layers::ALL,
            lights: Layers::ALL,
            cookie: None,
            haze: 0.0,
            cone: None,
            falloff: Falloff::Smooth,
            snap: None,
            blend: LightBlend::Add,
            hide_in_fog: false,
            carrier: None,
        }
    }
}

/// What glows. Falloff and cone are measured from its nearest point.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum LightShape {
    /// A disc of the light's `radius`.
    #[default]
    Disc,
    /// An open run of two or more corners, which shines to both sides.
    Line(Arc<[Vec2]>),
    /// A closed outline of three or more corners, in either winding. All inside it is fully lit.
    Polygon(Arc<[Vec2]>),
    /// Parallel light everywhere. It has no reach, radius, height, cone, falloff or snap.
    Sun(Sun),
}

impl LightShape {
    /// The most corners of a line or polygon.
    pub const MAX_CORNERS: usize = 64;

    /// Those of a line or polygon, and otherwise none.
    pub fn corners(&self) -> &[Vec2] {
        match self {
            Self::Line(corners) | Self::Polygon(corners) => corners,
            Self::Disc | Self::Sun(_) => &[],
        }
    }

    /// The sun, if it is one.
    pub fn sun(&self) -> Option<Sun> {
        if let Self::Sun(sun) = self { Some(*sun) } else { None }
    }
}

/// Where a sun stands. All of it is in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// The way that its light travels and its shadows point, clockwise from +x.
    pub direction: f32,
    /// Above the horizon, from 0 to 90. At 45, a shadow is as long as its occluder is high.
    pub elevation: f32,
    /// Its angular width, from 0 to 90. 0 gives hard shadows.
    pub softness: f32,
}

impl Default for Sun {
    fn default() -> Self {
        Self { direction: 45.0, elevation: 45.0, softness: 2.0 }
    }
}

impl Sun {
    /// `direction` as a unit vector.
    pub fn way(&self) -> Vec2 {
        Vec2::from_angle((self.direction % 360.0).to_radians())
    }

    /// Half of its angular width in radians.
    pub fn half_width(&self) -> f32 {
        self.softness.to_radians() / 2.0
    }
}

impl From<Sun> for Light {
    fn from(sun: Sun) -> Self {
        Self { shape: LightShape::Sun(sun), ..Self::default() }
    }
}

/// A picture that multiplies a light by its colour and alpha. It spans the square of the reach,
/// and there is no light outside it. A sun's repeats, from the light's `position` on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cookie {
    /// The picture.
    pub image: ImageId,
    /// Degrees clockwise about the light's centre.
    pub rotation: f32,
    /// Stretches it before it is turned. A negative value flips it.
    pub scale: Vec2,
}

impl Cookie {
    /// The image, upright and unscaled.
    pub fn new(image: ImageId) -> Self {
        Self { image, rotation: 0.0, scale: Vec2::ONE }
    }
}

/// A beam. Between its two widths the light fades by a smoothstep of the angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    /// Where it points, in degrees clockwise from +x.
    pub direction: f32,
    /// The full width in degrees that gets all of the light, from 0 to `outer`.
    pub inner: f32,
    /// The full width in degrees beyond which there is none, up to 360.
    pub outer: f32,
}

impl Default for Cone {
    fn default() -> Self {
        Self { direction: 0.0, inner: 40.0, outer: 60.0 }
    }
}

/// How a light fades with distance d.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Falloff {
    /// (1 − (d / reach)²)².
    #[default]
    Smooth,
    /// From 1 to [`MAX_STEPS`](Self::MAX_STEPS) rings, from the inside out. Beyond the last there
    /// is no light.
    Steps(Arc<[Step]>),
    /// Like `Steps`, but the level runs straight from each to the next.
    Curve(Arc<[Step]>),
    /// Not at all: it ends at its reach, or with a cookie, at the cookie's border.
    Flat,
}

impl Falloff {
    /// The most rings.
    pub const MAX_STEPS: usize = 256;
}

/// One ring of a stepped light, or one point of a curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// The share of the reach up to and including which it holds, from 0 to 1.
    pub up_to: f32,
    /// The share of the light within it. Must not be negative.
    pub level: f32,
}

/// How a light joins the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "schema", serde(rename_all = "kebab-case"))]
pub enum LightBlend {
    /// Adds to them.
    #[default]
    Add,
    /// Among such lights the brightest counts, channel by channel. That adds to the others.
    Brightest,
    /// Takes away from them and from ambient light, down to black.
    Subtract,
}
