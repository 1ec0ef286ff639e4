//! Shows how the examples' pictures have changed, and accepts the changes.
//!
//! The test in `rushlight-cli` draws the pictures and judges them, so the two cannot disagree.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};

use crate::{
    canvas::{Canvas, Rgba},
    cargo, fresh_folder, root, setup,
};

pub const GOLDEN: &str = "crates/rushlight-cli/tests/golden";
const TEST: [&str; 4] = ["test", "--workspace", "--test", "program"];

pub fn review(accept: bool) -> Result<()> {
    let rushlight = cargo::build("rushlight", &[&TEST[..], &["--no-run"]].concat())?;
    setup::ensure_adapter(&rushlight)?;
    let sheets = fresh_folder(root().join("target/golden"))?;
    let changed = fresh_folder(sheets.join("changed"))?;
    let mut test = cargo::command(&TEST);
    test.arg("golden::each_example").env("RUSHLIGHT_CHANGED_PICTURES", &changed);
    let outcome = setup::quiet_drivers(&mut test).output().context("cannot start cargo")?;

    let mut files = fs::read_dir(&changed)?.map(|it| Ok(it?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    if files.is_empty() {
        let report = String::from_utf8_lossy(&outcome.stdout);
        ensure!(outcome.status.success(), "the test failed, though no picture changed:\n{report}");
        println!("Every example matches its golden picture.");
        return Ok(());
    }
    for file in &files {
        let name = file.file_name().unwrap_or_default();
        let (golden, after) = (root().join(GOLDEN).join(name), Canvas::load(file)?);
        let before = match golden.exists() {
            true => Canvas::load(&golden)?,
            false => Canvas::from_fn(0, 0, |_, _| [0; 4]),
        };
        write(&sheets.join(name), &sheet(&before, &after).to_png()?)?;
        if accept {
            fs::create_dir_all(root().join(GOLDEN))?;
            write(&golden, &after.to_small_png()?)?;
        }
    }
    ensure!(
        accept,
        "{} of the pictures changed. Each sheet above shows before, after and the difference, \
         from the top. If they are right, run `cargo xtask golden --accept`.",
        files.len()
    );
    Ok(())
}

fn write(path: &Path, png: &[u8]) -> Result<()> {
    fs::write(path, png).with_context(|| format!("cannot write {}", path.display()))?;
    println!("Wrote {}", path.display());
    Ok(())
}

/// Before, after and the difference, one below the other and twice as large.
fn sheet(before: &Canvas, after: &Canvas) -> Canvas {
    const GAP: i32 = 2;
    let width = before.width().max(after.width());
    let row = before.height().max(after.height()) + GAP;
    Canvas::from_fn(2 * width, 2 * (3 * row - GAP), |x, y| {
        let (panel, x, y) = (y / 2 / row, x / 2, y / 2 % row);
        match panel {
            _ if y >= row - GAP => [255; 4],
            0 => before.at(x, y),
            1 => after.at(x, y),
            _ => difference(before.at(x, y), after.at(x, y)),
        }
    })
}

/// Orange where a channel has risen and blue where one has fallen, at full strength from 32/255.
fn difference(before: Rgba, after: Rgba) -> Rgba {
    let rise = |from: Rgba, to: Rgba| {
        (0..4).map(|at| to[at].saturating_sub(from[at]).saturating_mul(8)).fold(0, u8::max)
    };
    let (up, down) = (rise(before, after), rise(after, before));
    [up, up.max(down) / 2, down, 255]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_shows_before_after_and_where_light_came_or_went() {
        let grey = |level| [level, level, level, 255];
        let before = Canvas::from_fn(3, 1, |_, _| grey(100));
        let after = Canvas::from_fn(3, 1, |x, _| grey(90 + 10 * x as u8));
        let sheet = sheet(&before, &after);
        assert_eq!([sheet.at(0, 0), sheet.at(0, 6)], [grey(100), grey(90)]);
        let differences = [0, 2, 4].map(|x| sheet.at(x, 12));
        assert_eq!(differences, [[0, 40, 80, 255], grey(0), [80, 40, 0, 255]]);
    }
}
