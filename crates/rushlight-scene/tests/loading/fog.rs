use std::fs;

use rushlight_core::{FogMemory, Rect, Viewer, ivec2, vec2};
use rushlight_scene::{LiveScene, LoadOptions, Scene, load_fog, save_fog};

use crate::support::{Project, assert_refused, frame_at, layer, map, scene, tmx};

const WALK: &str = "
    sprite = [{ name = 'scout', size = [1, 1], position = { keys = [[0, [0, 0]], [2, [1200, 0]]] } }]
    viewer = [{ position = { follow = 'scout' }, reach = 20 }]";

fn memory_at(scene: &mut Scene, time: f64) -> FogMemory {
    scene.play_to(time).unwrap();
    scene.fog_memory().unwrap().clone()
}

fn knows(scene: &Scene, x: f32, y: f32) -> bool {
    scene.fog_memory().unwrap().level(vec2(x, y)) > 0.5
}

#[test]
fn memory_does_not_depend_on_what_was_asked_before() {
    let mut wandering = scene(WALK).unwrap();
    for time in [0.004, 0.31, 0.312, 0.311, 0.5, 1.0 / 3.0, 1.0, -2.0, 0.0, 1.007, 50.0, 1e9, 1.5] {
        assert!(
            memory_at(&mut wandering, time) == memory_at(&mut scene(WALK).unwrap(), time),
            "{time}"
        );
    }
}

#[test]
fn memory_holds_the_way_so_far_and_the_time_between_steps() {
    let mut scene = scene(WALK).unwrap();
    scene.play_to(1.0).unwrap();
    assert_eq!(
        [0.0, 300.0, 615.0, 625.0].map(|x| knows(&scene, x, 0.0)),
        [true, true, true, false]
    );
    scene.play_to(1.015).unwrap();
    assert!(knows(&scene, 625.0, 0.0));
}

#[test]
fn all_that_affects_sight_is_played_to_its_end() {
    let late = |from: &str, to: &str| format!("{{ keys = [[3, {from}], [4, {to}], [5, {from}]] }}");
    let (away, grows) = (late("[0, 0]", "[0, 100]"), late("1", "99"));
    let (wall, lit) = ("line = [[-99, 9], [99, 9]]", "fog.needs_light = 0.1\nviewer = [{}]");
    for text in [
        format!("viewer = [{{ reach = {grows} }}]"),
        format!("viewer = [{{ cone.direction = {} }}]", late("0", "90")),
        format!("viewer = [{{ position = 'pointer', reach = 9 }}]\ncamera.center = {away}"),
        format!("viewer = [{{}}]\noccluder = [{{ {wall}, position = {away} }}]"),
        format!("{lit}\nlight = [{{ reach = {grows} }}]"),
        format!("{lit}\nambient = {}", late("'black'", "'white'")),
        format!("fog.reveal = [[-5, 0, 10, {grows}]]"),
    ] {
        let mut scene = scene(&text).unwrap();
        scene.play_to(3.0).unwrap();
        assert!(!knows(&scene, 0.0, 50.0), "{text}");
        scene.play_to(1e9).unwrap();
        assert!(knows(&scene, 0.0, 50.0), "{text}");
    }
}

#[test]
fn a_huge_time_is_answered_if_sight_repeats_and_refused_if_not() {
    let text = "viewer = [{ position = { base = [0, 0], orbit = 50, period = 1.23 }, reach = 9 }]
        light = [{ intensity = { base = 1, flicker = 1, rate = 3 } }]";
    let mut repeating = scene(text).unwrap();
    repeating.play_to(1e9).unwrap();
    assert_eq!([-50.0, 0.0, 50.0].map(|y| knows(&repeating, 0.0, y)), [true, false, true]);

    let mut endless = scene(&format!("{text}\nfog.needs_light = 0.1")).unwrap();
    let before = memory_at(&mut endless, 0.11);
    let message = endless.play_to(1e9).unwrap_err().to_string();
    assert!(message.contains("limit is 3600 s") && message.contains("scene.toml"), "{message}");
    assert!(endless.play_to(f64::NAN).is_err());
    assert!(endless.fog_memory() == Some(&before));
}

#[test]
fn a_viewer_at_rest_looks_again_after_a_change() {
    let text = tmx("", &layer("Walls", "0,1,0,0,0,1,0,0,0,1,0,0"));
    let mut scene =
        map(&text, &["map.0.occluders=['Walls']", "viewer.0.position=[8, 24]"]).unwrap();
    scene.play_to(10.0).unwrap();
    assert!(!knows(&scene, 56.0, 24.0));
    scene.set_tile(0, "Walls", ivec2(1, 1), None).unwrap();
    scene.play_to(11.0).unwrap();
    assert!(knows(&scene, 56.0, 24.0));

    let memory = scene.fog_memory_mut().unwrap();
    memory.clear();
    memory.reveal(Rect::new(900.0, 0.0, 8.0, 8.0)).unwrap();
    assert!(!knows(&scene, 56.0, 24.0));
    scene.play_to(12.0).unwrap();
    assert!(knows(&scene, 56.0, 24.0) && knows(&scene, 904.0, 4.0));
}

