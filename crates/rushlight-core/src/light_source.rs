//! What lights and viewers have in common, so that one piece of machinery serves both.

use std::f32::consts::SQRT_2;

use glam::{Mat2, Vec2, Vec3};

use crate::{
    Assets, Blocking, Color, Cone, Cookie, Falloff, Frame, ImageId, Layers, Light, LightBlend,
    LightShape, Rect, Step, Sun, Viewer,
    camera::rotation,
    shadow::{OccluderMaterial, Record},
    smoothstep,
};

/// A place from which light or sight spreads.
///
/// Under foreshortening it works on the ground: its lengths and angles, and the offsets that its
/// methods take, are those that an eye straight above would see. Only its place is as drawn.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct LightSource<'a> {
    /// Its centre, before any wall moves it.
    pub position: Vec2,
    /// What glows.
    pub shape: &'a LightShape,
    /// What it gives or takes at full strength.
    pub strength: Vec3,
    /// The length that its profile and its cookie span.
    pub reach: f32,
    /// The radius of its disc, and for any shape but a sun, half of its thickness in height.
    pub radius: f32,
    /// How far it is above the plane.
    pub height: f32,
    /// The layers whose occluders and walls block it.
    pub blocked_by: Layers,
    /// Whether it is sight, which an occluder blocks wholly or not at all.
    pub is_sight: bool,
    /// Narrows it to a beam.
    pub cone: Option<Cone>,
    /// How it fades.
    pub profile: Profile<'a>,
    /// Colours it.
    pub cookie: Option<Cookie>,
    /// The side of the cells at whose centres it is measured. It stands at such a centre.
    pub snap: Option<f32>,
    /// Whether only the brightest of such lights counts.
    pub competes: bool,
    /// Whether it shows only where there is sight.
    pub hides_in_fog: bool,
    /// What stands here never blocks it.
    pub carrier: Option<Vec2>,
    /// Whether it shines on points above the ground, to which it may pass over anything that ends.
    pub is_raised: bool,
    /// Multiplies a step as it is drawn, to give that step on the ground.
    pub stretch: Vec2,
}

/// How a [`LightSource`] fades.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Profile<'a> {
    /// (1 − (d / reach)²)².
    Smooth,
    /// Not at all, up to its extent.
    Flat,
    /// Rings.
    Steps(&'a [Step]),
    /// Straight lines between points.
    Curve(&'a [Step]),
    /// Full, then a smoothstep to nothing over this outer share of the reach.
    SoftEdge(f32),
    /// An image over the square of the reach.
    Mask(ImageId),
}

impl Profile<'_> {
    /// For each ring from the inside out: the share of the reach up to which it holds, and its
    /// level as a line, by its value at the centre and its slope.
    pub fn rings(&self) -> impl Iterator<Item = [f32; 3]> {
        let (steps, is_curve) = match *self {
            Self::Steps(steps) => (steps, false),
            Self::Curve(points) => (points, true),
            _ => (&[][..], false),
        };
        steps.iter().enumerate().map(move |(index, step)| {
            let inner = steps[index.saturating_sub(1)];
            let width = step.up_to - inner.up_to;
            let slope =
                if is_curve && width > 1e-4 { (step.level - inner.level) / width } else { 0.0 };
            [step.up_to * LightSource::STEP_SLACK, step.level - slope * step.up_to, slope]
        })
    }
}

/// How steeply rays climb to a light. An occluder of height h that stands at t hides the share
/// h · `scale` / t − `floor` of the light's own height. For a sun t is a distance from the lit
/// point, and otherwise a share of the way to the light.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct RaySlope {
    /// See above.
    pub scale: f32,
    /// See above.
    pub floor: f32,
}

impl RaySlope {
    /// The t beyond which an occluder of this height hides nothing.
    pub fn last(self, height: f32) -> f32 {
        if self.floor < 0.0 { f32::MAX } else { height * self.scale / self.floor.max(1e-9) }
    }

    /// The same from a point at some height, which occluders' heights are then measured from.
    pub(crate) fn raised(self, height: f32, is_sun: bool) -> Self {
        Self { floor: self.floor - if is_sun { 0.0 } else { height * self.scale }, ..self }
    }
}

