//! The light model by brute force, in 64-bit floats. It shares no logic with the renderer:
//! every ray meets every edge that is anywhere near it, and circles are true circles.

mod shapes;
mod source;
pub mod standing;
mod walls;

use rushlight::{
    Assets, Layers, LightBlend, LightShape, Rect,
    glam::{DVec2, DVec3},
};

pub use self::shapes::nearest_on_path;
use self::{
    shapes::{Kind, Obstacle, Shape},
    source::{Ray, Source},
    walls::Walls,
};
use crate::stage::Stage;

/// Each ray is cast at this many heights.
const HEIGHTS: u32 = 16;

pub struct RayCaster<'a> {
    assets: &'a Assets,
    shapes: Vec<Shape>,
    /// They are among the shapes too.
    walls: Option<Walls>,
    /// Each light, and each shape as it blocks that light, with whether it holds it.
    lights: Vec<(Source, Vec<(Shape, bool)>)>,
    ambient: DVec3,
}

/// A shape near the rays from one point to one light.
struct Near<'a> {
    shape: &'a Shape,
    obstacles: Vec<&'a Obstacle>,
    is_under_point: bool,
    holds_light: bool,
    only_hides_rim: bool,
}

impl<'a> RayCaster<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        Self::of(stage, &stage.frame)
    }

    /// With other lights and occluders than the stage has.
    pub fn of(stage: &'a Stage, frame: &rushlight::Frame) -> Self {
        let walls = frame.walls.first().map(|placed| {
            let (obstacles, blocking) = (walls::sides_of(&stage.wall_pieces), placed.blocking);
            let tile = f64::from(stage.assets.walls[placed.walls].tile());
            let depth = tile * f64::from(placed.depth);
            Walls { shape: Shape { obstacles, kind: Kind::Wall, blocking }, tile, depth }
        });
        let mut shapes: Vec<Shape> = frame.occluders.iter().map(Shape::of).collect();
        shapes.extend(walls.as_ref().map(|walls| walls.shape.clone()));
        let sources = frame.lights.iter().filter(|light| light.lights.meets(Layers::FIRST));
        let lights = sources.map(Source::new).map(|source| {
            let shapes = as_seen_by(&shapes, &source);
            (source, shapes)
        });
        let (assets, lights, ambient) = (&stage.assets, lights.collect(), rgb(frame.ambient));
        Self { assets, shapes, walls, lights, ambient }
    }

    pub fn is_in_wall(&self, point: DVec2) -> bool {
        self.walls.as_ref().is_some_and(|walls| walls.shape.holds(point))
    }

    /// The light at a point, and whether the point is outside every shape.
    pub fn light_at(&self, point: DVec2) -> (DVec3, bool) {
        let ([mut added, mut taken], is_open) = self.on_ground(point);
        let walls = self.walls.iter().filter(|walls| walls.shape.holds(point));
        for (ground, share) in walls.flat_map(|walls| walls.feet(point)) {
            let [more, less] = self.on_ground(ground).0;
            (added, taken) = (added.max(more * share), taken.max(less * share));
        }
        ((self.ambient + added - taken).max(DVec3::ZERO), is_open)
    }

    /// What lights add and what they take away.
    fn on_ground(&self, point: DVec2) -> ([DVec3; 2], bool) {
        let [mut added, mut brightest, mut taken] = [DVec3::ZERO; 3];
        for (source, shapes) in &self.lights {
            let mut light = source.unshaded(point, self.assets);
            if light != DVec3::ZERO && source.light.shadows {
                let near = shapes.iter().filter_map(|&(ref shape, holds_light)| {
                    let is_under_point = shape.holds(point);
                    Near {
                        shape,
                        obstacles: Vec::new(),
                        is_under_point,
                        holds_light,
                        only_hides_rim: false,
                    }
                    .to(source, point)
                });
                light *= seen(&near.collect::<Vec<_>>(), source, point);
            }
            match source.light.blend {
                LightBlend::Add => added += light,
                LightBlend::Brightest => brightest = brightest.max(light),
                LightBlend::Subtract => taken += light,
            }
        }
        ([added + brightest, taken], !self.shapes.iter().any(|shape| shape.holds(point)))
    }
}

