//! How `render` treats the files around it.

use std::fs;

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
