//! The document that a scene is read from: its file, with the overrides put in.

use std::{path::Path, sync::Arc};

use toml::de::DeValue;

use crate::{
    Error,
    document::{self, Document, Fault},
    error::{Result, Source, excerpt},
    files::FileKind,
    format::{SceneFile, VERSION},
    limits,
};

pub(super) struct Input<'a> {
    document: Document<'a>,
    path: &'a Path,
    pub kind: FileKind,
    /// `None` for a map, sprite or model on its own.
    source: Option<&'a Arc<Source>>,
    /// Each override's text, and the keys that lead to what it set.
    overrides: Vec<(&'a str, Vec<String>)>,
}

impl<'a> Input<'a> {
    pub fn scene_file(source: &'a Arc<Source>) -> Result<Self> {
        if source.text.len() as u64 > limits::SCENE_FILE_BYTES {
            let (path, most) = (source.path.display(), limits::SCENE_FILE_BYTES >> 20);
            return Err(Error::new(format!("{path} is larger than {most} MiB"))
                .help("move sprites and lights into a map, and vertices into a model"));
        }
        let document = Document::parse(&source.text).map_err(|error| {
            let place = source.place(error.span().unwrap_or_default());
            place.error(format!("this is not valid TOML: {}", error.message())).help(
                "look for a cut-off end, a missing quote, comma or bracket, or a repeated key",
            )
        })?;
        let (path, kind) = (&source.path, FileKind::Scene);
        Ok(Self { document, path, kind, source: Some(source), overrides: Vec::new() })
    }

    /// The scene that shows one map, sprite or model and nothing else.
    pub fn lone(path: &'a Path, kind: FileKind) -> Result<Self, Fault> {
        let key = match kind {
            FileKind::Sprite => "sprite.0.image",
            FileKind::Model => "mesh.0.file",
            _ => "map.0.file",
        };
        let mut document = Document::empty();
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        document.set(key, DeValue::String(file))?;
        if kind != FileKind::Model {
            document.set("background", DeValue::String("transparent".into()))?;
        }
        Ok(Self { document, path, kind, source: None, overrides: Vec::new() })
    }

    /// Whether an override sets this top-level key.
    pub fn overrides(&self, key: &str) -> bool {
        self.overrides.iter().any(|(_, path)| path[0] == key)
    }

    pub fn has_moving_values(&self) -> bool {
        self.document.has_key(&["sine", "orbit", "flicker", "keys"])
    }

    /// Applies one `KEY=VALUE`.
    pub fn apply(&mut self, text: &'a str) -> Result<()> {
        let Some((key, value)) = text.split_once('=') else {
            return Err(self
                .override_error(text, "an override has no `=`")
                .help("write KEY=VALUE, such as light.0.reach=300"));
        };
        let value = document::value(value).map_err(|error| {
            self.override_error(text, format!("the value is not valid TOML: {}", error.message()))
                .help("text in a list or table needs quotes, which a shell must pass on")
        })?;
        let set = self.document.set(key, value);
        let path = set.map_err(|fault| fault.add_way_out(self.override_error(text, &fault)))?;
        self.overrides.push((text, path));
        Ok(())
    }

    pub fn read(&self) -> Result<SceneFile, Fault> {
        // A newer file has newer keys, and its version says more than the first of those would.
        match self.document.read_key::<u32>("version")? {
            None | Some(1..=VERSION) => self.document.read(),
            Some(version) => {
                Err(Fault::new(format!("is {version}, but this rushlight reads version {VERSION}"))
                    .help(format!("update rushlight, or write `version = {VERSION}`"))
                    .under("version"))
            }
        }
    }

    /// Points at the line or the override that holds the fault.
    pub fn explain(&self, fault: &Fault) -> Error {
        let mut newest_first = self.overrides.iter().rev();
        let holder = newest_first.clone().find(|(_, path)| fault.path().starts_with(path));
        let part = newest_first.find(|(_, path)| path.starts_with(fault.path()));
        let place = self.source.zip(self.document.span_of(fault));
        let error = match (holder, place, part) {
            (Some((text, _)), ..) | (None, None, Some((text, _))) => {
                self.override_error(text, fault)
            }
            (None, Some((source, span)), Some((text, _))) => {
                source.place(span).error(fault).note(format!("with --set {}", excerpt(text)))
            }
            (None, Some((source, span)), None) => source.place(span).error(fault),
            (None, None, None) => Error::new(format!("{fault}\n --> {}", self.path.display())),
        };
        match self.document.misplaced_key::<SceneFile>(fault).filter(|_| holder.is_none()) {
            Some(key) => error.help(format!("`{key}` belongs above the first table; move it up")),
            None => fault.add_way_out(error),
        }
    }

    fn override_error(&self, text: &str, cause: impl std::fmt::Display) -> Error {
        Error::new(format!("{cause}\n --> --set {} (on {})", excerpt(text), self.path.display()))
    }
}
