//! Times every feature through Rust, the command line, Bevy and C, on Linux.
//!
//! A case is one scene file, in a folder of its own. The command line plays it. The others are
//! given its first two frames in turn, as a game would give them: in a `Frame`, as entities, or by
//! a call for each item. Each saves what it drew or answered, which must be what Rust did.

mod cases;
mod programs;

use std::{
    collections::HashMap,
    fs,
    path::{self, Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use serde_json::Value;

use self::{
    cases::{Case, Task},
    programs::Programs,
};
use crate::{
    bindings, canvas::Canvas, fresh_folder, output_of, root, run as run_program, setup, survey,
};

#[derive(Args)]
pub struct Options {
    /// Run only the rows whose names hold one of these
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    frames: u32,
    /// Use the unoptimised build
    #[arg(long)]
    debug: bool,
    /// Time nothing, and copy the programs and this one here, for a machine with no Cargo
    #[arg(long, value_name = "FOLDER")]
    pack: Option<PathBuf>,
    /// Build nothing, and use the programs that were packed here
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["pack", "debug"])]
    packed: Option<PathBuf>,
}

/// The table's columns, each with the name that the programs give it.
const COLUMNS: [(&str, &str); 5] = [
    ("Rust", "rust"),
    ("Command line", "cli"),
    ("Bevy", "bevy"),
    ("Bevy, unlit", "unlit"),
    ("C", "c"),
];
/// Bytes that are further from Rust's than this differ, and only this share of them may.
const TOLERANCE: (u8, f64) = (3, 0.001);

const LEGEND: &str = "\
Each time is the median frame in milliseconds, and in brackets the CPU's part, up to the submit.
A dash marks what an interface lacks. \"Bevy, unlit\" is the same app with no `Lighting2d`.
Only C brings the pixels back to memory, and its CPU part is all of `rushlight_render_behind`.
It has no calls for 3D, so it plays those scenes' files.
The command line's queries include starting the program and loading the scene.";

/// A whole frame and its CPU time in milliseconds, by column.
type Times = HashMap<String, [f64; 2]>;

pub fn run(options: &Options) -> Result<()> {
    let folder =
        options.packed.as_ref().map_or(Ok(root().join("target/interfaces")), path::absolute)?;
    let programs = if options.packed.is_some() {
        Programs::packed_in(&folder)
    } else {
        fs::create_dir_all(&folder)?;
        let programs = Programs::build(if options.debug { "dev" } else { "release" }, &folder)?;
        if let Some(pack) = &options.pack {
            return programs.pack_into(pack);
        }
        setup::ensure_adapter(&programs.rushlight)?;
        programs
    };
    run_program(setup::quiet_drivers(&mut Command::new(&programs.rushlight)).arg("adapter"))?;
    fs::write(folder.join("bush.png"), survey::scenes::bush().to_png()?)?;

    println!("\n| What | How many | Size | {} |", COLUMNS.map(|column| column.0).join(" | "));
    println!("{}|", "|---".repeat(3 + COLUMNS.len()));
    let mut faults = Vec::new();
    for case in cases::all().iter().filter(|case| survey::is_wanted(case.feature, &options.words)) {
        let name = survey::file_name(&format!("{} {}", case.feature, case.count));
        let folder = &fresh_folder(folder.join(format!("{name}-{}", case.scale.size()[0])))?;
        let times = Trial { case, programs: &programs, folder, frames: options.frames }.run()?;
        let cell = |(_, name)| match times.get(name) {
            None => "–".to_owned(),
            Some([whole, cpu]) if case.task == Task::Draw => format!("{whole:.2} ({cpu:.2})"),
            Some([whole, _]) => format!("{whole:.2}"),
        };
        let ([width, height], cells) = (case.scale.size(), COLUMNS.map(cell).join(" | "));
        println!("| {} | {} | {width}×{height} | {cells} |", case.feature, case.count);
        let others = ["cli", "bevy", "c"].into_iter().filter(|&name| times.contains_key(name));
        faults.extend(others.filter_map(|name| compare(folder, name).err()));
    }
    println!("\n{LEGEND}");
    faults.iter().for_each(|fault| eprintln!("{fault:#}"));
    ensure!(faults.is_empty(), "the interfaces did not all do the same");
    println!("All drew and answered the same. The scenes are in {}", folder.display());
    Ok(())
}

