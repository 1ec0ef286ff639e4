//! What one pair of eyes sees, for guards and the like.

use std::f32::consts::TAU;

use glam::Vec2;
use i_overlay::{
    core::{fill_rule::FillRule, overlay_rule::OverlayRule},
    float::single::SingleFloatOverlay,
};

use super::Query;
use crate::{
    InputError, Lamp, MAX_COORDINATE, Rect, Viewer,
    shadow::{Blocker, Casters, Role, polygon},
    validate,
};

/// Corners on a full circle of reach, which keeps within a ten-thousandth of it.
const CIRCLE_CORNERS: f32 = 256.0;
/// Shadows are cut away this many at a time. All at once, each would be crossed with every other.
const BATCH: usize = 64;

impl Query<'_> {
    /// Whether nothing opaque stands between two points. As with light, a closed occluder's own
    /// face is in sight, and an eye within a wall looks from just outside it.
    pub fn line_of_sight(&mut self, from: Vec2, to: Vec2) -> bool {
        let eye = Viewer { position: from, reach: MAX_COORDINATE, ..Viewer::default() };
        self.sees(&eye, to).is_ok_and(|level| level > 0.0)
    }

    /// How clearly a viewer sees a point, from 0 to 1, whatever the light. It need not be one of
    /// the frame's.
    pub fn sees(&mut self, viewer: &Viewer, point: Vec2) -> Result<f32, InputError> {
        viewer.validate(self.assets).map_err(|error| error.about("viewer"))?;
        validate::point("point", point).map_err(|error| error.about("query"))?;
        let lamp = Lamp::from(viewer);
        let shadows = self.shadows_of(&lamp, point.into()).filter(|_| lamp.shines());
        Ok(shadows.map_or(0.0, |shadows| shadows.share_at(&lamp, point.as_dvec2(), self.assets).x))
    }

    /// The outline, clockwise, of all that a viewer sees within its reach and the outer width of
    /// its cone. Its softness and mask are left out. Empty if it sees nothing.
    pub fn visibility_polygon(&mut self, viewer: &Viewer) -> Result<Vec<Vec2>, InputError> {
        viewer.validate(self.assets).map_err(|error| error.about("viewer"))?;
        let lamp = Lamp::from(viewer);
        let slack = Casters::greatest_shift(self.frame, self.assets);
        let Some(shadows) = self.shadows_of(&lamp, lamp.bounds(slack)) else {
            return Ok(Vec::new());
        };
        let blocks = |blocker: &&Blocker| !matches!(blocker.role, Role::Bounds | Role::Outline);
        let mut blockers: Vec<_> = shadows.outer.iter().filter(blocks).collect();
        let distance = |it: &Blocker| polygon::nearest_to_origin(it.from, it.to).length();
        blockers.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let mut pieces = vec![vec![field_of_view(viewer)]];
        for batch in blockers.chunks(BATCH) {
            let hidden: Vec<_> = batch.iter().map(|it| hidden_by(it, lamp.reach)).collect();
            pieces = pieces.overlay(&hidden, OverlayRule::Difference, FillRule::NonZero);
        }
        // Rounding can cut slivers off.
        let outlines = pieces.iter().flatten().map(|outline| {
            let corners: Vec<Vec2> =
                outline.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32)).collect();
            (polygon::doubled_area(&corners), corners)
        });
        let largest = outlines.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1;
        Ok(largest.into_iter().map(|corner| corner + shadows.shift + lamp.position).collect())
    }
}

fn precise(corners: impl IntoIterator<Item = Vec2>) -> Vec<[f64; 2]> {
    corners.into_iter().map(|corner| corner.as_dvec2().to_array()).collect()
}

fn field_of_view(viewer: &Viewer) -> Vec<[f64; 2]> {
    let cone = viewer.cone.filter(|cone| cone.outer < 360.0);
    let (middle, width) = cone.map_or((0.0, TAU), |cone| {
        ((cone.direction % 360.0).to_radians(), cone.outer.to_radians())
    });
    let steps = (width / TAU * CIRCLE_CORNERS).ceil().max(1.0);
    let arc = (0..steps as u32 + u32::from(cone.is_some()))
        .map(|step| Vec2::from_angle(middle + width * (step as f32 / steps - 0.5)) * viewer.reach);
    precise(arc.chain(cone.map(|_| Vec2::ZERO)))
}

/// All that is behind a blocker, out to beyond the reach.
fn hidden_by(&Blocker { from, to, .. }: &Blocker, reach: f32) -> Vec<[f64; 2]> {
    let far = 2.0
        * Rect::around([from, to]).corners().map(Vec2::length).into_iter().fold(reach, f32::max);
    let [first, last] = [from, to].map(Vec2::normalize_or_zero);
    let middle = (first - last).perp().normalize_or(first);
    precise([to, from, first * far, middle * far, last * far])
}
