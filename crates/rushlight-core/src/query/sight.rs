//! What one pair of eyes sees, for guards and the like.

use std::f64::consts::TAU;

use glam::{DVec2, Vec2};

use super::{Query, Shade, horizon};
use crate::{
    InputError, LightSource, MAX_COORDINATE, Receiver, Viewer,
    shadow::{Casters, Role, ShadowEdge},
    validate,
};

/// Corners on a full circle of reach, which keeps within a ten-thousandth of it.
const CIRCLE_CORNERS: f64 = 256.0;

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
        let light = LightSource::of_viewer(viewer, self.frame);
        let shadows = self.shadows_of(&light, point.into()).filter(|_| light.shines());
        let (point, ground) = (point.as_dvec2(), &Receiver::at_height(0.0));
        Ok(shadows.map_or(0.0, |it| Shade::new(it).share_at(&light, point, ground, self.assets).x))
    }

    /// The outline, clockwise, of all that a viewer sees within its reach and the outer width of
    /// its cone. Its softness and mask are left out. Empty if it sees nothing.
    pub fn visibility_polygon(&mut self, viewer: &Viewer) -> Result<Vec<Vec2>, InputError> {
        viewer.validate(self.assets).map_err(|error| error.about("viewer"))?;
        let light = LightSource::of_viewer(viewer, self.frame);
        let slack = Casters::greatest_shift(self.frame, self.assets);
        let Some(shadows) = self.shadows_of(&light, light.bounds(slack)).filter(|_| light.shines())
        else {
            return Ok(Vec::new());
        };
        let cone = light.cone.filter(|cone| cone.outer < 360.0);
        let [start, width] = cone
            .map_or([0.0, 360.0], |cone| [cone.direction % 360.0 - cone.outer / 2.0, cone.outer])
            .map(|degrees| f64::from(degrees).to_radians());
        let (first, steps) = (DVec2::from_angle(start), (width / TAU * CIRCLE_CORNERS).ceil());
        let rim =
            |step: u32| DVec2::from_angle(width * f64::from(step) / steps) * f64::from(light.reach);
        let from_first = |end: Vec2| DVec2::new(first.x, -first.y).rotate(end.as_dvec2());
        let blocks = |edge: &&ShadowEdge| !matches!(edge.role, Role::Bounds | Role::Outline);
        let edges = shadows.outer.iter().filter(blocks).map(|it| [it.from, it.to].map(from_first));
        let edges: Vec<_> =
            edges.chain((0..steps as u32).map(|it| [it, it + 1].map(rim))).collect();

        let mut corners = horizon::corners(&edges, cone.map(|_| DVec2::from_angle(width)));
        corners.extend(cone.filter(|_| !corners.is_empty()).map(|_| DVec2::ZERO));
        let eye = light.position.as_dvec2() + shadows.shift.as_dvec2();
        let drawn = |corner| (eye + first.rotate(corner) / light.stretch.as_dvec2()).as_vec2();
        Ok(corners.into_iter().map(drawn).collect())
    }
}
