//! The live window of rushlight: shows, edits and saves lit scenes.
//!
//! The scene file's text is the one source of truth. An edit changes the text, and the scene is
//! loaded from that, so the picture is always what the saved file would give.

mod action;
mod canvas;
mod chrome;
mod clock;
mod document;
mod editor;
mod export;
mod inspector;
mod project;
mod selection;
mod starter;
mod watch;
mod window;

use std::path::Path;

use rushlight_scene::LoadOptions;

pub use self::export::{Export, Exporter};
use self::{editor::Editor, project::Project};

/// Why the viewer could not open, or could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input does not load.
    #[error(transparent)]
    Scene(#[from] rushlight_scene::Error),
    /// There is no graphics device.
    #[error(transparent)]
    Graphics(#[from] rushlight::Error),
    /// There is no window.
    #[error("cannot open a window: {0}\n  = help: without a display, use `rushlight render`")]
    Window(String),
}

/// Shows a scene file, or a map, sprite or model on its own, until the window is closed.
/// Call it once, on the main thread.
pub fn run(path: &Path, options: LoadOptions, exporter: Exporter) -> Result<(), Error> {
    window::run(&mut Editor::new(Project::open(path, options)?, exporter))
}
