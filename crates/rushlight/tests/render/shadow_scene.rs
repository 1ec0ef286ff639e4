//! Edges go to the device once, and no list or loop that is too short changes the picture.

use fastrand::Rng;
use rushlight::*;

use crate::{exact::*, host::Host, stage::*};

/// Far less than [`gravel`] takes to upload.
const FEW_BYTES: u64 = 4096;

fn gravel(seed: u64, count: u32) -> Stage {
    let (mut stage, rng) = (Stage::dark(160, 120), &mut Rng::with_seed(seed));
    let pebble = |_| {
        let at = somewhere(rng);
        Occluder::rect(at.x, at.y, 0.4, 0.4)
    };
    stage.frame.occluders.extend((0..count).map(pebble));
    stage.light(vec2(-30.0, 40.0), 300.0, 3.0);
    stage
}

fn as_a_set(mut stage: Stage) -> Stage {
    let set = OccluderSet::new(stage.frame.occluders.drain(..)).unwrap();
    stage.frame.occluder_sets.push(set);
    stage
}

/// The greatest difference between some of a picture's pixels and the query, in steps of a byte.
fn error_against_query(stage: &Stage, picture: &Picture<u8>) -> f32 {
    let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
    let errors = pixels(stage.size).step_by(7).map(|(x, y)| {
        let from_middle = uvec2(x, y).as_vec2() + 0.5 - stage.size.as_vec2() / 2.0;
        let light = query.light(stage.camera.center + from_middle / stage.camera.zoom);
        (byte(light[1]) - f32::from(picture.at(x, y)[1])).abs()
    });
    errors.fold(0.0, f32::max)
}

#[test]
fn a_set_shades_as_its_list_does() {
    for seed in 0..4 {
        let mut stage = random_stage(seed, Vec2::ZERO, &[0.0, 4.0, 20.0]);
        let rng = &mut Rng::with_seed(seed);
        stage.block_by(|| any_blocking(rng));
        let (listed, outlines) = (stage.render(), stage.frame.outlines(&stage.assets));
        let stage = as_a_set(stage);
        assert!(greatest_difference(&listed, &stage.render()) <= 1, "seed {seed}");
        assert_eq!(outlines, stage.frame.outlines(&stage.assets));
    }
}

#[test]
fn a_shape_around_a_light_but_out_of_its_reach_casts_nothing() {
    let mut stage = Stage::dark(160, 120);
    stage.light(vec2(70.0, 70.0), 50.0, 2.0);
    let open = stage.render();
    for position in [vec2(50.0, 80.0), vec2(80.0, 50.0)] {
        let bracket = [(-9, -9), (9, -9), (9, -8), (-8, -8), (-8, 9), (-9, 9)];
        let corners = bracket.map(|(x, y)| position + 50.0 * ivec2(x, y).as_vec2());
        stage.frame.occluders = vec![Occluder::Polygon(corners.into())];
        assert_eq!(stage.render(), open);
    }
}

#[test]
fn a_set_names_the_occluder_that_cannot_be_drawn() {
    let error = OccluderSet::new([Occluder::rect(0.0, 0.0, 1.0, 1.0), Occluder::Line(Vec::new())]);
    assert!(error.unwrap_err().to_string().contains("occluder 1"));
}

#[test]
fn what_stands_still_goes_up_once_for_all_views() {
    for mut stage in [gravel(1, 2000), as_a_set(gravel(1, 2000))] {
        stage.walls(Grid::orthogonal(Vec2::splat(4.0)), Vec2::ZERO, &["# ".repeat(40)]);
        stage.frame.walls[0].depth = 0.0;
        stage.frame.occluders.push(Occluder::rect(0.0, 0.0, 5.0, 5.0));
        let mut host = Host::of(&stage);
        let mut uploads = Vec::new();
        for step in 0..5_u8 {
            if step == 4 {
                host.view = View::new(stage.size, host.view.format);
            } else {
                *stage.frame.occluders.last_mut().unwrap() =
                    Occluder::rect(step.into(), 0.0, 5.0, 5.0);
            }
            stage.camera.center.x += 1.0;
            uploads.push(host.prepare(&stage).view.stats().uploaded_bytes);
        }
        assert!(uploads[0] > 50 * FEW_BYTES, "{uploads:?}");
        assert!(uploads[2..4].iter().all(|&bytes| bytes < FEW_BYTES), "{uploads:?}");
        let is_shared = !stage.frame.occluder_sets.is_empty();
        assert!(!is_shared || uploads[4] < FEW_BYTES, "{uploads:?}");
    }
}

#[test]
fn views_that_list_the_same_occluders_share_them() {
    let stage = gravel(2, 2000);
    let mut host = Host::of(&stage);
    host.prepare(&stage).view = View::new(stage.size, host.view.format);
    assert!(host.prepare(&stage).view.stats().uploaded_bytes < FEW_BYTES);
}

