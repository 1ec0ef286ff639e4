//! Scenes whose files are in memory, or come one by one.

use std::{fs, path::Path};

use rushlight_core::ivec2;
use rushlight_scene::{Error, LoadOptions, MapTile, MemoryFiles, Scene};

use crate::support::{Project, assert_refused, frame_at, layer, sprite_texels, sprites, tmx};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");

/// Each file under a folder, by its path from there.
fn files_in(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (path, name) = (entry.path(), entry.file_name().into_string().unwrap());
        match fs::read(&path) {
            Ok(bytes) => files.push((name, bytes)),
            Err(_) => files
                .extend(files_in(&path).into_iter().map(|it| (format!("{name}/{}", it.0), it.1))),
        }
    }
    files
}

fn in_memory(project: &Project, path: &str) -> Result<Scene, Error> {
    let files: MemoryFiles = files_in(&project.path("")).into_iter().collect();
    Scene::load_from(&files, path, &LoadOptions::default())
}

/// Also returns the paths that it asked for.
fn fetched(folder: &Path, path: &str) -> (Result<Scene, Error>, Vec<String>) {
    fn sendable<T: Send>(future: T) -> T {
        future
    }
    let (mut asked, options) = (Vec::new(), LoadOptions::default());
    let read = |path: String| {
        asked.push(path.clone());
        async { fs::read(folder.join(path)).map_err(|_| "the server answered 404") }
    };
    (pollster::block_on(sendable(Scene::fetch(path, &options, read))), asked)
}

#[test]
fn each_example_is_the_same_from_disk_from_memory_and_by_a_fetch() {
    let files = files_in(Path::new(EXAMPLES));
    let memory: MemoryFiles = files.iter().cloned().collect();
    let summary = |scene: &Scene| {
        let (frame, assets) = (frame_at(scene, 1.5), scene.assets());
        let places: Vec<_> = sprites(&frame).iter().map(|sprite| sprite.position).collect();
        let lights: Vec<_> =
            frame.lights.iter().map(|light| (light.position, light.color)).collect();
        let counts =
            [frame.drawings.len(), frame.occluders.len(), assets.walls.len(), assets.meshes.len()];
        (scene.size(), scene.files().len(), places, lights, counts)
    };
    for (path, _) in files.iter().filter(|(path, _)| path.ends_with(".toml")) {
        let expected = summary(&Scene::load(Path::new(EXAMPLES).join(path)).unwrap());
        assert_eq!(
            summary(&Scene::load_from(&memory, path, &LoadOptions::default()).unwrap()),
            expected
        );
        let (scene, mut asked) = fetched(Path::new(EXAMPLES), path);
        assert_eq!(summary(&scene.unwrap()), expected, "{path}");
        asked.sort();
        assert!(asked.windows(2).all(|pair| pair[0] != pair[1]), "{asked:?}");
    }
}

#[test]
fn names_in_memory_are_found_as_on_disk() {
    let project = Project::new();
    project.write("levels/a.toml", r"sprite = [{ image = '..\.\SHEET.png', rect = [3, 2, 1, 1] }]");
    assert_eq!(
        sprite_texels(&in_memory(&project, "./levels/a.toml").unwrap(), 0.0),
        [[3, 2, 0, 255]]
    );
    project.write("a.toml", "sprite = [{ image = 'shet.png' }]");
    assert_refused(in_memory(&project, "a.toml"), &["a.toml:1", "shet.png", "mean `sheet.png`"]);
    project.write("a.toml", "sprite = [{ image = 'levels' }]");
    assert_refused(in_memory(&project, "a.toml"), &["it is not a file"]);
}

#[test]
fn a_scene_in_memory_never_reads_the_disk() {
    let project = Project::new();
    project.write("a.toml", format!("sprite = [{{ image = {:?} }}]", project.path("sheet.png")));
    assert!(project.load("a.toml", &[]).is_ok());
    assert_refused(in_memory(&project, "a.toml"), &["there is no such file"]);
}

#[test]
fn a_tile_that_is_set_later_finds_its_image() {
    let project = Project::new();
    project.write("a.tmx", tmx("", &layer("Walls", "0,0,0,0, 0,0,0,0, 0,0,0,0")));
    for scene in [in_memory(&project, "a.tmx"), fetched(&project.path(""), "a.tmx").0] {
        scene.unwrap().set_tile(0, "Walls", ivec2(1, 1), Some(MapTile::new("sheet", 2))).unwrap();
    }
}

#[test]
fn a_fetch_that_fails_is_blamed_on_the_line_that_names_the_file() {
    let project = Project::new();
    project.write("a.toml", "\nsprite = [{ image = 'art/gone.png' }]");
    let (scene, asked) = fetched(&project.path(""), "a.toml");
    assert_refused(scene, &["a.toml:2", "gone.png", "answered 404"]);
    assert_eq!(asked, ["a.toml", "art/gone.png"]);
}

#[test]
fn what_needs_a_listing_works_in_memory_and_is_named_by_a_fetch() {
    let project = Project::new();
    let lamp = "<objectgroup><object class='Lamp' x='30' y='20'/></objectgroup>";
    project.write("maps/at_0_0.tmx", tmx("", lamp).replace("sheet.png", "../sheet.png"));
    project.write("maps/a.world", r#"{ "patterns": [{ "regexp": "at_(\\d+)_(\\d+)" }] }"#);
    project.write("game.tiled-project", "{}");
    let scene = in_memory(&project, "maps/a.world").unwrap();
    assert!(scene.files().iter().any(|file| file.ends_with("game.tiled-project")));

    assert_refused(fetched(&project.path(""), "maps/a.world").0, &["a.world:1", "cannot list"]);
    let scene = fetched(&project.path(""), "maps/at_0_0.tmx").0.unwrap();
    assert!(scene.warnings()[0].contains("`project`"), "{:?}", scene.warnings());
}
