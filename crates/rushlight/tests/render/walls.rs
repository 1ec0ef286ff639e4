//! The rules that a map's walls follow.

use rushlight::*;

use crate::stage::*;

const TILE: f32 = 16.0;

fn level(rows: &[&str]) -> Stage {
    let mut stage = Stage::dark(rows[0].len() as u32 * 16, rows.len() as u32 * 16);
    stage.walls(Grid::orthogonal(Vec2::splat(TILE)), Vec2::ZERO, rows);
    stage
}

fn middle_of(column: u8, row: u8) -> Vec2 {
    (vec2(column.into(), row.into()) + 0.5) * TILE
}

#[test]
fn a_room_of_separate_tiles_is_sealed() {
    // The corner tiles are missing, so the walls meet only at points. A chunk's border crosses it.
    let mut stage = Stage::dark(112, 112);
    let rows = [" ### ", "#   #", "#   #", "#   #", " ### "].map(|row| format!("{:14}{row}", ""));
    stage.walls(Grid::orthogonal(Vec2::splat(TILE)), vec2(16.5 - 14.0 * TILE, 16.5), &rows);
    stage.frame.ambient = Color::linear(0.05, 0.05, 0.05);
    let ambient = stage.render();
    for (x, y) in pixels(uvec2(7, 7)) {
        for radius in [0.0, 12.0] {
            stage.frame.lights.clear();
            let position =
                (vec2(x as f32, y as f32) * 8.0).clamp(Vec2::splat(0.1), Vec2::splat(47.9));
            stage.light(position + 32.5, 300.0, radius).intensity = 3.0;
            let picture = stage.render();
            assert_eq!(picture.at(56, 56), grey(1.0));
            let span = |at: u32, first: u32, last: u32| (first..=last).contains(&at);
            let in_level =
                |x, y| span(x, 16, 96) && span(y, 32, 80) || span(x, 32, 80) && span(y, 16, 96);
            for (x, y) in pixels(picture.size).filter(|&(x, y)| !in_level(x, y)) {
                assert_eq!(picture.at(x, y), ambient.at(x, y), "({x}, {y}) from {position}");
            }
        }
    }
}

#[test]
fn light_fades_evenly_into_a_thick_wall_and_none_comes_out() {
    let mut stage = level(&["        ", "########", "########", "        ", "        "]);
    stage.light(vec2(64.0, 70.0), 2000.0, 2.0);
    let light = stage.render_linear();
    for x in [8, 40, 64, 120] {
        let column: Vec<f32> = (0..49).rev().map(|y| light.at(x, y)[0]).collect();
        assert!((column[1] - column[0]).abs() < 0.02, "the face starts as bright as the ground");
        assert!(column[1..=24].is_sorted_by(|a, b| a > b) && column[24] > 0.0);
        assert!(column[25..].iter().all(|&light| light == 0.0));
        assert!((light.at(x, 36)[0] - light.at(64, 36)[0]).abs() < 0.01, "no half-moon");
    }
}

#[test]
fn a_thin_wall_lets_nothing_through() {
    let mut stage = level(&["      ", "######", "      "]);
    stage.light(vec2(48.0, 40.0), 100.0, 12.0);
    let picture = stage.render();
    assert!(picture.at(48, 17)[0] > 30);
    assert!(pixels(uvec2(96, 16)).all(|(x, y)| picture.at(x, y) == grey(0.0)));
}

#[test]
fn a_torch_in_a_wall_goes_down_then_sideways_then_up() {
    let lit_tiles = |rows: &[&str]| {
        let mut stage = level(rows);
        stage.light(middle_of(2, 2), 100.0, 4.0);
        let picture = stage.render();
        [(2, 3), (3, 2), (1, 2), (2, 1)].map(|(column, row)| {
            let is_open = rows[row as usize].as_bytes()[column as usize] == b' ';
            is_open && picture.at(column * 16 + 8, row * 16 + 8)[0] > 200
        })
    };
    assert_eq!(
        lit_tiles(&["#####", "## ##", "# # #", "## ##", "#####"]),
        [true, false, false, false]
    );
    assert_eq!(
        lit_tiles(&["#####", "## ##", "# ###", "#####", "#####"]),
        [false, false, true, false]
    );
    assert_eq!(
        lit_tiles(&["#####", "## ##", "#####", "#####", "#####"]),
        [false, false, false, true]
    );
}

#[test]
fn a_torch_in_a_corner_tile_lights_the_room() {
    let mut stage = level(&["#####", "#####", "##  #", "##  #", "#####"]);
    stage.light(middle_of(1, 1), 100.0, 4.0);
    assert!(stage.render().at(48, 48)[0] > 200);
}

#[test]
fn a_torch_on_the_levels_border_prefers_the_level() {
    let mut stage = level(&["   ", "###"]);
    stage.assets.walls[stage.frame.walls[0].walls].ground = Some(Rect::new(0.0, 0.0, 48.0, 32.0));
    stage.light(middle_of(1, 1), 100.0, 0.0);
    assert!(stage.render().at(24, 8)[0] > 200);
}

