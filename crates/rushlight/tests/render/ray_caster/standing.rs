//! The standing world by brute force: rays in three dimensions, among cards and blocks.

use std::f32::consts::PI;

use rushlight::*;

/// A sprite with its origin at the middle of its bottom edge, one unit to a texel.
pub struct Thing {
    pub foot: Vec2,
    pub size: Vec2,
    pub is_flipped: bool,
    pub body: Body,
}

pub enum Body {
    /// Whether each texel is opaque, row by row.
    Card(Vec<bool>),
    /// An outline from the foot, and its height. Every texel is opaque.
    Block(Vec<Vec2>, f32),
}

/// What is drawn at a pixel.
struct Point {
    ground: Vec2,
    height: f32,
    /// Its thing, unless it is the floor.
    owner: Option<usize>,
    side: Side,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Floor,
    Card,
    Face(Vec2),
    Top,
}

impl Thing {
    /// At an offset to the right of its foot, and a height.
    pub fn is_opaque(&self, right: f32, height: f32) -> bool {
        let texel = vec2(if self.is_flipped { -right } else { right }, -height)
            + self.size * vec2(0.5, 1.0);
        let is_within = texel.min_element() >= 0.0 && texel.cmplt(self.size).all();
        is_within
            && match &self.body {
                Body::Card(texels) => {
                    texels[texel.y as usize * self.size.x as usize + texel.x as usize]
                }
                Body::Block(..) => true,
            }
    }

    /// Those of its footprint, in the world.
    fn edges(&self) -> Vec<[Vec2; 2]> {
        let Body::Block(outline, _) = &self.body else { return Vec::new() };
        let place = |at: Vec2| self.foot + at * vec2(if self.is_flipped { -1.0 } else { 1.0 }, 1.0);
        (0..outline.len())
            .map(|at| [outline[at], outline[(at + 1) % outline.len()]].map(place))
            .collect()
    }

    fn point_at(&self, pixel: Vec2, owner: Option<usize>) -> Point {
        let Body::Block(_, top) = self.body else {
            return Point {
                ground: pixel.with_y(self.foot.y),
                height: self.foot.y - pixel.y,
                owner,
                side: Side::Card,
            };
        };
        let edges = self.edges();
        let bounds = Rect::around(edges.iter().map(|edge| edge[0]));
        let x = pixel.x.clamp(bounds.min.x + 0.01, bounds.max.x - 0.01);
        let across = edges.iter().filter(|[a, b]| (a.x <= x) != (b.x <= x));
        let mut met: Vec<_> =
            across.map(|&[a, b]| (a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x), b - a)).collect();
        met.sort_by(|a, b| b.0.total_cmp(&a.0));
        let ((front, along), back) = (met[0], met[1].0);
        let (ground, height, side) = match front - pixel.y {
            above if above < 0.0 => (vec2(x, pixel.y), 0.0, Side::Floor),
            above if above < top => {
                (vec2(x, front), above, Side::Face((along * along.x.signum()).perp().normalize()))
            }
            _ => (vec2(x, (pixel.y + top).max(back)), top, Side::Top),
        };
        Point { ground, height, owner, side }
    }
}

/// The red light at a pixel. Things are in drawing order, and `rays` are cast each way at a light.
pub fn light_at(things: &[Thing], frame: &Frame, pixel: Vec2, rays: u16) -> f32 {
    let drawn =
        things.iter().rposition(|it| it.is_opaque(pixel.x - it.foot.x, it.foot.y - pixel.y));
    let floor = Point { ground: pixel, height: 0.0, owner: None, side: Side::Floor };
    let mut point = drawn.map_or(floor, |owner| things[owner].point_at(pixel, drawn));
    // From here on, all is on the ground.
    let stretch = vec2(1.0, frame.foreshortening.recip());
    point.ground *= stretch;
    if let Side::Face(normal) = &mut point.side {
        *normal = (-normal.perp() * stretch).perp().normalize();
    }
    let given = |drawn: &Light| {
        let mut light = Light { position: drawn.position * stretch, ..drawn.clone() };
        if let LightShape::Sun(sun) = &mut light.shape {
            sun.direction = (sun.way() * stretch).to_angle().to_degrees();
        }
        let light = &light;
        let level = light.intensity * unshaded(&point, light);
        if level == 0.0 { 0.0 } else { level * visibility(things, stretch, &point, light, rays) }
    };
    frame.lights.iter().map(given).sum()
}