fn compare(folder: &Path, name: &str) -> Result<()> {
    let path = folder.join(name).with_extension("bytes");
    let (found, expected) = (fs::read(&path)?, fs::read(folder.join("rust.bytes"))?);
    ensure!(found.len() == expected.len(), "{} has the wrong size", path.display());
    let wrong = found.iter().zip(expected).filter(|(a, b)| a.abs_diff(*b) > TOLERANCE.0).count();
    let share = wrong as f64 / found.len() as f64;
    ensure!(share <= TOLERANCE.1, "{:.2}% of {} differs", 100.0 * share, path.display());
    Ok(())
}

struct Trial<'a> {
    case: &'a Case,
    programs: &'a Programs,
    folder: &'a Path,
    frames: u32,
}

impl Trial<'_> {
    fn run(&self) -> Result<Times> {
        let Self { case, programs, .. } = self;
        let points = case.points();
        self.write("scene.toml", &case.scene)?;
        self.write("points.txt", points.join("\n"))?;
        if let Some(map) = &case.map {
            self.write("map.tmx", map)?;
            self.write("tiles.png", survey::scenes::tiles().to_png()?)?;
        }
        let mut times = Times::new();
        for program in [&programs.rust_and_bevy, &programs.c] {
            let arguments = ["scene.toml", &self.frames.to_string(), case.task.name()];
            let said = String::from_utf8(output_of(self.command(program).args(arguments))?)?;
            let words = Vec::from_iter(said.split_whitespace());
            for [name, whole, cpu] in words.as_chunks().0 {
                times.insert((*name).to_owned(), [whole.parse()?, cpu.parse()?]);
            }
        }
        let (time, bytes) = match case.task {
            Task::Draw => self.bench()?,
            Task::Light => self.probe(&points)?,
            Task::Sight => return Ok(times),
        };
        times.insert("cli".to_owned(), time);
        self.write("cli.bytes", bytes)?;
        Ok(times)
    }

    fn bench(&self) -> Result<([f64; 2], Vec<u8>)> {
        let json = self.rushlight("bench", &["--json", &format!("--frames={}", self.frames)])?;
        let report: Value = serde_json::from_slice(&json)?;
        let time = ["median_ms", "cpu_ms"].map(|key| report[key].as_f64().unwrap_or(f64::NAN));
        self.rushlight("render", &[&second_frame(), "-ocli.png"])?;
        Ok((time, Canvas::load(&self.folder.join("cli.png"))?.into_bytes()))
    }

    fn probe(&self, points: &[String]) -> Result<([f64; 2], Vec<u8>)> {
        let (start, time) = (Instant::now(), second_frame());
        let arguments = Vec::from_iter(points.iter().map(String::as_str).chain(["--json", &time]));
        let json = self.rushlight("probe", &arguments)?;
        let time = start.elapsed().as_secs_f64() * 1e3;
        let report: Value = serde_json::from_slice(&json)?;
        let level = |point: &Value| Some((point["light"][0].as_f64()? * 255.0).round() as u8);
        let levels = report["points"].as_array().and_then(|all| all.iter().map(level).collect());
        Ok(([time; 2], levels.context("`rushlight probe` gave no light")?))
    }

    fn rushlight(&self, verb: &str, arguments: &[&str]) -> Result<Vec<u8>> {
        output_of(self.command(&self.programs.rushlight).args([verb, "scene.toml"]).args(arguments))
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        bindings::within(self.folder, &self.programs.c_library, &mut command);
        command
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        Ok(fs::write(self.folder.join(name), contents)?)
    }
}

fn second_frame() -> String {
    format!("--time={}", 1.0 / 60.0)
}
