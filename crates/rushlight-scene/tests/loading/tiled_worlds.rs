//! Tiled's `.world` files.

use rushlight_core::{Rect, ivec2, uvec2, vec2};
use rushlight_scene::{LiveScene, LoadOptions, MapTile, Scene};
use serde_json::{Value, json};

use crate::{
    support::{Project, assert_refused, frame_at, layer, tile_layers, tmx, view_at},
    torment::torment_well,
};

const CORNER: &str = "1,0,0,0, 0,0,0,0, 0,0,0,0";

/// A hall with walls, and to its upper left a yard with a fence in a group and a light.
fn listed() -> Project {
    let yard = format!(
        "<group name='Out'>{}</group><objectgroup><object class='light' x='30' y='20'/></objectgroup>",
        layer("Fence", "0,2,0,0, 0,0,0,0, 0,0,0,0") + &layer("Walls", CORNER),
    );
    let maps = json!([
        { "fileName": "hall.tmx", "x": 0, "y": 0, "width": 64, "height": 48 },
        { "fileName": "out/yard.tmx", "x": -64, "y": -16, "width": 64, "height": 48 },
    ]);
    let project = Project::new();
    project.write("hall.tmx", tmx("", &layer("Walls", CORNER)));
    project.write("out/yard.tmx", tmx("", &yard).replace("sheet.png", "../sheet.png"));
    project.write("a.world", format!("{:#}", json!({ "type": "world", "maps": maps })));
    project
}

/// Whether the hall's corner, the yard's corner and the fence are walls.
fn walls(scene: &Scene) -> [bool; 3] {
    let points = [vec2(8.0, 8.0), vec2(-56.0, -8.0), vec2(-40.0, -8.0)];
    points.map(|point| frame_at(scene, 0.0).is_in_wall(point, scene.assets()))
}

fn positions(scene: &Scene) -> Vec<[f32; 2]> {
    tile_layers(&frame_at(scene, 0.0)).iter().map(|layer| layer.position.into()).collect()
}

#[test]
fn a_world_places_its_maps_and_is_framed_whole() {
    let project = listed();
    let scene = project.load("a.world", &[]).unwrap();
    let (frame, camera) = view_at(&scene, 0.0);
    assert_eq!((scene.size(), camera.center), (uvec2(128, 64), vec2(0.0, 16.0)));
    assert_eq!(positions(&scene), [[0.0, 0.0], [-64.0, -16.0], [-64.0, -16.0]]);
    assert_eq!(frame.lights[0].position, vec2(-34.0, 4.0));
    assert!(
        ["a.world", "hall.tmx", "out/yard.tmx"]
            .iter()
            .all(|it| scene.files().contains(&project.path(it)))
    );

    let moved = project.load("a.world", &["map.0.position=[100, 0]"]).unwrap();
    assert_eq!(positions(&moved)[..2], [[100.0, 0.0], [36.0, -16.0]]);
}

#[test]
fn a_name_need_only_be_in_one_map_and_each_map_is_a_group() {
    let project = listed();
    for (filter, expected) in [
        ("'Walls'", [true, true, false]),
        ("'Fence'", [false, false, true]),
        ("'Out/Walls'", [false, true, false]),
        ("'yard/Out/Walls'", [false, true, false]),
        ("'hall'", [true, false, false]),
        ("{ ids = [1] }", [false, false, true]),
    ] {
        let scene = project.load("a.world", &[&format!("map.0.occluders=[{filter}]")]).unwrap();
        assert_eq!(walls(&scene), expected, "{filter}");
    }
    let hidden = project.load("a.world", &["map.0.layers.hall.visible=false"]).unwrap();
    assert_eq!(positions(&hidden), [[-64.0, -16.0]; 2]);
    assert_refused(project.load("a.world", &["map.0.occluders=['Fense']"]), &["`Fence`"]);
    assert_refused(
        project.load("a.world", &["map.0.occluders=[{ ids = [5] }]"]),
        &["matches nothing"],
    );
}

#[test]
fn a_world_counts_as_one_map_to_a_game() {
    let project = listed();
    let text = "map = [{ file = 'a.world', occluders = ['Walls'] }, { file = 'hall.tmx' }]";
    let mut scene = project.write("a.toml", text).load("a.toml", &[]).unwrap();
    let survey = scene.survey_map(0).unwrap();
    assert_eq!(
        (survey.bounds, survey.groups),
        (Rect::new(-64.0, -16.0, 128.0, 64.0), vec!["hall".into(), "yard".into()])
    );
    let [used] = &survey.used_tiles[..] else { panic!("{:?}", survey.used_tiles) };
    assert_eq!(Vec::from_iter(used.tiles.iter().map(|tile| tile.0)), [0, 1]);
    assert_eq!(scene.survey_map(1).unwrap().layers, ["Walls"]);
    assert!(scene.survey_map(2).is_none());

    scene.set_tile(0, "hall/Walls", ivec2(0, 0), None).unwrap();
    scene.set_tile(0, "Out/Walls", ivec2(1, 0), Some(MapTile::new("sheet", 0))).unwrap();
    assert_eq!(walls(&scene), [false, true, true]);
    let error = scene.set_tile(0, "Walls", ivec2(0, 0), None).unwrap_err();
    assert!(error.to_string().contains("`hall/Walls`"), "{error}");
}