#[test]
fn a_frame_that_waits_for_its_submit_keeps_its_edges() {
    let [small, large] = [gravel(3, 50), gravel(4, 20_000)].map(as_a_set);
    let mut host = Host::of(&small);
    let waiting = host.prepare(&small).record();
    host.view = View::new(small.size, host.view.format);
    host.prepare(&large);
    assert_eq!(greatest_difference(&host.finish(waiting), &small.render()), 0);
}

#[test]
fn cells_that_are_crowded_or_find_no_room_look_the_same() {
    let mut stage = gravel(5, 6000);
    let one = stage.render();
    let error = error_against_query(&stage, &one);
    assert!(error <= 3.0, "{error} in {}", save("gravel", &one));

    // These want several times the pages that a new renderer has, until it hears of that.
    stage.frame.occluders.truncate(500);
    let one = stage.render();
    let light = Light {
        intensity: stage.frame.lights[0].intensity / 160.0,
        ..stage.frame.lights[0].clone()
    };
    stage.frame.lights = vec![light; 160];
    let mut headless = Headless::new().unwrap();
    for _ in 0..3 {
        assert!(greatest_difference(&one, &stage.render_on(&mut headless)) <= 1);
        Stage::empty(160, 120).render_on(&mut headless);
    }
}

#[test]
fn a_drivers_loop_limit_gives_the_right_picture_or_an_error() {
    let (mut stage, rng) = (Stage::dark(32, 16), &mut Rng::with_seed(1));
    stage.look_at(vec2(0.0, 320.0));
    stage.light(Vec2::ZERO, 800.0, 24.0);
    for _ in 0..1000 {
        let blade = Occluder::rect(between(rng, -40.0, 40.0), between(rng, 30.0, 300.0), 2.0, 2.0);
        let height = Some(between(rng, 2.0, 6.0));
        stage.frame.occluders.push(blade.with(Blocking { height, ..Blocking::default() }));
    }
    let mut headless = Headless::new().unwrap();
    for _ in 0..2 {
        match headless.render(&stage.assets, &stage.frame, &stage.camera, stage.size) {
            Ok(picture) => assert!(error_against_query(&stage, &picture) <= 8.0),
            Err(error) => assert!(matches!(error, Error::LoopLimit), "{error}"),
        }
    }
    stage.frame.occluders.truncate(10);
    assert!(error_against_query(&stage, &stage.render_on(&mut headless)) <= 2.0);
}

/// Mesa 22's limit on loops fails this unless a point meets only the walls near it.
#[test]
fn a_sun_over_a_whole_great_map_is_exact() {
    const SIDE: u16 = 300;
    let rng = &mut Rng::with_seed(2);
    let mut row =
        || (0..SIDE).map(|_| if rng.u8(..7) == 0 { '#' } else { ' ' }).collect::<String>();
    let rows: Vec<_> = (0..SIDE).map(|_| row()).collect();
    let mut stage = Stage::dark(96, 96);
    stage.walls(Grid::orthogonal(Vec2::splat(16.0)), Vec2::ZERO, &rows);
    stage.look_at(Vec2::splat(8.0 * f32::from(SIDE) + 0.3));
    stage.camera.zoom = 96.0 / (16.0 * f32::from(SIDE));
    stage.frame.lights.push(Sun { direction: 37.0, ..Sun::default() }.into());
    stage.frame.walls[0].depth = 0.0;
    for height in [None, Some(12.0)] {
        stage.frame.walls[0].blocking.height = height;
        let error = error_against_query(&stage, &stage.render());
        assert!(error <= 6.0, "walls of height {height:?} are off by {error}");
    }
}

#[test]
fn a_gpu_takes_all_kinds_of_light_in_one_pass() {
    let mut stage = random_stage(7, Vec2::ZERO, &[0.0, 4.0]);
    let cookie = Some(Cookie::new(stage.image(2, 2, |x, _| [255, 100 * x as u8, 90, 255])));
    let light = Light { position: vec2(60.0, 50.0), intensity: 0.2, ..Light::default() };
    stage.frame.lights.extend([
        Light { cookie, ..light.clone() },
        Light { blend: LightBlend::Brightest, ..light.clone() },
        Light { blend: LightBlend::Brightest, position: vec2(90.0, 20.0), ..light.clone() },
        Light { shape: LightShape::Sun(Sun::default()), ..light.clone() },
        Light { shape: LightShape::Line([Vec2::ZERO, Vec2::splat(9.0)].into()), ..light },
    ]);
    let [as_gpu, as_software] = ["gpu", "software"].map(|tuning| {
        let mut headless = Headless::tuned_for(Some(tuning)).unwrap();
        (stage.stats_on(&mut headless).passes, stage.render_on(&mut headless))
    });
    assert_eq!([as_gpu.0, as_software.0], [2, 6], "the other pass draws the floor");
    assert!(greatest_difference(&as_gpu.1, &as_software.1) <= 1);
}
