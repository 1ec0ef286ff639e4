//! Times the program on small, large and still scenes, to see how it scales.

pub mod scenes;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::Result;
use clap::Args;
use serde_json::Value;

use self::scenes::{MIDDLE_OF_MAP, Text, VIEW, WHOLE_MAP};
use crate::{cargo, output_of, root, setup};

#[derive(Args)]
pub struct Options {
    /// Run only the rows whose names hold one of these
    #[arg(value_name = "WORD")]
    words: Vec<String>,
}

/// A row of the table, its scene, and further arguments of `rushlight bench`.
type Case = (&'static str, String, &'static [&'static str]);

fn cases() -> Vec<Case> {
    let soft = "radius = 4";
    let lit = |lights, keys| Text::floor().boxes(256, "").lights(lights, keys);
    let among = |table, count, keys| Text::floor().lights(64, soft).add(count, table, keys);
    let still = || {
        Text::floor().boxes(1024, "").add(
            512,
            "[[light]]",
            "position = HERE; radius = 4; intensity = 0.03",
        )
    };
    let pebble = "rect = [0, 0, 5, 5]; position = ASTIR";
    let bush = "image = \"bush.png\"; position = HERE; occluder = true";
    let crowd = |keys: &str| {
        let person = "image = \"farmer.png\"; animation = { grid = [20, 24], fps = 8 }; \
                      origin = \"bottom\"; position = ASTIR";
        let sun = "sun = { direction = 60, elevation = 35, softness = 4 }; intensity = 0.3";
        let lit = Text::floor().lights(64, "radius = 4; reach = 150").add(1, "[[light]]", sun);
        lit.add(1000, "[[sprite]]", &format!("{person}; {keys}"))
    };
    let low_box = "[[occluder]]; rect = [-5, -4, 10, 4]; height = 20; position = ASTIR";
    let row = |name, text: Text| (name, text.finish(), &[][..]);
    vec![
        row("64 lights, 256 boxes", lit(64, soft)),
        (
            "the same at 320×180",
            lit(64, soft).finish(),
            &["--size=320x180", "--set=camera={center=[640,360],zoom=0.25}"],
        ),
        (
            "the same at 3840×2160",
            lit(64, soft).finish(),
            &["--size=3840x2160", "--set=camera={center=[640,360],zoom=3}"],
        ),
        row("640 lights", lit(640, soft)),
        row("ten times the world", Text::floor().over(10.0).boxes(2560, "").lights(640, soft)),
        row("lights of radius 64", lit(64, "radius = 64")),
        row("lights with haze", lit(64, "radius = 4; haze = 0.2")),
        row("2,000 moving occluders", among("[[occluder]]", 2000, pebble)),
        row("20,000 moving occluders", among("[[occluder]]", 20_000, pebble)),
        (
            "20,000 still occluders, under a moving camera",
            among("[[occluder]]", 20_000, "rect = [0, 0, 5, 5]; position = HERE").finish(),
            &["--set=camera.center={base=[640,360],orbit=3,period=2}"],
        ),
        row("a crowd of cards", crowd("sort_by_y = true; occluder = true")),
        row("a crowd that stands, with boxes", crowd(&format!("sort_by_y = true; {low_box}"))),
        row("a crowd that lies flat, with boxes", crowd(low_box)),
        row("200 traced bushes", among("[[sprite]]", 200, bush)),
        row("512 still lights", still()),
        row("512 still lights and one that moves", still().lights(1, soft)),
        ("the great map", scenes::map_scene("whole.tmx", WHOLE_MAP, VIEW), &[]),
        (
            "the great map, cut to the view",
            scenes::map_scene("middle.tmx", MIDDLE_OF_MAP, VIEW),
            &[],
        ),
    ]
}

pub fn run(options: &Options) -> Result<()> {
    let rushlight = cargo::build("rushlight", &["build", "--release"])?;
    setup::ensure_adapter(&rushlight)?;
    let survey = Survey { options, rushlight, folder: root().join("target/survey") };
    fs::create_dir_all(&survey.folder)?;
    survey.write("bush.png", scenes::bush().to_png()?)?;
    survey.write("farmer.png", fs::read(root().join("examples/village/farmer.png"))?)?;
    survey.write("tiles.png", scenes::tiles().to_png()?)?;
    survey.write("whole.tmx", scenes::map(WHOLE_MAP))?;
    survey.write("middle.tmx", scenes::map(MIDDLE_OF_MAP))?;
    survey.time_frames()?;
    survey.time_commands()
}

/// Whether a row's name holds one of the words, or there are none.
pub fn is_wanted(name: &str, words: &[String]) -> bool {
    words.is_empty() || words.iter().any(|word| name.contains(word))
}

pub fn file_name(row: &str) -> String {
    row.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-")
}

struct Survey<'a> {
    options: &'a Options,
    rushlight: PathBuf,
    folder: PathBuf,
}

impl Survey<'_> {
    fn time_frames(&self) -> Result<()> {
        println!("| Scene | Frame, ms | CPU, ms |\n|---|---|---|");
        for (name, text, arguments) in cases().into_iter().filter(|case| self.wants(case.0)) {
            let file = file_name(name) + ".toml";
            let mut command = self.command("bench", &self.write(&file, text)?);
            let report: Value = serde_json::from_slice(&output_of(
                command.args(["--json", "--frames=15"]).args(arguments),
            )?)?;
            let [frame, cpu] =
                ["median_ms", "cpu_ms"].map(|key| report[key].as_f64().unwrap_or(f64::NAN));
            println!("| {name} | {frame:.1} | {cpu:.2} |");
        }
        Ok(())
    }

    fn time_commands(&self) -> Result<()> {
        let dungeon = root().join("examples/dungeon/dungeon.toml");
        let map = self.write("map.toml", scenes::map_scene("whole.tmx", WHOLE_MAP, VIEW))?;
        let gif = ["-o", "out.gif", "--frames=300", "--fps=50"];
        let commands: [(&str, &str, &Path, &[&str]); 5] = [
            (
                "the dungeon example to a PNG, compiling shaders",
                "render",
                &dungeon,
                &["-o", "out.png"],
            ),
            ("the same with the driver's shader cache", "render", &dungeon, &["-o", "out.png"]),
            ("the same to a GIF of 300 frames", "render", &dungeon, &gif),
            ("loading the great map", "check", &map, &[]),
            ("the great map to a PNG", "render", &map, &["-o", "out.png"]),
        ];
        println!("\n| Command | Seconds |\n|---|---|");
        let cache = self.folder.join("shader-cache");
        if cache.exists() {
            fs::remove_dir_all(&cache)?;
        }
        for (name, verb, input, arguments) in commands.into_iter().filter(|row| self.wants(row.0)) {
            let start = Instant::now();
            output_of(
                self.command(verb, input).args(arguments).env("MESA_SHADER_CACHE_DIR", &cache),
            )?;
            println!("| {name} | {:.2} |", start.elapsed().as_secs_f64());
        }
        Ok(())
    }

    fn wants(&self, name: &str) -> bool {
        is_wanted(name, &self.options.words)
    }

    fn command(&self, verb: &str, input: &Path) -> Command {
        let mut command = Command::new(&self.rushlight);
        setup::quiet_drivers(&mut command).current_dir(&self.folder).arg(verb).arg(input);
        command
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::write(&path, contents)?;
        Ok(path)
    }
}
