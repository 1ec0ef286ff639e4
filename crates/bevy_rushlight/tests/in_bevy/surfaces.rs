use bevy::{
    camera::{Hdr, Viewport},
    prelude::*,
};
use bevy_rushlight::*;

use crate::{game::*, reference::*};

fn dome(x: u32, y: u32) -> [u8; 4] {
    [(38 + x * 12) as u8, (218 - y * 12) as u8, 200, 255]
}

/// A sprite of 32 units on the origin, under a light.
fn statue() -> (Game, Entity, Reference, rushlight::Sprite) {
    let (mut game, mut reference) = (Game::new(), Reference::new());
    let sprite = Sprite { custom_size: Some(Vec2::splat(32.0)), ..game.image(16, 16, art).into() };
    let statue = game.spawn(sprite);
    game.spawn((Light2d::default(), at(-40.0, 30.0)));
    reference.light(-40.0, -30.0);
    let sprite = rushlight::Sprite::new(reference.image(16, 16, art), Vec2::ZERO);
    let sprite = rushlight::Sprite { origin: Vec2::splat(8.0), scale: Vec2::splat(2.0), ..sprite };
    reference.frame.draw(sprite);
    (game, statue, reference, sprite)
}

#[test]
fn maps_light_a_sprite_under_flips_turns_and_other_sprites() {
    let (mut game, statue, mut reference, sprite) = statue();
    let surface = Surface2d {
        specular_map: Some(game.image(2, 2, art)),
        emissive_map: Some(game.image(4, 4, dome)),
        emissive_strength: 0.1,
        ..Surface2d::normal_map(game.image(16, 16, dome))
    };
    game.entity(statue).insert(surface);
    let surface = rushlight::Surface {
        specular_map: Some(reference.image(2, 2, art)),
        emissive_map: Some(reference.image(4, 4, dome)),
        emissive_strength: 0.1,
        ..rushlight::Surface::with_normals(reference.image(16, 16, dome))
    };
    let sprite =
        rushlight::Sprite { surface: Some(reference.assets.surfaces.insert(surface)), ..sprite };
    game.spawn((
        Sprite::from_color(Color::WHITE, vec2(8.0, 60.0)),
        Transform::from_xyz(4.0, 0.0, 1.0),
    ));
    reference.frame.draw(rushlight::Sprite::solid(
        rushlight::Color::WHITE,
        vec2(0.0, -30.0),
        vec2(8.0, 60.0),
    ));

    for (flip_x, flip_y, degrees) in
        [(false, false, 0.0), (true, false, 90.0), (false, true, 0.0_f32)]
    {
        let mut entity = game.entity(statue);
        entity.insert(Transform::from_rotation(Quat::from_rotation_z(degrees.to_radians())));
        let mut ours = entity.get_mut::<Sprite>().unwrap();
        (ours.flip_x, ours.flip_y) = (flip_x, flip_y);
        let scale = Vec2::select(BVec2::new(flip_x, flip_y), -sprite.scale, sprite.scale);
        reference.frame.drawings[1] =
            rushlight::Sprite { scale, rotation: -degrees, ..sprite }.into();
        assert_same(&game.picture(), &reference.picture(), (flip_x, flip_y, degrees));
    }

    let (origin, size) = (uvec2(30, 10), uvec2(64, 64));
    let viewport = Some(Viewport { physical_position: origin, physical_size: size, ..default() });
    game.camera().insert((Camera { viewport, ..default() }, Msaa::Sample4, Hdr));
    reference.size = size;
    assert_same(
        &sampled(&game.picture(), size, |at| at + origin),
        &reference.picture(),
        "viewport",
    );
}

#[test]
fn a_sprite_takes_light_as_its_surface_says() {
    let (mut game, statue, mut reference, sprite) = statue();
    game.spawn((Light2d { lights: LightLayers::only(3), ..default() }, at(30.0, -30.0)));
    reference.light(30.0, 30.0).lights = rushlight::Layers::only(3);
    let styled = |style| rushlight::Sprite { style, ..sprite };
    use rushlight::Style;
    for (ours, its) in [
        (Surface2d::unlit(), styled(Style { shading: rushlight::Shading::Unlit, ..default() })),
        (Surface2d::emissive(0.5), styled(Style { emissive: 0.5, ..default() })),
        (
            Surface2d { layers: LightLayers::only(3), ..default() },
            styled(Style { layers: rushlight::Layers::only(3), ..default() }),
        ),
        (
            Surface2d { standing: true, ..default() },
            rushlight::Sprite { standing: Some(true), ..sprite },
        ),
    ] {
        game.entity(statue).insert(ours.clone());
        reference.frame.drawings[1] = its.into();
        assert_same(&game.picture(), &reference.picture(), ours);
    }
}

