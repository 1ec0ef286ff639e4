//! Suns, lines, polygons, cookies, curves, blends, haze and layers.

use fastrand::Rng;
use rushlight::*;

use crate::{exact::*, stage::*};

fn sunny_stage(seed: u64, origin: Vec2, softness: f32) -> Stage {
    let rng = &mut Rng::with_seed(seed);
    let mut stage = random_stage(seed, origin, &[0.0]);
    let (direction, elevation) = (between(rng, -360.0, 360.0), between(rng, 25.0, 70.0));
    stage.frame.lights =
        vec![Light { intensity: 0.8, ..Sun { direction, elevation, softness }.into() }];
    stage
}

#[test]
fn suns() {
    for (seed, softness) in (600..).zip([0.0, 1.0, 5.0, 30.0]) {
        let (rng, mut stage) = (&mut Rng::with_seed(seed), sunny_stage(seed, Vec2::ZERO, softness));
        assert_exact(&format!("sun-{seed}"), &stage);
        stage.block_by(|| any_blocking(rng));
        assert_exact(&format!("sun-low-{seed}"), &stage);
    }
}

#[test]
fn a_sun_over_a_crowd_far_away_under_a_turned_camera() {
    let (rng, origin) = (&mut Rng::with_seed(610), vec2(2e5, -1e5));
    let mut stage = sunny_stage(610, origin, 3.0);
    (stage.camera.zoom, stage.camera.rotation) = (2.0, 25.0);
    stage.size = uvec2(260, 130);
    let post = |at: Vec2| Occluder::rect(at.x, at.y, 2.0, 3.0);
    stage.frame.occluders.extend((0..150).map(|_| post(origin + somewhere(rng))));
    stage.block_by(|| Blocking { height: Some(between(rng, 2.0, 20.0)), ..Blocking::default() });
    assert_exact("sun-crowd", &stage);
}

#[test]
fn a_roof_far_off_screen_keeps_its_shadow_at_any_zoom() {
    for (zoom, height) in [(0.1, None), (1.0, Some(9000.0)), (25.0, None), (25.0, Some(9000.0))] {
        let mut stage = Stage::dark(32, 32);
        stage.camera.zoom = zoom;
        stage.frame.lights.push(Sun { direction: 0.0, elevation: 45.0, softness: 0.0 }.into());
        let roof = Occluder::rect(-8000.0, 16.0, 100.0, 1000.0);
        stage.frame.occluders.push(roof.with(Blocking { height, ..Blocking::default() }));
        let picture = stage.render();
        assert_eq!([picture.at(16, 8), picture.at(16, 24)], [grey(1.0), grey(0.0)], "{zoom}");
    }
}

#[test]
fn line_and_polygon_lights() {
    for seed in 620..628 {
        let (rng, mut stage) =
            (&mut Rng::with_seed(seed), random_stage(seed, Vec2::ZERO, &[0.0, 5.0]));
        stage.frame.lights.truncate(1);
        stage.frame.occluders.truncate(10);
        let light = &mut stage.frame.lights[0];
        let corners = star(rng, vec2(5.0, -3.0), 5, [6.0, 35.0]);
        light.shape = match seed % 4 {
            0 => LightShape::Line([corners[0], corners[2]].into()),
            1 => LightShape::Line(corners[..3].into()),
            _ => LightShape::Polygon(corners.into()),
        };
        (light.position, light.reach) = (SIZE / 2.0 + somewhere(rng) / 8.0, light.reach / 2.0);
        if seed >= 624 {
            stage.block_by(|| any_blocking(rng));
        }
        assert_exact(&format!("shaped-{seed}"), &stage);
    }
}

#[test]
fn a_tube_on_a_wall_lights_the_room_and_nothing_behind() {
    let mut stage = Stage::dark(96, 64);
    stage.walls(Grid::orthogonal(Vec2::splat(16.0)), vec2(-160.0, 16.0), &["#".repeat(26)]);
    let tube = LightShape::Line([vec2(20.0, 28.0), vec2(70.0, 28.0)].into());
    stage.light(Vec2::ZERO, 40.0, 0.0).shape = tube;
    let picture = stage.render();
    assert_near(picture.at(45, 41), grey((1.0 - (9.5_f32 / 40.0).powi(2)).powi(2)), 2);
    assert!(pixels(uvec2(96, 16)).all(|(x, y)| picture.at(x, y) == grey(0.0)));
}

#[test]
fn a_tube_seen_end_on_does_not_shine_through_things() {
    let mut stage = Stage::dark(64, 64);
    stage.light(Vec2::ZERO, 100.0, 0.0).shape =
        LightShape::Line([Vec2::splat(2.0), Vec2::splat(12.0)].into());
    stage.frame.occluders.push(Occluder::Line(vec![vec2(50.0, 0.0), vec2(0.0, 50.0)]));
    let picture = stage.render();
    assert!((26..64).all(|at| picture.at(at, at) == grey(0.0)));
    assert!(picture.at(20, 20)[0] > 200);
}

#[test]
fn a_tube_of_no_length_is_a_point_and_a_very_long_one_does_not_leak() {
    let stage_with = |shape| {
        let mut stage = Stage::dark(64, 64);
        stage.light(vec2(10.5, 20.5), 100.0, 0.0).shape = shape;
        stage.frame.occluders.push(Occluder::rect(30.0, -2e5, 2.0, 4e5));
        stage.frame.occluders.push(Occluder::rect(15.2, 30.3, 5.0, 5.0));
        stage.render()
    };
    let [point, dot] = [LightShape::Disc, LightShape::Line([Vec2::ZERO; 2].into())].map(stage_with);
    let differs = |&(x, y): &(u32, u32)| difference(point.at(x, y), dot.at(x, y)) > 1;
    assert_eq!(pixels(point.size).filter(differs).collect::<Vec<_>>(), []);
    for length in [1e3, 1e5] {
        let long = stage_with(LightShape::Line([Vec2::Y * -length, Vec2::Y * length].into()));
        assert!(long.at(25, 9)[0] > 200, "{length}");
        assert!(pixels(uvec2(32, 64)).all(|(x, y)| long.at(x + 32, y) == grey(0.0)), "{length}");
    }
}

