//! The document that a scene is read from: its file, with the overrides put in.

use std::{path::Path, sync::Arc};

use toml::de::DeValue;

use crate::{
    Error,
    aseprite::is_aseprite,
    document::{self, Document, Fault},
    error::{Result, Source, excerpt},
    format::{SceneFile, VERSION},
    limits,
};

pub(super) struct Input<'a> {
    document: Document<'a>,
    path: &'a Path,
    /// `None` for a map, sprite or model on its own.
    source: Option<&'a Arc<Source>>,
    /// Each override's text, and the keys that lead to what it set.
    overrides: Vec<(&'a str, Vec<String>)>,
    pub is_lone_model: bool,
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
        Ok(Self {
            document,
            path: &source.path,
            source: Some(source),
            overrides: Vec::new(),
            is_lone_model: false,
        })
    }

    /// The scene that shows one map and nothing else.
    pub fn lone_map(path: &'a Path) -> Result<Self> {
        Self::lone_art(path, "map.0.file")
    }

    /// The scene that shows one sprite and nothing else.
    pub fn lone_sprite(path: &'a Path) -> Result<Self> {
        Self::lone_art(path, "sprite.0.image")
    }

    fn lone_art(path: &'a Path, key: &str) -> Result<Self> {
        let mut input = Self::lone(path, key)?;
        input
            .document
            .set("background", DeValue::String("transparent".into()))
            .map_err(Error::new)?;
        Ok(input)
    }

    /// The scene that shows one model and nothing else.
    pub fn lone_model(path: &'a Path) -> Result<Self> {
        Ok(Self { is_lone_model: true, ..Self::lone(path, "mesh.0.file")? })
    }

    fn lone(path: &'a Path, key: &str) -> Result<Self> {
        let mut document = Document::empty();
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        document.set(key, DeValue::String(file)).map_err(Error::new)?;
        Ok(Self { document, path, source: None, overrides: Vec::new(), is_lone_model: false })
    }

    /// Whether an override sets this top-level key.
    pub fn overrides(&self, key: &str) -> bool {
        self.overrides.iter().any(|(_, path)| path[0] == key)
    }

    pub fn has_moving_values(&self) -> bool {
        self.document.has_key(&["sine", "orbit", "flicker", "keys"])
    }

    pub fn is_lone_sprite(&self) -> bool {
        self.source.is_none() && is_aseprite(self.path)
    }

    pub fn is_lone_map(&self) -> bool {
        self.source.is_none() && !self.is_lone_model && !self.is_lone_sprite()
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
        fault.add_way_out(error)
    }

    fn override_error(&self, text: &str, cause: impl std::fmt::Display) -> Error {
        Error::new(format!("{cause}\n --> --set {} (on {})", excerpt(text), self.path.display()))
    }
}
