//! What a path leads to, and what its name says of it.

use std::{
    ffi::OsStr,
    fs,
    path::{Component, Path, PathBuf},
};

use super::FileError;
use crate::error::nearest;

/// The kinds of file that a [`Scene`](crate::Scene) loads from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// `.toml`
    Scene,
    /// `.tmx`, `.tmj`, `.json`, `.xml` or `.ldtk`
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
            "tmx" | "tmj" | "json" | "xml" | "ldtk" => Self::Map,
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

/// The file that `name` means in `folder`. Files made on Windows use backslashes, and work there
/// in any letter case.
pub(crate) fn locate(folder: &Path, name: &str) -> PathBuf {
    let name = PathBuf::from(name.replace('\\', "/"));
    let step = |parent: PathBuf, part: Component| {
        let exact = parent.join(part);
        if exact.exists() {
            return exact;
        }
        let wanted = part.as_os_str().to_string_lossy().to_lowercase();
        let alike = entries(&parent).into_iter().find(|entry| entry.to_lowercase() == wanted);
        alike.map_or(exact, |entry| parent.join(entry))
    };
    name.components().fold(folder.to_owned(), step)
}

/// The one name that all paths to a file share.
pub(crate) fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn entries(folder: &Path) -> Vec<String> {
    let listing = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<_> = listing.flat_map(|entry| entry.file_name().into_string()).collect();
    names.sort();
    names
}

pub(super) fn unreadable(path: &Path, error: std::io::Error) -> FileError {
    let siblings = path.parent().map(entries).unwrap_or_default();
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
