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

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_export_does_not_replace_an_image_of_the_unsaved_scene() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("art.png");
        image::RgbaImage::new(4, 4).save(&path).unwrap();
        let (before, text) = (fs::read(&path).unwrap(), "[[sprite]]\nimage = 'art.png'");
        let scene = Scene::from_text(text, folder.path().join("a.toml"), &Default::default());
        let wanted = Export { path, time: 0.0, frames: 1, fps: 1.0 };
        let message = export(scene.unwrap(), &wanted, &|| true).unwrap_err();
        assert!(message.contains("would replace the input"), "{message}");
        assert_eq!(fs::read(wanted.path).unwrap(), before);
    }
}
