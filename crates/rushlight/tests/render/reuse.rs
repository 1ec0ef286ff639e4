//! A view keeps its light while nothing changes, and its picture never shows it.

use fastrand::Rng;
use rushlight::*;

use crate::{exact::*, host::Host, stage::*};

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

/// For some seeds, adds a thing that gives a view more fields, or fields of another kind.
fn enrich(stage: &mut Stage, seed: u64) {
    let figure = Sprite::solid(Color::WHITE, vec2(90.0, 150.0), vec2(200.0, 170.0));
    match seed {
        6 => stage.frame.lights.push(Light { intensity: 0.3, ..Sun::default().into() }),
        7 => {
            let map = stage.image(1, 1, |_, _| [200, 60, 200, 255]);
            let surface = Some(stage.assets.surfaces.insert(Surface::with_normals(map)));
            stage.frame.draw(Sprite { surface, ..figure });
        }
        8 => {
            stage.frame.lights.iter_mut().step_by(2).for_each(|it| it.lights = Layers::FIRST);
            let style = Style { layers: Layers::only(3), ..figure.style };
            stage.frame.draw(Sprite { style, ..figure });
        }
        // Its feet are out of view.
        9 => stage.frame.draw(Sprite { standing: Some(true), ..figure }),
        10 => (stage.frame.pixel_art, stage.camera.zoom) = (true, 2.0),
        _ => {}
    }
}

fn change_something(stage: &mut Stage, rng: &mut Rng) {
    let Frame { lights, occluders, viewers, .. } = &mut stage.frame;
    let (light, occluder) = (rng.usize(..lights.len()), rng.usize(..occluders.len()));
    match rng.u32(0..17) {
        0 => lights[light].position += between(rng, -9.0, 9.0),
        1 => lights[light].intensity = rng.f32(),
        2 => drop(lights.remove(light)),
        3 => lights.insert(rng.usize(..light + 1), lights[light].clone()),
        4 => lights[light].haze = rng.f32() / 4.0,
        5 => {
            let at = lights[light].position + 5.0;
            occluders[occluder] = Occluder::rect(at.x, at.y, 5.0, 5.0).with(any_blocking(rng));
        }
        6 => occluders[occluder] = occluders[occluder].clone().with(any_blocking(rng)),
        7 => viewers.iter_mut().for_each(|viewer| viewer.position = somewhere(rng) * 2.5),
        8 => lights[light].blend = [LightBlend::Subtract, LightBlend::Add][light % 2],
        9 => drop(occluders.swap_remove(occluder)),
        10 => lights[light].shape = LightShape::Line([vec2(-9.0, 4.0), vec2(12.0, 0.0)].into()),
        11 => lights[light].lights = !lights[light].lights,
        12 => lights[light].snap = Some(between(rng, 2.0, 20.0)),
        13 => lights.iter_mut().step_by(light + 2).for_each(|it| it.blend = LightBlend::Brightest),
        14 => {
            let cookie = Image::new(1, 1, vec![rng.u8(..), 255, 99, 255]).unwrap();
            match lights.iter().find_map(|light| light.cookie) {
                Some(Cookie { image, .. }) => stage.assets.images[image] = cookie,
                None => {
                    lights[light].cookie = Some(Cookie::new(stage.assets.images.insert(cookie)));
                }
            }
        }
        15 => lights[light].shadows ^= true,
        _ => {
            let at = (lights[light].position + 30.0).round();
            let piece = Rect::new(at.x, at.y, 20.0, 9.0).corners();
            stage.assets.walls[stage.frame.walls[0].walls].insert(&piece).unwrap();
        }
    }
}

#[test]
fn a_run_of_small_changes_ends_as_a_fresh_view_would() {
    for seed in 0..11 {
        let rng = &mut Rng::with_seed(seed);
        let mut stage = wide_stage(rng);
        if seed % 6 >= 4 {
            (stage.camera.rotation, stage.camera.zoom) = (30.0, 1.3);
        }
        enrich(&mut stage, seed);
        if seed % 2 == 1 {
            stage.frame.fog = Some(Fog::default());
            let reach = if seed == 1 { 1e3 } else { 70.0 };
            stage.frame.viewers =
                vec![Viewer { reach, blocked: seed > 1, softness: 1.0, ..Viewer::default() }];
        }
        // Other tests would take the view over in between.
        let mut gpu = gpu();
        let mut render = |stage: &Stage| stage.render_on(&mut gpu);
        for round in 0..6 {
            for _ in 0..4 {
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
    let mut host = Host::of(&stage);
    let mut passes = |submits: bool| {
        let encoder = host.prepare(&stage).record_light_map();
        if submits {
            host.finish(encoder);
        }
        host.view.stats().passes
    };
    let all = passes(false);
    assert!(all > 0);
    assert_eq!([passes(true), passes(true), passes(true)], [all, 0, 0]);
}

#[test]
fn a_frame_that_is_thrown_away_late_is_made_up_for() {
    let stage = wide_stage(&mut Rng::with_seed(9));
    let mut host = Host::of(&stage);
    let first = host.prepare(&stage).record();
    host.prepare(&stage);
    drop(first);
    let second = host.record();
    host.finish(second);
    assert_eq!(greatest_difference(&host.render(&stage), &stage.render()), 0);
}

#[test]
fn walls_of_other_assets_under_the_same_handle_are_noticed() {
    let [first, second] = ["# ", " #"].map(|row| {
        let mut stage = Stage::dark(64, 32);
        stage.walls(Grid::orthogonal(Vec2::splat(16.0)), vec2(16.0, 8.0), &[row]);
        stage.light(vec2(4.0, 16.0), 80.0, 0.0);
        stage
    });
    assert_eq!(first.frame.walls, second.frame.walls);
    let mut gpu = gpu();
    let [first, second] = [first, second].map(|it| it.render_on(&mut gpu));
    assert!(greatest_difference(&first, &second) > 100);
}
