//! What the player sees: the figures, the fog, the pinhole and the dither.

use rushlight::*;

use crate::{
    Result,
    game::{Game, Phase},
    rooms::{BOUNDS, Guard, ROOMS, middle_of},
};

pub fn title(game: &Game) -> String {
    let name = ROOMS[game.room].name;
    match game.phase {
        Phase::Caught => "Sneak: caught! Keep to the shadows".to_owned(),
        Phase::Won => "Sneak: the treasure is yours! R plays again".to_owned(),
        _ => format!("Sneak: the {name}. Arrows or WASD walk, Tab dithers"),
    }
}

/// Turns the frame that the rules asked about into the one to draw, and gives its camera.
pub fn dress(game: &mut Game, size: UVec2, is_dithered: bool) -> Result<Camera> {
    let mut camera = Camera::fitting(BOUNDS, size);
    camera.zoom = camera.zoom.floor().max(1.0);

    draw_figures(game);
    let Game { frame, thief, phase, .. } = game;
    frame.dither = is_dithered.then(|| Dither { levels: 3, ..Dither::default() });
    frame.pinhole = (game.opening < 1.0).then(|| Pinhole {
        center: camera.pixel_at(*thief, size),
        radius: game.opening.powi(3) * BOUNDS.size().length() * camera.zoom,
        color: Color::BLACK,
    });

    // So far the viewers were the guards. The picture is what the thief sees.
    let eyes = Viewer { position: *thief, reach: 260.0, softness: 0.3, ..Viewer::default() };
    let fog =
        Fog { memory: Some(game.memory), remembered: 0.035, desaturate: 0.4, ..Fog::default() };
    frame.fog = (*phase != Phase::Won).then_some(fog);
    // He also senses the lie of the land around him, but not who is in it.
    frame.viewers = vec![eyes, Viewer { reach: 170.0, blocked: false, ..eyes }];
    game.scene.assets_mut().remember(frame)?;
    frame.viewers.pop();
    Ok(camera)
}

fn draw_figures(game: &mut Game) {
    let figure = |image, position, is_mirrored: bool, style| Sprite {
        origin: vec2(8.0, 10.0),
        scale: vec2(if is_mirrored { -1.0 } else { 1.0 }, 1.0),
        sort_by_y: true,
        style,
        ..Sprite::new(image, position)
    };
    for Guard { position, facing } in game.guards() {
        let style = Style { hide_in_fog: true, ..Style::default() };
        game.frame.draw(figure(game.guard_image, position, facing.x > 0.1, style));
    }
    // A little glow keeps the thief in view of the player, and lights nothing.
    let style = Style { emissive: 0.3, ..Style::default() };
    game.frame.draw(figure(game.thief_image, game.thief, game.faces_left, style));

    let mut mark = |color, position: Vec2, size| {
        let style = Style { color, z: 1.0, shading: Shading::Unlit, ..Style::default() };
        game.frame.draw(Sprite { style, ..Sprite::solid(color, position.round(), size) });
    };
    // An exclamation mark says that he is lit, and reddens with the alarm.
    if game.is_lit && game.phase != Phase::Won {
        let color = Color::linear(1.0, 0.9 * (1.0 - game.alarm), 0.4 * (1.0 - game.alarm));
        for (top, height) in [(-20.0, 5.0), (-14.0, 2.0)] {
            let corner = game.thief + vec2(-1.0, top);
            mark(Color::BLACK, corner - 1.0, vec2(4.0, height + 2.0));
            mark(color, corner, vec2(2.0, height));
        }
    }
    // Sparks circle the way out.
    for spark in 0..5 {
        let offset = orbit(game.time, 3.0, spark as f32 / 5.0) * vec2(6.0, 8.0);
        let position = middle_of(ROOMS[game.room].exit) - vec2(1.0, 9.0) + offset;
        mark(Color::srgb8(170, 255, 210), position, Vec2::splat(2.0));
    }
}
