//! Builds and runs the C tests.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};

use super::{C_TESTS, Programs, compare, fresh_folder};
use crate::{output_of, root, run, setup};

const PICTURES: [&str; 5] = ["room", "dungeon", "everything", "light-map", "retro"];
const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-Werror", "-pedantic"];

fn source(path: &str) -> PathBuf {
    root().join("crates/rushlight-c").join(path)
}

fn compiler(standard: &str, program: &Path) -> Command {
    let mut command = Command::new("cc");
    command.args([standard, "-O2", "-g"]).args(STRICT).arg("-I").arg(source("include"));
    command.arg("-o").arg(program);
    command
}

/// Compiles one of the C crate's files into a program that uses the shared library, and `others`.
fn build_c(
    file: &str,
    standard: &str,
    library: &Path,
    others: &[&str],
    program: &Path,
) -> Result<()> {
    let mut command = compiler(standard, program);
    command.arg(source(file)).arg("-L").arg(library.with_file_name(""));
    run(command.arg("-lrushlight_c").args(others))
}

pub fn build_timing(library: &Path, program: &Path) -> Result<()> {
    build_c("tests/c/timing.c", "-std=c11", library, &[], program)
}

enum Linking {
    Shared,
    Static,
    /// Shared, under AddressSanitizer and its leak check.
    Sanitized,
}

fn build_tests(programs: &Programs, folder: &Path, linking: Linking) -> Result<PathBuf> {
    let program = folder.join("tests");
    let mut command = compiler("-std=c11", &program);
    command.args(C_TESTS.map(|name| source(&format!("tests/c/{name}.c"))));
    command.arg("-L").arg(programs.library.with_file_name(""));
    match linking {
        Linking::Shared => command.arg("-lrushlight_c"),
        Linking::Static => command.arg(&programs.archive).args(["-Wl,-S", "-ldl", "-lpthread"]),
        Linking::Sanitized => command.args(["-fsanitize=address", "-lrushlight_c"]),
    };
    run(command.arg("-lm"))?;
    Ok(program)
}

pub fn check(programs: &Programs) -> Result<()> {
    for (name, linking) in [("c-shared", Linking::Shared), ("c-static", Linking::Static)] {
        let folder = &fresh_folder(name)?;
        programs
            .run_on_scenes(folder, &mut Command::new(build_tests(programs, folder, linking)?))?;
        compare(folder, &PICTURES)?;
    }
    // Only `cargo xtask interfaces` runs it, but it must keep up with the header.
    build_timing(&programs.library, &fresh_folder("c-timing")?.join("time_c"))?;
    check_for_leaks(programs)?;
    check_opengl(programs)?;
    check_tutorial(programs)
}

fn check_for_leaks(programs: &Programs) -> Result<()> {
    let folder = &fresh_folder("c-leak-check")?;
    let program = build_tests(programs, folder, Linking::Sanitized)?;
    let suppressions = source("tests/c/driver.supp");
    let options = format!("suppressions='{}':print_suppressions=0", suppressions.display());
    let tests = || {
        let mut command = Command::new(&program);
        command.env("ASAN_OPTIONS", "detect_leaks=1").env("LSAN_OPTIONS", &options);
        command
    };
    programs.run_on_scenes(folder, &mut tests())?;
    let report = programs.within(folder, tests().arg("leak")).output()?.stderr;
    let is_caught = String::from_utf8_lossy(&report).contains("detected memory leaks");
    ensure!(is_caught, "the leak check missed a world that was leaked on purpose");
    compare(folder, &PICTURES)
}

/// A host's context is shared: with compute shaders, without them, and as OpenGL ES.
fn check_opengl(programs: &Programs) -> Result<()> {
    setup::ensure_file(
        "/usr/include/GLFW/glfw3.h",
        &["libglfw3-dev", "libgl-dev", "libgl1-mesa-dri"],
    )?;
    let built = &fresh_folder("c-glfw")?;
    let [tests, example] = ["tests", "glfw"].map(|name| built.join(name));
    for (file, program) in [("tests/c/opengl.c", &tests), ("examples/glfw.c", &example)] {
        build_c(file, "-std=c11", &programs.library, &["-lglfw", "-lGL", "-lm"], program)?;
    }
    for (name, variable, version) in [
        ("c-gl", "MESA_GL_VERSION_OVERRIDE", "4.5"),
        ("c-gl-3.3", "MESA_GL_VERSION_OVERRIDE", "3.3"),
        ("c-gl-es", "MESA_GLES_VERSION_OVERRIDE", "3.0"),
    ] {
        let folder = &fresh_folder(name)?;
        let mut tests = setup::on_a_display(&Command::new(&tests))?;
        programs.run_on_scenes(folder, tests.env(variable, version))?;
        compare(folder, &["room", "room.srgb", "room.applied", "room.bottom-up", "dungeon"])?;
    }
    let mut example = setup::on_a_display(Command::new(example).arg("--frames=3"))?;
    run(programs.within(built, &mut example))
}

/// The program atop the header runs as C99, and the header is also C++.
fn check_tutorial(programs: &Programs) -> Result<()> {
    setup::ensure_program("c++", &["g++"])?;
    run(Command::new("c++").args(STRICT).arg("-fsyntax-only").arg(source("include/rushlight.h")))?;
    let folder = &fresh_folder("c-tutorial")?;
    let program = folder.join("shadow");
    build_c("examples/shadow.c", "-std=c99", &programs.library, &[], &program)?;
    let said = String::from_utf8(output_of(programs.within(folder, &mut Command::new(program)))?)?;
    let reds: Vec<u8> = said.split(' ').filter_map(|word| word.parse().ok()).collect();
    ensure!(
        matches!(reds[..], [lit, shaded] if lit > 150 && shaded < 50),
        "the tutorial's program said: {said}"
    );
    Ok(())
}
