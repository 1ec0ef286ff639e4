//! What must not change from frame to frame.

use rushlight::*;

use super::{assert_under, mean_error, path_tracer::Room, rgb, samples};
use crate::stage::{Stage, pixels};

fn furnished() -> Room {
    let mut room = Room::new(192, 128, 1);
    // Cells of 2 pixels, as at 1280×720.
    room.stage.frame.gi = Some(Gi { resolution: 100, margin: 0.5, ..Gi::default() });
    room.emitter(Rect::new(50.0, 40.0, 10.0, 10.0), Color::WHITE, 4.0);
    room.wall(Rect::new(100.0, 30.0, 9.0, 50.0), Color::linear(0.9, 0.3, 0.1));
    room.stage.light(vec2(80.0, 100.0), 90.0, 3.0);
    room
}

#[test]
fn the_light_holds_still_as_the_camera_pans_by_whole_pixels() {
    let mut room = furnished();
    let (home, first) = (room.stage.camera.center, room.stage.render_linear());
    for pan in [uvec2(1, 0), uvec2(2, 3), uvec2(17, 6), uvec2(31, 21)] {
        room.stage.camera.center = home + pan.as_vec2();
        let moved = room.stage.render_linear();
        let changes = pixels(first.size - pan).map(|(x, y)| {
            let before = rgb(&first, x + pan.x, y + pan.y);
            ((rgb(&moved, x, y) - before).abs() / (before + 0.01)).max_element()
        });
        assert_under(&format!("the greatest change at {pan}"), changes.fold(0.0, f32::max), 0.005);
    }
}

#[test]
fn the_light_holds_still_as_the_camera_pans_by_parts_of_a_pixel_or_turns() {
    let mut room = furnished();
    room.stage.frame.lights.clear();
    let (home, first) = (room.stage.camera, room.stage.render_linear());
    let between = |at: Vec2| {
        let (corner, share) = ((at - 0.5).as_uvec2(), (at - 0.5).fract());
        let row = |y| rgb(&first, corner.x, y).lerp(rgb(&first, corner.x + 1, y), share.x);
        row(corner.y).lerp(row(corner.y + 1), share.y)
    };
    for (pan, zoom, rotation) in
        [(0.3, 1.0, 0.0), (1.5, 1.0, 0.0), (2.8, 1.2, 0.0), (0.0, 1.0, 20.0)]
    {
        room.stage.camera = Camera { center: home.center + pan, zoom, rotation };
        let is_clear = |at: Vec2| {
            Rect::new(2.0, 2.0, 188.0, 124.0).contains(at)
                && Rect::from(at).grown(2.0).corners().iter().all(|&it| room.is_open(it))
        };
        let open = samples(&room.stage, 1).into_iter().filter(|&(at, _)| is_clear(at));
        let change = mean_error(open.map(|(at, found)| (found, between(at))));
        assert_under(&format!("the mean change at {:?}", room.stage.camera), change, 0.003);
    }
}

#[test]
fn an_emitter_fades_out_as_it_leaves_the_margin() {
    let mut room = Room::new(64, 64, 0);
    room.stage.frame.gi = Some(Gi { resolution: 64, margin: 0.75, bounces: 0 });
    room.emitter(Rect::new(-20.0, 20.0, 12.0, 24.0), Color::WHITE, 1.0);
    let mut light = |pan: u32| {
        room.stage.camera.center.x = 32.0 + pan as f32;
        rgb(&room.stage.render_linear(), 50 - pan, 32).x
    };
    let levels: Vec<f32> = (0..46).map(&mut light).collect();
    assert!(levels[0] > 0.05 && levels[45] == 0.0, "{levels:?}");
    let steps = levels.windows(2).map(|pair| (pair[0] - pair[1]).abs() / levels[0]);
    assert_under("the greatest step", steps.fold(0.0, f32::max), 0.1);
}

#[test]
fn a_steady_frame_creates_nothing_and_its_work_ignores_the_number_of_emitters() {
    let (mut room, mut gpu) = (furnished(), Headless::new().unwrap());
    let mut stats = |stage: &Stage| stage.stats_on(&mut gpu);
    stats(&room.stage);
    let one = stats(&room.stage);
    room.stage.camera.center += vec2(13.3, 7.0);
    assert_eq!([one.created_resources, stats(&room.stage).created_resources], [0, 0]);
    for (x, y) in pixels(uvec2(40, 25)) {
        room.emitter(Rect::new(x as f32 * 5.0, y as f32 * 5.0, 2.0, 2.0), Color::WHITE, 1.0);
    }
    let many = stats(&room.stage);
    assert_eq!((many.passes, many.draws), (one.passes, one.draws));
}

#[test]
fn a_frame_does_not_depend_on_those_before_it() {
    let (mut room, mut gpu) = (furnished(), Headless::new().unwrap());
    let mut render = |Stage { assets, frame, camera, size, .. }: &Stage| {
        gpu.render_linear(assets, frame, camera, *size).unwrap()
    };
    let first = render(&room.stage);
    // A little larger, in the same textures.
    let mut other = furnished();
    other.stage.frame.gi = Some(Gi { resolution: 100, margin: 0.6, bounces: 3 });
    other.emitter(Rect::new(-500.0, -500.0, 1000.0, 1000.0), Color::WHITE, 9.0);
    render(&other.stage);
    assert!(render(&room.stage).pixels == first.pixels);
    assert!(render(&room.stage).pixels == first.pixels);
    room.stage.frame.gi = None;
    assert_eq!(rgb(&render(&room.stage), 5, 5), Vec3::ZERO);
}
