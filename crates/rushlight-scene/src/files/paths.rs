//! What a path leads to, and what its name says of it.

use std::{
    ffi::OsStr,
    path::{Component, Path, PathBuf},
};

use unicode_normalization::UnicodeNormalization;

use super::{FileError, Store};
use crate::error::nearest;

/// The kinds of file that a [`Scene`](crate::Scene) loads from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// `.toml`
    Scene,
    /// `.tmx`, `.tmj`, `.json`, `.xml`, `.world` or `.ldtk`
    Map,
    /// `.aseprite` or `.ase`
    Sprite,
    /// `.gltf` or `.glb`
    Model,
}

impl FileKind {
    /// The kind that the end of a name stands for, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        Some(match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "toml" => Self::Scene,
            "tmx" | "tmj" | "json" | "xml" | "world" | "ldtk" => Self::Map,
            "aseprite" | "ase" => Self::Sprite,
            "gltf" | "glb" => Self::Model,
            _ => return None,
        })
    }
}

pub(crate) fn is_aseprite(path: impl AsRef<Path>) -> bool {
    FileKind::of(path) == Some(FileKind::Sprite)
}

/// The folder that paths in a file are relative to.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// A name with each letter and its accents as one character, which is Unicode's NFC.
pub(crate) fn composed(name: &str) -> String {
    name.nfc().collect()
}

impl Store {
    /// The file that `name` means in `folder`. Files made on Windows use backslashes, and work
    /// there in any letter case. On macOS, an `é` finds its file as one character or two.
    pub fn locate(&self, folder: &Path, name: &str) -> PathBuf {
        let name = PathBuf::from(name.replace('\\', "/"));
        self.follow(folder, &name, &[composed, |name| composed(&name.to_lowercase())])
    }

    /// A path from the user, with its accents as the store has them.
    pub fn as_stored(&self, path: &Path) -> PathBuf {
        match self.exists(path) {
            true => path.to_owned(),
            false => self.follow(Path::new(""), path, &[composed]),
        }
    }

    /// Where a step is not there, it takes the entry that the first of `likenesses` makes equal.
    fn follow(&self, folder: &Path, steps: &Path, likenesses: &[fn(&str) -> String]) -> PathBuf {
        let step = |parent: PathBuf, part: Component| {
            let exact = parent.join(part);
            if self.exists(&exact) {
                return exact;
            }
            let (wanted, entries) = (part.as_os_str().to_string_lossy(), self.entries(&parent));
            let alike = likenesses.iter().find_map(|likeness| {
                let wanted = likeness(&wanted);
                entries.iter().find(|entry| likeness(entry) == wanted)
            });
            alike.map_or(exact, |entry| parent.join(entry))
        };
        steps.components().fold(folder.to_owned(), step)
    }

    pub(super) fn unreadable(&self, path: &Path, error: std::io::Error) -> FileError {
        let siblings = path.parent().map(|folder| self.entries(folder)).unwrap_or_default();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_its_stem = |stem: &OsStr| stem.eq_ignore_ascii_case(&*name);
        let names = siblings.iter().map(String::as_str);
        let whole: Vec<_> =
            names.clone().filter(|it| Path::new(it).file_stem().is_some_and(is_its_stem)).collect();
        let help = match nearest(&name, names) {
            Some(sibling) if sibling == name => "check that you may read it".to_owned(),
            _ if !whole.is_empty() => format!("did you mean `{}`?", whole.join("` or `")),
            Some(sibling) => format!("did you mean `{sibling}`?"),
            None => "check the path; one in a file is relative to that file".to_owned(),
        };
        FileError::new(path, error, help)
    }
}
