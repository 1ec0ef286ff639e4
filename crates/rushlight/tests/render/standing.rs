//! Sprites that stand.

use rushlight::*;

use crate::stage::*;

/// It takes light from behind as from before.
fn figure(feet: Vec2, size: Vec2) -> Sprite {
    let origin = size * vec2(0.5, 1.0);
    Sprite { origin, sort_by_y: true, backlight: 1.0, ..Sprite::solid(Color::WHITE, feet, size) }
}

#[test]
fn a_shadow_on_the_floor_behind_is_not_painted_across_its_head() {
    let mut stage = Stage::dark(96, 96);
    stage.light(vec2(5.0, 40.0), 200.0, 0.0);
    stage.frame.occluders.push(Occluder::rect(20.0, 35.0, 4.0, 10.0));
    let floor = stage.render();
    assert_eq!(floor.at(60, 40), grey(0.0));
    let sprite = figure(vec2(60.0, 90.0), vec2(20.0, 60.0));
    for sprite in [sprite, Sprite { position: vec2(50.0, 30.0), origin: Vec2::ZERO, ..sprite }] {
        stage.frame.drawings.truncate(1);
        stage.frame.draw(sprite);
        let standing = stage.render();
        for (x, y) in pixels(uvec2(20, 60)) {
            assert_near(standing.at(50 + x, 30 + y), floor.at(50 + x, 89), 1);
        }
    }
    stage.frame.drawings[1] = Sprite { standing: Some(false), ..sprite }.into();
    assert_eq!(greatest_difference(&stage.render(), &floor), 0);
}

#[test]
fn a_crop_equals_the_wider_frame_wherever_the_feet_are() {
    let rng = &mut fastrand::Rng::with_seed(5);
    for round in 0..12 {
        let mut stage = Stage::dark(256, 256);
        stage.walls(Grid::orthogonal(Vec2::splat(16.0)), vec2(100.0, 170.0), &["###"]);
        let map = stage.image(1, 1, |_, _| [200, 60, 200, 255]);
        let surface = Some(stage.assets.surfaces.insert(Surface::with_normals(map)));
        let place =
            |rng: &mut fastrand::Rng| vec2(rng.f32(), rng.f32()) * 100.0 + vec2(80.0, 100.0);
        // This one never reaches the crop.
        stage.light(vec2(128.0, 195.0), 30.0, 3.0);
        for _ in 0..round % 3 {
            stage.light(place(rng), 90.0, 6.0).intensity = 0.5;
        }
        for _ in 0..10 {
            let sprite = figure(place(rng), vec2(24.0, 70.0));
            stage.frame.draw(Sprite { surface: surface.filter(|_| rng.bool()), ..sprite });
        }
        stage.frame.draw(figure(vec2(128.0, 196.0), vec2(8.0, 90.0)));
        stage.camera.rotation = [0.0, 180.0, 90.0, 33.0][round % 4];
        let wide = stage.render();
        stage.size = uvec2(64, 48);
        let crop = stage.render();
        assert!(crop.pixels.iter().any(|pixel| pixel[0] > 100));
        let differs =
            |&(x, y): &(u32, u32)| difference(crop.at(x, y), wide.at(x + 96, y + 104)) > 2;
        let count = pixels(stage.size).filter(differs).count();
        // A turned foot may lie on the very border between two pixels.
        assert!(count <= if round % 4 == 3 { 6 } else { 0 }, "round {round}: {count} pixels");
        let mut gpu = gpu();
        let mut time = || gpu.time_frame(&stage.assets, &stage.frame, &stage.camera, stage.size);
        time().unwrap();
        assert_eq!(time().unwrap().stats.created_resources, 0);
    }
}

#[test]
fn feet_that_are_very_far_apart_are_still_lit() {
    let mut stage = Stage::empty(64, 64);
    stage.frame.ambient = Color::BLACK;
    stage.light(vec2(16.0, 90_000.0), 5000.0, 0.0).intensity = 0.5;
    stage.frame.draw(figure(vec2(16.0, 90_000.0), vec2(32.0, 90_000.0)));
    stage.frame.draw(figure(vec2(48.0, 100.0), vec2(32.0, 100.0)));
    let picture = stage.render();
    assert_near(picture.at(16, 30), grey(0.5), 1);
    assert_eq!(picture.at(48, 30), grey(0.0));
}

#[test]
fn one_that_blocks_light_does_not_stand_in_its_own_shadow() {
    for step in 0..16_u8 {
        let mut stage = Stage::empty(96, 96);
        stage.frame.ambient = Color::BLACK;
        let is_tree = |x: u32, y: u32| y < 20 || y < 38 && (12..20).contains(&x);
        let tree = stage.image(32, 40, |x, y| [255, 255, 255, 255 * u8::from(is_tree(x, y))]);
        let sprite = Sprite { image: Some(tree), ..figure(vec2(48.3, 70.0), vec2(32.0, 40.0)) };
        stage.frame.draw(sprite);
        stage.frame.occluders.push(Occluder::of_sprite(&sprite, &stage.assets).unwrap());
        let way = Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 16.0);
        stage.light(Vec2::splat(48.0) + way * 60.0, 5000.0, 2.0).intensity = 0.5;
        let picture = stage.render();
        for (x, y) in pixels(uvec2(32, 40)).filter(|&(x, y)| is_tree(x, y)) {
            assert_near(picture.at(32 + x, 30 + y), grey(0.5), 1);
        }
    }
}

