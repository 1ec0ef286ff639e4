//! Follows a light's rays through cards on the CPU. `cards.wgsl` in the renderer is the same.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::Shadows;
use crate::{CardRecord, Facing, LightSource, Receiver, Stencil};

/// Within 15° of a card's side, its shadow fades into its mirror image.
const SIDE_SINE: f32 = 0.258_819;
/// A standing point this near to a card's base line is on it.
const ON_BASE_LINE: f32 = 0.125;

/// A card as one light sees it.
#[derive(Clone, Debug)]
pub(crate) struct TurnedCard {
    /// From the light's centre.
    pub foot: Vec2,
    /// The point that the light shines on it from, unless that is a sun.
    pub source: Vec2,
    /// The unit vector to the picture's right.
    pub right: Vec2,
    pub is_in_row: bool,
    pub record: CardRecord,
    pub stencil: Arc<Stencil>,
}

impl TurnedCard {
    /// The way to the right of a card's picture, if light passes its foot this way. A light at the
    /// very foot is not blocked.
    pub fn right_for(way: Vec2, is_in_row: bool) -> Option<Vec2> {
        let across = if is_in_row { Vec2::X } else { way.try_normalize()?.perp() };
        (across.perp_dot(way).abs() > 1e-3).then(|| across * across.x.signum())
    }

    /// The share of the light's rays to a point that meet opaque texels.
    fn hides(&self, light: &LightSource, point: Vec2, receiver: &Receiver) -> f32 {
        let (sun, slope, from_foot) = (light.sun(), light.ray_slope(), point - self.foot);
        let [ray, way] = [point, self.foot].map(|at| sun.map_or(at - self.source, |it| it.way()));
        let normal = self.right.perp() * self.right.perp_dot(way).signum();
        let is_spared = receiver.facing != Facing::Ground
            && (from_foot.y * way.y.signum() < ON_BASE_LINE || receiver.own.contains(-from_foot));
        let (depth, approach) = (from_foot.dot(normal), ray.dot(normal));
        if depth <= 0.0 || is_spared {
            return 0.0;
        }
        let t = depth / approach;
        let start = receiver.height * if sun.is_some() { 1.0 } else { 1.0 - t };
        let middle = Vec2::new(
            (from_foot - ray * t).dot(self.right),
            start + t * (slope.floor + 0.5) / slope.scale,
        );
        let radius = match sun {
            Some(sun) => sun.half_width().sin(),
            None => light.radius * f32::from(light.shape.corners().is_empty()),
        };
        let reach = Vec2::new(radius * ray.length() / approach, 0.5 / slope.scale) * t;
        let covered =
            |side: f32| self.record.covered(&self.stencil, middle * Vec2::new(side, 1.0), reach);
        let mirrored = 0.5 - 0.5 * self.right.x / SIDE_SINE;
        if mirrored > 0.0 {
            covered(1.0) + (covered(-1.0) - covered(1.0)) * mirrored
        } else {
            covered(1.0)
        }
    }
}

impl Shadows {
    /// The share of each channel that gets past the cards. Those in rows hide different rays, so
    /// their shares add up, and no light leaks at their joints.
    pub(crate) fn past_cards(&self, light: &LightSource, point: Vec2, receiver: &Receiver) -> Vec3 {
        let (mut left, mut in_rows) = (Vec3::ONE, Vec3::ZERO);
        for card in &self.cards {
            let hidden = card.hides(light, point, receiver) * (1.0 - card.record.tint);
            if card.is_in_row { in_rows += hidden } else { left *= 1.0 - hidden }
        }
        left * (1.0 - in_rows).max(Vec3::ZERO)
    }
}
