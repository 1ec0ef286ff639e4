use bevy::prelude::*;
use bevy_rushlight::*;

use crate::{game::*, reference::*};

#[test]
fn a_bad_value_is_logged_once_and_the_rest_is_lit() {
    let (mut game, mut reference) = (Game::new(), Reference::new());
    game.spawn(Light2d::default());
    reference.light(0.0, 0.0);
    let line = Occluder2d::new(OccluderShape::Line(vec![Vec2::X, Vec2::Y]));
    let clear = Sprite::from_color(Color::NONE, Vec2::ONE);
    let faults = [
        (game.spawn(Light2d { reach: -1.0, ..default() }), "`reach` is -1"),
        (game.spawn((Light2d::default(), at(f32::NAN, 0.0))), "`position` is NaN"),
        (game.spawn((Occluder2d::rectangle(4.0, 4.0), at(f32::NAN, 0.0))), "is NaN"),
        (game.spawn(Occluder2d::circle(-2.0)), "`circle` is -2"),
        (game.spawn(Occluder2d::new(OccluderShape::Polygon(vec![Vec2::X]))), "has 1 points"),
        (game.spawn(Occluder2d::sprite()), "`Sprite` is missing"),
        (game.spawn(Occluder2d::tiles([1])), "no `TilemapChunk`"),
        (game.spawn((line, Wall2d::default())), "a wall must be thick"),
        (game.spawn((Occluder2d::circle(2.0), Wall2d { tile: 0.0, depth: 1.0 })), "`tile` is 0"),
        (game.spawn((Occluder2d::circle(2.0), Wall2d { tile: 1.0, depth: -1.0 })), "`depth` is -1"),
        (game.spawn(Viewer2d { softness: 2.0, ..default() }), "`softness` is 2"),
        (game.spawn(Flare2d { boost: f32::INFINITY, ..default() }), "`boost` is inf"),
        (game.spawn((clear, Surface2d::emissive(-3.0))), "`emissive` is -3"),
        (game.spawn(Surface2d::unlit()), "`Sprite` is missing"),
        (game.camera().insert(LightDither { levels: 1, ..default() }).id(), "`levels` is 1"),
        (game.camera().insert(ColorPalette::default()).id(), "`colors.len()` is 0"),
    ];
    assert_same(&game.picture(), &reference.picture(), "the good light alone");

    game.camera().insert(Projection::Perspective(default()));
    game.picture();
    let log = LOG.lock().unwrap().clone();
    for (entity, cause) in faults.into_iter().chain([(game.camera, "must be orthographic")]) {
        let name = format!("entity {entity} ");
        let lines = log.lines().filter(|line| line.contains(&name) && line.contains(cause));
        assert_eq!(lines.count(), 1, "{cause} in\n{log}");
    }
}