#[test]
fn a_standing_sprite_casts_as_a_card_or_a_block_and_carries_its_childs_light() {
    let (mut game, statue, mut reference, sprite) = statue();
    game.spawn((
        Sprite::from_color(Color::WHITE, Vec2::splat(400.0)),
        Transform::from_xyz(0.0, 0.0, -1.0),
    ));
    let floor =
        rushlight::Sprite::solid(rushlight::Color::WHITE, Vec2::splat(-200.0), Vec2::splat(400.0));
    reference.frame.drawings.insert(1, floor.into());
    let card = rushlight::Sprite { standing: Some(true), rim: 0.5, ..sprite };
    let torch = Light2d { intensity: 0.3, ..default() };
    game.spawn((torch, at(10.0, 4.0), ChildOf(statue)));
    let foot = card.foot(&reference.assets);
    let torch = reference.light(10.0, -4.0);
    torch.intensity = 0.3;
    torch.carry(foot);

    let outline = vec![vec2(-16.0, -16.0), vec2(16.0, -16.0), vec2(0.0, -4.0)];
    // The library's y is down, and its sprite is scaled by 2.
    let corners: Vec<_> = outline.iter().map(|&corner| corner * vec2(0.5, -0.5)).collect();
    let footprint = rushlight::Footprint::polygon(&corners, 10.0).unwrap();
    let footprint = Some(reference.assets.footprints.insert(footprint));
    for (ours, its) in [
        (None, card),
        (Some(Footprint2d { outline, height: 20.0 }), rushlight::Sprite { footprint, ..card }),
    ] {
        let surface = Surface2d { standing: true, rim: 0.5, footprint: ours.clone(), ..default() };
        game.entity(statue).insert((surface, Occluder2d::sprite()));
        reference.frame.drawings[2] = its.into();
        reference.frame.occluders =
            vec![rushlight::Occluder::of_sprite(&its, &reference.assets).unwrap()];
        assert_same(&game.picture(), &reference.picture(), ours);
    }
}

#[test]
fn a_camera_foreshortens_the_ground_and_fades_what_has_a_depth() {
    let (mut game, statue, mut reference, mut sprite) = statue();
    let plain = game.picture();
    game.camera().get_mut::<Lighting2d>().unwrap().foreshortening = 0.5;
    reference.frame.foreshortening = 0.5;
    assert!(game.picture() != plain);
    assert_same(&game.picture(), &reference.picture(), "foreshortened");

    game.camera().insert(DepthFade { light: 0.2, tint: LinearRgba::BLUE.into() });
    game.entity(statue).insert(Surface2d { depth: 0.5, ..default() });
    let tint = rushlight::Color::linear(0.0, 0.0, 1.0);
    (reference.frame.depth, sprite.style.depth) =
        (Some(rushlight::Depth { light: 0.2, tint }), Some(0.5));
    reference.frame.drawings[1] = sprite.into();
    assert_same(&game.picture(), &reference.picture(), "distant");
}

#[test]
fn an_image_that_changes_is_read_again() {
    let (mut game, statue, ..) = statue();
    let plain = game.picture();
    let map = game.image(16, 16, dome);
    game.entity(statue).insert(Surface2d::normal_map(map.clone()));
    assert!(game.picture() != plain);
    let flat = image(4, 4, |_, _| [128, 128, 255, 255]);
    game.app.world_mut().resource_mut::<Assets<Image>>().insert(&map, flat).unwrap();
    assert_same(&game.picture(), &plain, "flat");
}

#[test]
fn an_emitter_off_screen_lights_the_scene_and_bounces_off_a_sprite() {
    let (mut game, mut reference) = (Game::new(), Reference::new());
    game.spawn((
        Sprite::from_color(Color::WHITE, vec2(8.0, 40.0)),
        Surface2d::emissive(4.0),
        at(-72.0, 10.0),
    ));
    game.spawn((
        Sprite::from_color(LinearRgba::RED, vec2(8.0, 40.0)),
        Occluder2d::sprite(),
        at(-20.0, 0.0),
    ));
    let without = game.picture();
    game.camera().insert(GlobalIllumination::default());

    let mut lamp =
        rushlight::Sprite::solid(rushlight::Color::WHITE, vec2(-76.0, -30.0), vec2(8.0, 40.0));
    lamp.style.emissive = 4.0;
    let red = rushlight::Color::linear(1.0, 0.0, 0.0);
    let screen = rushlight::Sprite::solid(red, vec2(-24.0, -20.0), vec2(8.0, 40.0));
    reference.frame.drawings.extend([lamp, screen].map(rushlight::Drawing::from));
    reference
        .frame
        .occluders
        .push(rushlight::Occluder::of_sprite(&screen, &reference.assets).unwrap());
    reference.frame.gi = Some(default());
    let with = game.picture();
    assert!(with.at(10, 40)[1] > without.at(10, 40)[1] + 50);
    assert_same(&with, &reference.picture(), "one bounce");
}
