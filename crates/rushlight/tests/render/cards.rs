//! The shadows of cards, and how cards take light and fog.

use std::f32::consts::TAU;

use rushlight::*;

use crate::stage::*;

/// A standing sprite whose opaque texels are white.
fn card(stage: &mut Stage, foot: Vec2, size: UVec2, is_opaque: fn(u32, u32) -> bool) -> Sprite {
    let image =
        stage.image(size.x, size.y, |x, y| [255, 255, 255, 255 * u8::from(is_opaque(x, y))]);
    Sprite { origin: size.as_vec2() * vec2(0.5, 1.0), sort_by_y: true, ..Sprite::new(image, foot) }
}

fn cast(stage: &mut Stage, sprite: &Sprite) {
    stage.frame.occluders.push(Occluder::of_sprite(sprite, &stage.assets).unwrap());
}

/// A sun under which a shadow is as long as its caster is tall.
fn sun(direction: f32) -> Light {
    Sun { direction, elevation: 45.0, softness: 0.0 }.into()
}

fn is_flag(x: u32, y: u32) -> bool {
    (11..13).contains(&x) || x > 11 && y < 10
}

#[test]
fn a_shadow_keeps_the_left_and_right_of_its_picture_and_follows_a_flip() {
    for (direction, down, flip) in [(90.0, 1, 1), (270.0, -1, 1), (90.0, 1, -1), (270.0, -1, -1)] {
        let mut stage = Stage::dark(96, 96);
        let flag = card(&mut stage, Vec2::splat(48.0), uvec2(24, 30), is_flag);
        cast(&mut stage, &Sprite { scale: vec2(flip as f32, 1.0), ..flag });
        stage.frame.lights.push(sun(direction));
        let picture = stage.render();
        let at = |x: i32, up: i32| picture.at((48 + x * flip) as u32, (48 + up * down) as u32);
        assert_eq!([at(7, 25), at(-7, 25), at(7, 12), at(7, 34)], [0.0, 1.0, 1.0, 1.0].map(grey));
    }
}

#[test]
fn a_light_that_circles_a_lopsided_card_makes_no_pop() {
    let mut stage = Stage::dark(96, 96);
    let flag = card(&mut stage, Vec2::splat(48.0), uvec2(24, 30), is_flag);
    cast(&mut stage, &flag);
    stage.frame.draw(flag);
    stage.light(Vec2::ZERO, 5000.0, 2.0).height = 90.0;
    let pictures: Vec<_> = (0..=360_u16)
        .map(|degrees| {
            let way = Vec2::from_angle(f32::from(degrees) * TAU / 360.0);
            stage.frame.lights[0].position = 48.0 + way * 70.0;
            stage.render_linear()
        })
        .collect();
    for (degrees, [before, after]) in pictures.array_windows().enumerate() {
        let pairs = before.pixels.iter().zip(&after.pixels);
        let change: f32 = pairs.map(|(a, b)| (a[0] - b[0]).abs()).sum();
        // The cloth's shadow has over 200 pixels, so a jump to the other side would change 400.
        assert!((5.0..60.0).contains(&change), "{change} pixels at {degrees}°");
    }
}

#[test]
fn a_fence_does_not_turn_whether_it_is_one_picture_or_many() {
    let shadow_of = |pieces: u16| {
        let (mut stage, width) = (Stage::dark(96, 64), 60 / pieces);
        for piece in 0..pieces {
            let foot = vec2(10.0 + f32::from(width * piece + width / 2), 30.0);
            let fence = card(&mut stage, foot, uvec2(width.into(), 12), |_, _| true);
            cast(&mut stage, &fence);
        }
        stage.frame.lights.push(Sun { direction: 45.0, elevation: 45.0, softness: 4.0 }.into());
        stage.render()
    };
    let whole = shadow_of(1);
    assert!((18..70).all(|x| whole.at(x, 34) == grey(0.0) && whole.at(x, 28) == grey(1.0)));
    assert!(greatest_difference(&whole, &shadow_of(6)) <= 2);
}

#[test]
fn a_card_is_dark_from_behind_but_for_its_rim() {
    let mut stage = Stage::dark(64, 64);
    let figure = card(&mut stage, vec2(32.0, 50.0), uvec2(24, 30), |_, _| true);
    stage.frame.draw(figure);
    stage.light(vec2(32.0, 90.0), 50_000.0, 0.0).height = 0.0;
    assert_near(stage.render().at(32, 40), grey(1.0), 1);
    stage.frame.lights[0].position = vec2(-60.0, -150.0);
    let plain = stage.render();
    assert_near(plain.at(32, 40), grey(0.2), 1);
    stage.frame.drawings[1] = Sprite { rim: 1.0, ..figure }.into();
    let rimmed = stage.render();
    assert!(rimmed.at(32, 20)[0] > plain.at(32, 20)[0] + 60);
    assert!([(32, 35), (43, 35)].iter().all(|&(x, y)| rimmed.at(x, y) == plain.at(x, y)));
}

