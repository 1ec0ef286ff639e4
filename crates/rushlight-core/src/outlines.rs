//! All that blocks light in a frame, merged, for an engine's own shadows or collisions.

use glam::Vec2;
use i_overlay::{core::fill_rule::FillRule, float::simplify::SimplifyShape};
use rustc_hash::FxHashMap;

use crate::{Assets, Blocking, Frame, InputError, Occluder, Rect, shadow::polygon};

/// How many units a circle's polygon may stray from it.
const CIRCLE_TOLERANCE: f32 = 0.05;

/// One run of points that blocks light.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// In the world. A closed outline does not repeat its first point.
    pub points: Vec<Vec2>,
    /// Which side of it is solid.
    pub kind: OutlineKind,
    /// How it blocks light.
    pub blocking: Blocking,
}

/// Which side of an [`Outline`] is solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", serde(rename_all = "kebab-case"))]
pub enum OutlineKind {
    /// The inside. It runs clockwise on screen.
    Solid,
    /// The outside: it is a gap in the last solid one before it, and runs anticlockwise.
    Hole,
    /// Neither: it is open.
    Line,
}

impl Frame {
    /// Its walls and occluders as outlines. Closed shapes that touch or overlap, and that block
    /// light in the same way, become one. A circle becomes a polygon, and a card the lines on
    /// which its lowest opaque texels stand.
    pub fn outlines(&self, assets: &Assets) -> Result<Vec<Outline>, InputError> {
        self.validate_lighting(assets)?;
        let (mut bodies, mut lines) = (Vec::new(), Vec::new());
        for walls in self.joined_walls(assets) {
            let everywhere = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
            for outline in walls.outlines_in(everywhere).iter() {
                let corners = outline.corners_from(-walls.position.as_dvec2());
                bodies.push((walls.blocking, corners.collect()));
            }
        }
        for occluder in self.all_occluders().filter(|it| it.blocking().opacity > 0.0) {
            let blocking = occluder.blocking();
            let line = |points| Outline { points, kind: OutlineKind::Line, blocking };
            lines.extend(open_runs(occluder).into_iter().map(line));
            bodies.extend(
                contours(occluder, self.foreshortening)
                    .into_iter()
                    .map(|contour| (blocking, contour)),
            );
        }
        Ok([merged(bodies), lines].concat())
    }
}

impl Occluder {
    /// Runs of points that draw it. Those of a closed shape end where they start.
    pub fn outlines(&self) -> Vec<Vec<Vec2>> {
        self.outlines_under(1.0)
    }

    /// The same under a frame's [`foreshortening`](Frame::foreshortening), which squashes a circle.
    pub fn outlines_under(&self, foreshortening: f32) -> Vec<Vec<Vec2>> {
        let mut runs = contours(self, foreshortening);
        runs.iter_mut().for_each(|run| run.extend(run.first().copied()));
        runs.extend(open_runs(self));
        runs
    }
}

/// Those of a line, or where a card meets the ground.
fn open_runs(occluder: &Occluder) -> Vec<Vec<Vec2>> {
    match occluder.shape() {
        Occluder::Line(points) => vec![points.clone()],
        Occluder::Card(card) => card.base_lines().map(Vec::from).collect(),
        _ => Vec::new(),
    }
}

/// The closed contours of an occluder, each with what is solid on its right.
fn contours(occluder: &Occluder, foreshortening: f32) -> Vec<Vec<Vec2>> {
    let (mut contours, is_reversed) = match *occluder.shape() {
        Occluder::Rect(rect) => (vec![rect.corners().into()], false),
        Occluder::Polygon(ref points) => {
            (vec![points.clone()], polygon::doubled_area(points) < 0.0)
        }
        Occluder::Circle { center, radius } => {
            let place = |at: Vec2| center + at * Vec2::new(1.0, foreshortening);
            (vec![polygon::circle(radius, CIRCLE_TOLERANCE).map(place).collect()], false)
        }
        Occluder::Traced { ref silhouette, world_from_texel } => {
            let place = |texels: &Vec<Vec2>| {
                texels.iter().map(|&at| world_from_texel.transform_point2(at)).collect()
            };
            let is_mirrored = world_from_texel.matrix2.determinant() < 0.0;
            (silhouette.outlines().iter().map(place).collect(), is_mirrored)
        }
        Occluder::Line(_) | Occluder::Card(_) | Occluder::With(..) => (Vec::new(), false),
    };
    if is_reversed {
        contours.iter_mut().for_each(|contour: &mut Vec<Vec2>| contour.reverse());
    }
    contours
}

