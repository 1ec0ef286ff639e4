//! What rays can meet.

use rushlight::{Blocking, Occluder, Rect, Vec2, glam::DVec2};

use super::source::Source;

#[derive(Clone, Copy)]
pub enum Obstacle {
    Edge(DVec2, DVec2),
    Circle(DVec2, f64),
}

impl Obstacle {
    /// The shares of a path at which it crosses the outline.
    #[inline]
    pub fn crossings(&self, from: DVec2, to: DVec2) -> [Option<f64>; 2] {
        let path = to - from;
        match *self {
            Self::Edge(a, b) => {
                let is_across = (path.perp_dot(a - from) > 0.0) != (path.perp_dot(b - from) > 0.0);
                let [start, end] = [from, to].map(|point| (b - a).perp_dot(point - a));
                let cuts = is_across && (start > 0.0) != (end > 0.0);
                [cuts.then(|| start / (start - end)), None]
            }
            Self::Circle(center, radius) => {
                let middle = (center - from).dot(path) / path.length_squared();
                let miss = center.distance_squared(from + path * middle);
                let half = ((radius * radius - miss) / path.length_squared()).sqrt();
                [middle - half, middle + half].map(|at| (0.0..1.0).contains(&at).then_some(at))
            }
        }
    }

    pub fn comes_within(&self, margin: f64, from: DVec2, to: DVec2) -> bool {
        let distance = |point, from, to| nearest_on_path(point, from, to).distance(point);
        match *self {
            Self::Edge(a, b) => {
                let gaps = [(a, from, to), (b, from, to), (from, a, b), (to, a, b)];
                self.crossings(from, to)[0].is_some()
                    || gaps.iter().any(|&(p, a, b)| distance(p, a, b) <= margin)
            }
            Self::Circle(center, radius) => distance(center, from, to) <= radius + margin,
        }
    }
}

pub fn nearest_on_path(point: DVec2, from: DVec2, to: DVec2) -> DVec2 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-300);
    from.lerp(to, share.clamp(0.0, 1.0))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Open,
    Closed,
    Sprite,
    Wall,
}

#[derive(Clone)]
pub struct Shape {
    pub obstacles: Vec<Obstacle>,
    pub kind: Kind,
    pub blocking: Blocking,
}

impl Shape {
    pub fn through(corners: &[DVec2], kind: Kind, blocking: Blocking) -> Self {
        let ends = corners.iter().skip(1).chain(corners.first().filter(|_| kind != Kind::Open));
        let edges = corners.iter().zip(ends).map(|(&a, &b)| Obstacle::Edge(a, b));
        Self { obstacles: edges.collect(), kind, blocking }
    }

    pub fn of(occluder: &Occluder) -> Self {
        let blocking = occluder.blocking();
        let through = |corners: &[Vec2], kind| Self::through(&precise(corners), kind, blocking);
        match occluder.shape() {
            Occluder::Rect(rect) => through(&rect.corners(), Kind::Closed),
            Occluder::Polygon(corners) => through(corners, Kind::Closed),
            Occluder::Line(corners) => through(corners, Kind::Open),
            Occluder::Circle { center, radius } => {
                let obstacles = vec![Obstacle::Circle(center.as_dvec2(), f64::from(*radius))];
                Self { obstacles, kind: Kind::Closed, blocking }
            }
            Occluder::Traced { silhouette, world_from_texel } => {
                let outlines = silhouette.outlines().iter().flat_map(|outline| {
                    let placed = outline.iter().map(|&at| world_from_texel.transform_point2(at));
                    through(&placed.collect::<Vec<_>>(), Kind::Sprite).obstacles
                });
                Self { obstacles: outlines.collect(), kind: Kind::Sprite, blocking }
            }
            Occluder::Card(_) => panic!("`standing` casts rays among cards"),
            Occluder::With(..) => unreachable!(),
        }
    }

    /// It must have no circle.
    pub fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.obstacles.iter().map(|side| match *side {
            Obstacle::Edge(a, b) => (a, b),
            Obstacle::Circle(..) => unreachable!(),
        })
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.obstacles.iter().flat_map(|obstacle| match *obstacle {
            Obstacle::Edge(a, b) => [a, b].map(|end| end.as_vec2()),
            Obstacle::Circle(center, radius) => [-radius, radius].map(|it| (center + it).as_vec2()),
        }))
    }

    pub fn is_convex(&self) -> bool {
        let turns = || {
            let next = self.edges().skip(1).chain(self.edges().take(1));
            self.edges().zip(next).map(|((a, b), (c, d))| (b - a).perp_dot(d - c))
        };
        matches!(self.obstacles[..], [Obstacle::Circle(..)])
            || self.kind == Kind::Closed
                && (turns().all(|it| it >= 0.0) || turns().all(|it| it <= 0.0))
    }

    /// About the middle of its bounds.
    pub fn scaled(&self, scale: f64) -> Self {
        let place = |point| self.bounds().center().as_dvec2().lerp(point, scale);
        let obstacles = self.obstacles.iter().map(|obstacle| match *obstacle {
            Obstacle::Edge(a, b) => Obstacle::Edge(place(a), place(b)),
            Obstacle::Circle(center, radius) => Obstacle::Circle(center, radius * scale),
        });
        Self { obstacles: obstacles.filter(|_| scale > 0.0).collect(), ..*self }
    }

    /// Its height, if some of the light passes over it.
    pub fn low_height(&self, Source { light, .. }: &Source) -> Option<f64> {
        let is_low =
            |&height: &f32| light.shape.sun().is_some() || height < light.height + light.radius;
        self.blocking.height.filter(is_low).map(f64::from)
    }

    pub fn holds(&self, point: DVec2) -> bool {
        let outside = point + DVec2::new(1e7, 3_141_592.7);
        let crossings = self.obstacles.iter().flat_map(|it| it.crossings(point, outside)).flatten();
        self.kind != Kind::Open && crossings.count() % 2 == 1
    }
}

pub fn precise(corners: &[Vec2]) -> Vec<DVec2> {
    corners.iter().map(|corner| corner.as_dvec2()).collect()
}