#[test]
fn a_tree_does_not_stand_in_the_shadow_of_its_trunk() {
    let trunks = [
        Occluder::Circle { center: vec2(48.0, 65.0), radius: 6.0 },
        Occluder::rect(44.0, 62.0, 8.0, 8.0),
    ];
    for (trunk, direction) in trunks.iter().cycle().zip([0.0, 30.0, 100.0, 170.0, 210.0, 300.0]) {
        let mut stage = Stage::dark(96, 96);
        stage.frame.draw(figure(vec2(48.0, 70.0), vec2(40.0, 50.0)));
        stage.frame.occluders.push(trunk.clone());
        stage.frame.lights.push(Sun { direction, ..Sun::default() }.into());
        let picture = stage.render();
        assert!(pixels(uvec2(40, 50)).all(|(x, y)| picture.at(28 + x, 20 + y) == grey(1.0)));
        assert!(picture.pixels.contains(&grey(0.0)));
    }
}

#[test]
fn its_dither_stays_a_pattern_and_fog_still_hides_it() {
    let mut stage = Stage::empty(32, 32);
    stage.frame.ambient = Color::BLACK;
    stage.light(Vec2::ZERO, 5000.0, 0.0).intensity = 0.5;
    stage.frame.dither = Some(Dither::default());
    let mut sprite = figure(vec2(16.0, 50.0), vec2(32.0, 50.0));
    sprite.style.hide_in_fog = true;
    stage.frame.draw(sprite);
    let picture = stage.render();
    let lit_in_column = |x| (0..32).filter(|&y| picture.at(x, y) == grey(1.0)).count();
    assert!((0..32).all(|x| lit_in_column(x) == 16));
    stage.frame.fog = Some(Fog::default());
    assert!(stage.render().pixels.iter().all(|&pixel| pixel == grey(0.0)));
}

#[test]
fn global_illumination_reaches_feet_that_are_out_of_view() {
    let mut stage = Stage::dark(128, 128);
    stage.frame.gi = Some(Gi::default());
    let mut lava = Sprite::solid(Color::WHITE, vec2(90.0, 90.0), Vec2::splat(24.0));
    lava.style.emissive = 2.0;
    stage.frame.draw(lava);
    stage.frame.draw(figure(vec2(64.0, 100.0), vec2(16.0, 50.0)));
    let wide = stage.render().at(64, 60);
    assert!(wide[0] > 80);
    stage.size = uvec2(128, 48);
    assert_near(stage.render().at(64, 20), wide, 3);
}

#[test]
fn feet_may_be_as_far_away_as_any_position() {
    let mut stage = Stage::dark(16, 16);
    stage.light(Vec2::splat(8.0), 50.0, 0.0);
    let far = vec2(0.0, MAX_COORDINATE);
    let sprite = Sprite::solid(Color::WHITE, far, Vec2::splat(128.0));
    stage.frame.draw(Sprite { origin: far, standing: Some(true), ..sprite });
    assert_eq!(stage.render().at(8, 8), grey(0.0));
}

/// One white cell of wall, 32 high, in the middle of the view. Returns the middle of its ground.
fn isometric_wall() -> (Stage, Vec2) {
    let grid = Grid { layout: Layout::Isometric, cell_size: vec2(32.0, 16.0) };
    let mut stage = Stage::empty(96, 96);
    stage.frame.ambient = Color::BLACK;
    let image = stage.image(32, 48, |_, _| [255; 4]);
    let layer = stage.tiles(grid, vec![TileKind::new(image, TexelRect::new(0, 0, 32, 48))]);
    let middle = grid.cell_bounds(IVec2::ZERO).center();
    let outline: Vec<_> = grid.cell_outline(IVec2::ZERO).iter().map(|&at| at - middle).collect();
    let stance = TileStance::Wall(Footprint::polygon(&outline, 32.0).unwrap().into());
    stage.assets.tile_layers[layer].set(IVec2::ZERO, Some(Tile::new(0)));
    stage.assets.tile_layers[layer].set_stance(Tile::new(0), stance);
    stage.walls(grid, Vec2::ZERO, &["#"]);
    stage.camera.center = middle;
    stage.light(Vec2::ZERO, 50_000.0, 0.0);
    stage.frame.foreshortening = 0.5;
    (stage, middle)
}

#[test]
fn light_from_behind_an_isometric_wall_does_not_show_along_its_foot() {
    let (mut stage, middle) = isometric_wall();
    stage.frame.lights[0].position = middle - vec2(0.0, 60.0);
    // The floor shows wherever the wall's picture is clear.
    stage.frame.drawings[0].style_mut().color.a = 0.0;
    stage
        .frame
        .drawings
        .insert(0, Sprite::solid(Color::WHITE, middle - 48.0, Vec2::splat(96.0)).into());
    let picture = stage.render();
    assert!(picture.at(48, 43)[0] > 200);
    assert!((0..12).all(|step| picture.at(48 + step, 54 - step / 2) == grey(0.0)));
}

#[test]
fn an_isometric_wall_is_lit_on_the_face_that_turns_to_the_lamp() {
    let (mut stage, middle) = isometric_wall();
    for (lamp, faces) in [
        (vec2(0.0, 60.0), [1.0, 1.0]),
        (vec2(-90.0, 20.0), [1.0, 0.0]),
        (vec2(90.0, 20.0), [0.0, 1.0]),
        (vec2(0.0, -60.0), [0.0, 0.0]),
    ] {
        stage.frame.lights[0].position = middle + lamp;
        let picture = stage.render();
        assert_near(picture.at(40, 36), grey(faces[0]), 2);
        assert_near(picture.at(56, 36), grey(faces[1]), 2);
    }
}
