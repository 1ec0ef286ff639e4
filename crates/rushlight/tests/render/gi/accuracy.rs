//! Against the path tracer.

use rushlight::*;

use super::{assert_under, mean_error, path_tracer::Room, rgb, samples};
use crate::stage::pixels;

/// Of what global illumination adds on open ground.
fn error_of(room: &Room, step: u32) -> f32 {
    let open = samples(&room.stage, step).into_iter().filter(|&(at, _)| room.is_open(at));
    mean_error(open.map(|(at, found)| (found - room.direct(at), room.traced(at))))
}

#[test]
fn an_emitter_24_pixels_wide_matches_the_path_tracer() {
    // At 1920×1080 it is only 6 cells wide.
    for (width, height, step, most) in
        [(256, 256, 7, 0.04), (1280, 720, 23, 0.04), (1920, 1080, 37, 0.05)]
    {
        for is_round in [false, true] {
            let mut room = Room::new(width, height, 0);
            let size = room.stage.size.as_vec2();
            let Vec2 { x, y } = (size * 0.4).round() + 1.0;
            match is_round {
                true => room.round_emitter(vec2(x, y), 4.0),
                false => room.emitter(Rect::new(x - 12.0, y - 12.0, 24.0, 24.0), Color::WHITE, 4.0),
            }
            room.occluder(Rect::new(x + 50.0, y - 30.0, 13.0, 45.0));
            room.occluder(Rect::new(x - 60.0, y + 55.0, 40.0, 9.0));
            assert_under(&format!("{size}, round: {is_round}"), error_of(&room, step), most);
        }
    }
}

#[test]
fn the_light_around_an_emitter_has_no_rings_and_no_chessboard() {
    let mut room = Room::new(1280, 720, 0);
    let center = vec2(611.0, 347.0);
    room.round_emitter(center, 4.0);
    let picture = room.stage.render_linear();
    let ratio = |x, y| {
        let distance = (uvec2(x, y).as_vec2() + 0.5).distance(center);
        (distance, rgb(&picture, x, y).x / (4.0 * (12.0 / distance).asin() / std::f32::consts::PI))
    };
    let mut rings = [[0.0; 2]; 170];
    let mut chessboard = [0.0; 2];
    for (x, y) in pixels(picture.size) {
        let (distance, ratio) = ratio(x, y);
        if (24.0..340.0).contains(&distance) {
            let ring = &mut rings[distance as usize / 2];
            *ring = [ring[0] + ratio, ring[1] + 1.0];
            chessboard[(x / 2 + y / 2) as usize % 2] += ratio;
        }
    }
    let means: Vec<f32> = rings[12..].iter().map(|[sum, count]| sum / count).collect();
    let spread = |means: &[f32]| {
        means.iter().copied().fold(0.0, f32::max) - means.iter().copied().fold(2.0, f32::min)
    };
    assert_under("the spread of all rings", spread(&means), 0.02);
    assert_under("of near rings", means.windows(8).map(spread).fold(0.0, f32::max), 0.01);
    assert_under("the chessboard", (chessboard[0] / chessboard[1] - 1.0).abs(), 0.001);
}

fn room_with_a_red_wall(bounces: u32) -> Room {
    let mut room = Room::new(200, 160, bounces);
    room.wall(Rect::new(0.0, 10.0, 10.0, 140.0), Color::linear(0.9, 0.05, 0.05));
    let grey = Color::linear(0.7, 0.7, 0.7);
    for rect in [[0.0, 0.0, 200.0, 10.0], [0.0, 150.0, 200.0, 10.0], [190.0, 10.0, 10.0, 140.0]] {
        room.wall(Rect::new(rect[0], rect[1], rect[2], rect[3]), grey);
    }
    room.wall(Rect::new(121.0, 60.0, 15.0, 50.0), Color::linear(0.1, 0.8, 0.2));
    room
}

#[test]
fn a_lamp_bounces_off_walls_in_their_colours() {
    for bounces in [1, 3] {
        let mut room = room_with_a_red_wall(bounces);
        room.stage.light(vec2(60.3, 70.2), 180.0, 0.0);
        assert_under(&format!("{bounces} bounces"), error_of(&room, 9), 0.04);
        let near_red = rgb(&room.stage.render_linear(), 14, 80) - room.direct(vec2(14.5, 80.5));
        assert!(near_red.x > 2.0 * near_red.z, "{near_red}");
    }
}

