use glam::Vec2;

use crate::Rect;

/// A shape that blocks light and draws nothing.
///
/// A closed shape does not shade its own face: its shadow starts at its far side. A light
/// inside a closed shape stays inside.
#[derive(Clone, Debug, PartialEq)]
pub enum Occluder {
    /// An axis-aligned box.
    Rect(Rect),
    /// A closed outline of three or more points, in either winding. It may be concave.
    Polygon(Vec<Vec2>),
    /// An open run of two or more points, which blocks from both sides.
    Line(Vec<Vec2>),
    /// A disc.
    Circle {
        /// Its centre.
        center: Vec2,
        /// Its radius. Must not be negative.
        radius: f32,
    },
}

impl Occluder {
    /// The box with its top left corner at (x, y).
    pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::Rect(Rect::new(x, y, width, height))
    }

    /// The smallest box that holds the shape.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect) => *rect,
            Self::Polygon(points) | Self::Line(points) => Rect::around(points.iter().copied()),
            Self::Circle { center, radius } => Rect::from(*center).grown(*radius),
        }
    }
}
