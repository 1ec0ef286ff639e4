//! The renderer against the ray caster.

use std::f32::consts::TAU;

use fastrand::Rng;
use rushlight::{
    glam::{DMat2, dvec2},
    *,
};

use crate::{ray_caster::RayCaster, stage::*};

const SIZE: Vec2 = vec2(160.0, 120.0);

/// On open ground, and again on the shapes' faces: the mean error is within 1/255, and 99% of
/// pixels are within 6/255.
#[track_caller]
fn assert_exact(name: &str, stage: &Stage) {
    assert_matches(name, stage, &RayCaster::new(stage));
}

#[track_caller]
fn assert_matches(name: &str, stage: &Stage, caster: &RayCaster) {
    let picture = stage.render();
    let Camera { center, zoom, rotation } = stage.camera;
    let world_from_view = DMat2::from_angle(f64::from(rotation).to_radians()) / f64::from(zoom);
    let mut expected = picture.clone();
    let (mut open, mut all) = (Vec::new(), Vec::new());
    for (index, (x, y)) in pixels(stage.size).enumerate() {
        let pixel = dvec2(x.into(), y.into()) + 0.5 - stage.size.as_dvec2() / 2.0;
        let point = center.as_dvec2() + world_from_view * pixel;
        if caster.is_in_wall(point) {
            continue;
        }
        let (light, is_open) = caster.light_at(point);
        let bytes = light.as_vec3().map(byte).to_array();
        let errors =
            bytes.iter().zip(picture.at(x, y)).map(|(byte, found)| (byte - f32::from(found)).abs());
        let error = errors.fold(0.0, f32::max);
        all.push(error);
        open.extend(is_open.then_some(error));
        expected.pixels[index][..3].copy_from_slice(&bytes.map(|byte| byte.round() as u8));
    }
    assert!(
        expected.pixels.iter().any(|pixel| pixel[..3].iter().any(|&byte| byte > 64)),
        "{name} is dark"
    );
    for mut errors in [open, all].into_iter().filter(|errors| !errors.is_empty()) {
        errors.sort_by(f32::total_cmp);
        let mean = errors.iter().sum::<f32>() / errors.len() as f32;
        let p99 = errors[errors.len() * 99 / 100];
        println!("{name}: mean {mean:.2}, 99% within {p99:.2}");
        assert!(
            mean <= 1.0 && p99 <= 6.0,
            "{name}: mean {mean}, 99% within {p99}; compare {} with {}",
            save(name, &picture),
            save(&format!("{name}-expected"), &expected),
        );
    }
}

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + rng.f32() * (high - low)
}

fn somewhere(rng: &mut Rng) -> Vec2 {
    (vec2(rng.f32(), rng.f32()) * 1.3 - 0.15) * SIZE
}

fn star(rng: &mut Rng, center: Vec2, corners: u32, radii: [f32; 2]) -> Vec<Vec2> {
    let turn = if rng.bool() { TAU } else { -TAU } / corners as f32;
    let corner =
        |index| center + Vec2::from_angle(index as f32 * turn) * between(rng, radii[0], radii[1]);
    (0..corners).map(corner).collect()
}