impl LightSource<'_> {
    /// A ring's border counts as inside it, and rounding must not undo that.
    const STEP_SLACK: f32 = 1.0 + 1e-5;
    /// Further than any two points lie apart.
    pub(crate) const ENDLESS: f32 = 8.0 * crate::MAX_COORDINATE;

    /// The sun on the ground, if it is one.
    #[inline]
    pub fn sun(&self) -> Option<Sun> {
        let on_ground = |sun: Sun| Sun { direction: stretched(sun.direction, self.stretch), ..sun };
        self.shape.sun().map(on_ground)
    }

    /// Whether it gives anything at all.
    pub fn shines(&self) -> bool {
        self.extent() > 0.0 && self.strength != Vec3::ZERO
    }

    /// No point that it is measured at gets anything beyond this distance from its shape.
    #[inline]
    pub fn extent(&self) -> f32 {
        match self.profile {
            _ if self.shape.sun().is_some() => Self::ENDLESS,
            Profile::Smooth | Profile::SoftEdge(_) => self.reach,
            Profile::Flat => self.reach * self.cookie.map_or(1.0, |cookie| cookie.scale.length()),
            Profile::Steps(_) | Profile::Curve(_) => self.reach * Self::STEP_SLACK.powi(2),
            Profile::Mask(_) => self.reach * SQRT_2,
        }
    }

    /// How far a point may lie from where it is measured.
    #[inline]
    pub fn snap_distance(&self) -> f32 {
        self.snap.map_or(0.0, |side| side / SQRT_2)
    }

    /// A box around all that it can reach, if walls move it by at most `slack`.
    #[inline]
    pub fn bounds(&self, slack: f32) -> Rect {
        let shape = match self.shape.corners() {
            [] => Rect::from(self.position),
            corners => Rect::around(corners.iter().copied()).moved(self.position),
        };
        let margin = self.extent() / self.stretch + self.snap_distance() + slack;
        Rect { min: shape.min - margin, max: shape.max + margin }
    }

    /// How steeply rays climb to it.
    pub fn ray_slope(&self) -> RaySlope {
        let [low, high] = match self.shape.sun() {
            Some(sun) => [-0.5, 0.5].map(|side| {
                (sun.elevation + side * sun.softness).clamp(0.0, 89.99).to_radians().tan()
            }),
            None => [(self.height - self.radius).max(0.0), self.height + self.radius],
        };
        let scale = (high - low).max(1e-4 * high).max(1e-9).recip();
        RaySlope { scale, floor: low * scale }
    }

    /// Turns an offset from its centre into a place on its cookie, from −1 to 1 each way.
    pub fn cookie_from_world(&self, cookie: Cookie) -> Mat2 {
        let span = (cookie.scale * self.reach).recip();
        Mat2::from_diagonal(span.clamp(Vec2::splat(-1e9), Vec2::splat(1e9)))
            * rotation(cookie.rotation).transpose()
    }

    /// Whether none of it passes through or over something that blocks in this way.
    pub fn is_stopped_by(&self, blocking: &Blocking) -> bool {
        let on_ground = Self { is_raised: false, ..*self };
        Record::of(blocking).material_for(&on_ground) == Some(OccluderMaterial::SOLID)
    }

    /// No light passes over what is at least this tall.
    #[inline]
    pub fn top(&self) -> f32 {
        let is_over_all = self.is_raised || self.shape.sun().is_some();
        if is_over_all { OccluderMaterial::SOLID.height } else { self.height + self.radius }
    }

    /// The share of its strength at this offset from its shape, if nothing is in the way.
    pub(crate) fn unshaded(&self, offset: Vec2, assets: &Assets) -> f32 {
        let place = offset / self.reach;
        let fade = match self.profile {
            Profile::Smooth => (1.0 - place.length_squared()).max(0.0).powi(2),
            Profile::Flat => f32::from(offset.length() < self.extent()),
            Profile::SoftEdge(softness) => smoothstep((1.0 - place.length()) / softness.max(1e-6)),
            Profile::Mask(image) => assets.images[image].filtered(place).truncate().max_element(),
            Profile::Steps(_) | Profile::Curve(_) => {
                let share = place.length();
                let ring = self.profile.rings().find(|&[up_to, ..]| share <= up_to);
                ring.map_or(0.0, |[_, level, slope]| (level + slope * share).max(0.0))
            }
        };
        let cone =
            self.cone.filter(|cone| fade > 0.0 && cone.inner < 360.0 && offset != Vec2::ZERO);
        fade * cone.map_or(1.0, |cone| {
            let direction = Vec2::from_angle((cone.direction % 360.0).to_radians());
            let width =
                2.0 * direction.perp_dot(offset).abs().atan2(direction.dot(offset)).to_degrees();
            smoothstep((cone.outer - width) / (cone.outer - cone.inner).max(1e-4))
        })
    }

    /// No less than [`unshaded`](Self::unshaded) anywhere in `area`, if walls move it by at most
    /// `slack`.
    pub(crate) fn greatest_share(&self, area: Rect, slack: f32) -> f32 {
        let shape = Self { reach: 0.0, ..*self }.bounds(slack);
        let distance = (shape.gap_to(area) * self.stretch).length();
        match self.profile {
            _ if distance > self.extent() => 0.0,
            Profile::Smooth => (1.0 - (distance / self.reach).powi(2)).powi(2),
            Profile::Steps(steps) | Profile::Curve(steps) => {
                steps.iter().map(|step| step.level).fold(0.0, f32::max)
            }
            Profile::Flat | Profile::SoftEdge(_) | Profile::Mask(_) => 1.0,
        }
    }

    /// What its cookie lets through at this offset from its centre.
    pub(crate) fn cookie_at(&self, offset: Vec2, assets: &Assets) -> Vec3 {
        let Some(cookie) = self.cookie else { return Vec3::ONE };
        let mut place = self.cookie_from_world(cookie) * offset;
        if self.shape.sun().is_some() {
            place = (place - 2.0 * (place / 2.0).round()) * 0.999_999;
        }
        let texel = assets.images[cookie.image].filtered(place);
        let [r, g, b] = (texel.truncate() / texel.w.max(1e-6)).to_array();
        Color::srgb(r, g, b).rgb() * texel.w
    }
}

