//! A small dungeon and its heroes, for the examples that share them.

use bevy::{
    image::{ImageArrayLayout, ImageLoaderSettings},
    prelude::*,
    sprite_render::{AlphaMode2d, TileData, TilemapChunk, TilemapChunkTileData},
};
use bevy_rushlight::*;

const TILE: u32 = 16;
const WALL: u16 = 77;
/// The heroes' layer. Their own lanterns and eyes ignore it.
const CARRIER: LightLayers = LightLayers::only(1);
const PLAN: [&str; 14] = [
    "###t######t#########t#####",
    "#..............#........b#",
    "#.c............#.........#",
    "#....p....p....#....*....#",
    "#........................#",
    "#........................#",
    "#....p....p....#..g......#",
    "#..............#.......cb#",
    "######..####t########..###",
    "#b.........#.............#",
    "#..........#....p....p...#",
    "#...+..g...........f.....#",
    "#..........#............c#",
    "##########################",
];

/// Walks by these keys: up, left, down, right.
#[derive(Component)]
pub struct Hero(pub [KeyCode; 4]);

pub const WASD: Hero = Hero([KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyS, KeyCode::KeyD]);

pub fn plugins(app: &mut App) {
    let assets = AssetPlugin { file_path: "../../examples".into(), ..default() };
    app.add_plugins((
        DefaultPlugins.set(assets).set(ImagePlugin::default_nearest()),
        RushlightPlugin,
    ))
    .insert_resource(ClearColor(Color::BLACK))
    .add_systems(Startup, build)
    .add_systems(Update, walk);
}

pub fn camera() -> impl Bundle {
    let projection =
        OrthographicProjection { scale: 1.0 / 3.0, ..OrthographicProjection::default_2d() };
    (Lighting2d::ambient(Color::srgb_u8(52, 58, 92)), Projection::Orthographic(projection))
}

pub fn eyes() -> Viewer2d {
    Viewer2d { reach: 220.0, blocked_by: !CARRIER, ..default() }
}

pub fn hero(assets: &AssetServer, keys: Hero, x: f32, y: f32) -> impl Bundle + use<> {
    let lantern = Light2d {
        color: Color::srgb_u8(255, 225, 170),
        reach: 80.0,
        radius: 2.0,
        shadowed_by: !CARRIER,
        ..default()
    };
    let body = Occluder2d { layers: CARRIER, ..Occluder2d::sprite() };
    let sprite = Sprite::from(assets.load("dungeon/hero.png"));
    (keys, sprite, body, lantern, Transform::from_xyz(x, y, 3.0))
}

fn cells() -> impl Iterator<Item = (UVec2, u8)> {
    let rows = PLAN.iter().rev().zip(0..);
    rows.flat_map(|(row, y)| row.bytes().zip(0..).map(move |(letter, x)| (uvec2(x, y), letter)))
}

fn build(mut commands: Commands, assets: Res<AssetServer>) {
    let as_tiles = |settings: &mut ImageLoaderSettings| {
        let grid = ImageArrayLayout::GridSize { tile_width_pixels: TILE, tile_height_pixels: TILE };
        settings.array_layout = Some(grid);
    };
    let chunk = TilemapChunk {
        chunk_size: uvec2(PLAN[0].len() as u32, PLAN.len() as u32),
        tile_display_size: UVec2::splat(TILE),
        tileset: assets.load_builder().with_settings(as_tiles).load("dungeon/tiles.png"),
        alpha_mode: AlphaMode2d::Blend,
    };
    let layer = |z: f32, tile: fn(UVec2, u8) -> Option<u16>| {
        let tiles =
            cells().map(|(cell, letter)| tile(cell, letter).map(TileData::from_tileset_index));
        (chunk.clone(), TilemapChunkTileData(tiles.collect()), Transform::from_xyz(0.0, 0.0, z))
    };
    let ground = layer(0.0, |cell, letter| match letter {
        b'#' | b't' => Some(WALL),
        _ => Some(((cell.x * cell.x + cell.y * 7) % 6) as u16),
    });
    commands.spawn((ground, Occluder2d::tiles([WALL])));
    let props = layer(1.0, |_, letter| match letter {
        b'b' => Some(102),
        b'c' => Some(103),
        b'p' => Some(104),
        _ => None,
    });
    commands.spawn((props, Occluder2d::sprite()));
    let flames = layer(2.0, |_, letter| shine(letter).map(|(tile, _)| tile));
    commands.spawn((flames, Surface2d::emissive(1.5)));

    for (cell, letter) in cells() {
        let transform = chunk.calculate_tile_transform(cell);
        if let Some((_, color)) = shine(letter) {
            let light = Light2d { color, intensity: 2.2, reach: 110.0, radius: 3.0, ..default() };
            commands.spawn((light, transform));
        } else if letter == b'g' {
            let guard = Sprite::from(assets.load("scout/guard.png"));
            commands.spawn((guard, HiddenInFog, Transform::from_xyz(0.0, 0.0, 3.0) * transform));
        }
    }
}

/// The tile and the colour of something that shines.
fn shine(letter: u8) -> Option<(u16, Color)> {
    match letter {
        b't' => Some((106, Color::srgb_u8(255, 174, 92))),
        b'f' => Some((113, Color::srgb_u8(255, 150, 70))),
        b'*' => Some((111, Color::srgb_u8(90, 200, 255))),
        b'+' => Some((112, Color::srgb_u8(200, 110, 255))),
        _ => None,
    }
}

fn walk(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut heroes: Query<(&Hero, &mut Transform)>,
) {
    for (hero, mut transform) in &mut heroes {
        let [up, left, down, right] = hero.0.map(|key| f32::from(keys.pressed(key)));
        let step = vec3(right - left, up - down, 0.0).normalize_or_zero();
        transform.translation += step * 70.0 * time.delta_secs();
    }
}
