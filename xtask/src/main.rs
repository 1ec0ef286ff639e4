//! Project tasks, run as `cargo xtask TASK`.

mod art;
mod bench;
mod bindings;
mod canvas;
mod cargo;
mod chart;
mod gallery;
mod golden;
mod interfaces;
mod packaging;
mod platform_options;
#[cfg(feature = "platforms")]
mod platforms;
mod setup;
mod survey;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// Sets up, tests and times rushlight.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the tests, after installing a software GPU driver if there is no other
    ///
    /// If RUSHLIGHT_CORPUS names a folder of sample maps and images, their tests run too.
    Test,
    /// Check that C, C#, LÖVE and a baked light map give the same picture as Rust
    Bindings,
    /// Run the examples on Windows, in a browser and on OpenGL, and check what macOS needs
    Platforms(platform_options::Options),
    /// Check that the last commit installs, packages and works as a dependency; takes minutes
    Packaging,
    /// Open the example level in the viewer or, without a display, write its picture
    Demo,
    /// Time rushlight and its peers on the same scenes, and print the ratios
    Bench(bench::Options),
    /// Time rushlight alone on small, large and unusual inputs
    Survey(survey::Options),
    /// Time every feature through Rust, the command line, Bevy and C
    Interfaces(interfaces::Options),
    /// Draw the performance page's chart from its table
    Chart,
    /// Paint the examples' art and write their models and Tiled files
    Art,
    /// Render the pictures in docs/images
    Gallery {
        /// The examples to render [default: all]
        #[arg(value_name = "EXAMPLE")]
        examples: Vec<String>,
    },
    /// Show how the examples differ from their golden pictures, in target/golden
    Golden {
        /// Make the changed pictures the golden ones
        #[arg(long)]
        accept: bool,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Test => test(),
        Task::Bindings => bindings::check(),
        #[cfg(feature = "platforms")]
        Task::Platforms(options) => platforms::run(&options),
        #[cfg(not(feature = "platforms"))]
        Task::Platforms(_) => {
            let again = ["run", "--quiet", "--package=xtask", "--features=platforms", "--"];
            run(cargo::command(&again).args(env::args_os().skip(1)))
        }
        Task::Packaging => packaging::check(),
        Task::Demo => demo(),
        Task::Bench(options) => bench::run(&options),
        Task::Survey(options) => survey::run(&options),
        Task::Interfaces(options) => interfaces::run(&options),
        Task::Chart => chart::write(),
        Task::Art => art::write(),
        Task::Gallery { examples } => gallery::render(&examples),
        Task::Golden { accept } => golden::review(accept),
    }
}

fn test() -> Result<()> {
    let tests = ["test", "--workspace", "--all-targets"];
    let rushlight = cargo::build("rushlight", &[&tests[..], &["--no-run"]].concat())?;
    setup::ensure_adapter(&rushlight)?;
    if cfg!(target_os = "linux") {
        setup::ensure_x_server()?;
        setup::ensure_opengl(&rushlight)?;
    }

    let mut command = cargo::command(&tests);
    setup::quiet_drivers(&mut command).arg("--no-fail-fast");
    if let Some(corpus) = env::var_os("RUSHLIGHT_CORPUS") {
        // Cargo runs each test in its crate's folder, where a relative path would lead astray.
        let corpus =
            Path::new(&corpus).canonicalize().context("RUSHLIGHT_CORPUS names no folder")?;
        setup::ensure_tmxrasterizer()?;
        command.env("RUSHLIGHT_CORPUS", corpus).args(["--", "--include-ignored"]);
    }
    run(&mut command)?;
    // The device is often a software driver, which would never take the paths of a GPU.
    let lights = ["light_kinds::", "occluders::", "walls::", "shadow_scene::", "debug_views::"];
    // Mesa 22's own anisotropic filter is too coarse for those two, which is why we do without it.
    let textures = ["world3d::textures::", "--skip=anisotropic", "--skip=cut_outs_keep"];
    for (tuning, filters) in [
        (
            "gpu",
            &[&lights[..], &["cards::", "standing", "foreshortening::"], &textures].concat()[..],
        ),
        (
            "webgl2",
            &[
                "lights::",
                "shadow_scene::",
                "a_tiles_cost",
                "cards::",
                "flares::",
                "--skip=world3d",
            ],
        ),
        ("general", &["apply::", "surfaces::", "overlay::", "output::", "depth::"]),
    ] {
        let mut command = cargo::command(&["test", "--workspace", "--test", "render", "--"]);
        run(setup::quiet_drivers(&mut command).args(filters).env("RUSHLIGHT_TUNE_FOR", tuning))?;
    }
    run(setup::quiet_drivers(&mut cargo::command(&["test", "--workspace", "--doc"])))
}

fn demo() -> Result<()> {
    let rushlight = cargo::build("rushlight", &["build"])?;
    setup::ensure_adapter(&rushlight)?;
    let scene = root().join("examples/dungeon/dungeon.toml");
    let is_set = |variable| env::var_os(variable).is_some_and(|value| !value.is_empty());
    let is_x11 = cfg!(target_os = "linux") && is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY");
    if is_x11 {
        setup::ensure_x_libraries()?;
    }
    if cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
        println!("Opening {}", scene.display());
        return run(Command::new(rushlight).arg("view").arg(&scene));
    }
    let picture = root().join("target/demo/dungeon.png");
    run(Command::new(rushlight).arg("render").arg(&scene).arg("-o").arg(&picture))?;
    println!("Lit {}", scene.display());
    println!("The picture is at {}", picture.display());
    Ok(())
}

/// The top folder of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the repository")
}

/// Makes an empty folder, so that nothing from an earlier run can pass for new.
fn fresh_folder(folder: PathBuf) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Runs a command to its end, and fails if it does.
fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed with {status}");
    Ok(())
}

/// Like [`run`], but returns what the command printed. Its errors still go to ours.
fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    command.stderr(std::process::Stdio::inherit());
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed with {}", output.status);
    Ok(output.stdout)
}
