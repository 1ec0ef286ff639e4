//! What stands, in scene files and in maps.

use rushlight_core::{Color, Occluder, Query, Rect, Sun, Tile, TileStance, vec2};
use rushlight_scene::Scene;

use serde_json::json;

use crate::{ldtk, support::*};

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
fn an_isometric_wall_stands_on_its_collision_shape_unless_told_otherwise() {
    let post = r#"<tile id="0"><objectgroup><object x="6" y="10" width="4" height="4"/></objectgroup></tile>"#;
    let text =
        tmx(post, &layer("Walls", "1,0,0,0,0,0,0,0,0,0,0,0")).replace("orthogonal", "isometric");
    let width = |overrides: &[&str]| {
        let scene = map(&text, overrides).unwrap();
        let outlines = frame_at(&scene, 0.0).outlines(scene.assets()).unwrap();
        Rect::around(outlines[0].points.iter().copied()).size().x
    };
    let by_name = r#"map.0.occluders=["Walls"]"#;
    assert_eq!(width(&[by_name]), 4.0);
    assert_eq!(width(&[by_name, "map.0.face_height=0"]), 16.0);
    assert_eq!(width(&[r#"map.0.occluders=[{ shape = "cell" }]"#]), 16.0);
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

#[test]
fn a_tile_object_stands_on_its_collision_shape() {
    let standing = |[x, y, width, height]: [u8; 4], shape: &str| {
        let collision = format!(r#"<object x="{x}" y="{y}" width="{width}" height="{height}"/>"#);
        let tile = format!(r#"<tile id="0"><objectgroup>{collision}</objectgroup></tile>"#);
        let thing = r#"<objectgroup name="Town"><object gid="1" x="8" y="40" width="32" height="32"/></objectgroup>"#;
        let occluders = format!("map.0.occluders=[{{ shape = {shape:?} }}]");
        frame_at(&map(&tmx(&tile, thing), &["sort_by_y=true", &occluders]).unwrap(), 0.0)
    };
    let tree = standing([6, 10, 4, 4], "alpha");
    let cast = tree.all_occluders().next().unwrap();
    assert!(matches!(cast, Occluder::Card(card) if card.foot == vec2(24.0, 36.0)));
    for shape in ["cell", "collision"] {
        let house = standing([0, 10, 16, 6], shape);
        let cast = house.all_occluders().next().unwrap();
        assert!(house.walls.is_empty() && sprites(&house)[0].footprint.is_some());
        assert_eq!(
            (cast.bounds(), cast.blocking().height),
            (Rect::new(8.0, 28.0, 32.0, 12.0), Some(20.0))
        );
    }
}

#[test]
fn the_pieces_of_an_entity_stand_on_one_base_line_and_cast_as_cards() {
    let sliced = [("/defs/entities/0/tileRenderMode", json!("NineSlice"))];
    let scene = ldtk::load(&sliced, &["sort_by_y=true", r#"map.0.occluders=["Things"]"#]).unwrap();
    let frame = frame_at(&scene, 0.0);
    assert!(
        frame.walls.is_empty()
            && sprites(&frame).iter().all(|it| it.stands() && it.position.y == 32.0)
    );
    let is_card = |it: &&Occluder| matches!(it, Occluder::Card(card) if card.foot.y == 32.0);
    assert_eq!(frame.all_occluders().filter(is_card).count(), 18);
}

#[test]
fn foreshortening_follows_the_first_map_unless_it_is_given() {
    let square = tmx("", "").replacen(r#"tileheight="16""#, r#"tileheight="8""#, 1);
    for (orientation, overrides, expected) in [
        ("orthogonal", &[][..], 1.0),
        ("isometric", &[], 0.5),
        ("staggered", &[], 0.5),
        ("isometric", &["foreshortening=1"], 1.0),
    ] {
        let scene = map(&square.replace("orthogonal", orientation), overrides).unwrap();
        assert_eq!(frame_at(&scene, 0.0).foreshortening, expected, "{orientation}");
    }
    let round =
        format!("foreshortening = 0.5\n{HERO}footprint = {{ circle = [0, 0, 8], height = 4 }}");
    assert_near(frame_at(&scene(&round).unwrap(), 0.0).occluders[0].bounds().size(), [16.0, 8.0]);
    assert_refused(scene("foreshortening = 2"), &["foreshortening", "from 0.1 to 1"]);
}

#[test]
fn sprites_and_layers_have_a_depth() {
    let frame =
        frame_at(&scene(&format!("[depth]\nlight = 0.5\n{HERO}depth = 0.25")).unwrap(), 0.0);
    assert_eq!((frame.depth.unwrap().light, sprites(&frame)[0].style.depth), (0.5, Some(0.25)));
    let hills =
        map(&tmx("", &layer("Hills", "1,0,0,0,0,0,0,0,0,0,0,0")), &["map.0.layers.Hills.depth=1"]);
    assert_eq!(tile_layers(&frame_at(&hills.unwrap(), 0.0))[0].style.depth, Some(1.0));
}

#[test]
fn a_scene_chooses_where_parallax_shifts_nothing() {
    let frame = frame_at(&scene("[camera]\nparallax_origin = [20, 30]").unwrap(), 0.0);
    assert_eq!(frame.parallax_origin, vec2(20.0, 30.0));
    assert_refused(scene("[camera]\nparallax_origin = [nan, 0]"), &["parallax_origin"]);
}