#[test]
fn the_shadow_of_a_jump_leaves_the_feet() {
    let mut stage = Stage::dark(64, 96);
    let figure = card(&mut stage, vec2(32.0, 40.0), uvec2(10, 16), |_, _| true);
    let mut figure = Sprite { lift: 12.0, ..figure };
    (figure.style.shading, figure.style.color) = (Shading::Unlit, Color::linear(0.5, 0.5, 0.5));
    cast(&mut stage, &figure);
    stage.frame.draw(figure);
    stage.frame.lights.push(sun(90.0));
    let picture = stage.render();
    for (y, light) in [(10, 1.0), (14, 0.5), (30, 1.0), (50, 1.0), (54, 0.0), (66, 0.0), (70, 1.0)]
    {
        assert_near(picture.at(32, y), grey(light), 1);
    }
}

#[test]
fn a_card_neither_blocks_nor_turns_its_back_on_the_light_that_it_carries() {
    let mut stage = Stage::dark(64, 64);
    let hero = card(&mut stage, vec2(32.0, 40.0), uvec2(16, 24), |_, _| true);
    cast(&mut stage, &hero);
    stage.frame.draw(hero);
    let foot = hero.foot(&stage.assets);
    stage.light(vec2(38.0, 26.0), 50_000.0, 0.0).carry(foot);
    assert_eq!(stage.frame.lights[0].height, 14.0);
    assert!(stage.render().pixels.iter().all(|&pixel| difference(pixel, grey(1.0)) <= 1));
}

#[test]
fn fog_shows_a_card_by_its_feet() {
    let mut stage = Stage::empty(96, 96);
    for foot in [vec2(30.0, 70.0), vec2(66.0, 48.0)] {
        let figure = card(&mut stage, foot, uvec2(10, 40), |_, _| true);
        stage.frame.draw(figure);
    }
    // Sight takes the first one's feet and the second one's head, and no more of either.
    for position in [vec2(30.0, 74.0), vec2(66.0, 14.0)] {
        stage.frame.viewers.push(Viewer { position, reach: 20.0, ..Viewer::default() });
    }
    stage.frame.fog = Some(Fog::default());
    let picture = stage.render();
    assert_eq!([picture.at(30, 32), picture.at(66, 14)], [grey(1.0), grey(0.0)]);
}

/// A flag with its shadow to the south.
fn flag_in_the_sun() -> Stage {
    let mut stage = Stage::dark(64, 96);
    let flag = card(&mut stage, vec2(32.0, 48.0), uvec2(24, 30), is_flag);
    cast(&mut stage, &flag);
    stage.frame.draw(flag);
    stage.frame.lights.push(Light { intensity: 0.5, ..sun(90.0) });
    stage
}

#[test]
fn haze_has_a_cards_shadow_in_it() {
    let mut stage = flag_in_the_sun();
    stage.frame.drawings.clear();
    stage.frame.lights[0].haze = 0.5;
    let picture = stage.render();
    assert_eq!(picture.at(39, 73), grey(0.0));
    assert_near(picture.at(25, 73), grey(0.25), 1);
}

#[test]
fn in_pixel_art_a_card_and_its_shadow_are_enlarged_whole() {
    let mut stage = flag_in_the_sun();
    stage.frame.pixel_art = true;
    let small = stage.render();
    (stage.size, stage.camera.zoom) = (stage.size * 3, 3.0);
    let large = stage.render();
    assert!(small.at(39, 73) == grey(0.0) && small.at(39, 22) != small.at(25, 22));
    assert!(
        pixels(stage.size).all(|(x, y)| difference(large.at(x, y), small.at(x / 3, y / 3)) <= 1)
    );
}

#[test]
fn a_baked_layer_has_the_shadows_of_the_cards_that_block_its_lights() {
    let mut stage = flag_in_the_sun();
    stage.frame.lights[0].lights = Layers::only(1);
    let whole = stage.frame.clone();
    for (layer, light) in [(0, 0.0), (1, 0.5)] {
        let map = LightMap { layers: Layers::only(layer), range: 1.0, ..LightMap::default() };
        stage.frame = map.frame(&whole, &stage.camera, stage.size);
        let picture = stage.render();
        assert_eq!(picture.at(39, 73), grey(0.0));
        // The card itself is no part of the ground's light.
        [(25, 73), (39, 22)]
            .iter()
            .for_each(|&(x, y)| assert_near(picture.at(x, y), grey(light), 1));
    }
}

#[test]
fn a_tree_hides_what_is_behind_its_trunk_and_not_only_behind_the_tips_of_its_roots() {
    let mut stage = Stage::dark(64, 64);
    let is_tree = |x: u32, y: u32| y < 20 || (10..22).contains(&x) && (y < 30 || x % 4 == 2);
    let tree = card(&mut stage, vec2(32.0, 32.0), uvec2(32, 32), is_tree);
    cast(&mut stage, &tree);
    (stage.frame.ambient, stage.frame.fog) = (Color::WHITE, Some(Fog::default()));
    stage.frame.viewers.push(Viewer {
        position: vec2(32.0, 900.0),
        reach: 5e3,
        ..Viewer::default()
    });
    let (picture, mut query) = (stage.render(), Query::new(&stage.frame, &stage.assets).unwrap());
    for x in 16..48 {
        let level = f32::from(!(26..38).contains(&x));
        assert_eq!(
            (picture.at(x, 20), query.sight_level(vec2(x as f32 + 0.5, 20.5))),
            (grey(level), level)
        );
    }
}
