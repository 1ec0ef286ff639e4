use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_rushlight::*;

use crate::{game::*, reference::*};

fn sight(game: &mut Game, point: Vec2) -> Sight {
    game.step();
    let ask = move |query: LightQuery| query.probe().unwrap().sight(point);
    game.app.world_mut().run_system_once(ask).unwrap()
}

#[test]
fn fog_remembers_and_hides_what_is_out_of_sight() {
    let (mut game, mut reference) = (Game::new(), Reference::new());
    game.camera().insert((FogOfWar::default(), Lighting2d::ambient(Color::WHITE)));
    let scout = game.spawn(Viewer2d { reach: 30.0, ..default() });
    let square = Sprite::from_color(Color::WHITE, Vec2::splat(8.0));
    game.spawn((square.clone(), HiddenInFog, at(-30.0, 10.0)));
    game.spawn((square, HiddenInFog, at(30.0, -10.0)));
    let mesh = Mesh2d(game.app.world_mut().add_asset(Circle::new(4.0)));
    let material =
        MeshMaterial2d(game.app.world_mut().add_asset::<ColorMaterial>(ColorMaterial::default()));
    game.spawn((mesh, material, HiddenInFog, at(-30.0, 25.0)));

    let memory = Some(reference.assets.fog_memories.insert(default()));
    reference.frame.ambient = rushlight::Color::WHITE;
    reference.frame.fog = Some(rushlight::Fog { memory, ..default() });
    reference.frame.draw(rushlight::Sprite::solid(
        rushlight::Color::WHITE,
        vec2(26.0, 6.0),
        Vec2::splat(8.0),
    ));
    let pictures = [vec2(-30.0, 20.0), vec2(30.0, -20.0)].map(|place| {
        game.entity(scout).insert(at(place.x, place.y));
        let position = vec2(place.x, -place.y);
        reference.frame.viewers = vec![rushlight::Viewer { position, reach: 30.0, ..default() }];
        reference.assets.remember(&reference.frame).unwrap();
        game.picture()
    });
    assert_eq!([pictures[0].at(34, 38), pictures[0].at(34, 23)], [[255; 4]; 2]);
    assert_same(&pictures[1], &reference.picture(), "moved on");
}

#[test]
fn a_memory_is_saved_cleared_loaded_and_revealed() {
    let mut game = Game::new();
    let (camera, start) = (game.camera, vec2(0.0, 500.0));
    game.camera().insert(FogOfWar::default());
    let scout = game.spawn((Viewer2d::default(), at(start.x, start.y)));
    assert_eq!(sight(&mut game, start), Sight::Visible);
    game.entity(scout).despawn();
    assert_eq!(sight(&mut game, start), Sight::Remembered);

    let save = move |mut fog: FogMemories| {
        assert!(fog.save(scout).is_err() && fog.load(camera, b"no fog").is_err());
        let saved = fog.save(camera).unwrap();
        fog.clear(camera).unwrap();
        saved
    };
    let saved: Vec<u8> = game.app.world_mut().run_system_once(save).unwrap();
    assert_eq!(sight(&mut game, start), Sight::Unexplored);
    let load = move |mut fog: FogMemories| {
        fog.load(camera, &saved).unwrap();
        fog.reveal(camera, Rect::new(900.0, 900.0, 920.0, 920.0)).unwrap();
    };
    game.app.world_mut().run_system_once(load).unwrap();
    assert_eq!([start, Vec2::splat(910.0)].map(|at| sight(&mut game, at)), [Sight::Remembered; 2]);
}

#[test]
fn only_what_hides_in_fog_is_darker_than_the_remembered() {
    let mut game = Game::new();
    let fog = FogOfWar { remembered: 0.5, ..default() };
    game.camera().insert((fog, Lighting2d::ambient(Color::BLACK)));
    game.spawn(Viewer2d::default());
    let square = Sprite::from_color(Color::WHITE, Vec2::splat(8.0));
    game.spawn((square.clone(), HiddenInFog, at(-30.0, 10.0)));
    game.spawn((square, at(30.0, 10.0)));
    let picture = game.picture();
    assert_eq!(picture.at(34, 38)[0], 0);
    assert!(picture.at(94, 38)[0].abs_diff(188) <= 1, "{:?}", picture.at(94, 38));
}
