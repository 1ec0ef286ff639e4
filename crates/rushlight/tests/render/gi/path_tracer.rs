//! A brute-force answer to the formula of global illumination, for boxes.

use std::f32::consts::TAU;

use rushlight::*;

use crate::stage::Stage;

const RAYS: u32 = 8192;

struct Body {
    rect: Rect,
    emission: Vec3,
    albedo: Vec3,
}

/// Puts each body on a stage, and keeps its own record of it.
pub struct Room {
    pub stage: Stage,
    bodies: Vec<Body>,
}

impl Body {
    /// How far a ray from outside goes until it enters.
    fn entry(&self, start: Vec2, way: Vec2) -> Option<f32> {
        let [a, b] = [self.rect.min, self.rect.max].map(|corner| (corner - start) / way);
        let (near, far) = (a.min(b).max_element(), a.max(b).min_element());
        (near > 0.0 && near < far).then_some(near)
    }
}

impl Room {
    /// A white floor in the dark, at the default quality.
    pub fn new(width: u32, height: u32, bounces: u32) -> Self {
        let mut stage = Stage::dark(width, height);
        stage.frame.gi = Some(Gi { bounces, ..Gi::default() });
        Self { stage, bodies: Vec::new() }
    }

    pub fn emitter(&mut self, rect: Rect, color: Color, emissive: f32) {
        let mut sprite = Sprite::solid(color, rect.min, rect.size());
        sprite.style.emissive = emissive;
        self.stage.frame.draw(sprite);
        self.add(rect, color.rgb() * emissive, Vec3::ZERO);
    }

    /// A white picture of a disc, 24 texels wide.
    pub fn round_emitter(&mut self, center: Vec2, emissive: f32) {
        let half_width = |row: u32| (144.0 - (row as f32 - 11.5).powi(2)).sqrt().round();
        let image = self.stage.image(24, 24, |x, y| {
            [255, 255, 255, 255 * u8::from((x as f32 - 11.5).abs() < half_width(y))]
        });
        let mut sprite = Sprite::new(image, center - 12.0);
        sprite.style.emissive = emissive;
        self.stage.frame.draw(sprite);
        for row in 0..12 {
            let half = vec2(half_width(row), 12.0 - row as f32);
            let rect = Rect { min: center - half, max: center + half };
            self.add(rect, Vec3::splat(emissive), Vec3::ZERO);
        }
    }

    pub fn occluder(&mut self, rect: Rect) {
        self.stage.frame.occluders.push(Occluder::Rect(rect));
        self.add(rect, Vec3::ZERO, Vec3::ZERO);
    }

    /// An occluding sprite.
    pub fn wall(&mut self, rect: Rect, color: Color) {
        let sprite = Sprite::solid(color, rect.min, rect.size());
        self.stage.frame.draw(sprite);
        self.stage.frame.occluders.push(Occluder::of_sprite(&sprite, &self.stage.assets).unwrap());
        self.add(rect, Vec3::ZERO, color.rgb());
    }

    fn add(&mut self, rect: Rect, emission: Vec3, albedo: Vec3) {
        self.bodies.push(Body { rect, emission, albedo });
    }

    pub fn is_open(&self, point: Vec2) -> bool {
        !self.bodies.iter().any(|body| body.rect.contains(point))
    }

    /// What global illumination adds at a point on open ground.
    pub fn traced(&self, point: Vec2) -> Vec3 {
        let bounces = self.stage.frame.gi.unwrap().bounces;
        let mut seed = point.x.to_bits() ^ point.y.to_bits().rotate_left(13) | 1;
        let mut random = || {
            seed = seed.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
            (seed >> 8) as f32 / (1 << 24) as f32
        };
        let mut sum = Vec3::ZERO;
        for ray in 0..RAYS {
            let (mut start, mut share) = (point, Vec3::ONE);
            let mut way = Vec2::from_angle((ray as f32 + 0.5) / RAYS as f32 * TAU);
            for bounce in 0..=bounces {
                let hits = self.bodies.iter().filter_map(|it| Some((it.entry(start, way)?, it)));
                let Some((distance, body)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
                sum += share * body.emission;
                (start, share) = (start + way * (distance - 0.05).max(0.0), share * body.albedo);
                if bounce < bounces {
                    sum += share * self.direct(start);
                }
                way = Vec2::from_angle(random() * TAU);
            }
        }
        sum / RAYS as f32
    }

    /// Of white lights with hard shadows, which emitters do not stop.
    pub fn direct(&self, point: Vec2) -> Vec3 {
        let shares = self.stage.frame.lights.iter().map(|light| {
            let (way, distance) = (light.position - point).normalize_and_length();
            let blockers = self.bodies.iter().filter(|body| body.emission == Vec3::ZERO);
            let is_hidden = blockers.filter_map(|it| it.entry(point, way)).any(|at| at < distance);
            let falloff = (1.0 - (distance / light.reach).powi(2)).max(0.0).powi(2);
            if is_hidden { 0.0 } else { light.intensity * falloff }
        });
        Vec3::splat(shares.sum())
    }
}
