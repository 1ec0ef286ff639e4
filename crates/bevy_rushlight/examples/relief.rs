//! Normal maps, a low sun, stained glass and a flare. The lamp follows the mouse.

use bevy::prelude::*;
use bevy_rushlight::*;

fn main() -> AppExit {
    let assets = AssetPlugin { file_path: "../../examples".into(), ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(assets), RushlightPlugin))
        .add_systems(Startup, start)
        .add_systems(Update, (follow_mouse, spin))
        .run()
}

fn start(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    commands.spawn(Lighting2d::ambient(Color::srgb_u8(40, 46, 76)));
    commands.spawn((
        Sprite {
            image: assets.load("cube/paving.png"),
            custom_size: Some(vec2(2304.0, 1536.0)),
            image_mode: SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 1.0 },
            ..default()
        },
        Surface2d::normal_map(assets.load("cube/paving_normals.png")),
    ));
    for (x, y) in [(-330.0, 140.0), (260.0, 170.0), (380.0, -150.0)] {
        commands.spawn((
            Sprite {
                custom_size: Some(Vec2::splat(110.0)),
                ..assets.load("cube/crate.png").into()
            },
            Surface2d::normal_map(assets.load("cube/crate_normals.png")),
            Occluder2d { height: Some(50.0), ..Occluder2d::sprite() },
            Transform::from_xyz(x, y, 1.0).with_rotation(Quat::from_rotation_z(x)),
        ));
    }
    for (x, tint) in [(-220.0, Color::srgb(1.0, 0.25, 0.3)), (60.0, Color::srgb(0.2, 0.9, 0.6))] {
        commands.spawn((
            Mesh2d(meshes.add(Rectangle::new(130.0, 10.0))),
            MeshMaterial2d(materials.add(tint)),
            Occluder2d { tint, height: Some(50.0), ..Occluder2d::rectangle(130.0, 10.0) },
            Transform::from_xyz(x, -120.0, 1.0),
        ));
    }
    let moon = LightShape::Sun { elevation: 0.5, softness: 0.08 };
    commands.spawn((
        Light2d { shape: moon, color: Color::srgb_u8(90, 110, 170), ..default() },
        Transform::from_rotation(Quat::from_rotation_z(-0.8)),
    ));
    let color = Color::srgb_u8(255, 196, 120);
    commands.spawn((
        Light2d { color, intensity: 1.8, reach: 700.0, radius: 10.0, ..default() },
        Flare2d { color, probe: 24.0, ghosts: FlareGhosts::Star, ..default() },
        Transform::from_xyz(-60.0, 30.0, 0.5),
    ));
}

fn follow_mouse(
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut lamp: Single<&mut Transform, With<Flare2d>>,
) {
    let (camera, transform) = *camera;
    let place =
        window.cursor_position().and_then(|at| camera.viewport_to_world_2d(transform, at).ok());
    if let Some(place) = place {
        lamp.translation = place.extend(lamp.translation.z);
    }
}

fn spin(time: Res<Time>, mut blockers: Query<&mut Transform, With<Occluder2d>>) {
    for mut transform in &mut blockers {
        transform.rotate_z(0.2 * time.delta_secs());
    }
}
