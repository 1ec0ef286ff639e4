//! How global illumination works with the rest, on the device and in a query.

use rushlight::*;

use super::{assert_under, mean_error, path_tracer::Room, rgb, samples};
use crate::{host::Host, stage::Stage};

fn with_emitter() -> Room {
    let mut room = Room::new(128, 96, 1);
    room.emitter(Rect::new(10.0, 36.0, 24.0, 24.0), Color::WHITE, 4.0);
    room
}

/// The red light at a white pixel, on which the picture and a query must agree.
#[track_caller]
fn light_at(stage: &Stage, x: u32, y: u32) -> f32 {
    let drawn = rgb(&stage.render_linear(), x, y).x;
    let mut query = Query::new(&stage.frame, &stage.assets).unwrap();
    let [asked, ..] = query.light(uvec2(x, y).as_vec2() + 0.5);
    assert!((drawn - asked).abs() <= 0.06 * asked + 1e-4, "drawn {drawn}, asked {asked}");
    drawn
}

fn style_of(stage: &mut Stage, drawing: usize) -> &mut Style {
    stage.frame.drawings[drawing].style_mut()
}

#[test]
fn an_emitter_gives_as_much_as_shows_of_it() {
    let full = light_at(&with_emitter().stage, 100, 48);
    let share = |change: &dyn Fn(&mut Stage)| {
        let mut stage = with_emitter().stage;
        change(&mut stage);
        (light_at(&stage, 100, 48) / full * 10.0).round() / 10.0
    };
    let lid = Sprite::solid(Color::WHITE, vec2(0.0, 0.0), vec2(50.0, 48.0));
    let scrolling = Sprite { style: Style { parallax: Vec2::splat(0.9), ..lid.style }, ..lid };
    assert_eq!(share(&|stage| stage.frame.draw(lid)), 0.5);
    assert_eq!(share(&|stage| stage.frame.draw(scrolling)), 1.0);
    assert_eq!(share(&|stage| style_of(stage, 1).color = Color::WHITE.with_alpha(0.3)), 0.3);
    assert_eq!(share(&|stage| style_of(stage, 1).blend = Blend::Add), 1.0);
    assert_eq!(share(&|stage| style_of(stage, 1).parallax = Vec2::ZERO), 0.0);
}

#[test]
fn dim_emitters_of_huge_strength_do_not_overflow_into_darkness() {
    let mut stage = Room::new(128, 96, 0).stage;
    for x in [8.0, 20.0, 32.0, 44.0] {
        let mut glow = Sprite::solid(Color::linear(0.1, 0.1, 0.1), vec2(x, 24.0), vec2(6.0, 48.0));
        (glow.style.blend, glow.style.emissive) = (Blend::Add, 1e6);
        stage.frame.draw(glow);
    }
    let darkest = samples(&stage, 4).iter().map(|(_, light)| light.x).fold(f32::MAX, f32::min);
    assert!(darkest > 100.0, "{darkest}");
}

#[test]
fn glass_dims_the_rays_and_a_low_occluder_stops_them() {
    let full = light_at(&with_emitter().stage, 100, 48);
    let glass = Blocking { tint: Color::linear(0.9, 0.3, 0.0), ..Blocking::default() };
    let low = Blocking { height: Some(2.0), ..Blocking::default() };
    let on_no_layer = Blocking { layers: Layers::NONE, ..Blocking::default() };
    for (blocking, share) in [(glass, 0.4), (low, 0.0), (on_no_layer, 1.0)] {
        let mut stage = with_emitter().stage;
        stage.frame.occluders.push(Occluder::rect(60.0, -500.0, 6.0, 1000.0).with(blocking));
        assert!((light_at(&stage, 100, 48) / full - share).abs() < 0.01, "{blocking:?}");
    }
}

#[test]
fn an_occluding_sprite_takes_light_on_its_face_and_may_emit() {
    let mut room = with_emitter();
    let open = light_at(&room.stage, 80, 48);
    room.wall(Rect::new(70.0, 30.0, 20.0, 36.0), Color::WHITE);
    assert!((light_at(&room.stage, 80, 48) / open - 1.0).abs() < 0.02);
    assert_eq!(light_at(&room.stage, 95, 48), 0.0);
    style_of(&mut room.stage, 2).emissive = 1.0;
    assert!(light_at(&room.stage, 95, 48) > 0.35);
}

#[test]
fn a_maps_walls_take_the_light_at_their_foot_and_let_none_through() {
    let mut stage = with_emitter().stage;
    stage.walls(Grid::orthogonal(Vec2::splat(16.0)), vec2(64.0, -320.0), &["##"; 48]);
    let [foot, face, deeper] = [61, 65, 80].map(|x| light_at(&stage, x, 48));
    assert!(face > 0.9 * foot && deeper > 0.0 && deeper < 0.5 * face, "{foot} {face} {deeper}");
    assert_eq!(light_at(&stage, 97, 48), 0.0);
}

