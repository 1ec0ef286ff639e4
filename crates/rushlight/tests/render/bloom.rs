//! Bloom against sums and symmetries that are known beforehand.

use rushlight::*;

use crate::stage::*;

fn blooming(width: u32, height: u32) -> Stage {
    let mut stage = Stage::empty(width, height);
    stage.frame.bloom = Some(Bloom::default());
    stage
}

/// A white square that gives `light` under white ambient.
fn lamp(position: Vec2, side: f32, light: f32) -> Sprite {
    let mut sprite = Sprite::solid(Color::WHITE, position, Vec2::splat(side));
    sprite.style.emissive = light - 1.0;
    sprite
}

/// The red light that bloom adds to each pixel.
fn halo(stage: &mut Stage) -> impl Fn(u32, u32) -> f32 + use<> {
    let with = stage.render_linear();
    let bloom = stage.frame.bloom.take();
    let without = stage.render_linear();
    stage.frame.bloom = bloom;
    move |x, y| with.at(x, y)[0] - without.at(x, y)[0]
}

fn added_light(stage: &mut Stage) -> f32 {
    let halo = halo(stage);
    pixels(stage.size).map(|(x, y)| f64::from(halo(x, y))).sum::<f64>() as f32
}

#[track_caller]
fn assert_within(found: f32, expected: f32, share: f32) {
    assert!((found - expected).abs() <= expected * share, "found {found}, expected {expected}");
}

#[test]
fn it_adds_strength_times_the_light_above_the_threshold() {
    for blending in [Blending::Srgb, Blending::Linear] {
        for (size, corner) in [(128, 60.0), (128, 0.0), (250, 120.0), (721, 300.0)] {
            let mut stage = blooming(size, size);
            stage.frame.blending = blending;
            stage.frame.bloom = Some(Bloom { threshold: 2.0, strength: 0.3, ..Bloom::default() });
            stage.frame.draw(lamp(Vec2::splat(corner), 6.0, 9.0));
            assert_within(added_light(&mut stage), 0.3 * 7.0 * 36.0, 0.015);
        }
    }
}

#[test]
fn nothing_at_or_below_the_threshold_blooms() {
    for (blending, knee) in [(Blending::Srgb, 0.5), (Blending::Srgb, 0.0), (Blending::Linear, 1.0)]
    {
        let mut stage = Stage::empty(300, 64);
        stage.frame.blending = blending;
        let image = stage.image(256, 32, |x, _| [x as u8, 255 - x as u8, (x * 7) as u8, 255]);
        stage.frame.draw(Sprite::new(image, Vec2::ZERO));
        stage.frame.draw(lamp(vec2(20.0, 32.0), 30.0, 1.0));
        let plain = stage.render();
        stage.frame.bloom = Some(Bloom { knee, strength: 1.0, ..Bloom::default() });
        assert_eq!(greatest_difference(&stage.render(), &plain), 0);
    }
}

#[test]
fn the_knee_eases_in_and_then_loses_nothing() {
    for (light, added) in [(1.125, 0.125 * 0.4375), (1.25, 0.25 * 0.75), (1.5, 0.5), (3.0, 2.0)] {
        let mut stage = blooming(16, 16);
        stage.frame.blending = Blending::Linear;
        stage.frame.draw(lamp(Vec2::ZERO, 16.0, light));
        assert_within(halo(&mut stage)(8, 8), 0.1 * added, 0.02);
    }
}

#[test]
fn a_threshold_of_zero_conserves_light() {
    let mixing = |strength| Some(Bloom { threshold: 0.0, strength, ..Bloom::default() });
    for (width, height, strength) in [(1, 1, 0.5), (97, 53, 1.0), (61, 731, 0.3), (9, 1500, 7.0)] {
        for [r, g, b] in [[255, 130, 3], [40, 200, 128]] {
            let mut stage = Stage::empty(width, height);
            (stage.frame.background, stage.frame.bloom) = (Color::srgb8(r, g, b), mixing(strength));
            assert!(stage.render().pixels.iter().all(|&pixel| pixel == [r, g, b, 255]));
        }
    }
    let mut stage = Stage::empty(128, 128);
    stage.frame.bloom = mixing(0.5);
    stage.frame.draw(lamp(Vec2::splat(60.0), 4.0, 10.0));
    assert!(halo(&mut stage)(62, 62) < -2.0);
    assert!(added_light(&mut stage).abs() < 0.005 * 160.0);
}