#[test]
fn a_quick_load_gives_the_saved_memory_and_play_goes_on_from_there() {
    for time in [0.5, 0.507] {
        let mut scene = scene(WALK).unwrap();
        scene.fog_memory_mut().unwrap().reveal(Rect::new(0.0, 500.0, 8.0, 8.0)).unwrap();
        let saved = memory_at(&mut scene, time);
        scene.play_to(1.509).unwrap();
        *scene.fog_memory_mut().unwrap() = FogMemory::from_bytes(&saved.to_bytes()).unwrap();
        assert!(memory_at(&mut scene, time) == saved, "{time}");
        scene.play_to(1.0).unwrap();
        assert!(knows(&scene, 4.0, 504.0));
        assert_eq!([450.0, 600.0, 700.0].map(|x| knows(&scene, x, 0.0)), [true, true, false]);
    }
}

/// The game's own viewer looks, by way of the assets.
fn look_from(scene: &mut Scene, x: f32, y: f32) {
    let mut frame = frame_at(scene, 0.0);
    frame.viewers = vec![Viewer { position: vec2(x, y), reach: 6.0, ..Viewer::default() }];
    scene.assets_mut().remember(&frame).unwrap();
}

#[test]
fn whatever_a_game_does_to_the_memory_outlasts_any_step_in_time() {
    fn reveal(scene: &mut Scene, x: f32, y: f32) {
        scene.fog_memory_mut().unwrap().reveal(Rect::from(vec2(x, y)).grown(4.0)).unwrap();
    }
    fn reset(scene: &mut Scene, x: f32, y: f32) {
        scene.fog_memory_mut().unwrap().reset(Rect::from(vec2(x, y)).grown(4.0));
    }
    fn clear(scene: &mut Scene, _: f32, _: f32) {
        scene.fog_memory_mut().unwrap().clear();
    }
    fn restore_a_copy(scene: &mut Scene, _: f32, _: f32) {
        *scene.fog_memory_mut().unwrap() = scene.fog_memory().unwrap().clone();
    }
    // The scout has passed x = 500 already, so what is done there changes no cell.
    let changes = [
        (reveal as fn(&mut Scene, f32, f32), [0.0, 500.0], true),
        (reveal, [500.0, 0.0], true),
        (look_from, [0.0, 500.0], true),
        (look_from, [500.0, 0.0], true),
        (restore_a_copy, [500.0, 0.0], true),
        (reset, [60.0, 0.0], false),
        (clear, [60.0, 0.0], false),
    ];
    for (index, (change, [x, y], is_known)) in changes.into_iter().enumerate() {
        for time in [1.0, 1.007] {
            let mut scene = scene(WALK).unwrap();
            scene.play_to(time).unwrap();
            change(&mut scene, x, y);
            for next in [time, 1.1, 0.5, 0.507, 0.3, -1.0] {
                scene.play_to(next).unwrap();
                assert_eq!(knows(&scene, x, y), is_known, "change {index} at {time}, then {next}");
            }
        }
    }
}

#[test]
fn memory_follows_the_time_if_it_was_only_saved_or_the_scene_was_edited() {
    let (project, expected) = (Project::new(), memory_at(&mut scene(WALK).unwrap(), 0.5));
    let mut scene = scene(WALK).unwrap();
    scene.play_to(1.007).unwrap();
    save_fog(project.path("a.fog"), scene.fog_memory_mut().unwrap()).unwrap();
    scene.assets_mut().fog_memories.insert(FogMemory::default());
    assert!(memory_at(&mut scene, 0.5) == expected);

    let path = project.path("scene.toml");
    let mut live = LiveScene::load(&path, Some(WALK), LoadOptions::default()).unwrap();
    live.play_to(1.0).unwrap();
    live.reload(&path, Some(WALK)).unwrap();
    live.set_pointer(vec2(9.0, 9.0));
    live.play_to(1.5).unwrap();
    live.play_to(0.5).unwrap();
    assert!(live.scene().fog_memory() == Some(&expected));
}

#[test]
fn saved_fog_loads_back_equal_and_a_scene_can_start_from_it() {
    let project = Project::new();
    let saved = memory_at(&mut scene(WALK).unwrap(), 1.0);
    project.write("a.fog", "old").write("a.toml", "[fog]\nfile = 'a.fog'");
    save_fog(project.path("a.fog"), &saved).unwrap();
    assert!(load_fog(project.path("a.fog")).unwrap() == saved);
    assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 3);

    let mut resumed = project.load("a.toml", &[]).unwrap();
    assert!(memory_at(&mut resumed, 5.0) == saved && memory_at(&mut resumed, 0.0) == saved);
    assert_refused(project.load("a.toml", &["fog.cell=4"]), &["has cells of 2"]);
    let message = save_fog(project.path("no/b.fog"), &saved).unwrap_err().to_string();
    assert!(message.contains("b.fog"), "{message}");
}

#[test]
fn a_save_cut_off_anywhere_is_refused_with_the_live_memory_intact() {
    let project = Project::new();
    let mut scene = scene(WALK).unwrap();
    let bytes = memory_at(&mut scene, 0.1).to_bytes();
    let live = memory_at(&mut scene, 1.0);
    for length in 0..bytes.len() {
        let loaded = load_fog(project.write("cut.fog", &bytes[..length]).path("cut.fog"));
        let error = loaded.map(|memory| *scene.fog_memory_mut().unwrap() = memory).unwrap_err();
        assert!(
            ["cut.fog", "cut off"].iter().all(|part| error.to_string().contains(part)),
            "{error}"
        );
    }
    assert!(scene.fog_memory() == Some(&live));
}

#[test]
fn a_version_1_save_keeps_opening() {
    let memory =
        load_fog(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1.fog")).unwrap();
    let mut expected = FogMemory::new(4.0).unwrap();
    expected.reveal(Rect::new(-8.0, 0.0, 16.0, 4.0)).unwrap();
    assert_eq!(memory, expected);
}
