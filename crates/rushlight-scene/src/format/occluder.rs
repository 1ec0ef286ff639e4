use glam::Vec4Swizzles;
use rushlight_core::{Occluder, Rect};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{LayerNames, MovingBlocking, with_blocking_keys};
use crate::{
    document::Fault,
    moving::{
        Moment, Moving, Signal, in_range,
        kinds::{Area, Disc, Offset, Position},
    },
};

with_blocking_keys! {
    /// A shape that blocks light and draws nothing: one of `rect`, `polygon`, `line` and `circle`.
    #[derive(Debug, Default, Deserialize, JsonSchema)]
    #[serde(default, deny_unknown_fields)]
    pub(crate) struct OccluderTable {
        /// A box, as [x, y, width, height].
        rect: Option<Moving<Area>>,
        /// A closed outline of three or more points, in either winding. It may be concave.
        polygon: Option<Vec<Moving<Offset>>>,
        /// An open run of two or more points, which blocks from both sides.
        line: Option<Vec<Moving<Offset>>>,
        /// A disc, as [x, y, radius].
        circle: Option<Moving<Disc>>,
        /// Shifts the whole shape.
        #[schemars(extend("default" = [0, 0]))]
        position: Option<Moving<Position>>,
    }
}

#[derive(Debug)]
enum Shape {
    Rect(Moving<Area>),
    Polygon(Vec<Moving<Offset>>),
    Line(Vec<Moving<Offset>>),
    Circle(Moving<Disc>),
}

/// An occluder that is known to have one sound shape.
#[derive(Debug)]
pub(crate) struct PlacedShape {
    shape: Shape,
    pub position: Moving<Position>,
    blocking: MovingBlocking,
}

impl OccluderTable {
    pub fn checked(self, names: &mut LayerNames) -> Result<PlacedShape, Fault> {
        let blocking = self.blocking(names)?;
        let enough = |key: &str, points: Vec<_>, fewest: usize| match points.len() {
            count if count < fewest => {
                Err(Fault::new(format!("has {count} points, but needs at least {fewest}"))
                    .under(key))
            }
            _ => Ok(points),
        };
        let shape = match (self.rect, self.polygon, self.line, self.circle) {
            (Some(rect), None, None, None) => Shape::Rect(rect),
            (None, Some(points), None, None) => Shape::Polygon(enough("polygon", points, 3)?),
            (None, None, Some(points), None) => Shape::Line(enough("line", points, 2)?),
            (None, None, None, Some(disc)) => Shape::Circle(disc),
            _ => {
                return Err(Fault::new("must have one of `rect`, `polygon`, `line` and `circle`")
                    .help("give each shape an [[occluder]] of its own"));
            }
        };
        Ok(PlacedShape { shape, position: self.position.unwrap_or(Moving::splat(0.0)), blocking })
    }
}

impl PlacedShape {
    /// All that [`at`](Self::at) depends on.
    pub fn signals(&self) -> impl Iterator<Item = &Signal> {
        let (whole, points) = match &self.shape {
            Shape::Rect(area) => (Some(area.signal()), &[][..]),
            Shape::Circle(disc) => (Some(disc.signal()), &[][..]),
            Shape::Polygon(points) | Shape::Line(points) => (None, &points[..]),
        };
        let shape = points.iter().map(Moving::signal).chain(whole);
        shape.chain([self.position.signal()]).chain(self.blocking.signals())
    }

    #[inline]
    pub fn at(&self, moment: &Moment) -> Occluder {
        let position = self.position.at(moment);
        let placed = |point| in_range(position + point);
        let all = |points: &[Moving<Offset>]| {
            points.iter().map(|point| placed(point.at(moment))).collect()
        };
        let shape = match &self.shape {
            Shape::Rect(area) => {
                let area = area.at(moment);
                let min = placed(area.xy());
                Occluder::Rect(Rect { min, max: in_range(min + area.zw()) })
            }
            Shape::Polygon(points) => Occluder::Polygon(all(points)),
            Shape::Line(points) => Occluder::Line(all(points)),
            Shape::Circle(disc) => {
                let disc = disc.at(moment);
                Occluder::Circle { center: placed(disc.xy()), radius: disc.z }
            }
        };
        shape.with(self.blocking.at(moment))
    }
}
