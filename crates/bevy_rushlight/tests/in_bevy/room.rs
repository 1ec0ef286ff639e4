//! The scene that every other language is checked on, built from components.

use bevy::prelude::*;
use bevy_rushlight::*;
use rushlight_scene::{Scene, load_image};

use crate::{game::*, reference::*};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// A place in the scene file, whose origin is the top left corner.
fn placed(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x - 160.0, 90.0 - y, z)
}

#[test]
fn the_room_looks_as_its_scene_file_does() {
    let (scene, mut reference) =
        (Scene::load(format!("{REPOSITORY}/bindings/room.toml")).unwrap(), Reference::new());
    (reference.camera, reference.size) = (scene.fill(0.0, &mut reference.frame), scene.size());
    let expected = reference.picture_with(scene.assets());

    let mut game = Game::new();
    game.resize(scene.size());
    game.camera().insert(Lighting2d::ambient(Color::srgb_u8(0x30, 0x38, 0x50)));
    game.spawn(Sprite::from_color(Color::srgb_u8(0xb0, 0xa0, 0x90), vec2(320.0, 180.0)));
    // The file tints in sRGB and Bevy in linear light, so the tint goes into the image.
    let sheet = load_image(format!("{REPOSITORY}/examples/dungeon/hero.png")).unwrap();
    let hero = game.image(16, 14, |x, y| {
        let [r, g, b, a] = sheet.rgba().as_chunks().0[(y * sheet.size().x + x) as usize];
        let [r, g, b] = [r, g, b].map(|byte| (f32::from(byte) * 200.0 / 255.0).round() as u8);
        [r, g, b, a]
    });
    game.spawn((Sprite::from(hero), placed(120.0, 110.0, 1.0).with_scale(vec3(-3.0, 3.0, 1.0))));

    let triangle = OccluderShape::Polygon(vec![Vec2::ZERO, vec2(30.0, 10.0), vec2(20.0, -25.0)]);
    game.spawn((Occluder2d::rectangle(20.0, 30.0), placed(160.0, 65.0, 0.0)));
    game.spawn((Occluder2d::new(triangle), placed(200.0, 120.0, 0.0)));
    game.spawn((Occluder2d::circle(10.0), placed(60.0, 120.0, 0.0)));
    let color = Color::srgb_u8(0xff, 0xc8, 0x82);
    let lamp = Light2d { color, intensity: 1.5, reach: 190.0, radius: 6.0, ..default() };
    game.spawn((lamp, placed(100.0, 70.0, 0.0)));
    let beam = Light2d {
        color: Color::srgb_u8(0x60, 0xa0, 0xff),
        reach: 170.0,
        beam: Some(Beam { inner: 40_f32.to_radians(), outer: 70_f32.to_radians() }),
        falloff: Falloff::Steps(vec![(0.5, 1.0), (0.9, 0.5)]),
        ..default()
    };
    let turn = Quat::from_rotation_z(-130_f32.to_radians());
    game.spawn((beam, placed(290.0, 40.0, 0.0).with_rotation(turn)));
    assert_same(&game.picture(), &expected, "the room");
}
