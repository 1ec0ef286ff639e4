use rushlight_scene::Scene;
use rushlight_viewer::Export;

use super::render::{self, Request};
use crate::{
    failure::{Failure, Result},
    input::{Input, Playback},
    timeline::Timeline,
};

pub fn run(input: &Input) -> Result {
    rushlight_viewer::run(&input.path, input.options(), export).map_err(|error| match error {
        rushlight_viewer::Error::Scene(error) => error.into(),
        error => Failure::other(error),
    })
}

fn export(
    scene: Scene,
    export: &Export,
    goes_on: &dyn Fn() -> bool,
) -> std::result::Result<(), String> {
    let wanted = Timeline { frames: export.frames, fps: export.fps };
    let request = Request { output: &export.path, start: export.time, wanted, goes_on };
    render::write(&request, || Ok(Playback::new(scene))).map_err(|failure| failure.to_string())
}
