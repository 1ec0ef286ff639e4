//! How commands treat the files around them.

use std::fs;
#[cfg(unix)]
use std::{
    fs::Permissions,
    os::unix::fs::{PermissionsExt, symlink},
    process::Command,
};

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn an_existing_file_is_replaced_and_nothing_else_is_left() {
    let sandbox = Sandbox::with_scene("size = [4, 4]");
    sandbox.write("out.png", "old");
    sandbox.run("render scene.toml -o out.png").succeeds();
    assert_eq!(sandbox.png("out.png").size, [4, 4]);
    assert_eq!(sandbox.list("."), ["out.png", "scene.toml"]);

    let permissions = |name| fs::metadata(sandbox.path(name)).unwrap().permissions();
    assert_eq!(permissions("out.png"), permissions("scene.toml"));
}

#[test]
fn a_run_that_cannot_start_leaves_the_output_as_it_was() {
    let sandbox = Sandbox::with_scene("size = [4, 4]");
    sandbox.write("out.png", "old");
    sandbox.run("render scene.toml -o out.png --set camera.zoom=0").fails(2, &["zoom"]);
    sandbox.run_without_gpu("render scene.toml -o out.png").fails(1, &[]);
    assert_eq!(sandbox.read("out.png"), b"old");
}

#[test]
fn an_output_that_cannot_be_written_is_status_1() {
    let sandbox = Sandbox::with_scene("size = [4, 4]");
    sandbox.run("render scene.toml -o scene.toml/out.png").fails(1, &["out.png"]);

    fs::create_dir(sandbox.path("01.png")).unwrap();
    sandbox.run("render scene.toml -o ##.png --frames 2").fails(1, &["01.png"]);
    assert_eq!(sandbox.list("."), ["01.png", "scene.toml"]);
}

/// A scene that reads one file of each kind that an output's name could stand for.
fn with_inputs() -> Sandbox {
    let sandbox = Sandbox::with_scene(
        "map = [{ file = 'level.json', occluders = ['Walls'] }]\n\
         sprite = [{ image = 'art/02.png' }, { image = 'art/flame.gif' }]\n\
         light = [{ image = 'cookie.png' }]\npalette = { file = 'colors.png' }",
    );
    fs::create_dir(sandbox.path("art")).unwrap();
    for name in ["level.png", "cookie.png", "colors.png", "art/02.png", "art/flame.gif"] {
        let shade = |x: u32, _| image::Rgba([x as u8 * 16, 150, 90, 255]);
        image::RgbaImage::from_fn(16, 16, shade).save(sandbox.path(name)).unwrap();
    }
    let map = json!({ "type": "map", "orientation": "orthogonal", "width": 2, "height": 1,
        "tilewidth": 16, "tileheight": 16,
        "layers": [{ "type": "tilelayer", "name": "Walls", "data": [0, 1] }],
        "tilesets": [{ "firstgid": 1, "image": "level.png", "tilewidth": 16, "tileheight": 16 }] });
    sandbox.write("level.json", map.to_string());
    sandbox
}

/// Every name in the folder and in `art`, with the contents of those that are files.
fn snapshot(sandbox: &Sandbox) -> Vec<(String, Option<Vec<u8>>)> {
    let art = sandbox.list("art").into_iter().map(|name| format!("art/{name}"));
    let names = sandbox.list(".").into_iter().chain(art);
    names.map(|name| (name.clone(), fs::read(sandbox.path(&name)).ok())).collect()
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &str, input: &str) {
    let before = snapshot(sandbox);
    sandbox.run_without_gpu(arguments).fails(2, &["would replace the input", input]);
    assert!(snapshot(sandbox) == before, "{arguments}");
}