impl<'a> LightSource<'a> {
    /// A light in a frame.
    #[inline]
    pub fn of_light(light: &'a Light, frame: &Frame) -> Self {
        let (is_sun, stretch) = (light.shape.sun().is_some(), frame.stretch());
        let turned = |it: Cookie| Cookie { rotation: stretched(it.rotation, stretch), ..it };
        let snap = light.snap.filter(|_| !is_sun);
        let own_cell = |side: f32| ((light.position / side).floor() + 0.5) * side;
        Self {
            position: snap.map_or(light.position, own_cell),
            shape: &light.shape,
            strength: light.color.rgb() * light.intensity,
            reach: light.reach,
            radius: light.radius,
            height: light.height,
            blocked_by: if light.shadows { light.shadowed_by } else { Layers::NONE },
            is_sight: false,
            cone: light.cone.filter(|_| !is_sun).map(|cone| aimed(cone, stretch)),
            profile: match &light.falloff {
                _ if is_sun => Profile::Flat,
                Falloff::Smooth => Profile::Smooth,
                Falloff::Flat => Profile::Flat,
                Falloff::Steps(steps) => Profile::Steps(steps),
                Falloff::Curve(points) => Profile::Curve(points),
            },
            cookie: light.cookie.map(turned),
            snap,
            competes: light.blend == LightBlend::Brightest,
            hides_in_fog: light.hide_in_fog && frame.fog.is_some(),
            carrier: light.carrier,
            is_raised: false,
            stretch,
        }
    }

    /// A viewer in a frame.
    pub fn of_viewer(viewer: &Viewer, frame: &Frame) -> Self {
        let stretch = frame.stretch();
        Self {
            position: viewer.position,
            shape: const { &LightShape::Disc },
            strength: Vec3::ONE,
            reach: viewer.reach,
            radius: 0.0,
            height: viewer.height,
            blocked_by: if viewer.blocked { viewer.blocked_by } else { Layers::NONE },
            is_sight: true,
            cone: viewer.cone.map(|cone| aimed(cone, stretch)),
            profile: viewer.mask.map_or(Profile::SoftEdge(viewer.softness), Profile::Mask),
            cookie: None,
            snap: None,
            competes: false,
            hides_in_fog: false,
            carrier: viewer.carrier,
            is_raised: false,
            stretch,
        }
    }
}

fn aimed(cone: Cone, stretch: Vec2) -> Cone {
    Cone { direction: stretched(cone.direction, stretch), ..cone }
}

/// The degrees on the ground of a direction that is drawn at these.
#[inline]
fn stretched(degrees: f32, stretch: Vec2) -> f32 {
    match stretch == Vec2::ONE {
        true => degrees,
        false => {
            (Vec2::from_angle((degrees % 360.0).to_radians()) * stretch).to_angle().to_degrees()
        }
    }
}