/// A shape that is smaller than a disc shrinks under it. One that touches other small ones does so
/// only if they all fit in half of the disc, or if the light is over it.
fn as_seen_by(shapes: &[Shape], source: &Source) -> Vec<(Shape, bool)> {
    let is_small = |bounds: Rect| bounds.size().max_element() < 2.0 * source.light.radius;
    let is_pebble = |shape: &Shape| {
        shape.kind != Kind::Wall
            && shape.blocking.layers.meets(source.light.shadowed_by)
            && is_small(shape.bounds())
    };
    let pebbles: Vec<Rect> = shapes.iter().filter(|it| is_pebble(it)).map(Shape::bounds).collect();
    let is_small_heap = |bounds: Rect| {
        let (mut heap, mut rest, mut next) = (vec![bounds], pebbles.clone(), 0);
        while let Some(&member) = heap.get(next) {
            heap.extend(rest.extract_if(.., |other| other.overlaps(member)));
            next += 1;
        }
        // It has met itself too.
        heap.len() == 2
            || heap.into_iter().fold(Rect::EMPTY, Rect::union).size().max_element()
                < source.light.radius
    };
    let seen = |shape: &Shape| {
        let Rect { min, max } = shape.bounds();
        let gap = source.center.clamp(min.as_dvec2(), max.as_dvec2()).distance(source.center);
        let shrinks = source.light.shape == LightShape::Disc
            && gap < source.radius
            && is_pebble(shape)
            && shape.low_height(source).is_none()
            && (gap == 0.0 || is_small_heap(shape.bounds()));
        let shape = if shrinks { shape.scaled(gap / source.radius) } else { shape.clone() };
        let holds_light = source.light.shape.sun().is_none() && shape.holds(source.center);
        (shape, holds_light)
    };
    shapes.iter().map(seen).collect()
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
            false => self.is_under_point && !blocking.shades_itself && !self.is_solid_wall(source),
        };
        // Even so, a rim that pokes out of a convex shape's far side is dark to all.
        self.only_hides_rim = is_spared && !self.holds_light && self.shape.is_convex();
        if is_spared && !self.only_hides_rim || !blocking.layers.meets(source.light.shadowed_by) {
            return None;
        }
        self.obstacles.extend(obstacles.iter().filter(|obstacle| {
            let (end, margin) = source.aim(point, obstacle);
            obstacle.comes_within(margin + 1e-6, point, end)
        }));
        (!self.obstacles.is_empty()).then_some(self)
    }

    fn is_solid_wall(&self, source: &Source) -> bool {
        let Shape { kind, blocking, .. } = self.shape;
        *kind == Kind::Wall
            && self.shape.low_height(source).is_none()
            && rgb(blocking.tint) == DVec3::ZERO
    }

    /// For each place where it dims the ray: the height of the ray's end below which it does,
    /// and what it lets through. A ray goes on from a disc's rim to its centre.
    fn meet(&self, ray: &Ray, source: &Source, point: DVec2, hits: &mut Vec<(f64, DVec3)>) {
        let (Shape { kind, blocking, .. }, light) = (self.shape, &source.light);
        let shades_itself = blocking.shades_itself && !self.holds_light;
        // Nothing passes over a shape to the ground beneath it.
        let height =
            self.shape.low_height(source).filter(|_| !(shades_itself && self.is_under_point));
        let mut places = Vec::new();
        // The tests spend most of their time here, and a chain of iterators takes several times as long.
        let mut along = |from, to, start: f64| {
            for obstacle in &self.obstacles {
                let [first, second] = obstacle.crossings(from, to);
                if first.is_some() || second.is_some() {
                    places.extend(first.into_iter().chain(second).map(|share| start + share));
                }
            }
        };
        along(point, height.map_or(ray.end, |_| ray.low_end), 0.0);
        if height.is_none() && light.shape == LightShape::Disc {
            along(ray.end, source.center, 1.0);
        }
        places.sort_by(f64::total_cmp);
        let tint = DVec3::ONE.lerp(rgb(blocking.tint), blocking.opacity.into());
        let mut is_inside = self.is_under_point;
        for place in places {
            let light_enters = is_inside;
            is_inside = !is_inside;
            let dims = match kind {
                _ if self.only_hides_rim => !light_enters && place > 1.0,
                _ if *kind == Kind::Open || self.is_solid_wall(source) => true,
                _ if !shades_itself || height.is_some() => !light_enters,
                _ => light_enters || tint == DVec3::ZERO,
            };
            hits.extend(
                dims.then(|| (height.map_or(f64::INFINITY, |height| height / place), tint)),
            );
        }
    }
}
