//! Darkness, lights that subtract, rings, snapping and dither.

use rushlight::*;

use crate::stage::*;

const RINGS: [(f32, f32); 4] = [(0.4, 1.0), (0.6, 0.75), (0.8, 0.5), (1.0, 0.25)];

/// Rings at 2, 3, 4 and 5 tiles of 16 pixels, around tile (6, 6).
fn ringed(pattern: Pattern) -> Stage {
    let mut stage = Stage::dark(208, 208);
    stage.frame.dither = Some(Dither { pattern, ..Dither::default() });
    let light = stage.light(vec2(99.0, 110.0), 80.0, 0.0);
    light.falloff = Falloff::Steps(RINGS.map(|(up_to, level)| Step { up_to, level }).into());
    light.snap = Some(16.0);
    stage
}

fn lit_pixels(picture: &Picture<u8>, corner: UVec2, side: u32) -> usize {
    let shown = pixels(UVec2::splat(side)).map(|(x, y)| picture.at(corner.x + x, corner.y + y));
    shown
        .inspect(|pixel| assert!([grey(0.0), grey(1.0)].contains(pixel)))
        .filter(|pixel| pixel[0] > 0)
        .count()
}

#[test]
fn each_ring_has_exactly_its_share_of_lit_pixels() {
    for pattern in [Pattern::Bayer2, Pattern::Bayer4, Pattern::Bayer8] {
        let picture = ringed(pattern).render();
        for (column, row) in pixels(uvec2(13, 13)) {
            let expected = match column.abs_diff(6).pow(2) + row.abs_diff(6).pow(2) {
                0..=4 => 256,
                5..=9 => 192,
                10..=16 => 128,
                17..=25 => 64,
                _ => 0,
            };
            assert_eq!(
                lit_pixels(&picture, uvec2(column, row) * 16, 16),
                expected,
                "tile ({column}, {row})"
            );
        }
    }
}

fn evenly_lit(level: f32, dither: Dither) -> Stage {
    let mut stage = Stage::dark(64, 64);
    stage.frame.dither = Some(dither);
    stage.light(Vec2::ZERO, 999.0, 0.0).falloff =
        Falloff::Steps([Step { up_to: 1.0, level }].into());
    stage
}

#[test]
fn blue_noise_has_its_share_and_no_clumps() {
    let picture =
        evenly_lit(0.125, Dither { pattern: Pattern::BlueNoise, ..Dither::default() }).render();
    assert_eq!(lit_pixels(&picture, UVec2::ZERO, 64), 512);
    let mut in_blocks = pixels(uvec2(8, 8)).map(|(x, y)| lit_pixels(&picture, uvec2(x, y) * 8, 8));
    assert!(in_blocks.all(|lit| (5..=11).contains(&lit)));
}

#[test]
fn a_strip_of_pattern_sprites_is_used_as_drawn() {
    let sprites: [fn(u32, u32) -> bool; 2] = [|x, y| x == y, |x, _| x % 2 == 1];
    for (level, sprite) in [0.25, 0.5].into_iter().zip(sprites) {
        let mut stage = evenly_lit(level, Dither::default());
        let strip = stage
            .image(8, 4, |x, y| [255, 255, 255, u8::from(sprites[x as usize / 4](x % 4, y)) * 255]);
        stage.frame.dither = Some(Dither { pattern: Pattern::Image(strip), ..Dither::default() });
        let picture = stage.render();
        assert!(
            pixels(picture.size).all(|(x, y)| (picture.at(x, y)[0] == 255) == sprite(x % 4, y % 4))
        );
    }
}

#[test]
fn dither_keeps_the_hue_and_comes_before_ambient() {
    let mut stage =
        evenly_lit(0.7, Dither { levels: 3, pattern: Pattern::None, ..Dither::default() });
    stage.frame.lights[0].color = Color::linear(1.0, 0.5, 0.0);
    stage.frame.ambient = Color::linear(0.1, 0.1, 0.1);
    assert_near(stage.render().at(9, 9), [grey(0.6)[0], grey(0.35)[0], grey(0.1)[0], 255], 1);
}