#[test]
fn an_emitter_bounces_as_often_as_it_is_told() {
    for bounces in [0, 1, 2] {
        let mut room = room_with_a_red_wall(bounces);
        room.emitter(Rect::new(40.0, 60.0, 24.0, 24.0), Color::WHITE, 3.0);
        assert_under(&format!("{bounces} bounces"), error_of(&room, 9), 0.04);
    }
}

#[test]
fn emitters_and_lit_walls_off_screen_count() {
    let mut room = Room::new(160, 120, 1);
    room.emitter(Rect::new(-50.0, 30.0, 24.0, 24.0), Color::linear(1.0, 0.5, 0.2), 4.0);
    room.occluder(Rect::new(-15.0, 50.0, 6.0, 30.0));
    assert_under("an emitter", error_of(&room, 7), 0.04);

    let mut room = Room::new(160, 120, 1);
    room.wall(Rect::new(200.0, 0.0, 10.0, 120.0), Color::linear(0.2, 0.5, 1.0));
    room.stage.light(vec2(190.0, 60.0), 28.0, 0.0);
    assert_under("a wall", error_of(&room, 7), 0.04);
}

#[test]
fn a_turned_and_zoomed_camera_sees_the_same_light() {
    for (zoom, rotation) in [(1.7, 33.0), (0.8, -90.0)] {
        let mut room = room_with_a_red_wall(1);
        room.emitter(Rect::new(40.0, 60.0, 24.0, 24.0), Color::WHITE, 3.0);
        (room.stage.camera.zoom, room.stage.camera.rotation) = (zoom, rotation);
        // The pixels at an edge show a mix of both sides.
        let is_clear =
            |at: Vec2| Rect::from(at).grown(1.0).corners().iter().all(|&it| room.is_open(it));
        let open = samples(&room.stage, 7).into_iter().filter(|&(at, _)| is_clear(at));
        let error = mean_error(open.map(|(at, found)| (found, room.traced(at))));
        assert_under(&format!("zoom {zoom}"), error, 0.04);
    }
}

/// The brightest pixel where `is_behind` holds, and the brightest of the others.
fn both_sides(room: &Room, is_behind: impl Fn(Vec2) -> bool) -> [f32; 2] {
    let mut brightest = [0.0_f32; 2];
    for (at, light) in samples(&room.stage, 1) {
        let side = &mut brightest[usize::from(!is_behind(at))];
        *side = side.max(light.max_element());
    }
    brightest
}

#[test]
fn nothing_gets_through_a_wall_2_pixels_thick() {
    // A resolution of 20 makes cells 8 pixels wide, as at 3840×2160.
    for (resolution, left) in [(720, 80.0), (80, 81.0), (20, 80.0), (20, 83.0), (20, 85.0)] {
        for is_painted in [false, true] {
            let mut room = Room::new(160, 96, 2);
            room.stage.frame.gi.as_mut().unwrap().resolution = resolution;
            room.emitter(Rect::new(left - 24.0, 30.0, 24.0, 24.0), Color::WHITE, 50.0);
            room.stage.light(vec2(left - 5.0, 80.0), 100.0, 0.0).intensity = 20.0;
            match Rect::new(left, -1000.0, 2.0, 2000.0) {
                rect if is_painted => room.wall(rect, Color::WHITE),
                rect => room.occluder(rect),
            }
            let [behind, before] = both_sides(&room, |at| at.x > left + 2.0);
            assert!(before > 10.0);
            assert_under(&format!("resolution {resolution} at {left}"), behind, 0.004);
        }
    }
}

#[test]
fn nothing_gets_out_of_a_closed_line() {
    let corners = [vec2(80.5, 8.5), vec2(140.2, 50.0), vec2(80.5, 109.7), vec2(30.5, 58.5)];
    for (resolution, rotation) in [(720, 0.0), (80, 17.0), (20, 0.0), (20, 45.0)] {
        let mut room = Room::new(160, 120, 1);
        room.stage.frame.gi.as_mut().unwrap().resolution = resolution;
        room.stage.camera.rotation = rotation;
        room.emitter(Rect::new(58.0, 34.0, 24.0, 24.0), Color::WHITE, 50.0);
        room.stage.frame.occluders.push(Occluder::Line([&corners[..], &corners[..1]].concat()));
        let is_outside = |at: Vec2| {
            let side = |it: usize| (corners[(it + 1) % 4] - corners[it]).normalize();
            (0..4).any(|it| side(it).perp_dot(at - corners[it]) < -0.05)
        };
        let [outside, inside] = both_sides(&room, is_outside);
        assert!(inside > 10.0);
        assert_under(&format!("resolution {resolution}"), outside, 0.004);
    }
}
