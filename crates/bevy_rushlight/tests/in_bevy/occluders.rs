use bevy::{
    ecs::system::RunSystemOnce,
    prelude::*,
    sprite::{Anchor, SpriteScalingMode},
    sprite_render::{AlphaMode2d, TileData, TileOrientation, TilemapChunk, TilemapChunkTileData},
};
use bevy_rushlight::*;

use crate::{game::*, reference::*};

/// Two frames side by side, or one above the other. The second is a blue F.
pub fn letter(x: u32, y: u32) -> [u8; 4] {
    let (is_second, x, y) = (x >= 8 || y >= 8, x % 8, y % 8);
    let is_solid = !is_second || x < 2 || y < 2 || (4..6).contains(&y) && x < 6;
    [0, 0, 255, 255 * u8::from(is_solid)]
}

pub fn chunk(
    game: &mut Game,
    texel: fn(u32, u32) -> [u8; 4],
    tiles: [Option<TileData>; 8],
) -> (TilemapChunk, TilemapChunkTileData) {
    let mut tileset = image(8, 16, texel);
    tileset.reinterpret_stacked_2d_as_array(2).unwrap();
    let tileset = game.app.world_mut().add_asset(tileset);
    let (chunk_size, tile_display_size) = (uvec2(4, 2), uvec2(16, 16));
    let chunk =
        TilemapChunk { chunk_size, tile_display_size, tileset, alpha_mode: AlphaMode2d::Blend };
    (chunk, TilemapChunkTileData(tiles.into()))
}

/// In the dark, an unlit entity must show just where Bevy has drawn it.
fn assert_outline_is_what_bevy_draws(game: &mut Game, entity: Entity, case: impl std::fmt::Debug) {
    game.camera().insert(Lighting2d::ambient(Color::WHITE));
    let drawn = game.picture();
    assert!(drawn.pixels.iter().any(|pixel| pixel[0] == 0), "{case:?}");
    game.camera().insert(Lighting2d::ambient(Color::BLACK));
    game.entity(entity).insert(Surface2d::unlit());
    let unlit = game.picture();
    let pixels =
        drawn.pixels.iter().map(|&pixel| if pixel[0] == 0 { pixel } else { [0, 0, 0, 255] });
    assert_same(&unlit, &rushlight::Picture { size: SIZE, pixels: pixels.collect() }, case);
}

#[test]
fn the_library_lays_sprites_out_as_bevy_does() {
    use SpriteScalingMode::*;
    let mut game = Game::new();
    let image = game.image(16, 8, letter);
    let layout = game.app.world_mut().add_asset(TextureAtlasLayout::from_grid(
        UVec2::splat(8),
        2,
        1,
        None,
        None,
    ));
    let frame = Sprite::from_atlas_image(image, TextureAtlas { layout, index: 1 });
    let turned = at(6.0, -4.0)
        .with_rotation(Quat::from_rotation_z(90_f32.to_radians()))
        .with_scale(vec3(-2.0, 1.0, 1.0));
    let entity = game.spawn((Anchor(vec2(-0.5, 0.25)), turned));
    let slicer = TextureSlicer { border: BorderRect::all(2.0), ..default() };
    let tiled = SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 1.0 };
    let scaled =
        [FillStart, FillCenter, FillEnd, FitStart, FitCenter, FitEnd].map(SpriteImageMode::Scale);
    // Bevy keeps a sprite's slices when its mode changes, so those come last.
    for image_mode in
        scaled.into_iter().chain([SpriteImageMode::Auto, SpriteImageMode::Sliced(slicer), tiled])
    {
        for (flip_x, flip_y, size) in
            [(true, false, vec2(16.0, 32.0)), (false, true, vec2(32.0, 16.0))]
        {
            let image_mode = image_mode.clone();
            let sprite =
                Sprite { flip_x, flip_y, custom_size: Some(size), image_mode, ..frame.clone() };
            game.entity(entity).insert(sprite.clone());
            assert_outline_is_what_bevy_draws(&mut game, entity, sprite);
        }
    }
}

#[test]
fn the_library_lays_tiles_out_as_bevy_does() {
    let mut game = Game::new();
    let tiles = std::array::from_fn(|bits| {
        let orientation = TileOrientation::from_bools(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0);
        Some(TileData { orientation, ..TileData::from_tileset_index(1) })
    });
    let chunk = chunk(&mut game, letter, tiles);
    let entity = game.spawn((chunk, at(5.0, 9.0)));
    assert_outline_is_what_bevy_draws(&mut game, entity, "eight flips");
    let mut edit = |case: &str, edit: fn(&mut EntityWorldMut)| {
        edit(&mut game.entity(entity));
        assert_outline_is_what_bevy_draws(&mut game, entity, case);
    };
    edit("a tile is gone", |it| it.get_mut::<TilemapChunkTileData>().unwrap()[2] = None);
    edit("scaled", |it| _ = it.insert(Transform::from_scale(vec3(1.5, 1.5, 1.0))));
    // From here on, only sprites can stand for the tiles.
    edit("stretched", |it| _ = it.insert(Transform::from_scale(vec3(1.0, 2.0, 1.0))));
    edit("mirrored", |it| _ = it.insert(Transform::from_scale(vec3(-1.0, 1.0, 1.0))));
    edit("a tile is clear", |it| {
        let clear = TileData { color: Color::NONE, ..TileData::from_tileset_index(0) };
        it.insert(Transform::IDENTITY).get_mut::<TilemapChunkTileData>().unwrap()[2] = Some(clear);
    });
}

