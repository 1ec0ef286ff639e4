//! What a light gives when nothing is in the way, and the rays along which it arrives.

use rushlight::{
    Assets, Cookie, Falloff, Light, LightShape,
    glam::{DVec2, DVec3, DVec4, Vec4},
    linear_from_srgb,
};

use super::{
    rgb,
    shapes::{Kind, Obstacle, Shape, nearest_on_path, precise},
};

const RAYS: u32 = 512;
/// Further than any occluder in a test.
const SUN_DISTANCE: f64 = 1e5;

/// A path from a lit point to a light.
pub struct Ray {
    /// The angle that it stands for.
    pub weight: f64,
    pub end: DVec2,
    /// Where it would end for low things, which a disc may float over.
    pub low_end: DVec2,
    /// The least and greatest height of the light at `low_end`.
    pub heights: [f64; 2],
}

pub struct Source {
    pub light: Light,
    pub center: DVec2,
    /// Of a line or polygon.
    outline: Option<Shape>,
    /// Of a circle around all of it.
    pub radius: f64,
}

impl Source {
    pub fn new(light: &Light) -> Self {
        let position = light.position.as_dvec2();
        let corners: Vec<_> =
            precise(light.shape.corners()).iter().map(|at| position + at).collect();
        let [low, high] = [DVec2::min, DVec2::max]
            .map(|pick| corners.iter().copied().reduce(pick).unwrap_or(position));
        let kind =
            if matches!(light.shape, LightShape::Line(_)) { Kind::Open } else { Kind::Closed };
        let outline =
            (!corners.is_empty()).then(|| Shape::through(&corners, kind, Default::default()));
        let radius = if outline.is_some() { low.distance(high) / 2.0 } else { light.radius.into() };
        Self { light: light.clone(), center: low.midpoint(high), outline, radius }
    }

    fn sides(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.outline.iter().flat_map(Shape::edges)
    }

    pub fn unshaded(&self, point: DVec2, assets: &Assets) -> DVec3 {
        let light = &self.light;
        let offsets = self.sides().map(|(a, b)| point - nearest_on_path(point, a, b));
        let offset = match &self.outline {
            Some(outline) if outline.holds(point) => DVec2::ZERO,
            Some(_) => offsets.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap(),
            None => point - self.center,
        };
        let share = offset.length() / f64::from(light.reach);
        let falloff = match &light.falloff {
            _ if light.shape.sun().is_some() => 1.0,
            Falloff::Smooth => (1.0 - share * share).max(0.0).powi(2),
            Falloff::Flat => f64::from(u8::from(share < 1.0 || light.cookie.is_some())),
            Falloff::Steps(_) => unimplemented!("steps are tested by their closed form"),
            Falloff::Curve(points) => match points.iter().position(|it| share <= it.up_to.into()) {
                None => 0.0,
                Some(0) => points[0].level.into(),
                Some(next) => {
                    let (a, b) = (points[next - 1], points[next]);
                    let part = (share as f32 - a.up_to) / (b.up_to - a.up_to);
                    f64::from(a.level + (b.level - a.level) * part)
                }
            },
        };
        let cone = light.cone.filter(|_| offset != DVec2::ZERO).map_or(1.0, |cone| {
            let [direction, inner, outer] = [cone.direction, cone.inner, cone.outer].map(f64::from);
            let width =
                2.0 * DVec2::from_angle(direction.to_radians()).angle_to(offset).abs().to_degrees();
            let inward = ((outer - width) / (outer - inner)).clamp(0.0, 1.0);
            inward * inward * (3.0 - 2.0 * inward)
        });
        let cookie = light.cookie.map_or(DVec3::ONE, |cookie| self.cookie(cookie, point, assets));
        rgb(light.color) * f64::from(light.intensity) * falloff * cone * cookie
    }