#[test]
fn cookies_turn_and_scale() {
    for seed in 630..634 {
        let (rng, mut stage) =
            (&mut Rng::with_seed(seed), random_stage(seed, Vec2::ZERO, &[0.0, 4.0]));
        let bytes: Vec<u8> = (0..72).map(|_| rng.u8(..)).collect();
        let image = stage.image(6, 4, |x, y| {
            let at = (y * 6 + x) as usize * 3;
            [bytes[at], bytes[at + 1], bytes[at + 2], 255]
        });
        let (rotation, scale) = (between(rng, -180.0, 180.0), vec2(0.6, between(rng, -0.9, -0.5)));
        stage.camera.rotation = 20.0;
        let light = &mut stage.frame.lights[0];
        (light.position, light.reach, light.cone) = (SIZE / 2.0, 70.0, None);
        light.cookie = Some(Cookie { image, rotation, scale });
        match seed % 4 {
            0 => light.falloff = Falloff::Flat,
            1 => light.shape = LightShape::Sun(Sun::default()),
            _ => {}
        }
        assert_exact(&format!("cookie-{seed}"), &stage);
    }
}

#[test]
fn curves_and_blends() {
    let points = [(0.1, 0.5), (0.3, 1.0), (0.5, 0.2), (1.0, 0.0)];
    for seed in 640..644 {
        let (rng, mut stage) =
            (&mut Rng::with_seed(seed), random_stage(seed, Vec2::ZERO, &[0.0, 4.0]));
        stage.frame.lights[0].falloff =
            Falloff::Curve(points.map(|(up_to, level)| Step { up_to, level }).into());
        stage.frame.lights.extend_from_within(..);
        for (light, index) in stage.frame.lights.iter_mut().zip(0..) {
            light.position += somewhere(rng) / 4.0;
            light.blend = [LightBlend::Brightest, LightBlend::Add][index % 3 / 2];
        }
        stage.frame.lights.push(Light {
            intensity: 0.1,
            blend: LightBlend::Brightest,
            ..Sun::default().into()
        });
        assert_exact(&format!("blends-{seed}"), &stage);
    }
}

#[test]
fn of_two_torches_that_do_not_add_the_brighter_wins() {
    let mut stage = Stage::dark(8, 8);
    for intensity in [0.3, 0.5] {
        let light = stage.light(Vec2::splat(4.5), 1e4, 0.0);
        (light.intensity, light.blend) = (intensity, LightBlend::Brightest);
    }
    assert_near(stage.render().at(4, 4), grey(0.5), 1);
    let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
    assert_eq!(query.light(Vec2::splat(4.5)), [0.5; 3]);
}

#[test]
fn haze_shows_the_beam_over_an_unlit_background_and_stays_under_fog() {
    let mut stage = Stage::empty(32, 16);
    stage.light(vec2(2.0, 8.0), 1e4, 0.0).haze = 0.25;
    stage.frame.occluders.push(Occluder::Line(vec![vec2(20.0, -9.0), vec2(20.0, 99.0)]));
    let picture = stage.render();
    assert_near(picture.at(10, 8), grey(0.25), 1);
    assert_eq!(picture.at(25, 8), grey(0.0));
    stage.frame.fog = Some(Fog::default());
    assert_eq!(stage.render().at(10, 8), grey(0.0));
}

#[test]
fn layers_choose_what_shadows_a_light() {
    let (rng, mut stage) = (&mut Rng::with_seed(650), random_stage(650, Vec2::ZERO, &[0.0, 4.0]));
    stage.block_by(|| Blocking { layers: Layers::only(rng.u32(0..3)), ..Blocking::default() });
    for (light, layer) in stage.frame.lights.iter_mut().zip(0..) {
        light.shadowed_by = !Layers::only(layer);
    }
    stage.light(SIZE / 2.0, 100.0, 0.0).lights = Layers::only(5);
    assert_exact("layers", &stage);
}

#[test]
fn haze_shows_over_the_layers_that_its_light_falls_on() {
    let other = Layers::only(1);
    for (lights, expected) in
        [(Layers::ALL, [0.25; 2]), (other, [0.0, 0.25]), (!other, [0.25, 0.0])]
    {
        let mut stage = Stage::empty(32, 16);
        let mut black = Sprite::solid(Color::BLACK, vec2(16.0, 0.0), Vec2::splat(16.0));
        black.style.layers = other;
        stage.frame.draw(black);
        let light = stage.light(vec2(2.0, 8.0), 1e4, 0.0);
        (light.haze, light.lights) = (0.25, lights);
        let picture = stage.render();
        for (x, haze) in [8, 24].into_iter().zip(expected) {
            assert_near(picture.at(x, 8), grey(haze), 1);
        }
    }
}

#[test]
fn a_3d_world_leaves_2d_light_as_it_is() {
    let mut stage = random_stage(660, Vec2::ZERO, &[2.0]);
    let flat = stage.render();
    for lights in [Vec::new(), vec![Light3d::default()]] {
        stage.frame.world3d = Some(World3d { lights, ..World3d::default() });
        assert!(greatest_difference(&stage.render(), &flat) <= 1);
    }
}
