//! Ways to look inside a frame.

use glam::Vec2;

use crate::Occluder;

/// Shows one ingredient of a [`Frame`](crate::Frame) in place of its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugView {
    /// The light alone, as if every surface were white.
    Light,
    /// The outlines of walls in blue and of other occluders in orange, over the dimmed art.
    Occluders,
    /// Each surface's normal as a colour: on screen with green up in 2D, and in the world in 3D.
    Normals,
    /// White where there is sight, grey where it is remembered, and black where it is unexplored.
    Fog,
    /// The layers of 3D shadow maps side by side, brighter where nearer to the light. 2D shadows
    /// need no maps, so there it shows all that each light reaches, without its falloff.
    ShadowMaps,
    /// The halo alone, at a strength of 1.
    Bloom,
    /// How many 2D lights and edges each tile of 8×8 pixels is shaded with, in the colours of
    /// [`COST_COLORS`](Self::COST_COLORS).
    TileCost,
}

impl DebugView {
    /// The sRGB colours for a cost of 1, 4, 16, 64, and 256 or more.
    pub const COST_COLORS: [[u8; 3]; 5] =
        [[30, 60, 200], [0, 190, 190], [90, 210, 40], [250, 200, 0], [240, 30, 30]];
}

impl Occluder {
    /// Runs of points that draw it. Those of a closed shape end where they start.
    pub fn outlines(&self) -> Vec<Vec<Vec2>> {
        let closed = |points: &[Vec2]| points.iter().chain(points.first()).copied().collect();
        match self {
            Self::Rect(rect) => vec![closed(&rect.corners())],
            Self::Polygon(points) => vec![closed(points)],
            Self::Line(points) => vec![points.clone()],
            Self::Circle { center, radius } => {
                let ways = (0..=360_u16).step_by(5).map(|it| f32::from(it).to_radians());
                vec![ways.map(|way| center + Vec2::from_angle(way) * radius).collect()]
            }
            Self::Traced { silhouette, world_from_texel } => {
                let mut runs: Vec<Vec<_>> =
                    silhouette.outlines().iter().map(|it| closed(it)).collect();
                runs.iter_mut()
                    .flatten()
                    .for_each(|it| *it = world_from_texel.transform_point2(*it));
                runs
            }
            Self::With(shape, _) => shape.outlines(),
        }
    }
}