/// Joins those of the contours that block light in the same way.
fn merged(mut contours: Vec<(Blocking, Vec<Vec2>)>) -> Vec<Outline> {
    let mut firsts = FxHashMap::default();
    contours.sort_by_cached_key(|(blocking, _)| {
        let next = firsts.len();
        *firsts.entry(blocking.bits()).or_insert(next)
    });
    let mut outlines = Vec::new();
    for alike in contours.chunk_by(|a, b| a.0.bits() == b.0.bits()) {
        let precise =
            |corners: &[Vec2]| corners.iter().map(|at| at.as_dvec2().to_array()).collect();
        let body: Vec<Vec<[f64; 2]>> = alike.iter().map(|(_, corners)| precise(corners)).collect();
        for shape in body.simplify_shape(FillRule::NonZero) {
            outlines.extend(shape.iter().enumerate().map(|(index, contour)| Outline {
                points: contour.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32)).collect(),
                kind: if index == 0 { OutlineKind::Solid } else { OutlineKind::Hole },
                blocking: alike[0].0,
            }));
        }
    }
    outlines
}

#[cfg(test)]
mod tests {
    use glam::{ivec2, vec2};

    use super::*;
    use crate::{Color, Grid, PlacedWalls, Sprite, Walls};

    /// Each outline's kind, number of points and signed area.
    fn summary(frame: &Frame, assets: &Assets) -> Vec<(OutlineKind, usize, f32)> {
        let area = |points: &[Vec2]| (polygon::doubled_area(points) / 2.0).round() as f32;
        let outlines = frame.outlines(assets).unwrap();
        outlines.iter().map(|it| (it.kind, it.points.len(), area(&it.points))).collect()
    }

    #[test]
    fn a_ring_of_tiles_across_many_chunks_is_one_solid_with_one_hole() {
        let (mut assets, mut frame) = (Assets::default(), Frame::default());
        let mut walls = Walls::new(10.0).unwrap();
        for along in -40..=40 {
            for cell in [ivec2(along, -40), ivec2(along, 40), ivec2(-40, along), ivec2(40, along)] {
                walls.insert(&Grid::orthogonal(Vec2::splat(10.0)).cell_outline(cell)).unwrap();
            }
        }
        let walls = PlacedWalls::new(assets.walls.insert(walls));
        frame.walls.push(PlacedWalls { position: vec2(3.0, 7.0), ..walls });
        let expected = [(OutlineKind::Solid, 4, 656_100.0), (OutlineKind::Hole, 4, -624_100.0)];
        assert_eq!(summary(&frame, &assets), expected);
        let bounds = Rect::around(frame.outlines(&assets).unwrap().remove(0).points);
        assert_eq!(bounds, Rect::new(-397.0, -393.0, 810.0, 810.0));
    }

    #[test]
    fn shapes_merge_in_any_winding_unless_they_block_differently() {
        let (assets, mut frame) = (Assets::default(), Frame::default());
        let bar = Sprite::solid(Color::WHITE, vec2(30.0, 0.0), vec2(17.0, 10.0));
        let glass = Blocking { tint: Color::linear(1.0, 0.0, 0.0), ..Blocking::default() };
        frame.occluders.extend([
            Occluder::rect(0.0, 0.0, 10.0, 10.0),
            Occluder::Polygon(
                Rect::new(5.0, 0.0, 10.0, 10.0).corners().into_iter().rev().collect(),
            ),
            Occluder::of_sprite(&Sprite { scale: vec2(-1.0, 1.0), ..bar }, &assets).unwrap(),
            Occluder::Circle { center: Vec2::ZERO, radius: 4.0 }.with(glass),
            Occluder::Line(vec![Vec2::ZERO, Vec2::ONE]),
        ]);
        let solid = OutlineKind::Solid;
        let expected = [(solid, 4, 300.0), (solid, 15, 50.0), (OutlineKind::Line, 2, 0.0)];
        assert_eq!(summary(&frame, &assets), expected);
    }
}
