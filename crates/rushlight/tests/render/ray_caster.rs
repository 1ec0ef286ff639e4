//! The light model by brute force, in 64-bit floats. It shares no logic with the renderer:
//! every ray meets every edge that is anywhere near it, and circles are true circles.

use rushlight::{
    Light, Occluder,
    glam::{DVec2, DVec3},
};

use crate::stage::Stage;

const RAYS: u32 = 512;

enum Obstacle {
    Edge(DVec2, DVec2),
    Circle(DVec2, f64),
}

impl Obstacle {
    /// Whether a path crosses its outline.
    fn cuts(&self, from: DVec2, to: DVec2) -> bool {
        match *self {
            Self::Edge(a, b) => {
                let side =
                    |from: DVec2, to: DVec2, point: DVec2| (to - from).perp_dot(point - from) > 0.0;
                side(from, to, a) != side(from, to, b) && side(a, b, from) != side(a, b, to)
            }
            Self::Circle(center, radius) => {
                distance_to_path(center, from, to) < radius
                    && from.distance(center).max(to.distance(center)) > radius
            }
        }
    }

    fn comes_within(&self, margin: f64, from: DVec2, to: DVec2) -> bool {
        match *self {
            Self::Edge(a, b) => {
                let gaps = [(a, from, to), (b, from, to), (from, a, b), (to, a, b)];
                self.cuts(from, to)
                    || gaps.iter().any(|&(p, a, b)| distance_to_path(p, a, b) <= margin)
            }
            Self::Circle(center, radius) => distance_to_path(center, from, to) <= radius + margin,
        }
    }
}

fn distance_to_path(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-300);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

struct Shape {
    obstacles: Vec<Obstacle>,
    is_closed: bool,
    is_wall: bool,
}

impl Shape {
    fn through(corners: &[rushlight::Vec2], is_closed: bool, is_wall: bool) -> Self {
        let ends = corners.iter().skip(1).chain(corners.first().filter(|_| is_closed));
        let edges =
            corners.iter().zip(ends).map(|(a, b)| Obstacle::Edge(a.as_dvec2(), b.as_dvec2()));
        Self { obstacles: edges.collect(), is_closed, is_wall }
    }

    fn holds(&self, point: DVec2) -> bool {
        let outside = point + DVec2::new(1e7, 3_141_592.7);
        let crossings = self.obstacles.iter().filter(|obstacle| match **obstacle {
            Obstacle::Circle(center, radius) => point.distance(center) < radius,
            Obstacle::Edge(..) => obstacle.cuts(point, outside),
        });
        self.is_closed && crossings.count() % 2 == 1
    }
}

pub struct RayCaster {
    shapes: Vec<Shape>,
    /// Each light, and for each shape whether it holds that light.
    lights: Vec<(Light, Vec<bool>)>,
    ambient: DVec3,
}

impl RayCaster {
    pub fn new(stage: &Stage) -> Self {
        let occluders = stage.frame.occluders.iter().map(|occluder| match occluder {
            Occluder::Rect(rect) => Shape::through(&rect.corners(), true, false),
            Occluder::Polygon(corners) => Shape::through(corners, true, false),
            Occluder::Line(corners) => Shape::through(corners, false, false),
            Occluder::Circle { center, radius } => Shape {
                obstacles: vec![Obstacle::Circle(center.as_dvec2(), f64::from(*radius))],
                is_closed: true,
                is_wall: false,
            },
        });
        let walls = stage.wall_pieces.iter().map(|piece| Shape::through(piece, true, true));
        let shapes: Vec<Shape> = occluders.chain(walls).collect();
        let holders = |light: &Light| {
            (
                light.clone(),
                shapes.iter().map(|shape| shape.holds(light.position.as_dvec2())).collect(),
            )
        };
        let lights = stage.frame.lights.iter().map(holders).collect();
        Self { shapes, lights, ambient: rgb(stage.frame.ambient) }
    }

    pub fn is_in_wall(&self, point: DVec2) -> bool {
        self.shapes.iter().any(|shape| shape.is_wall && shape.holds(point))
    }

    /// The light at a point outside the walls, and whether the point is outside every shape.
    pub fn light_at(&self, point: DVec2) -> (DVec3, bool) {
        let under: Vec<bool> = self.shapes.iter().map(|shape| shape.holds(point)).collect();
        let mut sum = self.ambient;
        for (light, holders) in &self.lights {
            let center = light.position.as_dvec2();
            let share = unshaded(light, point - center);
            if share == 0.0 {
                continue;
            }
            // A shape does not shade its own face, unless it is a room that holds the light.
            let shapes = self
                .shapes
                .iter()
                .enumerate()
                .filter(|&(index, _)| !under[index] || holders[index]);
            let radius = f64::from(light.radius);
            let obstacles: Vec<&Obstacle> = shapes
                .flat_map(|(_, shape)| &shape.obstacles)
                .filter(|obstacle| {
                    light.shadows && obstacle.comes_within(radius + 1e-6, point, center)
                })
                .collect();
            let seen = visibility(&obstacles, point, center, radius);
            sum += rgb(light.color) * f64::from(light.intensity) * share * seen;
        }
        (sum, !under.contains(&true))
    }
}

fn rgb(color: rushlight::Color) -> DVec3 {
    DVec3::new(color.r.into(), color.g.into(), color.b.into())
}

fn unshaded(light: &Light, offset: DVec2) -> f64 {
    let falloff = (1.0 - offset.length_squared() / f64::from(light.reach).powi(2)).max(0.0).powi(2);
    let cone = light.cone.map_or(1.0, |cone| {
        let [direction, inner, outer] = [cone.direction, cone.inner, cone.outer].map(f64::from);
        let width =
            2.0 * DVec2::from_angle(direction.to_radians()).angle_to(offset).abs().to_degrees();
        let inward = ((outer - width) / (outer - inner)).clamp(0.0, 1.0);
        inward * inward * (3.0 - 2.0 * inward)
    });
    falloff * cone
}

/// A ray counts if it reaches the disc at a place that the disc's centre can see.
fn visibility(obstacles: &[&Obstacle], point: DVec2, center: DVec2, radius: f64) -> f64 {
    let is_clear = |from, to| !obstacles.iter().any(|obstacle| obstacle.cuts(from, to));
    let (forward, distance) = (center - point).normalize_and_length();
    if obstacles.is_empty() || radius == 0.0 || distance <= radius {
        return f64::from(u8::from(is_clear(point, center)));
    }
    let half_width = (radius / distance).asin();
    let arrives = |&ray: &u32| {
        let turn =
            DVec2::from_angle(half_width * ((f64::from(ray) + 0.5) / f64::from(RAYS) * 2.0 - 1.0));
        let length = distance * turn.x - (radius.powi(2) - (distance * turn.y).powi(2)).sqrt();
        let rim = point + turn.rotate(forward) * length;
        is_clear(point, rim) && is_clear(rim, center)
    };
    (0..RAYS).filter(arrives).count() as f64 / f64::from(RAYS)
}
