use std::{env, process::Command};

use bevy_rushlight::*;

use crate::{game::*, reference::*};

#[test]
fn within_the_limits_of_webgl2_a_game_is_lit_and_goes_on_without_gi() {
    // Bevy takes its limits from the environment, which other tests share.
    if env::var_os("WGPU_SETTINGS_PRIO").is_none() {
        let mut again = Command::new(env::current_exe().unwrap());
        again.arg("webgl2::").env("WGPU_SETTINGS_PRIO", "webgl2");
        return assert!(again.status().unwrap().success());
    }
    let (mut game, mut reference) = (Game::new(), Reference::new());
    game.spawn(Light2d::default());
    reference.light(0.0, 0.0);
    game.spawn((Occluder2d::rectangle(8.0, 20.0), at(24.0, 0.0)));
    reference.frame.occluders.push(rushlight::Occluder::rect(20.0, -10.0, 8.0, 20.0));
    game.camera().insert(GlobalIllumination::default());
    assert_same(&game.picture(), &reference.picture(), "direct light alone");

    let log = LOG.lock().unwrap().clone();
    let cause = "global illumination cannot be drawn on a device with no compute shaders";
    assert_eq!((log.lines().count(), log.matches(cause).count()), (1, 1), "{log}");
}
