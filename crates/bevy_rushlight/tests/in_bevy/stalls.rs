//! On a GPU, no frame after the first waits for a pipeline.

use std::{env, process::Command};

use bevy::prelude::*;
use bevy_rushlight::*;
use fastrand::Rng;

use crate::game::*;

fn light(rng: &mut Rng, image: &Handle<Image>) -> Light2d {
    let corners = vec![vec2(-6.0, 0.0), vec2(6.0, 1.0), vec2(0.0, 7.0)];
    let mut light = Light2d { reach: 60.0, radius: 3.0, ..default() };
    for _ in 0..rng.u8(..3) {
        match rng.u8(..11) {
            0 => light.beam = Some(default()),
            1 => light.shape = LightShape::Line(corners.clone()),
            2 => light.shape = LightShape::Polygon(corners.clone()),
            3 => light.shape = LightShape::Sun { elevation: 0.7, softness: 0.1 },
            4 => light.cookie = Some(image.clone()),
            5 => light.falloff = Falloff::Steps(vec![(1.0, 0.5)]),
            6 => light.snap = Some(4.0),
            7 => light.blend = LightBlend::Subtract,
            8 => light.blend = LightBlend::Brightest,
            9 => light.haze = 0.3,
            _ => light.lights = LightLayers(2),
        }
    }
    light
}

fn occluder(rng: &mut Rng) -> Occluder2d {
    let dart = vec![Vec2::ZERO, vec2(14.0, 1.0), vec2(4.0, 4.0), vec2(1.0, 14.0)];
    let shape = match rng.u8(..3) {
        0 => OccluderShape::Circle(5.0),
        1 => OccluderShape::Line(dart),
        _ => OccluderShape::Polygon(dart),
    };
    Occluder2d {
        height: (rng.u8(..4) == 0).then_some(10.0),
        tint: if rng.u8(..4) == 0 { Color::linear_rgb(0.8, 0.3, 0.1) } else { Color::BLACK },
        shades_itself: rng.u8(..4) == 0,
        ..Occluder2d::new(shape)
    }
}

fn surface(rng: &mut Rng, image: &Handle<Image>) -> Surface2d {
    let [normal_map, specular_map, emissive_map] =
        [(); 3].map(|()| rng.bool().then(|| image.clone()));
    Surface2d { normal_map, specular_map, emissive_map, standing: rng.bool(), ..default() }
}

#[test]
fn no_mix_of_lights_occluders_and_sprites_waits_for_a_pipeline() {
    // The plugin's renderer takes its tuning from the environment, which other tests share.
    if env::var("RUSHLIGHT_TUNE_FOR").as_deref() != Ok("gpu") {
        let mut again = Command::new(env::current_exe().unwrap());
        again.arg("stalls::").env("RUSHLIGHT_TUNE_FOR", "gpu");
        return assert!(again.status().unwrap().success());
    }
    let mut game = Game::new();
    let stalls = |game: &Game| game.app.world().resource::<ShaderStalls>().count();
    let image = game.image(8, 8, art);
    while stalls(&game) == 0 {
        game.step();
    }
    let (at_first, unlit) = (stalls(&game), game.picture());
    let mut were_lit = 0;
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let mut spawn = |_| {
            let place = at(rng.f32() * 100.0 - 50.0, rng.f32() * 80.0 - 40.0);
            let sprite = Sprite::from(image.clone());
            match rng.u8(..8) {
                0..3 => game.spawn((place, light(rng, &image))),
                3..5 => game.spawn((place, occluder(rng))),
                5 => game.spawn((place, Occluder2d::rectangle(16.0, 16.0), Wall2d::default())),
                _ => game.spawn((place, sprite, surface(rng, &image))),
            }
        };
        let things: Vec<_> = (0..6).map(&mut spawn).collect();
        were_lit += u32::from(game.picture() != unlit);
        assert_eq!(stalls(&game), at_first, "seed {seed}");
        things.into_iter().for_each(|thing| game.entity(thing).despawn());
    }
    assert!(were_lit > 30);
}
