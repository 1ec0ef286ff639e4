//! Split screen, where each player has a fog of their own. Walk with WASD and the arrow keys.

mod level;

use bevy::{
    camera::{Viewport, visibility::RenderLayers},
    prelude::*,
};
use bevy_rushlight::*;

fn main() -> AppExit {
    App::new()
        .add_plugins(level::plugins)
        .add_systems(Startup, start)
        .add_systems(Update, split)
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
    let arrows = level::Hero([ArrowUp, ArrowLeft, ArrowDown, ArrowRight]);
    for (player, keys, x, y) in [(1, level::WASD, -90.0, 30.0), (2, arrows, 80.0, -60.0)] {
        // Eyes on the player's own layer lift the fog of that player's camera alone.
        let own = RenderLayers::layer(player);
        let camera = Camera { order: player as isize, ..default() };
        let camera = (level::camera(), camera, FogOfWar::default(), own.clone().with(0));
        let hero = level::hero(&assets, keys, x, y);
        commands.spawn((hero, children![camera, (level::eyes(), own)]));
    }
}

fn split(window: Single<&Window>, mut cameras: Query<&mut Camera>) {
    let physical_size = (window.physical_size() / uvec2(2, 1)).max(UVec2::ONE);
    for mut camera in &mut cameras {
        let physical_position = uvec2(physical_size.x * (camera.order as u32 - 1), 0);
        camera.viewport = Some(Viewport { physical_position, physical_size, ..default() });
    }
}
