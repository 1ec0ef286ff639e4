//! The edges that the rays of global illumination meet.

use glam::{DVec2, Vec2};

use super::shapes::{Kind, Shape, Tracing};
use crate::{Assets, Blocking, Frame, Layers, Occluder, Rect};

/// What a ray finds at one side of a [`Barrier`]. Rays start at the point that is to be lit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    /// The way out of a shape, which does not shade its own face.
    Exit,
    /// It lets this share through.
    Glass(f32),
    /// The inside of a wall, or of a shape that shades itself.
    Inner,
    /// An occluder that draws nothing, and so gives nothing back.
    Bare,
    /// A wall or a traced picture, which gives back the colour that is drawn there.
    Painted,
}

/// An edge of an occluder or a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Barrier {
    /// What is solid lies to the right of the way from the first to the second.
    pub ends: [Vec2; 2],
    /// As seen from the left, then from the right.
    pub faces: [Face; 2],
}

impl Barrier {
    /// Those of a [valid](Frame::validate) frame, measured from `viewpoint` and cut off at `reach`
    /// from it each way. `pixel` is the size of the smallest detail that matters.
    pub fn around(
        frame: &Frame,
        assets: &Assets,
        viewpoint: DVec2,
        reach: Vec2,
        pixel: f32,
    ) -> Vec<Self> {
        let center = viewpoint.as_vec2();
        let area = Rect { min: center - reach, max: center + reach }
            .grown(center.abs().max_element() * f32::EPSILON);
        let mut barriers = Vec::new();
        let mut add = |ends, faces| {
            barriers.extend(clipped(ends, reach.as_dvec2()).map(|ends| Self { ends, faces }));
        };
        let mut shape = Shape::default();
        for occluder in frame.all_occluders().filter(|it| it.bounds().overlaps(area)) {
            let blocking = occluder.blocking();
            shape.trace(occluder, center, Tracing::of(frame, pixel));
            let is_open = shape.kind == Kind::Open;
            let is_drawn = matches!(occluder.shape(), Occluder::Traced { .. } | Occluder::Card(_));
            let solid = if is_drawn { Face::Painted } else { Face::Bare };
            let [front, back] = faces(blocking, solid, blocking.shades_itself);
            let faces = match (is_open, blocking.one_sided) {
                (true, true) => [Face::Exit, front],
                (true, false) => [front, front],
                (false, _) => [front, back],
            };
            let offset = center.as_dvec2() - viewpoint;
            for corners in shape.outlines().filter(|_| blocking.layers != Layers::NONE) {
                let count = corners.len().saturating_sub(usize::from(is_open));
                for (a, b) in super::polygon::edges(corners).take(count) {
                    let ends = [a, b].map(|end| end.as_dvec2() + offset);
                    add(ends, faces);
                }
            }
        }
        let walls = frame.joined_walls(assets);
        for walls in walls.iter().filter(|walls| walls.blocking.layers != Layers::NONE) {
            let outlines = walls.outlines_in(area.moved(-walls.position));
            let viewpoint = viewpoint - walls.position.as_dvec2();
            for side in outlines.iter().flat_map(|outline| outline.sides_from(viewpoint)) {
                add(side.map(|end| end.as_dvec2()), faces(walls.blocking, Face::Painted, true));
            }
        }
        barriers
    }
}

fn faces(blocking: Blocking, solid: Face, is_dark_within: bool) -> [Face; 2] {
    match blocking.transmittance().element_sum() / 3.0 {
        0.0 => [solid, if is_dark_within { Face::Inner } else { Face::Exit }],
        clear => [Face::Glass(clear.min(1.0)), Face::Exit],
    }
}

/// The part of an edge within `reach` of the origin. An end that lies there stays exactly as it is.
fn clipped(mut ends: [DVec2; 2], reach: DVec2) -> Option<[Vec2; 2]> {
    for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
        let [first, second] = ends.map(|end| end[axis] * sign - reach[axis]);
        if first.min(second) > 0.0 {
            return None;
        }
        if first.max(second) > 0.0 {
            ends[usize::from(second > 0.0)] = ends[0].lerp(ends[1], first / (first - second));
        }
    }
    Some(ends.map(|end| end.as_vec2())).filter(|[a, b]| a != b)
}
