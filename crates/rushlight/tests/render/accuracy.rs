//! Discs and solid shapes against the ray caster.

use fastrand::Rng;
use rushlight::*;

use crate::{exact::*, ray_caster::RayCaster, stage::*};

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
        stage.drop_lights_in_walls();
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
            let just_outside = stage.frame.clone();
            stage.frame.lights[0].position = position;
            let caster = RayCaster::of(&stage, &just_outside);
            assert_matches(&format!("vertex-{index}-{radius}"), &stage, &caster);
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
        while stage.frame.lights.len() < 3 {
            let position = vec2(rng.f32(), rng.f32()) * SIZE;
            if !RayCaster::new(&stage).is_in_wall(position.as_dvec2()) {
                stage.light(position, 120.0, between(rng, 0.0, 6.0));
            }
        }
        assert_exact(&format!("walls-{seed}"), &stage);
    }
}