#[test]
fn the_halo_is_wide_round_and_falls_steadily() {
    let mut stage = blooming(720, 720);
    stage.frame.draw(lamp(Vec2::splat(358.0), 5.0, 200.0));
    let halo = halo(&mut stage);
    for step in [3, 6, 12, 24] {
        let along_axis = halo(360 + 5 * step, 360);
        assert_within(halo(360, 360 - 5 * step), along_axis, 0.08);
        assert_within(halo(360 - 3 * step, 360 + 4 * step), along_axis, 0.08);
    }
    assert!((364..700).all(|x| halo(x + 1, 360) <= halo(x, 360)));
    assert!(stage.render().at(360 + 720 / 12, 360)[0] >= 8);
}

#[test]
fn a_moving_spark_carries_its_halo_without_flicker() {
    let around = |x: u32| {
        let mut stage = blooming(400, 720);
        stage.frame.draw(lamp(vec2(x as f32, 360.0), 1.0, 500.0));
        let halo = halo(&mut stage);
        [halo(x + 2, 360), halo(x - 6, 360), halo(x + 12, 360), halo(x, 390)]
    };
    let first = around(192);
    for x in 193..209 {
        around(x).into_iter().zip(first).for_each(|(now, then)| assert_within(now, then, 0.09));
    }
}

#[test]
fn it_looks_the_same_at_any_resolution() {
    let profile = |zoom: u32| {
        let mut stage = blooming(180 * zoom, 180 * zoom);
        stage.camera = Camera { zoom: zoom as f32, ..Camera::covering(uvec2(180, 180)) };
        stage.frame.draw(lamp(Vec2::splat(88.0), 4.0, 50.0));
        let halo = halo(&mut stage);
        let mean = |x: u32| (0..zoom).map(|dx| halo(x * zoom + dx, 90 * zoom)).sum::<f32>();
        [94, 98, 105, 120].map(|x| mean(x) / zoom as f32)
    };
    let reference = profile(4);
    for zoom in [1, 2, 3, 6, 9] {
        profile(zoom).into_iter().zip(reference).for_each(|(a, b)| assert_within(a, b, 0.12));
    }
}

#[test]
fn a_texel_that_is_no_number_stays_one_texel() {
    for is_nan in [false, true] {
        let mut stage = blooming(64, 64);
        stage.frame.background = Color::srgb8(30, 30, 30);
        stage.frame.blending = Blending::Linear;
        let mut spoiled = lamp(Vec2::splat(20.0), 1.0, 1e9);
        spoiled.style.blend = Blend::Add;
        stage.frame.drawings = vec![spoiled.into(); 3];
        if is_nan {
            // Infinity times zero, where the device overflows to infinity.
            stage.frame.draw(Sprite::solid(Color::BLACK, spoiled.position, Vec2::ONE));
        }
        assert!(stage.render_linear().pixels.as_flattened().iter().all(|value| value.is_finite()));
        let picture = stage.render();
        for (x, y) in pixels(stage.size).filter(|&pixel| pixel != (20, 20)) {
            assert_eq!(picture.at(x, y), [30, 30, 30, 255]);
        }
    }
}

#[test]
fn a_halo_over_nothing_composites_to_the_halo_over_black() {
    let mut stage = blooming(96, 96);
    let mut sprite = lamp(Vec2::splat(40.0), 8.0, 20.0);
    sprite.style.color = Color::srgb8(255, 120, 40);
    stage.frame.draw(sprite);
    let (over_black, light) = (stage.render(), stage.render_linear());
    stage.frame.background = Color::TRANSPARENT;
    let (clear, clear_light) = (stage.render(), stage.render_linear());
    assert!((1..200).contains(&clear.at(56, 44)[3]));
    for (x, y) in pixels(stage.size) {
        let pixel = clear.at(x, y);
        let [r, g, b, _] = pixel.map(|byte| (f32::from(byte) * f32::from(pixel[3]) / 255.0) as u8);
        assert_near([r, g, b, 255], over_black.at(x, y), 2);
        assert!((clear_light.at(x, y)[1] - light.at(x, y)[1]).abs() < 1e-3);
    }
}

#[test]
fn without_strength_it_costs_no_pass() {
    let mut stage = Stage::empty(32, 32);
    let plain = stage.stats().passes;
    stage.frame.bloom = Some(Bloom { strength: 0.0, ..Bloom::default() });
    assert_eq!(stage.stats().passes, plain);
}
