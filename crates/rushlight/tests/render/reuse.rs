//! A view lights again only what has changed, and its picture never shows it.

use fastrand::Rng;
use rushlight::*;

use crate::{exact::*, stage::*};

fn wide_stage(rng: &mut Rng) -> Stage {
    let mut stage = Stage::dark(400, 300);
    let mut cell = |_| if rng.u32(0..9) == 0 { '#' } else { ' ' };
    let rows: Vec<String> = (0..30).map(|_| (0..40).map(&mut cell).collect()).collect();
    stage.walls(Grid::orthogonal(Vec2::splat(12.0)), Vec2::splat(-30.0), &rows);
    for index in 0..30 {
        let at = somewhere(rng) * 2.5;
        stage.frame.occluders.push(Occluder::rect(at.x, at.y, 6.0, 6.0));
        stage.light(somewhere(rng) * 2.5, between(rng, 20.0, 60.0), 2.0).hide_in_fog = index < 4;
    }
    stage
}

fn change_something(stage: &mut Stage, rng: &mut Rng) {
    let Frame { lights, occluders, viewers, .. } = &mut stage.frame;
    let (light, occluder) = (rng.usize(..lights.len()), rng.usize(..occluders.len()));
    match rng.u32(0..9) {
        0 => lights[light].position += between(rng, -9.0, 9.0),
        1 => lights[light].intensity = rng.f32(),
        2 => drop(lights.remove(light)),
        3 => lights.push(lights[light].clone()),
        4 => lights[light].haze = rng.f32() / 4.0,
        5 => {
            let at = lights[light].position + 5.0;
            occluders[occluder] = Occluder::rect(at.x, at.y, 5.0, 5.0).with(any_blocking(rng));
        }
        6 => occluders[occluder] = occluders[occluder].clone().with(any_blocking(rng)),
        7 => viewers.iter_mut().for_each(|viewer| viewer.position = somewhere(rng) * 2.5),
        _ => {
            let at = (lights[light].position + 30.0).round();
            let piece = Rect::new(at.x, at.y, 20.0, 9.0).corners();
            stage.assets.walls[stage.frame.walls[0].walls].insert(&piece).unwrap();
        }
    }
}

#[test]
fn a_run_of_small_changes_ends_as_a_fresh_view_would() {
    for seed in 0..4 {
        let rng = &mut Rng::with_seed(seed);
        let mut stage = wide_stage(rng);
        if seed % 2 == 1 {
            stage.frame.fog = Some(Fog::default());
            let everywhere =
                Viewer { reach: 1e3, blocked: false, softness: 1.0, ..Viewer::default() };
            stage.frame.viewers = vec![everywhere; 1];
        }
        // Other tests would take the view over in between.
        let mut gpu = gpu();
        let mut render = |stage: &Stage| {
            gpu.render(&stage.assets, &stage.frame, &stage.camera, stage.size).unwrap()
        };
        for round in 0..4 {
            for _ in 0..5 {
                render(&stage);
                change_something(&mut stage, rng);
            }
            let gradual = render(&stage);
            render(&Stage::empty(400, 300));
            assert!(greatest_difference(&gradual, &render(&stage)) <= 1, "seed {seed}, {round}");
        }
    }
}

#[test]
fn still_lights_are_not_lit_again_unless_their_frame_was_thrown_away() {
    let stage = wide_stage(&mut Rng::with_seed(9));
    let gpu = gpu();
    let (device, queue) = gpu.device();
    let mut renderer = Renderer::new(device, queue);
    let mut view = View::new(stage.size, wgpu::TextureFormat::Rgba8Unorm);
    let mut passes = |submits: bool| {
        renderer.prepare(&mut view, &stage.assets, &stage.frame).unwrap();
        let mut encoder = device.create_command_encoder(&Default::default());
        renderer.render_light_map(&mut view, &mut encoder).unwrap();
        queue.submit(submits.then(|| encoder.finish()));
        view.stats().passes
    };
    let all = passes(false);
    assert!(all > 0);
    assert_eq!([passes(true), passes(true), passes(true)], [all, 0, 0]);
}
