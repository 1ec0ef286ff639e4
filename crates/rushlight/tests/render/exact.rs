//! Random scenes, and the limits within which they must match the ray caster.

use std::f32::consts::TAU;

use fastrand::Rng;
use rushlight::{
    glam::{DMat2, DVec2, dvec2},
    *,
};

use crate::{ray_caster::RayCaster, stage::*};

pub const SIZE: Vec2 = vec2(160.0, 120.0);
const GREATEST: f32 = 16.0;

/// On open ground, in the walls and everywhere: the mean error is within 1/255, and 99% of pixels
/// are within 6/255. No pixel is off by more than 16/255, unless a shadow's edge beside it explains
/// that. The same holds for the CPU query.
#[track_caller]
pub fn assert_exact(name: &str, stage: &Stage) {
    assert_matches(name, stage, &RayCaster::new(stage));
}

#[track_caller]
pub fn assert_matches(name: &str, stage: &Stage, caster: &RayCaster) {
    let picture = stage.render();
    let Camera { center, zoom, rotation } = stage.camera;
    let world_from_view = DMat2::from_angle(f64::from(rotation).to_radians()) / f64::from(zoom);
    let mut expected = picture.clone();
    let [mut open, mut walls, mut all, mut asked] = [(); 4].map(|()| Vec::new());
    let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
    for (index, (x, y)) in pixels(stage.size).enumerate() {
        let pixel = dvec2(x.into(), y.into()) + 0.5 - stage.size.as_dvec2() / 2.0;
        let point = center.as_dvec2() + world_from_view * pixel;
        let ((light, is_open), is_in_wall) = (caster.light_at(point), caster.is_in_wall(point));
        let bytes = light.as_vec3().map(byte);
        let miss_of = |found: Vec3| {
            let error = (found - bytes).abs().max_element();
            // A slanting face mixes two samples of its ground, which lie up to 1.4 pixels away.
            let beyond_edges =
                |pixels: f64| (error - contrast(caster, point, pixels / f64::from(zoom))).max(0.0);
            let error = if is_in_wall && error > 6.0 { beyond_edges(1.4) } else { error };
            let unexplained = if error > GREATEST { error.min(beyond_edges(1.0)) } else { error };
            Miss { error, unexplained, pixel: (x, y) }
        };
        let miss = miss_of(Vec3::from_slice(&picture.at(x, y).map(f32::from)));
        all.push(miss);
        open.extend(is_open.then_some(miss));
        walls.extend(is_in_wall.then_some(miss));
        // Far from the origin, a point to ask about cannot be given exactly.
        if point.as_vec2().as_dvec2().distance(point) < 1e-3 {
            asked.push(miss_of(Vec3::from(query.light(point.as_vec2())).map(byte)));
        }
        expected.pixels[index][..3].copy_from_slice(&bytes.round().as_u8vec3().to_array());
    }
    assert!(
        expected.pixels.iter().any(|pixel| pixel[..3].iter().any(|&byte| byte > 64)),
        "{name} is dark"
    );
    let parts = [("open ground", open), ("walls", walls), ("everywhere", all), ("query", asked)];
    for (part, mut misses) in parts.into_iter().filter(|(_, misses)| !misses.is_empty()) {
        misses.sort_by(|a, b| a.error.total_cmp(&b.error));
        let mean = misses.iter().map(|miss| miss.error).sum::<f32>() / misses.len() as f32;
        let p99 = misses[misses.len() * 99 / 100].error;
        let Miss { unexplained: greatest, pixel, .. } =
            *misses.iter().max_by(|a, b| a.unexplained.total_cmp(&b.unexplained)).unwrap();
        let report = format!(
            "{name}, {part}: mean {mean:.2}, 99% within {p99:.2}, at most {greatest:.2} at {pixel:?}"
        );
        println!("{report}");
        assert!(
            mean <= 1.0 && p99 <= 6.0 && greatest <= GREATEST,
            "{report}; compare {} with {}",
            save(name, &picture),
            save(&format!("{name}-expected"), &expected),
        );
    }
}