fn unshaded(point: &Point, light: &Light) -> f32 {
    let (to_light, falloff) = match light.shape.sun() {
        Some(sun) => ((-sun.way()).extend(sun.elevation.to_radians().tan()), 1.0),
        None => {
            let along = light.position - point.ground;
            (
                along.extend(light.height),
                (1.0 - along.length_squared() / light.reach.powi(2)).max(0.0).powi(2),
            )
        }
    };
    falloff
        * match point.side {
            Side::Floor => 1.0,
            Side::Card => 0.2 + 0.8 * smoothstep(1.0 + to_light.normalize().y / 0.75),
            Side::Face(normal) => {
                (2.0 * normal.dot(to_light.truncate().normalize())).clamp(0.0, 1.0)
            }
            Side::Top if light.shape.sun().is_some() => 1.0,
            Side::Top => (2.0 * light.height / point.height - 1.0).clamp(0.0, 1.0),
        }
}

fn visibility(things: &[Thing], stretch: Vec2, point: &Point, light: &Light, rays: u16) -> f32 {
    // A ray is at `ground + step · t`, at the height `height + climb · t`, for t up to `end`.
    let (axis, half_width, climbs, end) = match light.shape.sun() {
        Some(sun) => {
            let climb = |side: f32| (sun.elevation + side * sun.softness).to_radians().tan();
            (-sun.way(), sun.half_width(), [-0.5, 0.5].map(climb), f32::MAX)
        }
        None => {
            let axis = light.position - point.ground;
            let heights = [(light.height - light.radius).max(0.0), light.height + light.radius];
            (
                axis,
                (light.radius / axis.length()).min(1.0).asin(),
                heights.map(|it| it - point.height),
                1.0,
            )
        }
    };
    let stretched = |edge: [Vec2; 2]| edge.map(|end| end * stretch);
    let edges: Vec<Vec<_>> =
        things.iter().map(|it| it.edges().into_iter().map(stretched).collect()).collect();
    let share = |ray: u16| (f32::from(ray) + 0.5) / f32::from(rays);
    let mut open = 0.0;
    for ray in 0..rays * rays {
        let step = axis + axis.perp() * (half_width * (2.0 * share(ray % rays) - 1.0)).tan();
        let climb = climbs[0] + (climbs[1] - climbs[0]) * share(ray / rays);
        // The t at which it meets a line, if it does, and how far along that line.
        let meet = |start: Vec2, along: Vec2| {
            let t = along.perp_dot(start - point.ground) / along.perp_dot(step);
            (t > 0.0 && t < end)
                .then(|| (point.height + climb * t, (point.ground + step * t - start).dot(along)))
        };
        let passes = |(index, thing): (usize, &Thing)| match thing.body {
            Body::Block(_, top) => {
                let is_spared =
                    point.owner == Some(index) || point.side == Side::Top && top <= point.height;
                let stops = |&[a, b]: &[Vec2; 2]| {
                    meet(a, b - a).is_some_and(|(height, run)| {
                        height < top && (0.0..=a.distance_squared(b)).contains(&run)
                    })
                };
                f32::from(is_spared || !edges[index].iter().any(stops))
            }
            Body::Card(_) => {
                let foot = thing.foot * stretch;
                let way = light.shape.sun().map_or(foot - light.position, |sun| sun.way());
                let right = way.normalize().perp() * -way.y.signum();
                let is_spared =
                    point.side != Side::Floor && (point.ground.y - foot.y) * way.y <= 0.0;
                let Some((height, run)) = meet(foot, right).filter(|_| !is_spared) else {
                    return 1.0;
                };
                let mirrored = (0.5 - 0.5 * right.x / (PI / 12.0).sin()).max(0.0);
                let [plain, mirror] =
                    [run, -run].map(|run| f32::from(thing.is_opaque(run, height)));
                1.0 - plain * (1.0 - mirrored) - mirror * mirrored
            }
        };
        open += things.iter().enumerate().map(passes).product::<f32>();
    }
    open / f32::from(rays * rays)
}
