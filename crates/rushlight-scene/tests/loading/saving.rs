//! Saved fog is never half written, and respects links and read-only files.
#![cfg(target_os = "linux")]

use std::{
    env,
    fs::{self, Permissions},
    os::unix::{
        fs::{PermissionsExt, symlink},
        process::ExitStatusExt,
    },
    process::Command,
};

use rushlight_core::{FogMemory, Rect};
use rushlight_scene::{load_fog, save_fog};

use crate::support::Project;

/// The test runs itself again under a limit on the size of files. The limit's signal ends that
/// process in the middle of its write, as Ctrl-C could. Ignored, it makes the disk seem full.
#[test]
fn a_save_that_is_killed_or_finds_no_room_leaves_the_old_one_and_nothing_else() {
    if let Some(path) = env::var_os("SAVE_FOG_TO") {
        let mut memory = FogMemory::default();
        memory.reveal(Rect::new(0.0, 0.0, 999.0, 999.0)).unwrap();
        return assert!(save_fog(path, &memory).unwrap_err().to_string().contains("a.fog"));
    }
    for (prelude, is_killed) in [("", true), ("trap '' XFSZ;", false)] {
        let project = Project::new();
        project.write("saves/a.fog", "old");
        let script =
            format!("{prelude} exec prlimit --fsize=40 --core=0 \"$0\" saving::a_save_that");
        let mut command = Command::new("sh");
        command.args(["-c", &script]).arg(env::current_exe().unwrap());
        let output = command.env("SAVE_FOG_TO", project.path("saves/a.fog")).output().unwrap();
        assert_eq!(output.status.signal().is_some(), is_killed, "{output:?}");
        assert_eq!(output.status.success(), !is_killed, "{output:?}");
        assert_eq!(fs::read(project.path("saves/a.fog")).unwrap(), b"old");
        assert_eq!(fs::read_dir(project.path("saves")).unwrap().count(), 1);
    }
}

#[test]
fn fog_is_saved_through_a_link_and_over_the_file_that_the_scene_began_with() {
    let project = Project::new();
    project.write("saves/keep", "").write("a.toml", "[fog]\nfile = 'a.fog'");
    symlink("saves/slot", project.path("a.fog")).unwrap();
    save_fog(project.path("a.fog"), &FogMemory::default()).unwrap();

    let mut scene = project.load("a.toml", &[]).unwrap();
    let memory = scene.fog_memory_mut().unwrap();
    memory.reveal(Rect::new(0.0, 0.0, 9.0, 9.0)).unwrap();
    save_fog(project.path("a.fog"), memory).unwrap();
    assert!(project.path("a.fog").is_symlink());

    fs::set_permissions(project.path("saves/slot"), Permissions::from_mode(0o444)).unwrap();
    let error = save_fog(project.path("a.fog"), &FogMemory::default()).unwrap_err();
    assert!(error.to_string().contains("a.fog: it is read-only"), "{error}");
    assert!(load_fog(project.path("saves/slot")).unwrap() == *memory);
}