#[test]
fn no_command_replaces_a_file_that_it_has_read() {
    let sandbox = with_inputs();
    for (command, input) in [
        ("render scene.toml", "level.png"),
        ("render scene.toml", "cookie.png"),
        ("render scene.toml", "colors.png"),
        ("render scene.toml --frames 2", "art/flame.gif"),
        ("render level.json", "level.png"),
        ("bake light scene.toml", "level.png"),
        ("bake occluders scene.toml", "level.json"),
        ("bake occluders level.json", "level.json"),
        ("bake normals level.png", "level.png"),
        ("bake sprite --pattern cookie.png", "cookie.png"),
    ] {
        assert_refused(&sandbox, &format!("{command} -o {input}"), input);
    }
    assert_refused(&sandbox, "render scene.toml -o art/##.png --frames 3", "art/02.png");
    sandbox.run("render scene.toml -o art/##.png --frames 2").succeeds();
}

#[cfg(unix)]
#[test]
fn an_input_is_known_under_any_spelling() {
    let sandbox = with_inputs();
    symlink("level.png", sandbox.path("soft.png")).unwrap();
    symlink(".", sandbox.path("here")).unwrap();
    fs::hard_link(sandbox.path("level.png"), sandbox.path("hard.png")).unwrap();
    for output in [
        "./level.png",
        "art/../level.png",
        "missing/../level.png",
        "missing/../soft.png",
        "here/level.png",
        "soft.png",
        "hard.png",
        "Level.PNG",
    ] {
        assert_refused(&sandbox, &format!("render scene.toml -o {output}"), "level.png");
    }
    assert_refused(&sandbox, "bake normals soft.png -o level.png", "soft.png");

    // A copy is another file.
    sandbox.write("copy.png", sandbox.read("level.png"));
    sandbox.run("bake normals level.png -o copy.png").succeeds();
}

/// Each writer, with the name of a file that it writes.
const WRITERS: [(&str, &str); 7] = [
    ("render scene.toml -o a.png", "a.png"),
    ("render scene.toml -o a.gif --frames 2", "a.gif"),
    ("render scene.toml -o ##.exr --frames 2", "01.exr"),
    ("bake light scene.toml -o a.png", "a.png"),
    ("bake occluders scene.toml -o a.json", "a.json"),
    ("bake normals level.png -o a.png", "a.png"),
    ("bake sprite --reach 4 -o a.png", "a.png"),
];

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_its_target_gets_the_bytes() {
    for (command, name) in WRITERS {
        let sandbox = with_inputs();
        symlink("game/file", sandbox.path(name)).unwrap();
        sandbox.run(command).succeeds();
        let written = sandbox.read("game/file");

        sandbox.write("game/file", "old");
        fs::set_permissions(sandbox.path("game/file"), Permissions::from_mode(0o640)).unwrap();
        sandbox.run(command).succeeds();
        assert!(sandbox.path(name).is_symlink() && sandbox.read("game/file") == written);
        assert_eq!(fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(sandbox.list("game"), ["file"], "{command}");
    }
    let sandbox = Sandbox::with_scene("");
    symlink("game/file", sandbox.path("a.toml")).unwrap();
    sandbox.run("new shapes -o a.toml").succeeds();
    assert!(sandbox.path("a.toml").is_symlink() && sandbox.read("game/file").starts_with(b"#:"));
}

#[cfg(unix)]
#[test]
fn a_link_to_itself_or_to_a_pipe_is_refused() {
    let sandbox = Sandbox::with_scene("size = [4, 4]");
    assert!(Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
    for (name, target) in [("a.png", "a.png"), ("b.png", "missing/../b.png"), ("c.png", "pipe")] {
        symlink(target, sandbox.path(name)).unwrap();
        sandbox.run(&format!("render scene.toml -o {name}")).fails(1, &["cannot write", name]);
    }
    assert_eq!(sandbox.list("."), ["a.png", "b.png", "c.png", "pipe", "scene.toml"]);
    assert!(!sandbox.path("pipe").is_file());
}

#[test]
fn a_read_only_file_is_not_replaced() {
    for (command, name) in WRITERS {
        let sandbox = with_inputs();
        sandbox.write(name, "old");
        let mut permissions = fs::metadata(sandbox.path(name)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(sandbox.path(name), permissions).unwrap();
        let before = snapshot(&sandbox);
        sandbox.run(command).fails(1, &[name, "read-only"]);
        assert!(snapshot(&sandbox) == before, "{command}");
    }
}
