//! What stands, in scene files and in maps.

use rushlight_core::{Color, Occluder, Query, Sun, Tile, TileStance, vec2};
use rushlight_scene::Scene;

use crate::support::*;

const HERO: &str = r#"
[[sprite]]
name = "hero"
size = [10, 30]
origin = "bottom"
position = [50, 80]
sort_by_y = true
occluder = true
"#;

fn stance(scene: &Scene, kind: u32) -> Option<TileStance> {
    let layer = tile_layers(&frame_at(scene, 0.0))[0].layer;
    scene.assets().tile_layers[layer].stance(Tile::new(kind)).cloned()
}

fn face_height(scene: &Scene) -> Option<f32> {
    match stance(scene, 0)? {
        TileStance::Wall(footprint) => Some(footprint.height()),
        _ => None,
    }
}

#[test]
fn a_standing_sprite_is_a_card_or_with_a_footprint_a_block() {
    let card = frame_at(&scene(HERO).unwrap(), 0.0).occluders.remove(0);
    assert!(matches!(card, Occluder::Card(card) if card.foot == vec2(50.0, 80.0)));
    let block = scene(&format!("{HERO}footprint = {{ rect = [-5, -8, 10, 8], height = 22 }}"));
    assert_eq!(frame_at(&block.unwrap(), 0.0).occluders[0].blocking().height, Some(22.0));
}

#[test]
fn a_footprint_that_makes_no_sense_is_refused() {
    for (footprint, cause) in [
        ("{ height = 4 }", "one of `rect`"),
        ("{ circle = [0, 0, 4] }", "height"),
        ("{ polygon = [[0, 0], [4, 4]], height = 4 }", "polygon"),
        ("{ circle = [0, 0, 4], height = { base = 4, sine = 1, period = 2 } }", "cannot move"),
    ] {
        assert_refused(scene(&format!("{HERO}footprint = {footprint}")), &["footprint", cause]);
    }
    let flat = format!("{HERO}standing = false\nfootprint = {{ circle = [0, 0, 4], height = 4 }}");
    assert_refused(scene(&flat), &["does not stand"]);
}

#[test]
fn a_platform_is_one_sided() {
    let scene = scene("[[occluder]]\nline = [[0, 0], [9, 0]]\none_sided = true").unwrap();
    assert!(frame_at(&scene, 0.0).occluders[0].blocking().one_sided);
}

#[test]
fn a_light_that_follows_a_standing_sprite_is_held_up_by_it() {
    let light = |keys: &str| {
        let light = "[[light]]\nposition = { follow = \"hero\", offset = [4, -12] }";
        frame_at(&scene(&format!("{HERO}{light}\n{keys}")).unwrap(), 0.0).lights.remove(0)
    };
    assert_eq!((light("").carrier, light("").height), (Some(vec2(50.0, 80.0)), 12.0));
    assert!(light("").position.distance(vec2(54.0, 80.0)) < 1.0);
    assert_eq!(light("height = 40").height, 40.0);
}

#[test]
fn tile_objects_sort_by_their_feet_if_the_scene_does() {
    let tree = r#"<object id="1" gid="1" x="8" y="40" width="16" height="32"/>"#;
    let text = tmx("", &format!(r#"<objectgroup name="Trees">{tree}</objectgroup>"#));
    let tree = |overrides| sprites(&frame_at(&map(&text, overrides).unwrap(), 0.0))[0];
    assert!(!tree(&[]).stands());
    assert!(tree(&["sort_by_y=true"]).stands());
    assert_near(tree(&["sort_by_y=true"]).position, [16.0, 40.0]);
    assert!(!tree(&["sort_by_y=true", "map.0.layers.Trees.sort_by_y=false"]).stands());
}

#[test]
fn a_layer_that_sorts_stands_on_its_tiles_feet() {
    let with_foot = |value: &str| {
        let property = format!(r#"<property name="foot" value="{value}"/>"#);
        let tile = format!(r#"<tile id="0"><properties>{property}</properties></tile>"#);
        let text = tmx(&tile, &layer("Trees", "1,0,0,0,0,0,0,0,0,0,0,0"));
        map(&text, &["map.0.layers.Trees.sort_by_y=true"])
    };
    let scene = with_foot("3").unwrap();
    assert!(tile_layers(&frame_at(&scene, 0.0))[0].sort_by_y);
    assert!(matches!(stance(&scene, 0), Some(TileStance::Card { foot: Some(3.0), .. })));
    assert_refused(with_foot("low"), &["map.tmx", "`foot` is no number"]);
}

#[test]
fn the_faces_of_walls_are_measured_unless_the_map_is_orthogonal() {
    let square = tmx("", &layer("Walls", "1,0,0,0,0,0,0,0,0,0,0,0"));
    let isometric = square.replace("orthogonal", "isometric");
    let isometric = isometric.replacen(r#"tileheight="16""#, r#"tileheight="8""#, 1);
    let height = |text: &str, more: &[&str]| {
        face_height(&map(text, &[&["map.0.occluders=[\"Walls\"]"], more].concat()).unwrap())
    };
    assert_eq!(height(&square, &[]), None);
    assert_eq!(height(&square, &["map.0.face_height=12"]), Some(12.0));
    // A full tile rises 8 above the far corner of its cell, and 12 above those at the sides.
    assert_eq!(height(&isometric, &[]), Some(10.0));
    assert_eq!(height(&isometric, &["map.0.face_height=0"]), None);
}

#[test]
fn a_column_of_tiles_casts_one_silhouette_from_its_foot() {
    // The sheet is four tiles wide, so 5 is below 1.
    let text = tmx("", &layer("Trees", "0,1,0,0,0,5,0,0,0,0,0,0"));
    let occluders = r#"map.0.occluders=[{ layer = "Trees", shape = "alpha" }]"#;
    let scene = map(&text, &["map.0.layers.Trees.sort_by_y=true", occluders]).unwrap();
    let mut frame = frame_at(&scene, 0.0);
    assert!(frame.walls.is_empty() && frame.occluders.is_empty());
    assert_eq!(frame.occluder_sets, frame_at(&scene, 1.0).occluder_sets);
    frame.ambient = Color::BLACK;
    frame.lights = vec![Sun { direction: 90.0, elevation: 45.0, softness: 0.0 }.into()];
    let mut query = Query::new(&frame, scene.assets()).unwrap();
    let light = [30.0, 36.0, 62.0, 66.0].map(|y| query.light(vec2(24.0, y))[0]);
    assert_eq!(light, [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_standing_tile_object_casts_as_a_card_wherever_its_map_moves() {
    let tree = r#"<object id="1" gid="1" x="8" y="40" width="16" height="32"/>"#;
    let text = tmx("", &format!(r#"<objectgroup name="Trees">{tree}</objectgroup>"#));
    let moving = "map.0.position={ keys = [[0, [0, 0]], [1, [10, 0]]] }";
    let scene = map(&text, &["sort_by_y=true", r#"map.0.occluders=["Trees"]"#, moving]).unwrap();
    for (time, x) in [(0.0, 16.0), (1.0, 26.0)] {
        let card = frame_at(&scene, time).occluders.remove(0);
        assert!(matches!(card, Occluder::Card(card) if card.foot == vec2(x, 40.0)));
    }
}
