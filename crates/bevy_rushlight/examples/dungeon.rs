//! Tile maps, walls, sprite shadows and a gameplay query. Keys switch the camera's effects.

mod level;

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_rushlight::*;

fn main() -> AppExit {
    App::new()
        .add_plugins(level::plugins)
        .add_systems(Startup, start)
        .add_systems(
            Update,
            (
                report,
                toggle::<FogOfWar>.run_if(input_just_pressed(KeyCode::Digit1)),
                toggle::<LightDither>.run_if(input_just_pressed(KeyCode::Digit2)),
                toggle::<LightBloom>.run_if(input_just_pressed(KeyCode::Digit3)),
                toggle::<GlobalIllumination>.run_if(input_just_pressed(KeyCode::Digit4)),
            ),
        )
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(level::camera());
    commands.spawn((level::hero(&assets, level::WASD, -20.0, 24.0), level::eyes()));
    commands.spawn((
        Text::default(),
        Node { left: px(16), bottom: px(0), position_type: PositionType::Absolute, ..default() },
    ));
}

fn toggle<T: Component + Default>(
    mut commands: Commands,
    camera: Single<(Entity, Has<T>), With<Lighting2d>>,
) {
    match *camera {
        (camera, true) => commands.entity(camera).remove::<T>(),
        (camera, false) => commands.entity(camera).insert(T::default()),
    };
}

fn report(
    lighting: LightQuery,
    hero: Single<&Transform, With<level::Hero>>,
    mut text: Single<&mut Text>,
) {
    let Some(mut probe) = lighting.probe() else { return };
    let light = probe.light(hero.translation.xy()).luminance();
    text.0 = format!("WASD walk   1 fog   2 dither   3 bloom   4 bounce   Light here: {light:.2}");
}