#[test]
fn a_sprite_casts_the_shadow_of_its_frame() {
    let (mut game, mut reference) = (Game::new(), Reference::new());
    let image = game.image(16, 8, letter);
    let layout = game.app.world_mut().add_asset(TextureAtlasLayout::from_grid(
        UVec2::splat(8),
        2,
        1,
        None,
        None,
    ));
    let sprite = Sprite {
        flip_x: true,
        ..Sprite::from_atlas_image(image, TextureAtlas { layout, index: 1 })
    };
    game.spawn((
        sprite,
        Occluder2d::sprite(),
        Anchor::BOTTOM_LEFT,
        Transform::from_scale(Vec3::splat(3.0)),
    ));
    game.spawn((Light2d { radius: 2.0, ..default() }, at(-30.0, 5.0)));

    let rect = Some(rushlight::TexelRect::new(8, 0, 8, 8));
    let sprite = rushlight::Sprite::new(reference.image(16, 8, letter), vec2(24.0, -24.0));
    let sprite = rushlight::Sprite { rect, scale: vec2(-3.0, 3.0), ..sprite };
    reference.frame.draw(sprite);
    reference
        .frame
        .occluders
        .push(rushlight::Occluder::of_sprite(&sprite, &reference.assets).unwrap());
    reference.light(-30.0, -5.0).radius = 2.0;
    assert_same(&game.picture(), &reference.picture(), "flipped");
}

#[test]
fn tiles_and_entities_merge_into_walls_that_follow_changes() {
    let (mut game, mut reference) = (Game::new(), Reference::new());
    let [floor, wall] = [0, 1].map(|index| Some(TileData::from_tileset_index(index)));
    let tiles =
        chunk(&mut game, |_, _| [255; 4], [floor, floor, floor, wall, floor, floor, floor, wall]);
    let tiles = game.spawn((tiles, Occluder2d::tiles([1])));
    let door = game.spawn((Occluder2d::rectangle(16.0, 16.0), Wall2d::default(), at(24.0, 24.0)));
    game.spawn((Light2d { radius: 3.0, ..default() }, at(-10.0, 3.0)));

    reference.frame.draw(rushlight::Sprite::solid(
        rushlight::Color::WHITE,
        vec2(-32.0, -16.0),
        vec2(64.0, 32.0),
    ));
    reference.light(-10.0, -3.0).radius = 3.0;
    let mut with_wall = |top: f32, height: f32| {
        let mut walls = rushlight::Walls::new(16.0).unwrap();
        walls.insert(&rushlight::Rect::new(16.0, top, 16.0, height).corners()).unwrap();
        reference.frame.walls =
            vec![rushlight::PlacedWalls::new(reference.assets.walls.insert(walls))];
        reference.picture()
    };
    assert_same(&game.picture(), &with_wall(-32.0, 48.0), "at first");
    game.entity(door).insert(at(24.0, -24.0));
    assert_same(&game.picture(), &with_wall(-16.0, 48.0), "the door has moved");
    game.entity(tiles).get_mut::<TilemapChunkTileData>().unwrap()[7] = floor;
    assert_same(&game.picture(), &with_wall(0.0, 32.0), "a tile has changed");
}

#[test]
fn queries_answer_in_bevys_axes() {
    let mut game = Game::new();
    game.spawn((Light2d { reach: 100.0, ..default() }, at(0.0, 1000.0)));
    game.spawn((Occluder2d::rectangle(40.0, 4.0), at(0.0, 1020.0)));
    game.step();
    let ask = |query: LightQuery| {
        let mut probe = query.probe().unwrap();
        let [below, eye, above] = [950.0, 1000.0, 1050.0].map(|y| vec2(0.0, y));
        assert!((probe.light(below).red - AMBIENT - 0.5625).abs() < 1e-4);
        assert_eq!(probe.light(above).red, AMBIENT);
        assert!(probe.line_of_sight(eye, below) && !probe.line_of_sight(eye, above));
        let guard = Viewer2d { beam: Some(default()), ..default() };
        let facing_down = at(0.0, 1000.0).with_rotation(Quat::from_rotation_z(-1.57)).into();
        assert_eq!(probe.sees(&guard, &facing_down, below), Ok(1.0));
        let outline = probe.visibility_polygon(&guard, &facing_down).unwrap();
        assert!(
            outline.len() > 3 && outline.iter().all(|corner| (799.0..1001.0).contains(&corner.y))
        );
    };
    game.app.world_mut().run_system_once(ask).unwrap();
}
