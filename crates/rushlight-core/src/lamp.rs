//! What lights and viewers have in common, so that one piece of machinery serves both.

use std::f32::consts::SQRT_2;

use glam::{Vec2, Vec3};

use crate::{Assets, Cone, Falloff, Image, ImageId, Light, Rect, Step, Viewer};

/// A point from which light or sight spreads.
#[derive(Clone, Copy, Debug)]
pub struct Lamp<'a> {
    /// Its centre, before any wall moves it.
    pub position: Vec2,
    /// What it gives or takes at full strength.
    pub strength: Vec3,
    /// The length that its profile spans.
    pub reach: f32,
    /// The radius of its disc.
    pub radius: f32,
    /// Whether occluders and walls block it.
    pub is_blocked: bool,
    /// Narrows it to a beam.
    pub cone: Option<Cone>,
    /// How it fades.
    pub profile: Profile<'a>,
    /// The side of the cells at whose centres it is measured. It stands at such a centre.
    pub snap: Option<f32>,
    /// Whether it shows only where there is sight.
    pub hides_in_fog: bool,
}

/// How a [`Lamp`] fades.
#[derive(Clone, Copy, Debug)]
pub enum Profile<'a> {
    /// (1 − (d / reach)²)².
    Smooth,
    /// Rings.
    Steps(&'a [Step]),
    /// Full, then a smoothstep to nothing over this outer share of the reach.
    SoftEdge(f32),
    /// An image over the square of the reach.
    Mask(ImageId),
}

impl Lamp<'_> {
    /// A ring's border counts as inside it, and rounding must not undo that.
    pub const STEP_SLACK: f32 = 1.0 + 1e-5;

    /// No point that it is measured at gets anything beyond this distance.
    pub fn extent(&self) -> f32 {
        match self.profile {
            Profile::Smooth | Profile::SoftEdge(_) => self.reach,
            Profile::Steps(_) => self.reach * Self::STEP_SLACK * Self::STEP_SLACK,
            Profile::Mask(_) => self.reach * SQRT_2,
        }
    }

    /// How far a point may lie from where it is measured.
    pub fn snap_distance(&self) -> f32 {
        self.snap.map_or(0.0, |side| side / SQRT_2)
    }

    /// A box around all that it can reach, if walls move it by at most `slack`.
    pub fn bounds(&self, slack: f32) -> Rect {
        Rect::from(self.position).grown(self.extent() + self.snap_distance() + slack)
    }

    /// The share of its strength at this offset from its centre, if nothing is in the way.
    pub(crate) fn unshaded(&self, offset: Vec2, assets: &Assets) -> f32 {
        let place = offset / self.reach;
        let fade = match self.profile {
            Profile::Smooth => (1.0 - place.length_squared()).max(0.0).powi(2),
            Profile::SoftEdge(softness) => smoothstep((1.0 - place.length()) / softness.max(1e-6)),
            Profile::Mask(image) => mask_at(&assets.images[image], place),
            Profile::Steps(steps) => {
                let holds = |step: &&Step| place.length() <= step.up_to * Self::STEP_SLACK;
                steps.iter().find(holds).map_or(0.0, |step| step.level)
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
}

impl<'a> From<&'a Light> for Lamp<'a> {
    fn from(light: &'a Light) -> Self {
        let own_cell = |side: f32| ((light.position / side).floor() + 0.5) * side;
        Self {
            position: light.snap.map_or(light.position, own_cell),
            strength: light.color.rgb() * light.intensity,
            reach: light.reach,
            radius: light.radius,
            is_blocked: light.shadows,
            cone: light.cone,
            profile: match &light.falloff {
                Falloff::Smooth => Profile::Smooth,
                Falloff::Steps(steps) => Profile::Steps(steps),
            },
            snap: light.snap,
            hides_in_fog: light.hide_in_fog,
        }
    }
}

impl From<&Viewer> for Lamp<'_> {
    fn from(viewer: &Viewer) -> Self {
        Self {
            position: viewer.position,
            strength: Vec3::ONE,
            reach: viewer.reach,
            radius: 0.0,
            is_blocked: viewer.blocked,
            cone: viewer.cone,
            profile: viewer.mask.map_or(Profile::SoftEdge(viewer.softness), Profile::Mask),
            snap: None,
            hides_in_fog: false,
        }
    }
}

pub(crate) fn smoothstep(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Filters the mask bilinearly. It spans −1 to 1 each way.
fn mask_at(image: &Image, place: Vec2) -> f32 {
    if place.abs().max_element() >= 1.0 {
        return 0.0;
    }
    let size = image.size();
    let at = ((place + 1.0) / 2.0 * size.as_vec2() - 0.5).max(Vec2::ZERO);
    let texel = |right: u32, down: u32| {
        let texel = (at.as_uvec2() + glam::uvec2(right, down)).min(size - 1);
        let [r, g, b, a] =
            image.rgba().as_chunks().0[(texel.y * size.x + texel.x) as usize].map(f32::from);
        Vec3::new(r, g, b) * a / (255.0 * 255.0)
    };
    let row = |down| texel(0, down).lerp(texel(1, down), at.x.fract());
    row(0).lerp(row(1), at.y.fract()).max_element()
}
