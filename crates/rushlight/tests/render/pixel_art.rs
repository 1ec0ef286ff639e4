//! Enlargement by whole numbers, the pinhole, and all the last steps together.

use rushlight::{wgpu::TextureFormat, *};

use crate::{
    custom_pass::returning,
    host::Host,
    palette::{rgb, three_ramps},
    stage::*,
};

const COVER: [u8; 4] = [13, 24, 33, 255];

fn pinhole(center: Vec2, radius: f32) -> Option<Pinhole> {
    Some(Pinhole { center, radius, color: Color::srgb8(COVER[0], COVER[1], COVER[2]) })
}

/// A blooming light with a shadow, seen at `zoom` with the world's origin in the corner.
fn lit_art(zoom: f32) -> Stage {
    let mut stage = Stage::dark(96, 72);
    stage.frame.pixel_art = true;
    stage.camera = Camera { center: stage.size.as_vec2() / 2.0 / zoom, zoom, rotation: 0.0 };
    stage.light(vec2(9.0, 8.0), 14.0, 1.0).color = Color::linear(4.0, 1.0, 0.5);
    stage.frame.occluders.push(Occluder::rect(13.0, 6.0, 2.0, 3.0));
    stage.frame.bloom = Some(Bloom::default());
    stage
}

fn everything_on() -> Stage {
    let mut stage = lit_art(3.0);
    stage.frame.custom_passes.push(returning("picture(pixel + 0.3).bgra"));
    stage.frame.palette = Some(Palette { dither: true, ..three_ramps() });
    stage.frame.pinhole = pinhole(vec2(40.0, 30.0), 33.0);
    stage
}

#[test]
fn every_block_is_one_colour() {
    for factor in [2, 3, 4, 6] {
        let mut stage = lit_art(factor as f32);
        stage.frame.pinhole = pinhole(vec2(41.0, 30.5), 33.0);
        let picture = stage.render();
        for (x, y) in pixels(stage.size) {
            assert_eq!(picture.at(x, y), picture.at(x - x % factor, y - y % factor));
        }
        assert_ne!(picture.at(30, 30), picture.at(30 + factor, 30));
        assert_eq!(picture.at(95, 71), COVER);
    }
}

#[test]
fn a_pan_within_an_art_pixel_only_shifts_the_output() {
    let mut stage = lit_art(4.0);
    let (start, before) = (stage.camera.center, stage.render());
    for (pan, dx, dy) in [(vec2(0.1, 0.0), 0, 0), (vec2(0.25, 0.5), 1, 2), (vec2(0.7, 0.3), 3, 1)] {
        stage.camera.center = start + pan;
        let after = stage.render();
        assert!(pixels(stage.size - 4).all(|(x, y)| after.at(x, y) == before.at(x + dx, y + dy)));
    }
}

#[test]
fn outside_the_pinhole_is_exactly_its_colour_and_its_edge_is_smooth() {
    let mut stage = Stage::dark(64, 64);
    stage.frame.ambient = Color::WHITE;
    stage.frame.output = Output { exposure: 3.0, tone_map: ToneMap::Agx, ..Output::default() };
    let (center, plain) = (vec2(30.5, 28.5), stage.render());
    for radius in [0.0, 20.3, 1e9] {
        stage.frame.pinhole = pinhole(center, radius);
        let picture = stage.render();
        for (x, y) in pixels(stage.size) {
            let open = (radius - center.distance(uvec2(x, y).as_vec2() + 0.5)).clamp(0.0, 1.0);
            let mixed = |channel: usize| {
                let [from, to] = [COVER, plain.at(x, y)].map(|color| f32::from(color[channel]));
                (from + (to - from) * open).round() as u8
            };
            let tolerance = if open.fract() == 0.0 { 0 } else { 2 };
            assert_near(picture.at(x, y), [0, 1, 2, 3].map(mixed), tolerance);
        }
    }
}

#[test]
fn the_pinhole_is_hard_in_pixel_art_and_may_be_transparent() {
    let mut stage = Stage::empty(64, 64);
    (stage.frame.background, stage.frame.pixel_art) = (Color::WHITE, true);
    let center = vec2(30.0, 28.0);
    stage.frame.pinhole = Some(Pinhole { center, radius: 20.3, color: Color::TRANSPARENT });
    let (picture, light) = (stage.render(), stage.render_linear());
    for (x, y) in pixels(stage.size) {
        let is_open = center.distance(uvec2(x, y).as_vec2() + 0.5) < 20.3;
        assert_eq!(picture.at(x, y), [255 * u8::from(is_open); 4]);
        assert_eq!(light.at(x, y)[3], f32::from(is_open));
    }
}

#[test]
fn all_effects_reach_a_rectangle_of_an_srgb_target_unchanged() {
    for zoom in [1.0, 3.0] {
        let mut stage = everything_on();
        stage.camera.zoom = zoom;
        let alone = stage.render();
        assert!(alone.pixels.iter().all(|&pixel| three_ramps().colors.contains(&rgb(pixel))));
        let mut host = Host::new(stage.size + 9, TextureFormat::Rgba8UnormSrgb);
        (host.view.origin, host.view.size) = (uvec2(7, 5), stage.size);
        let whole = host.render(&stage);
        assert!(pixels(stage.size).all(|(x, y)| whole.at(x + 7, y + 5) == alone.at(x, y)));
        assert_eq!(whole.at(6, 5), [0; 4]);
    }
}

#[test]
fn a_steady_frame_with_all_effects_creates_nothing() {
    let mut stage = everything_on();
    let mut gpu = Headless::new().unwrap();
    for step in 0..10 {
        stage.camera.center.x += 0.3;
        stage.frame.palette = Some(three_ramps());
        assert_eq!(stage.stats_on(&mut gpu).created_resources > 0, step == 0, "frame {step}");
    }
}

#[test]
fn the_sprite_that_the_camera_follows_holds_still() {
    for (zoom, size) in [(4.0, 8.0), (3.0, 7.0), (1.0, 5.0), (0.5, 8.0)] {
        let mut stage = Stage::empty(64, 48);
        stage.frame.pixel_art = true;
        let pictures = (0..12).map(|step| {
            let center = vec2(0.417, -0.29) * step as f32;
            let hero = Sprite::solid(Color::WHITE, center, Vec2::splat(size));
            stage.frame.drawings = vec![Sprite { origin: Vec2::splat(size / 2.0), ..hero }.into()];
            stage.camera = Camera { center, zoom, rotation: 0.0 };
            stage.render()
        });
        let pictures: Vec<_> = pictures.collect();
        assert!(
            pictures.iter().all(|it| *it == pictures[0] && it.at(32, 24) == grey(1.0)),
            "{zoom}"
        );
    }
}
