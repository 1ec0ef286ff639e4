use std::path::PathBuf;

use clap::{Args, ValueHint};
use rushlight::{Outline, OutlineKind};
use rushlight_scene::Saver;
use serde::Serialize;

use super::{check_extension, load_2d};
use crate::{
    failure::{Failure, Result},
    input::TimedInput,
    terminal,
};

#[derive(Args)]
pub struct Options {
    /// A .json file
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    #[command(flatten)]
    scene: TimedInput,
}

#[derive(Serialize)]
struct Report {
    version: u32,
    outlines: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    kind: OutlineKind,
    points: Vec<[f64; 2]>,
    height: Option<f32>,
    tint: [f32; 3],
    layers: u32,
}

impl From<Outline> for Entry {
    fn from(Outline { points, kind, blocking }: Outline) -> Self {
        // Merging leaves whole numbers a hair off. Adding 0 turns −0 into 0.
        let tidy = |point: rushlight::Vec2| ((point.as_dvec2() * 1e3).round() / 1e3 + 0.0).into();
        let points = points.into_iter().map(tidy).collect();
        let (tint, layers) = (blocking.transmittance().into(), blocking.layers.0);
        Self { kind, points, height: blocking.height, tint, layers }
    }
}

pub fn run(options: &Options) -> Result {
    check_extension(&options.output, &["json"])?;
    let playback = load_2d(&options.scene)?;
    let target = Saver::sparing(playback.scene.files()).target(&options.output)?;
    let outlines = playback.frame.outlines(playback.scene.assets()).map_err(Failure::bad_input)?;
    let report = Report { version: 1, outlines: outlines.into_iter().map(Entry::from).collect() };
    let json = serde_json::to_string(&report).map_err(Failure::other)? + "\n";
    target.make_folder()?;
    target.draft_of(json.as_bytes())?.replace()?;
    if report.outlines.is_empty() {
        terminal::tell(format_args!(
            "warning: {}: nothing blocks light, so there is no outline; a map's walls are those \
             that its `occluders` name",
            options.scene.input.path.display()
        ));
    }
    Ok(())
}
