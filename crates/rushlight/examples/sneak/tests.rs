//! The rules, played without a window.

use std::collections::BTreeMap;

use rushlight::{Query, Vec2, uvec2};

use crate::{
    game::{Game, Phase, SPEED, WIPE},
    look,
    rooms::{ROOMS, Room, TILE, middle_of},
};

const STEPS_PER_TILE: u32 = 8;
const STEP: f32 = TILE / SPEED / STEPS_PER_TILE as f32;

fn play(game: &mut Game, walk: Vec2, seconds: f32) {
    for _ in 0..(seconds / STEP).round() as u32 {
        game.update(walk, STEP).unwrap();
    }
}

fn cellar_with_thief_at(cell: [u8; 2]) -> Game {
    Game { thief: middle_of(cell), opening: 1.0, ..Game::new(0).unwrap() }
}

fn exposure(game: &Game) -> (bool, bool) {
    Game::exposure(&mut Query::new(&game.frame, game.scene.assets()).unwrap(), game.thief)
}

#[test]
fn a_thief_in_the_dark_is_safe_in_plain_view() {
    let mut game = cellar_with_thief_at([20, 9]);
    for _ in 0..16 {
        assert_eq!(exposure(&game), (false, true));
        play(&mut game, Vec2::ZERO, STEP);
    }
    assert_eq!((game.phase, game.alarm), (Phase::Sneaking, 0.0));
}

#[test]
fn a_lit_thief_is_safe_behind_a_wall() {
    let mut game = cellar_with_thief_at([4, 2]);
    play(&mut game, Vec2::ZERO, 2.0);
    assert_eq!((game.is_lit, game.alarm), (true, 0.0));
}

#[test]
fn a_lit_thief_in_view_is_caught_and_starts_the_room_again() {
    let mut game = cellar_with_thief_at([10, 8]);
    play(&mut game, Vec2::ZERO, 0.6);
    assert_eq!(game.phase, Phase::Caught);
    play(&mut game, Vec2::ZERO, WIPE);
    assert_eq!((game.room, game.phase), (0, Phase::Sneaking));
    assert_eq!(game.thief, middle_of(ROOMS[0].start));
}

#[test]
fn a_blind_dash_does_not_reach_the_exit() {
    let mut game = Game::new(0).unwrap();
    while game.phase == Phase::Sneaking && game.time < 10.0 {
        play(&mut game, Vec2::X, STEP);
    }
    assert_eq!(game.phase, Phase::Caught);
}

#[test]
fn walls_stop_the_thief() {
    let mut game = cellar_with_thief_at([3, 12]);
    play(&mut game, Vec2::NEG_X, 2.0);
    assert!((TILE..TILE * 1.5).contains(&game.thief.x), "{}", game.thief);
}

/// The steps, of a tile or a wait each, that reach the exit soonest without being seen.
fn unseen_way_through(room: usize) -> Vec<Vec2> {
    let mut game = Game::new(room).unwrap();
    let mut ways = BTreeMap::from([(ROOMS[room].start, Vec::new())]);
    while game.time < 60.0 {
        if let Some(way) = ways.remove(&ROOMS[room].exit) {
            return way;
        }
        game.time += f64::from(TILE / SPEED);
        game.light_the_room();
        let mut query = Query::new(&game.frame, game.scene.assets()).unwrap();
        for (from @ [x, y], way) in std::mem::take(&mut ways) {
            for to in [from, [x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]] {
                let point = middle_of(to);
                if !ways.contains_key(&to)
                    && game.has_room_at(point)
                    && Game::exposure(&mut query, point) != (true, true)
                {
                    ways.insert(to, [&way[..], &[point - middle_of(from)]].concat());
                }
            }
        }
    }
    panic!("the {} cannot be crossed", ROOMS[room].name);
}

#[test]
fn each_exit_leads_on_and_the_game_can_be_won() {
    let mut game = Game::new(0).unwrap();
    for (room, Room { name, .. }) in ROOMS.iter().enumerate() {
        assert_eq!((game.room, game.phase), (room, Phase::Sneaking));
        for walk in unseen_way_through(room) {
            play(&mut game, walk, TILE / SPEED);
        }
        assert_eq!(game.phase, Phase::Leaving, "in the {name}");
        while game.phase == Phase::Leaving {
            play(&mut game, Vec2::ZERO, STEP);
        }
        look::dress(&mut game, uvec2(1, 1), true).unwrap().validate().unwrap();
        game.frame.validate(game.scene.assets()).unwrap();
    }
    assert_eq!(game.phase, Phase::Won);
}