    /// For opaque images.
    fn cookie(&self, cookie: Cookie, point: DVec2, assets: &Assets) -> DVec3 {
        let upright = DVec2::from_angle(-f64::from(cookie.rotation).to_radians());
        let span = 2.0 * f64::from(self.light.reach) * cookie.scale.as_dvec2();
        let mut place = upright.rotate(point - self.center) / span + 0.5;
        if self.light.shape.sun().is_some() {
            place = place.rem_euclid(DVec2::ONE);
        } else if place.min_element() < 0.0 || place.max_element() > 1.0 {
            return DVec3::ZERO;
        }
        let image = &assets.images[cookie.image];
        let size = image.size().as_dvec2();
        let at = (place * size).clamp(DVec2::splat(0.5), size - 0.5);
        let weighed = image.rgba().as_chunks::<4>().0.iter().zip(0..).map(|(texel, index)| {
            let center =
                DVec2::new((index % image.size().x).into(), (index / image.size().x).into());
            let tent = (1.0 - (center + 0.5 - at).abs()).max(DVec2::ZERO).element_product();
            Vec4::from(texel.map(f32::from)).as_dvec4() / 255.0 * tent
        });
        weighed.sum::<DVec4>().truncate().as_vec3().map(linear_from_srgb).as_dvec3()
    }

    /// The end of the middle ray, and how far any other strays from that.
    pub fn aim(&self, point: DVec2, obstacle: &Obstacle) -> (DVec2, f64) {
        let Some(sun) = self.light.shape.sun() else { return (self.center, self.radius) };
        let distance = match *obstacle {
            Obstacle::Edge(a, b) => a.distance(point).max(b.distance(point)),
            Obstacle::Circle(center, radius) => center.distance(point) + radius,
        };
        let way = DVec2::from_angle(f64::from(sun.direction).to_radians());
        (point - way * SUN_DISTANCE, distance * (f64::from(sun.softness) / 2.0).to_radians())
    }

    /// None within a polygon, which is fully lit.
    pub fn rays(&self, point: DVec2) -> Vec<Ray> {
        let [height, thickness] = [self.light.height, self.light.radius].map(f64::from);
        let heights = [(height - thickness).max(0.0), height + thickness];
        let turns = |half_width: f64| {
            let count = if half_width > 0.0 { RAYS } else { 1 };
            let share = move |ray| (f64::from(ray) + 0.5) / f64::from(count) * 2.0 - 1.0;
            (0..count).map(move |ray| DVec2::from_angle(half_width * share(ray)))
        };
        if let Some(sun) = self.light.shape.sun() {
            let [direction, elevation, width] =
                [sun.direction, sun.elevation, sun.softness].map(|it| f64::from(it).to_radians());
            let heights = [-0.5, 0.5].map(|side| (elevation + side * width).tan() * SUN_DISTANCE);
            let ray = |turn: DVec2| {
                let end = point - turn.rotate(DVec2::from_angle(direction)) * SUN_DISTANCE / turn.x;
                Ray { weight: 1.0, end, low_end: end, heights }
            };
            return turns(width / 2.0).map(ray).collect();
        }
        if let Some(outline) = &self.outline {
            // A side of a polygon glows outwards only.
            let glows = |&(a, b): &(DVec2, DVec2)| {
                !outline.holds(point) && !outline.holds(a.midpoint(b).move_towards(point, 1e-6))
            };
            let of_side = |(a, b): (DVec2, DVec2)| {
                let angle = (a - point).angle_to(b - point);
                let middle = DVec2::from_angle(angle / 2.0).rotate(a - point);
                turns(angle.abs() / 2.0).map(move |turn| {
                    let way = turn.rotate(middle);
                    let end = point + way * (a - point).perp_dot(b - a) / way.perp_dot(b - a);
                    Ray { weight: angle.abs(), end, low_end: end, heights }
                })
            };
            return self.sides().filter(glows).flat_map(of_side).collect();
        }
        let (forward, distance) = (self.center - point).normalize_and_length();
        if distance <= self.radius {
            return vec![Ray { weight: 1.0, end: self.center, low_end: point, heights }];
        }
        let chord = 1.0 - (self.radius / distance).powi(2);
        let ray = |turn: DVec2| {
            let inside = (self.radius.powi(2) - (distance * turn.y).powi(2)).sqrt();
            let [end, low_end] = [distance * turn.x - inside, distance * chord / turn.x]
                .map(|length| point + turn.rotate(forward) * length);
            Ray { weight: 1.0, end, low_end, heights: heights.map(|height| height * chord) }
        };
        turns((self.radius / distance).asin()).map(ray).collect()
    }
}
