use bevy::prelude::*;
use bevy_rushlight::*;
use rushlight::Light;

use crate::{game::*, reference::*};

#[test]
fn every_kind_of_light_follows_its_transform() {
    let (mut game, mut reference) = (Game::new(), Reference::new());
    game.spawn((
        Occluder2d { height: Some(10.0), ..Occluder2d::rectangle(8.0, 8.0) },
        at(10.0, 30.0),
    ));
    let low = rushlight::Blocking { height: Some(10.0), ..default() };
    reference.frame.occluders.push(rushlight::Occluder::rect(6.0, -34.0, 8.0, 8.0).with(low));
    let parent = game.spawn((
        at(4.0, 2.0).with_rotation(Quat::from_rotation_z(90_f32.to_radians())),
        Visibility::default(),
    ));
    let light = game.spawn((at(6.0, 0.0), ChildOf(parent)));
    let ours = Light2d { reach: 60.0, ..default() };
    let its = Light { position: vec2(4.0, -8.0), reach: 60.0, ..default() };

    let corners = vec![Vec2::ZERO, vec2(10.0, 0.0), vec2(0.0, 20.0)];
    let placed = [Vec2::ZERO, vec2(0.0, -10.0), vec2(-20.0, 0.0)];
    let sun = rushlight::Sun { direction: -90.0, elevation: 45.0, softness: 0.0 };
    let cookie =
        rushlight::Cookie { rotation: -90.0, ..rushlight::Cookie::new(reference.image(4, 4, art)) };
    let steps = [(0.5, 1.0), (1.0, 0.3)];
    let its_steps = steps.map(|(up_to, level)| rushlight::Step { up_to, level });
    let kinds = [
        (
            Light2d { beam: Some(default()), haze: 0.2, ..ours.clone() },
            Light {
                cone: Some(rushlight::Cone { direction: -90.0, ..default() }),
                haze: 0.2,
                ..its.clone()
            },
        ),
        (
            Light2d { shape: LightShape::Line(corners.clone()), ..ours.clone() },
            Light { shape: rushlight::LightShape::Line(placed.into()), ..its.clone() },
        ),
        (
            Light2d { shape: LightShape::Polygon(corners), ..ours.clone() },
            Light { shape: rushlight::LightShape::Polygon(placed.into()), ..its.clone() },
        ),
        (
            Light2d {
                shape: LightShape::Sun { elevation: 45_f32.to_radians(), softness: 0.0 },
                ..default()
            },
            sun.into(),
        ),
        (
            Light2d { cookie: Some(game.image(4, 4, art)), ..ours.clone() },
            Light { cookie: Some(cookie), ..its.clone() },
        ),
        (
            Light2d { falloff: Falloff::Steps(steps.into()), snap: Some(8.0), ..ours },
            Light { falloff: rushlight::Falloff::Steps(its_steps.into()), snap: Some(8.0), ..its },
        ),
    ];
    for (ours, its) in kinds {
        reference.frame.lights = vec![its];
        game.entity(light).insert(ours.clone());
        assert_same(&game.picture(), &reference.picture(), ours);
    }

    reference.frame.lights.clear();
    game.entity(parent).insert(Visibility::Hidden);
    assert_same(&game.picture(), &reference.picture(), "hidden");
}

#[test]
fn without_its_last_light_and_occluder_a_scene_is_as_if_it_never_had_them() {
    let mut game = Game::new();
    let dark = game.picture();
    let light = game.spawn(Light2d::default());
    let lit = game.picture();
    let wall = game.spawn((Occluder2d::rectangle(16.0, 16.0), Wall2d::default(), at(30.0, 0.0)));
    assert!(lit != dark && game.picture() != lit);
    game.entity(wall).despawn();
    assert!(game.picture() == lit);
    game.entity(light).remove::<Light2d>();
    assert!(game.picture() == dark);
}

#[test]
fn white_ambient_light_leaves_every_byte_alone() {
    let mut game = Game::new();
    let bytes = game.image(16, 16, |x, y| [(y * 16 + x) as u8, 0, 255, 255]);
    game.spawn(Sprite::from(bytes));
    game.camera().insert(Lighting2d::ambient(Color::WHITE));
    let lit = game.picture();
    game.camera().remove::<Lighting2d>();
    assert!(lit == game.picture());
}

#[test]
fn a_nearer_sprite_hides_a_flare() {
    let (mut game, mut reference) = (Game::new(), Reference::new());
    game.spawn((Flare2d { probe: 16.0, boost: 1.0, ..default() }, at(-30.0, 20.0)));
    game.spawn((
        Sprite::from_color(Color::WHITE, vec2(8.0, 30.0)),
        Transform::from_xyz(-34.0, 20.0, 1.0),
    ));
    let flare =
        rushlight::Flare { position: vec2(-30.0, -20.0), probe: 16.0, boost: 1.0, ..default() };
    reference.frame.flares.push(flare);
    let mut cover =
        rushlight::Sprite::solid(rushlight::Color::WHITE, vec2(-38.0, -35.0), vec2(8.0, 30.0));
    cover.style.z = 1.0;
    reference.frame.draw(cover);
    assert_same(&game.picture(), &reference.picture(), "half covered");
}

#[test]
fn the_components_are_reflected() {
    let game = Game::new();
    let registry = game.app.world().resource::<AppTypeRegistry>().read();
    let ours =
        registry.iter().filter(|it| it.type_info().type_path().starts_with("bevy_rushlight"));
    assert_eq!(ours.filter(|it| it.contains::<ReflectComponent>()).count(), 14);
}