#[test]
fn a_query_agrees_with_the_picture_about_turned_tiles_and_emissive_maps() {
    let mut room = Room::new(160, 128, 1);
    let stage = &mut room.stage;
    let image = stage.image(32, 32, |_, _| [255; 4]);
    let glow = stage
        .image(32, 32, |x, y| if x < 20 && y < 10 { [255, 160, 60, 255] } else { [0, 0, 0, 255] });
    let surface =
        Surface { emissive_map: Some(glow), emissive_strength: 3.0, ..Surface::default() };
    // Only the frame makes it glow.
    let id = stage.assets.surfaces.insert(Surface { emissive_strength: 0.0, ..surface });
    stage.frame.changed_surfaces.insert(id, surface);
    let surface = Some(id);
    let kind = TileKind { surface, ..TileKind::new(image, TexelRect::new(0, 0, 32, 32)) };
    let tileset = stage.assets.tilesets.insert(Tileset { kinds: vec![kind] });
    let mut layer = TileLayer::new(Grid::orthogonal(Vec2::splat(32.0)), tileset).unwrap();
    layer.set(ivec2(0, 0), Some(Tile { flip_y: true, ..Tile::new(0) }));
    layer.set(ivec2(3, 2), Some(Tile { transpose: true, flip_x: true, ..Tile::new(0) }));
    let tiles = PlacedTiles::new(stage.assets.tile_layers.insert(layer));
    stage.frame.draw(PlacedTiles { position: vec2(8.0, 12.0), ..tiles });
    stage.light(vec2(30.0, 100.0), 70.0, 2.0);
    room.wall(Rect::new(70.0, 40.0, 10.0, 70.0), Color::linear(0.2, 0.9, 0.4));

    let mut query = Query::new(&room.stage.frame, &room.stage.assets).unwrap();
    let on_tiles = [Rect::new(8.0, 12.0, 32.0, 32.0), Rect::new(104.0, 76.0, 32.0, 32.0)];
    let is_floor = |at| room.is_open(at) && !on_tiles.iter().any(|tile| tile.contains(at));
    let floor = samples(&room.stage, 13).into_iter().filter(|&(at, _)| is_floor(at));
    let error = mean_error(floor.map(|(at, drawn)| (drawn, query.light(at).into())));
    assert_under("the mean difference", error, 0.04);
}

#[test]
fn a_normal_map_takes_its_direction_under_any_camera() {
    for rotation in [0.0, 90.0] {
        let shade = |normal: [u8; 4]| {
            let mut stage = with_emitter().stage;
            stage.camera.rotation = rotation;
            let map = stage.image(1, 1, |_, _| normal);
            let surface = Some(stage.assets.surfaces.insert(Surface::with_normals(map)));
            let slab = Sprite::solid(Color::WHITE, vec2(60.0, 10.0), vec2(40.0, 80.0));
            stage.frame.draw(Sprite { surface, ..slab });
            let pixel = stage.camera.pixel_at(vec2(82.5, 78.5), stage.size).as_uvec2();
            rgb(&stage.render_linear(), pixel.x, pixel.y).x
        };
        let (flat, toward) = (shade([128, 128, 255, 255]), vec2(-60.5, -30.5).normalize());
        let tilt = 64.0 / 127.0;
        assert!((shade([64, 128, 238, 255]) / flat - (1.0 - tilt * toward.x)).abs() < 0.02);
        assert!((shade([128, 64, 238, 255]) / flat - (1.0 + tilt * toward.y)).abs() < 0.02);
    }
}

#[test]
fn every_layer_takes_it_and_so_do_feet_out_of_view() {
    let mut stage = with_emitter().stage;
    let expected = light_at(&stage, 100, 48);
    stage.light(vec2(500.0, 48.0), 10.0, 0.0).lights = Layers::FIRST;
    style_of(&mut stage, 0).layers = Layers::only(3);
    assert_eq!(rgb(&stage.render_linear(), 100, 48).x, expected);

    let at_feet = Query::new(&stage.frame, &stage.assets).unwrap().light(vec2(100.5, 119.5))[0];
    let post = Sprite::solid(Color::WHITE, vec2(90.0, 40.0), vec2(20.0, 80.0));
    stage.frame.draw(Sprite { standing: Some(true), ..post });
    assert!((rgb(&stage.render_linear(), 100, 48).x / at_feet - 1.0).abs() < 0.06);
}

#[test]
fn a_host_gets_it_in_the_light_map() {
    let mut stage = with_emitter().stage;
    style_of(&mut stage, 1).emissive = 1.0;
    let map = Host::of(&stage).light_map(&stage);
    // The emitter fills a quarter of the circle there. These are 0.24 and 0.26 as half floats.
    assert!((0x33ae..0x3429).contains(&map.at(45, 47)[0]), "{:x?}", map.at(45, 47));
}

#[test]
fn settings_out_of_range_are_refused() {
    let refusal = |gi: Gi, width| {
        let mut stage = Stage::dark(width, 16);
        stage.frame.gi = Some(gi);
        stage.try_render().err().unwrap().to_string()
    };
    assert!(refusal(Gi { bounces: 9, ..Gi::default() }, 16).contains("gi: `bounces`"));
    assert!(refusal(Gi { margin: f32::NAN, ..Gi::default() }, 16).contains("gi: `margin`"));
    assert!(refusal(Gi { resolution: 2048, ..Gi::default() }, 2048).contains("lower `resolution`"));
}