#[test]
fn a_buried_light_lights_nothing() {
    let mut stage = level(&["     ", " ### ", " ### ", " ### ", "     "]);
    stage.light(middle_of(2, 2), 100.0, 4.0);
    let walls = &stage.assets.walls[stage.frame.walls[0].walls];
    assert_eq!(walls.footing(middle_of(2, 2).as_dvec2()), Footing::Buried);
    assert!(stage.render().pixels.iter().all(|&pixel| pixel == grey(0.0)));
}

#[test]
fn a_door_opens_and_shuts() {
    let mut stage = level(&["     ", "## ##", "     "]);
    stage.light(middle_of(2, 0), 100.0, 2.0);
    let open = stage.render();
    let id = stage.frame.walls[0].walls;
    let door = stage.assets.walls[id].insert(&Rect::new(32.0, 16.0, TILE, TILE).corners()).unwrap();
    assert_eq!(stage.render().at(40, 40), grey(0.0));
    assert!(stage.assets.walls[id].remove(door));
    assert!(open.at(40, 40)[0] > 200);
    assert_eq!(stage.render(), open);
}

#[test]
fn a_face_is_lit_at_any_zoom_and_angle_without_specks() {
    let mut stage = level(&["########", "########", "        ", "        "]);
    stage.light(vec2(64.0, 50.0), 1000.0, 2.0);
    // The last view holds only wall, so all the ground that lights it is off screen.
    for (y, zoom, rotation) in
        [(32.0, 7.0, 0.0), (32.05, 10.0, 0.0), (32.0, 9.0, 33.0), (28.0, 500.0, 0.0)]
    {
        stage.camera = Camera { center: vec2(64.0, y), zoom, rotation };
        let darkest = stage.render().pixels.iter().map(|pixel| pixel[0]).min();
        assert!(darkest > Some(200), "{darkest:?} at zoom {zoom}");
    }
}

#[test]
fn a_soft_torch_prints_no_stripe_on_its_wall() {
    let mut stage = level(&["########", "        ", "        "]);
    stage.light(middle_of(4, 0), 400.0, 4.0);
    let light = stage.render_linear();
    let row: Vec<f32> = (0..128).map(|x| light.at(x, 14)[0]).collect();
    assert!(row.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.2), "{row:?}");
}

#[test]
fn no_light_crosses_open_ground_from_one_wall_to_the_next() {
    let mut stage = level(&["########", "        ", "        ", "        "]);
    let behind = Rect::new(-99.0, -12.0, 300.0, 10.0).corners();
    stage.assets.walls[stage.frame.walls[0].walls].insert(&behind).unwrap();
    stage.look_at(vec2(64.0, 16.0));
    stage.light(vec2(64.0, 30.0), 60.0, 2.0);
    let picture = stage.render();
    assert!(picture.at(64, 17)[0] > 30);
    assert!(pixels(uvec2(128, 16)).all(|(x, y)| picture.at(x, y) == grey(0.0)));
    let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
    assert_eq!(query.light(vec2(64.0, -3.0)), [0.0; 3]);
}

#[test]
fn a_door_in_one_map_changes_the_faces_of_the_next() {
    let mut stage = level(&["####    ", "        "]);
    let next = stage.walls(Grid::orthogonal(Vec2::splat(TILE)), vec2(64.0, 0.0), &[" ###"]);
    stage.light(vec2(70.0, 28.0), 60.0, 1.0);
    let open = stage.render();
    let door = stage.assets.walls[next].insert(&Rect::new(0.0, 0.0, TILE, TILE).corners()).unwrap();
    let mut whole = level(&["########", "        "]);
    whole.frame.lights.clone_from(&stage.frame.lights);
    assert!(greatest_difference(&stage.render(), &whole.render()) <= 1);
    stage.assets.walls[next].remove(door);
    assert_eq!(stage.render(), open);
}

#[test]
fn rooms_match_the_ray_caster_at_any_depth() {
    let rows = [
        "##########",
        "#   #    #",
        "#     #  #",
        "## ####  #",
        "#   ###   ",
        "# # ### # ",
        "#  #    ##",
        "######## #",
    ];
    for (depth, radius, rotation) in [(1.5, 0.0, 0.0), (0.6, 3.0, 0.0), (9.0, 4.0, 20.0)] {
        let mut stage = level(&rows);
        (stage.frame.walls[0].depth, stage.camera.rotation) = (depth, rotation);
        stage.light(vec2(41.3, 70.2), 120.0, radius);
        stage.light(vec2(120.4, 29.9), 110.0, radius).color = Color::linear(1.0, 0.4, 0.1);
        crate::exact::assert_exact(&format!("rooms-{depth}"), &stage);
    }
}
