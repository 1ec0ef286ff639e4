//! Exposure, tone maps, gamma, banding and alpha.

use rushlight::*;

use crate::stage::*;

fn shown(light: f32, output: Output) -> [u8; 4] {
    let mut stage = Stage::dark(2, 2);
    stage.frame.ambient = Color::linear(light, light, light);
    stage.frame.output = output;
    stage.render().at(0, 0)
}

#[test]
fn exposure_recovers_light_above_white() {
    assert_near(shown(50.0, Output { exposure: 0.01, ..Output::default() }), grey(0.5), 1);
}

#[test]
fn tone_maps_match_their_published_values() {
    for (tone_map, light, mapped) in [
        (ToneMap::None, 3.0, 1.0),
        (ToneMap::Reinhard, 3.0, 0.75),
        (ToneMap::Neutral, 0.5, 0.5),
        (ToneMap::Neutral, 1.0, 0.88),
        (ToneMap::Agx, 0.18, 0.215),
        (ToneMap::Agx, 1.0, 0.583),
        (ToneMap::Agx, 16.0, 0.960),
    ] {
        let output = Output { tone_map, ..Output::default() };
        assert_near(shown(light, output), grey(mapped), 1);
        assert_eq!(shown(0.0, output), grey(0.0));
    }
}

#[test]
fn a_gamma_exponent_is_a_plain_power() {
    let output = Output { gamma: Gamma::Exponent(0.55), ..Output::default() };
    assert_near(shown(0.2, output), [105, 105, 105, 255], 1);
}

#[test]
fn dark_gradients_do_not_band() {
    let mut stage = Stage::dark(256, 256);
    stage.light(vec2(-1e4, 128.0), 10_256.0, 0.0).intensity = 1.0;
    let (picture, light) = (stage.render(), stage.render_linear());
    assert!(picture.at(0, 0)[0] < 12);
    // Plain rounding would be off by up to half a step for whole columns.
    for x in 0..256 {
        let error = |y| f32::from(picture.at(x, y)[0]) - byte(light.at(x, y)[0]);
        let mean = (0..256).map(error).sum::<f32>() / 256.0;
        assert!(mean.abs() < 0.06, "column {x} is off by {mean}");
    }
}

#[test]
fn a_transparent_background_keeps_true_alpha() {
    for blending in [Blending::Srgb, Blending::Linear] {
        let mut stage = Stage::empty(256, 2);
        stage.frame.background = Color::TRANSPARENT;
        stage.frame.blending = blending;
        let image = stage.image(256, 1, |x, _| [201, 90, 33, x as u8]);
        stage.frame.draw(Sprite::new(image, Vec2::ZERO));
        let picture = stage.render();
        for x in 1..256 {
            assert_near(picture.at(x, 0), [201, 90, 33, x as u8], 1);
            assert_eq!(picture.at(x, 0)[3], x as u8);
            assert_eq!(picture.at(x, 1), [0; 4]);
        }
    }
}

#[test]
fn the_background_is_never_lit_and_linear_output_is_unclamped() {
    let mut stage = Stage::empty(2, 1);
    stage.frame.background = Color::srgb8(40, 50, 60);
    stage.frame.ambient = Color::linear(8.0, 8.0, 8.0);
    stage.frame.draw(Sprite::solid(Color::linear(1.0, 0.5, 0.0), Vec2::ZERO, Vec2::ONE));
    assert_eq!(stage.render().at(1, 0), [40, 50, 60, 255]);
    stage.frame.output.tone_map = ToneMap::Reinhard;
    let [r, g, b, a] = stage.render_linear().at(0, 0);
    assert!((r - 8.0).abs() < 0.03 && (g - 4.0).abs() < 0.015 && b == 0.0 && a == 1.0, "{r} {g}");
}

#[test]
fn cut_out_art_is_drawn_in_one_pass_and_looks_the_same() {
    let mut stage = crate::exact::random_stage(3, Vec2::ZERO, &[3.0]);
    stage.frame.background = Color::srgb8(20, 40, 90);
    stage.frame.drawings.clear();
    let image = stage
        .image(9, 9, |x, y| [x as u8 * 30, 200, y as u8 * 30, [0, 255, 255][(x ^ y) as usize % 3]]);
    stage.frame.draw(Sprite { scale: Vec2::splat(11.3), ..Sprite::new(image, vec2(20.2, 9.0)) });
    // The light is kept from one frame to the next, unless another test draws in between.
    let gpu = &mut gpu();
    let mut passes = |stage: &Stage| (stage.render_on(gpu), stage.stats_on(gpu).passes);
    let (direct, few) = passes(&stage);
    stage.frame.draw(Sprite::solid(Color::WHITE.with_alpha(0.0), Vec2::ZERO, Vec2::ONE));
    let (finished, more) = passes(&stage);
    assert_eq!([few, more], [1, 2]);
    assert!(greatest_difference(&direct, &finished) <= 1);
    assert_eq!(direct.at(0, 0), [20, 40, 90, 255]);
}
