//! The scene that a command works on.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use rushlight::{Assets, Camera, Channel, Frame, Headless, Picture, UVec2};
use rushlight_scene::{LoadOptions, Scene};

use crate::{
    failure::{Failure, Result},
    magnify::magnify,
    terminal, values,
};

#[derive(Args)]
pub struct Input {
    /// A scene file (.toml), or a map (.tmx, .tmj, .json, .world, .ldtk), sprite (.aseprite, .ase) or model (.gltf, .glb) on its own
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    pub path: PathBuf,
    /// The picture's size in pixels, in place of the scene's
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<UVec2>,
    /// Change a value of the scene, such as camera.zoom=2; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    overrides: Vec<String>,
}

/// The input at one time.
#[derive(Args)]
pub struct TimedInput {
    #[command(flatten)]
    pub input: Input,
    /// The time in the scene, in seconds
    #[arg(long, value_name = "S", default_value = "0", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true)]
    pub time: f64,
}

impl TimedInput {
    pub fn load(&self) -> Result<Playback> {
        self.input.load(self.time)
    }
}

impl Input {
    pub fn options(&self) -> LoadOptions {
        LoadOptions { size: self.size, overrides: self.overrides.clone() }
    }

    /// Loads the scene, prints its warnings, and makes sure that its frame at `time` can be drawn.
    pub fn load(&self, time: f64) -> Result<Playback> {
        let scene = Scene::load_with(&self.path, &self.options())?;
        for warning in scene.warnings() {
            terminal::tell(format_args!("warning: {warning}"));
        }
        let mut playback = Playback::new(scene);
        playback.seek(time)?;
        let Playback { scene, frame, camera, .. } = &playback;
        frame.validate(scene.assets()).and_then(|()| camera.validate()).map_err(|error| {
            Failure::bad_input(format!("{} at {time} s: {error}", self.path.display()))
        })?;
        frame.custom_passes.iter().try_for_each(rushlight::check_custom_pass)?;
        Ok(playback)
    }
}

/// A scene, and what it shows at one time.
pub struct Playback {
    pub scene: Scene,
    pub frame: Frame,
    pub camera: Camera,
    pub size: UVec2,
    /// How many times as large as the scene's own the picture is.
    scale: f32,
}

/// One of the methods by which [`Headless`] draws a frame.
pub type Draw<T> =
    fn(&mut Headless, &Assets, &Frame, &Camera, UVec2) -> std::result::Result<T, rushlight::Error>;

impl Playback {
    /// It shows nothing until it has sought a time.
    pub fn new(scene: Scene) -> Self {
        let (frame, camera) = (Frame::default(), Camera::default());
        Self { size: scene.size(), scene, frame, camera, scale: 1.0 }
    }

    /// Shows the same picture, `scale` times as large.
    pub fn scaled(mut self, scale: f32) -> Result<Self> {
        self.size = (self.size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE);
        self.scale *= scale;
        magnify(&mut self.frame, &mut self.camera, scale)?;
        Ok(self)
    }

    pub fn seek(&mut self, time: f64) -> Result {
        self.scene.play_to(time)?;
        self.camera = self.scene.fill(time, &mut self.frame);
        magnify(&mut self.frame, &mut self.camera, self.scale)
    }

    /// The picture as bands of rows. Unless it is very large, there is one.
    pub fn bands<T: Channel>(
        &self,
        headless: &mut Headless,
    ) -> impl Iterator<Item = Result<Picture<T>>> {
        let Self { scene, frame, camera, size, .. } = self;
        let piece = headless.piece_size(frame, *size);
        let bands = headless.render_bands(scene.assets(), frame, camera, *size, piece);
        bands.map(|band| Ok(band?))
    }

    pub fn draw<T>(&self, headless: &mut Headless, draw: Draw<T>) -> Result<T> {
        Ok(draw(headless, self.scene.assets(), &self.frame, &self.camera, self.size)?)
    }
}
