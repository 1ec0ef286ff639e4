use rushlight_core::{Occluder, glam::dvec2, ivec2, vec2};
use rushlight_scene::{MapTile, Scene};

use crate::support::{frame_at, layer, map, tmx};

const TILES: &str = r#"
    <tile id="0" class="stone"/>
    <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
    <tile id="2"><properties><property name="solid" type="bool" value="false"/></properties>
      <objectgroup><object x="0" y="0" width="10" height="16"/></objectgroup></tile>
    <tile id="3" class="light"/>"#;

fn is_wall(scene: &Scene, x: f64, y: f64) -> bool {
    scene.assets().walls.values().any(|walls| walls.contains(dvec2(x, y)))
}

#[test]
fn filters_choose_their_tiles() {
    let text = tmx(TILES, &layer("Ground", "1,2,3,5, 0,0,0,0, 0,0,0,0"));
    for (filter, expected) in [
        ("'Ground'", "####"),
        ("{ ids = [4, 1] }", ".#.#"),
        ("{ tileset = 'sheet', except_ids = [4] }", "###."),
        ("{ class = 'stone' }", "#..."),
        ("{ layer = 'Ground', property = 'solid' }", ".#.."),
        ("{ shape = 'collision' }", "..#."),
    ] {
        let scene = map(&text, &[&format!("map.0.occluders=[{filter}]")]).unwrap();
        let mark = |x| if is_wall(&scene, x, 8.0) { '#' } else { '.' };
        assert_eq!(String::from_iter([8.0, 24.0, 40.0, 56.0].map(mark)), expected, "{filter}");
    }
}

#[test]
fn collision_shapes_follow_flips() {
    let text = tmx(TILES, &layer("Ground", "3,0,2147483651,0, 0,0,0,0, 0,0,0,0"));
    let scene = map(&text, &["map.0.occluders=[{ shape = 'collision' }]"]).unwrap();
    let found = [2.0, 14.0, 34.0, 46.0].map(|x| is_wall(&scene, x, 8.0));
    assert_eq!(found, [true, false, false, true]);
}

#[test]
fn a_hidden_layers_shapes_are_walls_and_its_polylines_are_lines() {
    let objects = r#"<objectgroup name="Block" visible="0">
        <object x="0" y="0" width="20" height="10"><ellipse/></object>
        <object x="40" y="0" width="20" height="4" rotation="90"/>
        <object x="1" y="30"><polyline points="0,0 9,0"/></object>
        <object gid="1" x="48" y="48"/></objectgroup>"#;
    let scene = map(&tmx("", objects), &["map.0.occluders=['Block']"]).unwrap();
    let points = [(10.0, 5.0), (1.0, 1.0), (38.0, 15.0), (50.0, 2.0), (56.0, 40.0)];
    assert_eq!(points.map(|(x, y)| is_wall(&scene, x, y)), [true, false, true, false, true]);
    let line = Occluder::Line(vec![vec2(1.0, 30.0), vec2(10.0, 30.0)]);
    assert_eq!(frame_at(&scene, 0.0).occluders, [line]);
}

#[test]
fn changed_tiles_equal_a_map_that_was_saved_so() {
    let load = |gids: &[u32]| {
        let csv = gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        let text = tmx(TILES, &layer("Ground", &csv));
        map(&text, &["map.0.occluders=[{ ids = [0, 3] }]"]).unwrap()
    };
    let state = |scene: &Scene| {
        let lights = frame_at(scene, 0.0).lights;
        let mut lights: Vec<_> =
            lights.iter().map(|it| it.position.as_ivec2().to_array()).collect();
        lights.sort_unstable();
        let wall = |at: i32| is_wall(scene, f64::from(at % 4 * 16 + 8), f64::from(at / 4 * 16 + 8));
        (lights, (0..12).map(wall).collect::<Vec<_>>())
    };
    let mut gids = [1; 12];
    let mut scene = load(&gids);
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..60 {
        let (at, gid) = (random.i32(1..12), random.u32(0..=5));
        gids[at as usize] = gid;
        let tile = gid.checked_sub(1).map(|id| MapTile::new("sheet", id));
        scene.set_tile(0, "Ground", ivec2(at % 4, at / 4), tile).unwrap();
        assert_eq!(state(&scene), state(&load(&gids)));
    }
    let error = scene.set_tile(0, "Grund", ivec2(0, 0), None).unwrap_err();
    assert!(error.to_string().contains("did you mean `Ground`?"));
    assert!(scene.set_tile(0, "Ground", ivec2(0, 0), Some(MapTile::new("sheet", 8))).is_err());
    assert_eq!(state(&scene), state(&load(&gids)));
}

#[test]
fn only_a_light_deeper_than_a_tile_is_warned_of() {
    let text = tmx("", &layer("Rock", "1,1,1,1, 1,1,1,1, 1,1,1,1"));
    let lights = "light=[{ position = [32, 24] }, { position = [8, 8] }]";
    let scene = map(&text, &["map.0.occluders=['Rock']", lights]).unwrap();
    let [warning] = scene.warnings() else { panic!("{:?}", scene.warnings()) };
    assert!(warning.contains("[32, 24] is buried"), "{warning}");
}
