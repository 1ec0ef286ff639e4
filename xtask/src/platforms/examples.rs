//! The examples as their golden pictures show them, and whether a platform draws the same.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

use crate::{canvas::Canvas, fresh_folder, golden::GOLDEN, root};

const LIST: &str = include_str!("../../../crates/rushlight-cli/tests/program/examples.txt");

pub struct Example {
    pub name: &'static str,
    /// From the `examples` folder.
    pub path: &'static str,
    /// Of `rushlight render`: names and values in turn.
    pub options: Vec<&'static str>,
}

/// What a platform can draw beside 2D light.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Reach {
    NoCompute,
    No3d,
    All,
}

impl Example {
    /// All of them, if there are no names.
    pub fn named(names: &[String]) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for mut words in LIST.lines().map(str::split_whitespace) {
            let path = words.next().context("an empty line among the examples")?;
            let name = Path::new(path).file_stem().and_then(|it| it.to_str()).unwrap_or(path);
            all.push(Self { name, path, options: words.collect() });
        }
        for name in names {
            ensure!(all.iter().any(|it| it.name == name), "there is no example `{name}`");
        }
        all.retain(|it| names.is_empty() || names.iter().any(|name| name == it.name));
        Ok(all)
    }

    fn needs(&self) -> Reach {
        match self.name {
            "courtyard" | "cube" | "filters" | "glass" => Reach::All,
            "cave" => Reach::No3d,
            _ => Reach::NoCompute,
        }
    }

    /// Has the program that `rushlight` starts draw it into `file`.
    pub fn render(&self, mut rushlight: Command, file: &Path) -> Result<()> {
        // Relative paths mean the same to a Windows program.
        rushlight.current_dir(root()).arg("render").arg(format!("examples/{}", self.path));
        let output =
            rushlight.args(&self.options).arg("-o").arg(file.strip_prefix(root())?).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }

    /// Drivers differ on the edges of triangles and on textures seen at a slant, so 3D is compared
    /// by the mean colours of squares.
    fn compare(&self, file: &Path) -> Result<String> {
        let (side, steps, least) = match self.name {
            "filters" => (8, 32, 99.0),
            _ if self.needs() == Reach::All => (4, 10, 99.0),
            _ => (1, 3, 99.5),
        };
        let golden = Canvas::load(&root().join(GOLDEN).join(self.name).with_extension("png"))?;
        let found = Canvas::load(file)?;
        let size = |picture: &Canvas| (picture.width(), picture.height());
        ensure!(size(&found) == size(&golden), "its size is {:?}", size(&found));
        let (columns, rows) = (golden.width() / side, golden.height() / side);
        let is_near = |cell: &i32| {
            (0..3).all(|channel| {
                let miss = |at: i32| {
                    let (x, y) =
                        (cell % columns * side + at % side, cell / columns * side + at / side);
                    i32::from(golden.at(x, y)[channel]) - i32::from(found.at(x, y)[channel])
                };
                (0..side * side).map(miss).sum::<i32>().abs() <= steps * side * side
            })
        };
        let share =
            100.0 * (0..columns * rows).filter(is_near).count() as f64 / f64::from(columns * rows);
        let verdict = format!("{share:.2}% of its {side}×{side} squares are within {steps}/255");
        ensure!(share >= least, "only {verdict}");
        Ok(verdict)
    }
}

/// Has `draw` write each example's PNG, or fail with the words that refuse it.
pub fn check_all(
    platform: &str,
    reach: Reach,
    examples: &[Example],
    mut draw: impl FnMut(&Example, &Path) -> Result<()>,
) -> Result<()> {
    let folder = fresh_folder(super::folder(platform))?;
    let mut faults = 0;
    for example in examples {
        let file = folder.join(example.name).with_extension("png");
        let outcome = match (draw(example, &file), example.needs() <= reach) {
            (Err(error), false) if error.to_string().contains("cannot be drawn on") => {
                Ok("is refused by name".to_owned())
            }
            (drawn, _) => drawn.and_then(|()| example.compare(&file)),
        };
        faults += usize::from(outcome.is_err());
        let verdict = outcome.unwrap_or_else(|error| format!("FAILED: {error:#}"));
        println!("{platform}: {}: {verdict}", example.name);
    }
    ensure!(
        faults == 0,
        "{faults} of the examples differ; see {}",
        fs::canonicalize(folder)?.display()
    );
    Ok(())
}