#[test]
fn parallax_is_about_each_maps_own_origin() {
    let project = listed();
    project.write(
        "hall.tmx",
        tmx("", &layer("Far", CORNER).replace("name=", "parallaxx='0.5' name=")),
    );
    project.write(
        "b.world",
        json!({ "maps": [{ "fileName": "hall.tmx", "x": 500, "y": 0 }] }).to_string(),
    );
    let text = "size = [64, 48]\ncamera.center = [500, 0]\n[[map]]\nfile = 'b.world'";
    let (frame, camera) = view_at(&project.write("a.toml", text).load("a.toml", &[]).unwrap(), 0.0);
    let far = tile_layers(&frame)[0];
    assert_eq!(far.position + frame.parallax_shift(far.style.parallax, &camera), vec2(500.0, 0.0));
}

fn patterned(changes: Value) -> Project {
    let mut pattern = json!({ "regexp": r"m_(-?\d+)_(\d+)\.tmx", "multiplierX": 64, "multiplierY": 48, "offsetY": 5 });
    pattern.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let project = Project::new();
    for name in ["m_-1_0.tmx", "m_02_1.tmx", "m_3_3.tmx", "m_0_0.tmx.bak", "other.tmx"] {
        project.write(name, tmx("", &layer("Walls", CORNER)));
    }
    let maps = json!([{ "fileName": "m_3_3.tmx", "x": 7, "y": 7 }]);
    project.write("a.world", json!({ "maps": maps, "patterns": [pattern] }).to_string());
    project
}

#[test]
fn a_pattern_places_the_maps_that_are_not_listed_and_notices_new_ones() {
    let project = patterned(json!({}));
    let mut live = LiveScene::load(&project.path("a.world"), None, LoadOptions::default()).unwrap();
    assert_eq!(positions(live.scene()), [[7.0, 7.0], [-64.0, 5.0], [128.0, 53.0]]);
    live.reload(&project.path("a.world"), None).unwrap();
    assert!(!live.is_stale() && live.scene().files().iter().all(|file| file.is_file()));
    // A folder's time is kept only to the system clock's tick.
    std::thread::sleep(std::time::Duration::from_millis(20));
    project.write("m_9_0.tmx", tmx("", &layer("Walls", CORNER)));
    assert!(live.is_stale());
    live.reload(&project.path("a.world"), None).unwrap();
    assert_eq!(positions(live.scene())[3], [576.0, 5.0]);
}

#[test]
fn a_bad_world_is_refused_at_its_place() {
    for (change, cause) in [
        (json!({ "regexp": "m_(.*" }), "`regexp`"),
        (json!({ "regexp": r"m_(\d+)" }), "must capture two numbers"),
        (json!({ "regexp": "(m)_(3)|(?:o)ther" }), "does not capture two whole numbers"),
        (json!({ "multiplierX": 0 }), "multiplier of 0"),
    ] {
        assert_refused(patterned(change).load("a.world", &[]), &["a.world:1:", cause]);
    }
    let idle = patterned(json!({ "regexp": r"n_(\d+)_(\d+)" })).load("a.world", &[]).unwrap();
    assert!(idle.warnings()[0].contains("matches no map"));
    let many = vec![json!({ "fileName": "hall.tmx" }); 4097];
    for (maps, cause) in [
        (json!([]), "has no map"),
        (json!([{ "fileName": "hal.tmx" }]), "did you mean `hall.tmx`"),
        (json!([{ "fileName": "a.world" }]), "holds a `world`, not a Tiled map"),
        (json!(many), "over 4096 maps"),
    ] {
        let text = json!({ "type": "world", "maps": maps }).to_string();
        assert_refused(
            listed().write("a.world", text).load("a.world", &[]),
            &["a.world:1:", cause],
        );
    }
}

#[test]
fn damaged_worlds_are_refused_or_drawable() {
    torment_well(&listed(), "a.world", &["size=[64, 48]", "map.0.occluders=[{}]"]);
    torment_well(&patterned(json!({})), "a.world", &["size=[64, 48]"]);
}
