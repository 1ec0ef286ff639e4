//! The light model by brute force, in 64-bit floats. It shares no logic with the renderer:
//! every ray meets every edge that is anywhere near it, and circles are true circles.

mod shapes;
mod source;

use rushlight::{
    Assets, Layers, LightBlend, LightShape,
    glam::{DVec2, DVec3},
};

use self::{
    shapes::{Kind, Obstacle, Shape, precise},
    source::{Ray, Source},
};
use crate::stage::Stage;

/// Each ray is cast at this many heights.
const HEIGHTS: u32 = 16;

pub struct RayCaster<'a> {
    assets: &'a Assets,
    shapes: Vec<Shape>,
    /// Each light, and for each shape whether it holds that light.
    lights: Vec<(Source, Vec<bool>)>,
    ambient: DVec3,
}

/// A shape near the rays from one point to one light.
struct Near<'a> {
    shape: &'a Shape,
    obstacles: Vec<&'a Obstacle>,
    is_under_point: bool,
    holds_light: bool,
}

impl<'a> RayCaster<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        Self::of(stage, &stage.frame)
    }

    /// With other lights and occluders than the stage has.
    pub fn of(stage: &'a Stage, frame: &rushlight::Frame) -> Self {
        let walls = stage
            .wall_pieces
            .iter()
            .map(|piece| Shape::through(&precise(piece), Kind::Wall, frame.walls[0].blocking));
        let shapes: Vec<Shape> = frame.occluders.iter().map(Shape::of).chain(walls).collect();
        let sources = frame.lights.iter().filter(|light| light.lights.meets(Layers::FIRST));
        let lights = sources.map(Source::new).map(|source| {
            let holds =
                |shape: &Shape| source.light.shape.sun().is_none() && shape.holds(source.center);
            let holders = shapes.iter().map(holds).collect();
            (source, holders)
        });
        Self {
            assets: &stage.assets,
            lights: lights.collect(),
            shapes,
            ambient: rgb(frame.ambient),
        }
    }

    pub fn is_in_wall(&self, point: DVec2) -> bool {
        self.shapes.iter().any(|shape| shape.kind == Kind::Wall && shape.holds(point))
    }

    /// The light at a point outside the walls, and whether the point is outside every shape.
    pub fn light_at(&self, point: DVec2) -> (DVec3, bool) {
        let under: Vec<bool> = self.shapes.iter().map(|shape| shape.holds(point)).collect();
        let (mut sum, mut brightest) = (self.ambient, DVec3::ZERO);
        for (source, holders) in &self.lights {
            let mut light = source.unshaded(point, self.assets);
            if light != DVec3::ZERO && source.light.shadows {
                let shapes = self.shapes.iter().zip(under.iter().zip(holders));
                let near = shapes.filter_map(|(shape, (&is_under_point, &holds_light))| {
                    Near { shape, obstacles: Vec::new(), is_under_point, holds_light }
                        .to(source, point)
                });
                light *= seen(&near.collect::<Vec<_>>(), source, point);
            }
            match source.light.blend {
                LightBlend::Add => sum += light,
                LightBlend::Brightest => brightest = brightest.max(light),
                LightBlend::Subtract => sum -= light,
            }
        }
        ((sum + brightest).max(DVec3::ZERO), !under.contains(&true))
    }
}

fn rgb(color: rushlight::Color) -> DVec3 {
    color.rgb().as_dvec3()
}

fn seen(shapes: &[Near], source: &Source, point: DVec2) -> DVec3 {
    let rays = if shapes.is_empty() { Vec::new() } else { source.rays(point) };
    let (mut arriving, mut whole, mut hits) = (DVec3::ZERO, 0.0, Vec::new());
    for (ray, index) in rays.iter().zip(0..) {
        hits.clear();
        shapes.iter().for_each(|near| near.meet(ray, source, point, &mut hits));
        let heights = if hits.iter().all(|hit| hit.0.is_infinite()) { 1 } else { HEIGHTS };
        for level in 0..heights {
            let share =
                (f64::from(level) + (f64::from(index) * 0.618 + 0.5).fract()) / f64::from(heights);
            let height = ray.heights[0] + (ray.heights[1] - ray.heights[0]) * share;
            let tints = hits.iter().filter(|hit| height < hit.0).map(|hit| hit.1);
            arriving += tints.product::<DVec3>() * ray.weight / f64::from(heights);
        }
        whole += ray.weight;
    }
    if whole > 0.0 { arriving / whole } else { DVec3::ONE }
}

impl Near<'_> {
    /// Lists its obstacles near the rays, unless it does not block this light from this point.
    fn to(mut self, source: &Source, point: DVec2) -> Option<Self> {
        let Shape { obstacles, kind, blocking } = self.shape;
        // A shape does not shade its own face, unless it is a room that holds the light.
        let is_spared = match self.holds_light {
            true => *kind == Kind::Sprite,
            false => self.is_under_point && !blocking.shades_itself,
        };
        if is_spared || !blocking.layers.meets(source.light.shadowed_by) {
            return None;
        }
        self.obstacles.extend(obstacles.iter().filter(|obstacle| {
            let (end, margin) = source.aim(point, obstacle);
            obstacle.comes_within(margin + 1e-6, point, end)
        }));
        (!self.obstacles.is_empty()).then_some(self)
    }

    /// For each place where it dims the ray: the height of the ray's end below which it does,
    /// and what it lets through. A ray goes on from a disc's rim to its centre.
    fn meet(&self, ray: &Ray, source: &Source, point: DVec2, hits: &mut Vec<(f64, DVec3)>) {
        let (Shape { kind, blocking, .. }, light) = (self.shape, &source.light);
        let is_low =
            |&height: &f32| light.shape.sun().is_some() || height < light.height + light.radius;
        let height = blocking.height.filter(is_low).map(f64::from);
        let along =
            |from, to| self.obstacles.iter().flat_map(move |it| it.crossings(from, to)).flatten();
        let mut places: Vec<f64> = along(point, height.map_or(ray.end, |_| ray.low_end)).collect();
        if height.is_none() && light.shape == LightShape::Disc {
            places.extend(along(ray.end, source.center).map(|share| 1.0 + share));
        }
        places.sort_by(f64::total_cmp);
        let (tint, mut is_inside) = (rgb(blocking.tint), self.is_under_point);
        for place in places {
            let light_enters = is_inside;
            is_inside = !is_inside;
            let dims = match kind {
                Kind::Open | Kind::Wall => true,
                _ if self.holds_light || !blocking.shades_itself => !light_enters,
                _ => light_enters || tint == DVec3::ZERO,
            };
            hits.extend(
                dims.then(|| (height.map_or(f64::INFINITY, |height| height / place), tint)),
            );
        }
    }
}
