//! The `rushlight` program.

mod commands;
mod failure;
mod input;
mod magnify;
mod output;
mod terminal;
mod timeline;
mod values;

use std::{env, process::ExitCode};

use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use crate::{
    commands::{adapter, bake, bench, check, new, probe, render, view},
    failure::Result,
    input::Input,
};

/// Lights 2D and 3D scenes, Tiled and LDtk maps, Aseprite sprites and glTF models.
#[derive(Parser)]
#[command(name = "rushlight", version, after_help = EXIT_STATUS)]
enum Command {
    /// Write frames as PNG or EXR, or an animation as GIF or APNG
    Render(render::Options),
    /// Open a live window that reloads on save, and edits lights and effects
    View(Input),
    /// Load and validate a scene, with no GPU
    Check(check::Options),
    /// Time consecutive animated frames off screen
    Bench(bench::Options),
    /// Print the light and the sight at points in the world, with no GPU
    Probe(probe::Options),
    /// Write light maps, occluders, normal maps and light sprites for any engine
    #[command(subcommand)]
    Bake(bake::What),
    /// Write a starter scene, from an example or around your own map
    New(new::Options),
    /// Print the graphics adapter that would be used
    Adapter,
    /// Print the JSON Schema of scene files, for an editor's completion
    Schema,
    /// Print a script that completes this program's arguments in a shell
    Completions {
        /// The shell to write it for
        shell: Shell,
    },
}

const EXIT_STATUS: &str = "Exit status: 0 done, 2 bad input or usage, 1 anything else.";

fn main() -> ExitCode {
    quiet_drivers();
    output::outlive_file_size_limit();
    match run(Command::parse_from(env::args_os().map(values::shield_point))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

/// Outside a desktop session, Mesa's device chooser prints errors as it looks for Wayland.
#[expect(unsafe_code)]
fn quiet_drivers() {
    if cfg!(target_os = "linux") && env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: No other thread has been started yet.
        unsafe { env::set_var("NODEVICE_SELECT", "1") };
    }
}

fn run(command: Command) -> Result {
    match command {
        Command::Render(options) => render::run(&options),
        Command::View(input) => view::run(&input),
        Command::Check(options) => check::run(&options),
        Command::Bench(options) => bench::run(&options),
        Command::Probe(options) => probe::run(&options),
        Command::Bake(what) => bake::run(&what),
        Command::New(options) => new::run(&options),
        Command::Adapter => adapter::run(),
        Command::Schema => terminal::print_json(&rushlight_scene::schema()),
        Command::Completions { shell } => {
            // The generator panics if it cannot write, as on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "rushlight", &mut script);
            terminal::print(String::from_utf8_lossy(&script).trim_end())
        }
    }
}