fn random_stage(seed: u64, origin: Vec2, radii: &[f32]) -> Stage {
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

#[test]
fn random_scenes() {
    for seed in 0..16 {
        assert_exact(
            &format!("random-{seed}"),
            &random_stage(seed, Vec2::ZERO, &[0.0, 1.0, 4.0, 10.0]),
        );
    }
}

#[test]
fn discs_that_swallow_shapes() {
    for seed in 100..106 {
        assert_exact(&format!("wide-{seed}"), &random_stage(seed, Vec2::ZERO, &[20.0, 40.0, 64.0]));
    }
}

#[test]
fn zoomed_and_turned_cameras() {
    for (seed, zoom, rotation) in [(200, 0.6, 30.0), (201, 2.5, -100.0), (202, 1.0, 90.0)] {
        let mut stage = random_stage(seed, Vec2::ZERO, &[0.0, 3.0, 8.0]);
        (stage.camera.zoom, stage.camera.rotation) = (zoom, rotation);
        assert_exact(&format!("camera-{seed}"), &stage);
    }
}

#[test]
fn a_level_far_from_the_origin() {
    for (seed, origin) in [(300, vec2(1e6, -1e6)), (301, vec2(-3e5, 4e6))] {
        let mut stage = random_stage(seed, origin, &[0.0, 4.0]);
        stage.walls(Grid::orthogonal(Vec2::splat(8.0)), origin + 40.0, &["###", "#", "#"]);
        let caster = RayCaster::new(&stage);
        stage.frame.lights.retain(|light| !caster.is_in_wall(light.position.as_dvec2()));
        assert_exact(&format!("far-{seed}"), &stage);
    }
}

#[test]
fn a_disc_that_overlaps_a_wall() {
    let walls = [
        Occluder::Line(vec![vec2(90.0, -500.0), vec2(85.0, 500.0)]),
        Occluder::rect(86.0, 20.0, 6.0, 80.0),
        Occluder::rect(84.0, 66.0, 60.0, 60.0),
        Occluder::Line(vec![vec2(-50.0, 52.0), vec2(88.0, 52.0), vec2(88.0, 200.0)]),
    ];
    for (index, wall) in walls.into_iter().enumerate() {
        let mut stage = Stage::dark(160, 120);
        stage.light(vec2(80.2, 60.1), 150.0, 24.0);
        stage.frame.occluders.push(wall);
        assert_exact(&format!("overlap-{index}"), &stage);
    }
}

#[test]
fn a_light_on_a_vertex_or_an_edge_acts_from_outside() {
    let arrow = vec![vec2(80.0, 60.0), vec2(120.0, 70.0), vec2(95.0, 75.0), vec2(90.0, 100.0)];
    let cases = [
        (Occluder::rect(80.0, 60.0, 30.0, 20.0), vec2(80.0, 60.0)),
        (Occluder::rect(80.0, 60.0, 30.0, 20.0), vec2(90.0, 60.0)),
        (Occluder::Polygon(arrow), vec2(80.0, 60.0)),
    ];
    for (index, (shape, position)) in cases.into_iter().enumerate() {
        for radius in [0.0, 6.0] {
            let mut stage = Stage::dark(160, 120);
            stage.frame.occluders.push(shape.clone());
            stage.light(position - 1e-3, 150.0, radius);
            let just_outside = RayCaster::new(&stage);
            stage.frame.lights[0].position = position;
            assert_matches(&format!("vertex-{index}-{radius}"), &stage, &just_outside);
        }
    }
}

#[test]
fn dense_outlines() {
    let rng = &mut Rng::with_seed(400);
    let mut stage = Stage::dark(160, 120);
    stage.frame.occluders.push(Occluder::Polygon(star(rng, vec2(60.0, 60.0), 1500, [17.0, 20.0])));
    stage.light(vec2(15.0, 50.0), 200.0, 3.0);
    assert_exact("dense-outline", &stage);

    // A fence leaves dozens of gaps across one disc.
    let mut stage = Stage::dark(160, 120);
    let post = |index: u8| Occluder::rect(50.0, f32::from(index) * 1.5, 0.5, 0.6);
    stage.frame.occluders.extend((0..80).map(post));
    stage.light(vec2(20.0, 60.0), 200.0, 20.0);
    assert_exact("fence", &stage);

    let mut stage = Stage::dark(160, 120);
    let grain = |at: Vec2| Occluder::rect(at.x, at.y, 0.7, 0.7);
    stage.frame.occluders.extend((0..900).map(|_| grain(somewhere(rng))));
    stage.light(vec2(70.0, 50.0), 200.0, 5.0);
    assert_exact("gravel", &stage);
}

#[test]
fn walls_of_every_layout() {
    let hexagonal = |stagger| Layout::Hexagonal { stagger, shifted: Parity::Odd, side: 3.0 };
    let layouts = [
        (Grid::orthogonal(Vec2::ONE).layout, vec2(-12.0, -8.0)),
        (Layout::Isometric, vec2(80.0, 0.0)),
        (hexagonal(Axis::X), Vec2::ZERO),
        (hexagonal(Axis::Y), Vec2::ZERO),
    ];
    for (seed, (layout, position)) in (500..).zip(layouts) {
        let rng = &mut Rng::with_seed(seed);
        let mut stage = Stage::dark(160, 120);
        let mut cell = |_| if rng.u32(0..8) == 0 { '#' } else { ' ' };
        let rows: Vec<String> = (0..22).map(|_| (0..26).map(&mut cell).collect()).collect();
        stage.walls(Grid { cell_size: Vec2::splat(7.0), layout }, position + 0.13, &rows);
        let caster = RayCaster::new(&stage);
        while stage.frame.lights.len() < 3 {
            let position = vec2(rng.f32(), rng.f32()) * SIZE;
            if !caster.is_in_wall(position.as_dvec2()) {
                stage.light(position, 120.0, between(rng, 0.0, 6.0));
            }
        }
        assert_exact(&format!("walls-{seed}"), &stage);
    }
}
