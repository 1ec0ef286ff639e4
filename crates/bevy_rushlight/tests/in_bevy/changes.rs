//! What is kept of an entity from frame to frame must follow every way in which it can change.

use bevy::{
    camera::visibility::RenderLayers,
    ecs::{entity_disabling::Disabled, system::RunSystemOnce},
    prelude::*,
    sprite_render::{TileData, TilemapChunkTileData},
};
use bevy_rushlight::*;

use crate::{
    game::*,
    occluders::{chunk, letter},
};

/// The lights' share of the light there in the next frame, to one decimal.
fn light(game: &mut Game, x: f32, y: f32) -> f32 {
    game.step();
    let ask = move |query: LightQuery| query.probe().unwrap().light(vec2(x, y)).red;
    ((game.app.world_mut().run_system_once(ask).unwrap() - AMBIENT) * 10.0).round() / 10.0
}

fn even_light() -> Light2d {
    Light2d { falloff: Falloff::Flat, ..default() }
}

#[test]
fn a_change_counts_that_was_made_while_nothing_looked() {
    let mut game = Game::new();
    let lamp = game.spawn(even_light());
    let dim = |game: &mut Game, intensity| {
        game.entity(lamp).get_mut::<Light2d>().unwrap().intensity = intensity;
        (0..2).for_each(|_| game.step());
    };
    assert_eq!(light(&mut game, 9.0, 0.0), 1.0);
    game.entity(lamp).insert(Visibility::Hidden);
    dim(&mut game, 0.8);
    assert_eq!(light(&mut game, 9.0, 0.0), 0.0);
    game.entity(lamp).insert(Visibility::Visible);
    assert_eq!(light(&mut game, 9.0, 0.0), 0.8);

    game.entity(lamp).insert(Disabled);
    dim(&mut game, 0.6);
    game.entity(lamp).remove::<Disabled>();
    assert_eq!(light(&mut game, 9.0, 0.0), 0.6);

    let lighting = game.camera().take::<Lighting2d>().unwrap();
    dim(&mut game, 0.4);
    game.camera().insert(lighting);
    assert_eq!(light(&mut game, 9.0, 0.0), 0.4);
}

#[test]
fn an_occluder_follows_what_is_added_and_removed() {
    let mut game = Game::new();
    game.spawn(even_light());
    let block = game.spawn((Occluder2d::rectangle(100.0, 100.0), at(70.0, 0.0)));
    // A shape's face is lit, but a wall's only near its edge.
    let mut after = |edit: fn(&mut EntityWorldMut)| {
        edit(&mut game.entity(block));
        [70.0, 150.0].map(|x| light(&mut game, x, 0.0))
    };
    assert_eq!(after(|_| ()), [1.0, 0.0]);
    assert_eq!(after(|it| _ = it.insert(Wall2d::default())), [0.0, 0.0]);
    assert_eq!(after(|it| _ = it.insert(RenderLayers::layer(3))), [1.0, 1.0]);
    assert_eq!(after(|it| _ = it.remove::<RenderLayers>()), [0.0, 0.0]);
    assert_eq!(after(|it| _ = it.insert(Visibility::Hidden)), [1.0, 1.0]);
    assert_eq!(after(|it| _ = it.insert(Visibility::Visible)), [0.0, 0.0]);
    assert_eq!(after(|it| _ = it.remove::<Wall2d>()), [1.0, 0.0]);
    assert_eq!(after(|it| _ = it.remove::<Occluder2d>()), [1.0, 1.0]);
}

#[test]
fn a_cookie_that_changes_is_read_again() {
    let mut game = Game::new();
    let cookie = game.image(1, 1, |_, _| [255; 4]);
    game.spawn(Light2d { cookie: Some(cookie.clone()), ..even_light() });
    assert_eq!(light(&mut game, 9.0, 0.0), 1.0);
    let black = image(1, 1, |_, _| [0, 0, 0, 255]);
    game.app.world_mut().resource_mut::<Assets<Image>>().insert(&cookie, black).unwrap();
    assert_eq!(light(&mut game, 9.0, 0.0), 0.0);
}

#[test]
fn a_traced_wall_takes_its_frame_once_the_atlas_layout_arrives() {
    let mut game = Game::new();
    game.spawn((even_light(), at(-50.0, 0.0)));
    let half = game.image(16, 8, |x, _| [255, 255, 255, if x < 8 { 255 } else { 0 }]);
    let layout = game.app.world().resource::<Assets<TextureAtlasLayout>>().reserve_handle();
    let sprite = Sprite::from_atlas_image(half, TextureAtlas { layout: layout.clone(), index: 1 });
    game.spawn((sprite, Occluder2d::sprite(), Wall2d::default()));
    assert_eq!(light(&mut game, 50.0, 0.0), 0.0);
    let frames = TextureAtlasLayout::from_grid(UVec2::splat(8), 2, 1, None, None);
    game.app.world_mut().resource_mut::<Assets<_>>().insert(&layout, frames).unwrap();
    assert_eq!(light(&mut game, 50.0, 0.0), 1.0);
}

#[test]
fn chunks_that_share_a_tileset_keep_their_own_maps() {
    let mut game = Game::new();
    let tiles = chunk(&mut game, letter, [Some(TileData::from_tileset_index(0)); 8]);
    let chunks = [20.0, -20.0].map(|y| game.spawn((tiles.clone(), at(0.0, y))));
    let (red, green) = ([255, 0], [0, 255]);
    for glows in [[red, green], [green, red], [red, red]] {
        for (chunk, [r, g]) in chunks.into_iter().zip(glows) {
            let emissive_map = Some(game.image(8, 16, |_, _| [r, g, 0, 255]));
            game.entity(chunk).insert(Surface2d { emissive_map, ..default() });
        }
        let picture = game.picture();
        assert_eq!([28, 68].map(|y| [0, 1].map(|channel| picture.at(64, y)[channel])), glows);
    }
}

#[test]
fn solid_tiles_follow_their_chunk_even_beside_a_sprite() {
    let mut game = Game::new();
    game.spawn((even_light(), at(-50.0, 5.0)));
    let tiles = chunk(&mut game, letter, [Some(TileData::from_tileset_index(0)); 8]);
    let map = game.spawn((tiles, Occluder2d::tiles([0]), Sprite::default()));
    assert_eq!(light(&mut game, 50.0, 5.0), 0.0);
    game.entity(map).get_mut::<TilemapChunkTileData>().unwrap().fill(None);
    assert_eq!(light(&mut game, 50.0, 5.0), 1.0);
}
