//! Loading again and again, as an editor does.

use rushlight_core::{Assets, Frame, vec2};
use rushlight_scene::{LiveScene, LoadOptions};

use crate::support::*;

const LEVEL: &str = "[[map]]\nfile = 'map.tmx'\noccluders = ['Walls']\n\
                     [[sprite]]\nimage = 'sheet.png'\n";

fn open(text: &str) -> (Project, LiveScene) {
    let project = Project::new();
    project.write("map.tmx", tmx("", &layer("Walls", "1,0,0,0,0,0,0,0,0,0,0,3")));
    let live = LiveScene::load(&project.path("scene.toml"), Some(text), LoadOptions::default());
    (project, live.unwrap())
}

/// The numbers by which a renderer knows the images and the tile layers.
fn identities(assets: &Assets) -> [Vec<u64>; 2] {
    let images = assets.images.values().map(|image| image.identity().number());
    [images.collect(), assets.tile_layers.values().map(|it| it.identity().number()).collect()]
}

#[test]
fn only_what_has_changed_is_read_again_and_nothing_piles_up() {
    let (project, mut live) = open(LEVEL);
    let path = project.path("scene.toml");
    let first = identities(live.scene().assets());
    assert_eq!(first.each_ref().map(Vec::len), [1, 1]);
    for reach in 1..4 {
        live.reload(&path, Some(&format!("{LEVEL}[[light]]\nreach = {reach}"))).unwrap();
        assert_eq!(frame_at(live.scene(), 0.0).lights[0].reach, reach as f32);
        assert_eq!(identities(live.scene().assets()), first);
    }

    assert!(!live.is_stale());
    project.write("map.tmx", tmx("", &layer("Walls", "1,2,0,0,0,0,0,0,0,0,0,3 ")));
    assert!(live.is_stale());
    live.reload(&path, Some(LEVEL)).unwrap();
    let second = identities(live.scene().assets());
    assert!(second[0] == first[0] && second[1] != first[1] && second[1].len() == 1);

    image::RgbaImage::new(64, 48).save(project.path("sheet.png")).unwrap();
    live.reload(&path, Some(LEVEL)).unwrap();
    let assets = live.scene().assets();
    assert_eq!(assets.images.values().map(|it| it.size().y).collect::<Vec<_>>(), [48]);
    assert_eq!(tile_layers(&frame_at(live.scene(), 0.0)).len(), 1);

    live.reload(&path, Some("")).unwrap();
    let assets = live.scene().assets();
    assert_eq!([assets.images.len(), assets.tilesets.len(), assets.walls.len()], [0; 3]);
}

#[test]
fn a_failed_reload_keeps_the_scene_and_waits_for_the_missing_file() {
    let (project, mut live) = open(LEVEL);
    let (before, assets) = (frame_at(live.scene(), 0.0), identities(live.scene().assets()));
    let text = "[[map]]\nfile = 'map.tmx'\n[[sprite]]\nimage = 'late.png'";
    let error = live.reload(&project.path("scene.toml"), Some(text)).unwrap_err();
    assert!(error.to_string().contains("scene.toml:4"), "{error}");
    assert_eq!((frame_at(live.scene(), 0.0), identities(live.scene().assets())), (before, assets));
    assert!(live.files().any(|file| file.ends_with("late.png")) && !live.is_stale());
    project.write("late.png", "");
    assert!(live.is_stale());
}

#[test]
fn what_the_pointer_has_explored_outlasts_a_reload() {
    let text = "[[viewer]]\nposition = 'pointer'\nreach = 20";
    let (project, mut live) = open(text);
    let places = [vec2(100.0, 0.0), vec2(200.0, 0.0), vec2(300.0, 0.0)];
    for place in places {
        live.set_pointer(place);
        live.play_to(0.123).unwrap();
    }
    live.reload(&project.path("scene.toml"), Some(&format!("{text}\nsoftness = 0"))).unwrap();
    live.play_to(0.5).unwrap();
    let memory = live.scene().fog_memory().unwrap();
    assert_eq!(places.map(|place| memory.level(place)), [1.0; 3]);
    assert_eq!(memory.level(vec2(150.0, 0.0)), 0.0);

    let mut frame = Frame::default();
    live.fill(0.5, &live.camera(0.5), live.scene().size(), &mut frame);
    assert_eq!(frame.viewers[0].position, places[2]);
}

#[test]
fn it_knows_whether_anything_moves_and_which_tiles_are_in_use() {
    let (_project, live) = open(&format!("# It does not flicker.\n{LEVEL}"));
    assert!(!live.moves());
    let choices = live.scene().survey_map(0).unwrap();
    assert_eq!(choices.used_tiles[0].tiles.iter().map(|tile| tile.0).collect::<Vec<_>>(), [0, 2]);
    assert!(open("[[light]]\nreach = { base = 9, flicker = 1, rate = 1 }").1.moves());
    assert!(open(&format!("{LEVEL}animation = {{ grid = [16, 16] }}")).1.moves());
}
