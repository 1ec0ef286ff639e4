//! Keeps the scene in step with the document and with the files on the disk.

use std::path::{Path, PathBuf};

use rushlight_scene::{Error, FileKind, LiveScene, LoadOptions, Scene};

use crate::{document::Document, starter};

pub struct Project {
    pub document: Document,
    pub live: LiveScene,
    /// Why the latest load failed.
    pub error: Option<Error>,
    /// Counts the loads that worked.
    pub generation: u64,
    /// What the user named, which may be a map, sprite or model.
    input: PathBuf,
    options: LoadOptions,
    /// The text of the latest load, or `None` if that was of the input on its own.
    loaded: Option<String>,
}

impl Project {
    pub fn open(input: &Path, options: LoadOptions) -> Result<Self, Error> {
        let is_scene = FileKind::of(input) == Some(FileKind::Scene);
        let document = is_scene.then(|| Document::open(input)).flatten();
        let loaded = document.as_ref().map(|document| document.text().to_owned());
        let live = LiveScene::load(input, loaded.as_deref(), options.clone())?;
        let document = document
            .unwrap_or_else(|| starter::around(input, live.scene(), options.size.is_some()));
        Ok(Self {
            document,
            live,
            error: None,
            generation: 0,
            input: input.into(),
            options,
            loaded,
        })
    }

    /// Loads the scene again if the document has changed or, with `look_at_disk`, a file has.
    /// Says whether it tried.
    pub fn refresh(&mut self, look_at_disk: bool) -> bool {
        if look_at_disk {
            self.document.look_at_disk();
        }
        let (path, text) = source(&self.document, &self.input);
        if text == self.loaded.as_deref() && !(look_at_disk && self.live.is_stale()) {
            return false;
        }
        self.error = self.live.reload(path, text).err();
        self.generation += u64::from(self.error.is_none());
        self.loaded = text.map(str::to_owned);
        true
    }

    /// Loads a copy of the scene, unsaved edits included, on whichever thread calls it.
    pub fn loader(&self) -> impl FnOnce() -> Result<Scene, Error> + Send + use<> {
        let (path, text) = source(&self.document, &self.input);
        let (path, text, options) =
            (path.to_owned(), text.map(str::to_owned), self.options.clone());
        move || match text {
            Some(text) => Scene::from_text(&text, path, &options),
            None => Scene::load_with(path, &options),
        }
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.live.files().chain([self.document.path()]).map(Path::to_owned).collect()
    }

    /// The name of the file that saving writes.
    pub fn name(&self) -> String {
        file_name(self.document.path())
    }

    pub fn title(&self) -> String {
        let name = file_name(source(&self.document, &self.input).0);
        let edits = if self.document.has_edits() { "*" } else { "" };
        let error = if self.error.is_some() { " (error)" } else { "" };
        format!("{name}{edits}{error} - rushlight")
    }
}

/// A map, sprite or model is shown on its own until there is something to say about it.
fn source<'a>(document: &'a Document, input: &'a Path) -> (&'a Path, Option<&'a str>) {
    match document.has_file() || document.has_edits() {
        true => (document.path(), Some(document.text())),
        false => (input, None),
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