#[test]
fn dither_and_wall_edges_hold_still_against_the_world() {
    let mut stage = ringed(Pattern::Bayer4);
    stage.walls(Grid::orthogonal(Vec2::splat(16.0)), vec2(64.0, 64.0), &["###"]);
    stage.frame.walls[0].depth = 0.0;
    stage.camera.zoom = 4.0;
    let still = stage.render();
    for quarters in 1..6 {
        stage.camera.center.x += 0.25;
        let panned = stage.render();
        assert!(pixels(uvec2(200, 208)).all(|(x, y)| panned.at(x, y) == still.at(x + quarters, y)));
    }
}

#[test]
fn a_snapped_light_casts_one_shadow_value_to_a_cell() {
    let mut stage = Stage::dark(192, 192);
    stage.frame.occluders.push(Occluder::rect(110.0, 85.0, 7.0, 23.0));
    stage.light(vec2(70.0, 90.0), 150.0, 6.0).snap = Some(24.0);
    let light = stage.render_linear();
    assert!(pixels(light.size).all(|(x, y)| light.at(x, y) == light.at(x / 24 * 24, y / 24 * 24)));
    assert!(
        light.at(60, 84)[0] > 0.99 && light.at(132, 108)[0] == 0.0 && light.at(132, 36)[0] > 0.3
    );
}

#[test]
fn darkness_covers_what_light_does_not_reach() {
    let shown = |light: f32, opacity: f32| {
        let mut stage = Stage::empty(2, 2);
        stage.frame.ambient = Color::linear(light, light, light);
        stage.frame.darkness = Darkness { color: Color::linear(0.1, 0.1, 0.1), opacity };
        stage.frame.draw(Sprite::solid(Color::linear(0.4, 0.4, 0.4), Vec2::ZERO, Vec2::splat(2.0)));
        stage.render().at(0, 0)
    };
    for (light, opacity, expected) in
        [(0.0, 1.0, 0.1), (0.5, 1.0, 0.25), (2.0, 1.0, 0.8), (0.0, 0.0, 0.4), (0.0, 0.5, 0.25)]
    {
        assert_near(shown(light, opacity), grey(expected), 1);
    }
}

#[test]
fn a_light_can_subtract_down_to_black_and_from_a_walls_face() {
    let mut stage = Stage::dark(64, 64);
    stage.frame.ambient = Color::linear(0.5, 0.5, 0.5);
    stage.walls(Grid::orthogonal(Vec2::splat(16.0)), Vec2::ZERO, &["####"]);
    let light = stage.light(vec2(32.0, 40.0), 1e4, 0.0);
    (light.blend, light.intensity) = (LightBlend::Subtract, 0.25);
    let picture = stage.render();
    assert_near(picture.at(32, 40), grey(0.25), 1);
    assert_near(picture.at(32, 15), grey(0.25), 1);
    stage.frame.lights[0].intensity = 3.0;
    assert_eq!(stage.render().at(32, 40), grey(0.0));
}

#[test]
fn no_dot_flips_as_the_camera_pans_by_fractions_of_a_pixel() {
    let mut stage = Stage::dark(96, 96);
    stage.frame.dither = Some(Dither::default());
    stage.light(vec2(40.0, 50.0), 60.0, 0.0);
    let still = stage.render();
    for (pan, shift) in [(0.2, 0), (0.45, 0), (0.7, 1), (1.3, 1)] {
        stage.camera.center.x = 48.0 + pan;
        let panned = stage.render();
        assert!(pixels(uvec2(95, 96)).all(|(x, y)| panned.at(x, y) == still.at(x + shift, y)));
    }
}

#[test]
fn a_level_between_two_bytes_gets_no_noise() {
    for exposure in [1.0, 0.9] {
        let mut stage = Stage::dark(48, 48);
        stage.frame.output.exposure = exposure;
        stage.frame.dither = Some(Dither { levels: 3, ..Dither::default() });
        stage.light(Vec2::splat(24.0), 30.0, 0.0);
        let colors: std::collections::HashSet<_> = stage.render().pixels.into_iter().collect();
        assert_eq!(colors.len(), 3, "{colors:?}");
    }
}
