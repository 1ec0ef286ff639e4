//! Carves solids, and draws them in the map's projection.

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::{
    art::{
        brush::noise,
        paint::{CLEAR, Ramp, STONE, TILE},
        shapes::middle,
    },
    canvas::Canvas,
};

/// Points are u, v and the height in pixels.
#[derive(Clone, Copy)]
pub enum Solid {
    /// Two opposite corners.
    Slab([i32; 3], [i32; 3]),
    /// The middle of its base, its height, and its radii below and above.
    Drum([i32; 3], i32, [f32; 2]),
    /// Two ends and a radius.
    Rod([i32; 3], [i32; 3], f32),
}

impl Solid {
    /// About how far a point is outside it.
    fn distance(self, at: Vec3) -> f32 {
        let point = |point: [i32; 3]| IVec3::from(point).as_vec3();
        match self {
            Self::Slab(low, high) => {
                let out = (point(low) - at).max(at - point(high)) + 0.7;
                out.max(Vec3::ZERO).length() + out.max_element().min(0.0) - 0.7
            }
            Self::Drum(base, height, [below, above]) => {
                let (at, height) = (at - point(base), height as f32);
                let radius = below + (above - below) * at.z / height;
                (at.xy().length() - radius).max(-at.z).max(at.z - height)
            }
            Self::Rod(from, to, radius) => {
                let (at, way) = (at - point(from), point(to) - point(from));
                let share = at.dot(way) / way.length_squared().max(1.0);
                at.distance(way * share.clamp(0.0, 1.0)) - radius
            }
        }
    }
}

/// The point of the ground that is drawn this far from the origin.
pub fn ground_at(drawn: Vec2) -> Vec2 {
    vec2(drawn.y + drawn.x / 2.0, drawn.y - drawn.x / 2.0)
}

/// A picture of solids in their colours, less the `hollows`. The origin is `foot` above the
/// middle of its bottom edge.
pub fn carve(size: [i32; 2], foot: i32, parts: &[(Solid, Ramp)], hollows: &[Solid]) -> Canvas {
    let [width, height] = size;
    let distance = |at: Vec3| {
        let whole = parts.iter().map(|(solid, _)| solid.distance(at)).fold(f32::MAX, f32::min);
        hollows.iter().map(|hollow| -hollow.distance(at)).fold(whole, f32::max)
    };
    let carving = Canvas::from_fn(width, height, |x, y| {
        let ground = ground_at(middle(x - width / 2, y - height + foot));
        let mut at = ground.extend(0.0) + (height + TILE) as f32;
        while at.z > 0.0 && distance(at) > 0.05 {
            at -= distance(at).max(0.1) * 0.5;
        }
        let nearest = parts.iter().min_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at)));
        let Some((_, ramp)) = nearest.filter(|_| at.z > 0.0) else { return CLEAR };
        let slope = Vec3::AXES.map(|axis| distance(at + axis * 0.3) - distance(at - axis * 0.3));
        let normal = Vec3::from(slope).normalize_or_zero();
        let openness = distance(at + (normal + Vec3::Z * 0.6) * 1.5).min(1.2);
        let wear = noise(x, y, [3, 2], 1) + noise(x, y, [7, 9], 2);
        let share = 0.02 + 0.6 * normal.dot(vec3(0.15, 0.7, 0.85)) + 0.22 * openness + 0.045 * wear;
        ramp.at((share * ramp.0.len() as f32) as i32)
    });
    carving.outlined(STONE.at(0))
}
