//! A full disk, a closed pipe or Ctrl-C leaves no half-written file, and nothing hidden.
#![cfg(target_os = "linux")]

use std::{
    io,
    os::unix::process::ExitStatusExt,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use crate::sandbox::Sandbox;

const SCENE: &str = "size = [96, 96]
[[sprite]]
size = [96, 96]
[[light]]
position = { base = [48, 48], orbit = 30, period = 1 }
reach = 60";

/// Commands that write many frames, each with the first file that it writes.
const OUTPUTS: [(&str, &str); 4] = [
    ("render scene.toml --fps 25 -o ##.png", "00.png"),
    ("render scene.toml --fps 25 -o ##.exr", "00.exr"),
    ("render scene.toml --fps 25 -o a.gif", "a.gif"),
    ("render scene.toml --fps 25 -o a.apng", "a.apng"),
];

fn with_old_file(name: &str) -> Sandbox {
    let sandbox = Sandbox::with_scene(SCENE);
    sandbox.write(name, "old");
    sandbox
}

#[track_caller]
fn assert_untouched(sandbox: &Sandbox, name: &str) {
    assert_eq!(sandbox.list("."), [name, "scene.toml"]);
    assert_eq!(sandbox.read(name), b"old");
}

#[test]
fn a_full_disk_leaves_the_old_output() {
    let renders = OUTPUTS.map(|(command, name)| (format!("{command} --frames 3"), name));
    let bakes = ["a.png", "a.exr"].map(|name| (format!("bake light scene.toml -o {name}"), name));
    for (command, name) in renders.into_iter().chain(bakes) {
        let sandbox = with_old_file(name);
        sandbox.run_capped("--fsize=500", &command).fails(1, &["cannot write", name]);
        assert_untouched(&sandbox, name);
    }
    let sandbox = with_old_file("a.json");
    sandbox.run_capped("--fsize=5", "bake occluders scene.toml -o a.json").fails(1, &["a.json"]);
    assert_untouched(&sandbox, "a.json");
}

fn wait_for_frames(sandbox: &Sandbox, child: &mut Child) {
    while !sandbox.list(".").iter().any(|name| name.starts_with('.')) {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(5));
    }
}

fn send(signal: i32, child: &Child) {
    let script = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

#[test]
fn ctrl_c_or_a_request_to_end_leaves_the_old_output() {
    let renders = OUTPUTS.map(|(command, name)| (format!("{command} --frames 100000"), name));
    let bake = ("bake light scene.toml -o a.exr --size 3000x3000".to_owned(), "a.exr");
    for ((command, name), signal) in renders.into_iter().chain([bake]).zip([2, 15, 2, 2, 2]) {
        let sandbox = with_old_file(name);
        let mut child = sandbox.command(&command).spawn().unwrap();
        wait_for_frames(&sandbox, &mut child);
        send(signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_untouched(&sandbox, name);
    }
}

const NEW: &str = "new dungeon -o a.toml";

/// Each file that `new` has left must be as a whole run writes it.
#[track_caller]
fn assert_only_whole_files(sandbox: &Sandbox, whole: &Sandbox) {
    for name in sandbox.list(".") {
        assert!(
            whole.list(".").contains(&name) && sandbox.read(&name) == whole.read(&name),
            "{name}"
        );
    }
}

#[test]
fn a_starter_that_is_cut_short_leaves_only_whole_files() {
    let whole = Sandbox::with_scene("");
    whole.run(NEW).succeeds();

    let sandbox = Sandbox::with_scene("");
    sandbox.run_capped("--fsize=20000", NEW).fails(1, &["cannot write"]);
    assert_only_whole_files(&sandbox, &whole);
    sandbox.run(NEW).succeeds();

    for _ in 0..10 {
        let sandbox = Sandbox::with_scene("");
        let mut child = sandbox.command(NEW).stdout(Stdio::null()).spawn().unwrap();
        while sandbox.list(".").len() == 1 {}
        send(2, &child);
        child.wait().unwrap();
        assert_only_whole_files(&sandbox, &whole);
    }
}

#[test]
fn a_closed_pipe_stops_no_file_from_being_finished() {
    // Two of them warn, and the last reports what it wrote.
    for (arguments, file) in [
        ("render scene.toml -o a.gif --frames 9", "a.gif"),
        ("bake light scene.toml -o a.png --set light.0.intensity=9", "a.png"),
        (NEW, "a.toml"),
    ] {
        let [whole, sandbox] = [SCENE; 2].map(Sandbox::with_scene);
        whole.run(arguments).succeeds();
        let closed = || io::pipe().unwrap().1;
        let status = sandbox.command(arguments).stdout(closed()).stderr(closed()).status().unwrap();
        assert!(status.success() && sandbox.path(file).exists(), "{arguments}: {status}");
        assert_only_whole_files(&sandbox, &whole);
    }
}