/// How far one pixel is off, in bytes.
#[derive(Clone, Copy)]
struct Miss {
    error: f32,
    /// The same, or for a great error, what is left of it once edges are allowed for.
    unexplained: f32,
    pixel: (u32, u32),
}

/// The range of the bytes within `reach` of a point. Some are taken very near it, for slivers.
fn contrast(caster: &RayCaster, point: DVec2, reach: f64) -> f32 {
    let around = pixels(UVec2::splat(5)).map(|(x, y)| (uvec2(x, y).as_dvec2() / 2.0 - 1.0) * reach);
    let around = around.flat_map(|offset| [offset, offset / 32.0]);
    let bytes = around.map(|offset| caster.light_at(point + offset).0.as_vec3().map(byte));
    let (low, high) =
        bytes.fold((Vec3::MAX, Vec3::MIN), |(low, high), it| (low.min(it), high.max(it)));
    (high - low).max_element()
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + rng.f32() * (high - low)
}

pub fn somewhere(rng: &mut Rng) -> Vec2 {
    (vec2(rng.f32(), rng.f32()) * 1.3 - 0.15) * SIZE
}

pub fn star(rng: &mut Rng, center: Vec2, corners: u32, radii: [f32; 2]) -> Vec<Vec2> {
    let turn = if rng.bool() { TAU } else { -TAU } / corners as f32;
    let corner =
        |index| center + Vec2::from_angle(index as f32 * turn) * between(rng, radii[0], radii[1]);
    (0..corners).map(corner).collect()
}

pub fn random_stage(seed: u64, origin: Vec2, radii: &[f32]) -> Stage {
    let rng = &mut Rng::with_seed(seed);
    let mut stage = Stage::dark(SIZE.x as u32, SIZE.y as u32);
    stage.look_at(origin + SIZE / 2.0);
    if rng.bool() {
        stage.frame.ambient = Color::linear(0.02, 0.03, 0.05);
    }
    for _ in 0..rng.u32(6..24) {
        let at = origin + somewhere(rng);
        let corners = rng.u32(3..12);
        stage.frame.occluders.push(match rng.u32(0..4) {
            0 => Occluder::rect(at.x, at.y, between(rng, 1.0, 25.0), between(rng, 1.0, 25.0)),
            1 => Occluder::Polygon(star(rng, at, corners, [3.0, 18.0])),
            2 => Occluder::Line(star(rng, at, corners, [3.0, 18.0])[..3].to_vec()),
            _ => Occluder::Circle { center: at, radius: between(rng, 1.0, 12.0) },
        });
    }
    for _ in 0..rng.u32(2..6) {
        let radius = radii[rng.usize(..radii.len())];
        let light = stage.light(origin + somewhere(rng), between(rng, 80.0, 220.0), radius);
        light.color = Color::linear(rng.f32(), rng.f32(), rng.f32());
        light.intensity = between(rng, 0.5, 1.5);
        if rng.u32(0..4) == 0 {
            let inner = between(rng, 0.0, 200.0);
            let outer = inner + between(rng, 5.0, 150.0);
            light.cone = Some(Cone { direction: between(rng, -360.0, 360.0), inner, outer });
        }
    }
    stage
}

impl Stage {
    /// The ray caster does not move lights out of walls.
    pub fn drop_lights_in_walls(&mut self) {
        let caster = RayCaster::new(self);
        let is_free = |light: &&Light| !caster.is_in_wall(light.position.as_dvec2());
        self.frame.lights = self.frame.lights.iter().filter(is_free).cloned().collect();
    }

    /// Changes how each occluder blocks light.
    pub fn block_by(&mut self, mut blocking: impl FnMut() -> Blocking) {
        for occluder in &mut self.frame.occluders {
            *occluder = occluder.clone().with(blocking());
        }
    }
}

/// Low, translucent, both or neither.
pub fn any_blocking(rng: &mut Rng) -> Blocking {
    let glass = Color::linear(rng.f32(), rng.f32().powi(3), rng.f32());
    Blocking {
        height: rng.bool().then(|| between(rng, 2.0, 40.0)),
        tint: if rng.u32(0..3) == 0 { glass } else { Color::BLACK },
        ..Blocking::default()
    }
}
