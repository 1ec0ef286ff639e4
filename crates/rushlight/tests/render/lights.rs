//! Properties of lights and occluders that hold without a ray caster.

use rushlight::*;

use crate::stage::*;

fn cluttered(width: u32, height: u32) -> Stage {
    let rng = &mut fastrand::Rng::with_seed(7);
    let mut stage = Stage::dark(width, height);
    let mut place = || vec2(rng.f32() * 300.0, rng.f32() * 200.0);
    stage
        .frame
        .occluders
        .extend((0..40).map(|_| place()).map(|at| Occluder::rect(at.x, at.y, 9.0, 6.0)));
    for _ in 0..8 {
        stage.light(place(), 180.0, 5.0).intensity = 0.4;
    }
    stage.walls(Grid::orthogonal(Vec2::splat(16.0)), vec2(90.0, 40.0), &["#####", "##", "##"]);
    stage
}

#[test]
fn lights_on_one_spot_add_up() {
    let pile = |count: u32| {
        let mut stage = Stage::dark(48, 48);
        stage.frame.occluders.push(Occluder::rect(30.0, 20.0, 4.0, 4.0));
        stage.walls(Grid::orthogonal(Vec2::splat(8.0)), vec2(0.0, 32.0), &["###"]);
        for _ in 0..count {
            stage.light(vec2(16.0, 16.0), 60.0, 3.0).intensity = 0.8 / count as f32;
        }
        stage.render()
    };
    let one = pile(1);
    assert_near(one.at(15, 15), grey(0.8), 1);
    for count in [16, 17, 257, 1000, 5000] {
        assert!(greatest_difference(&pile(count), &one) <= 1, "{count} lights");
    }
}

#[test]
fn a_crop_equals_the_wider_frame() {
    let wide = cluttered(300, 200).render();
    for corner in [uvec2(0, 0), uvec2(101, 49), uvec2(125, 30), uvec2(250, 163)] {
        let mut stage = cluttered(37, 29);
        stage.camera.center += corner.as_vec2();
        let crop = stage.render();
        for (x, y) in pixels(crop.size) {
            assert_near(crop.at(x, y), wide.at(corner.x + x, corner.y + y), 1);
        }
    }
}

#[test]
fn a_lamp_and_its_caster_off_screen_still_cast() {
    let mut stage = Stage::dark(40, 40);
    stage.light(vec2(-200.0, 20.0), 400.0, 2.0);
    stage.frame.occluders.push(Occluder::rect(-100.0, 20.0, 5.0, 50.0));
    let picture = stage.render();
    assert!(picture.at(20, 5)[0] > 100);
    assert_eq!(picture.at(20, 35), grey(0.0));
}

#[test]
fn order_does_not_matter_and_a_frame_repeats_exactly() {
    let mut stage = cluttered(300, 200);
    let picture = stage.render();
    assert_eq!(stage.render(), picture);
    stage.frame.lights.reverse();
    stage.frame.occluders.reverse();
    assert!(greatest_difference(&stage.render(), &picture) <= 1);
}

#[test]
fn removing_the_last_of_anything_leaves_no_trace() {
    let removals: [fn(&mut Frame); 4] = [
        |frame| frame.occluders.clear(),
        |frame| frame.lights.clear(),
        |frame| frame.drawings.clear(),
        |frame| frame.walls.clear(),
    ];
    let mut stage = cluttered(300, 200);
    stage.frame.ambient = Color::linear(0.1, 0.1, 0.1);
    let full = stage.frame.clone();
    for remove in removals {
        stage.frame = full.clone();
        remove(&mut stage.frame);
        let mut fresh = Headless::new().unwrap();
        let never_had_it = stage.render_on(&mut fresh);
        let mut used = gpu();
        let before = used.render(&stage.assets, &full, &stage.camera, stage.size).unwrap();
        let after = stage.render_on(&mut used);
        assert_ne!(before, after);
        assert_eq!(after, never_had_it);
    }
}

#[test]
fn a_room_of_separate_boxes_is_sealed() {
    let mut stage = Stage::dark(96, 96);
    for (x, y) in pixels(uvec2(6, 6)).filter(|&(x, y)| x % 5 == 0 || y % 5 == 0) {
        stage.frame.occluders.push(Occluder::rect(
            x as f32 * 8.0 + 24.5,
            y as f32 * 8.0 + 24.5,
            8.0,
            8.0,
        ));
    }
    // Seams, corners and lights all lie on pixel centres, where rounding is at its worst.
    for (x, y) in pixels(uvec2(3, 3)) {
        for radius in [0.0, 3.0, 30.0] {
            stage.frame.lights.clear();
            stage.light(vec2(x as f32, y as f32) * 8.0 + 40.5, 200.0, radius).intensity = 4.0;
            let picture = stage.render();
            assert_eq!(picture.at(44, 44), grey(1.0));
            let outside = |&(x, y): &(u32, u32)| !(24..=72).contains(&x) || !(24..=72).contains(&y);
            for (x, y) in pixels(picture.size).filter(outside) {
                assert_eq!(picture.at(x, y), grey(0.0), "({x}, {y}) at radius {radius}");
            }
        }
    }
}

#[test]
fn a_light_inside_a_shape_stays_inside() {
    let mut stage = Stage::dark(64, 64);
    stage.frame.occluders.push(Occluder::Circle { center: Vec2::splat(32.0), radius: 12.0 });
    stage.light(vec2(38.0, 32.0), 100.0, 11.9);
    let picture = stage.render();
    for (x, y) in pixels(picture.size) {
        let distance = (vec2(x as f32, y as f32) + 0.5).distance(Vec2::splat(32.0));
        assert!(distance > 11.9 || picture.at(x, y)[0] > 200);
        assert!(distance < 12.1 || picture.at(x, y)[0] == 0);
    }
}

#[test]
fn a_light_without_shadows_ignores_occluders_and_walls() {
    let mut stage = cluttered(300, 200);
    stage.frame.walls[0].depth = 0.0;
    stage.frame.lights.iter_mut().for_each(|light| light.shadows = false);
    let cluttered = stage.render();
    stage.frame.occluders.clear();
    stage.frame.walls.clear();
    assert_eq!(cluttered, stage.render());
}

#[test]
fn many_lights_over_many_edges_agree_with_one() {
    let scene = |copies: u32| {
        let mut stage = Stage::dark(96, 64);
        let zigzag = (0..1500_u16)
            .map(|step| vec2(40.0 + f32::from(step % 2), 10.0 + f32::from(step) * 0.02));
        stage.frame.occluders.push(Occluder::Line(zigzag.collect()));
        for _ in 0..copies {
            stage.light(vec2(10.0, 30.0), 150.0, 4.0).intensity = 1.0 / copies as f32;
        }
        stage
    };
    assert!(greatest_difference(&scene(60).render(), &scene(1).render()) <= 1);
}
