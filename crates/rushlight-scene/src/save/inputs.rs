//! Knows the files that were read, under any of their names.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rustc_hash::FxHashMap;
use same_file::is_same_file;

/// Indexed, since a long sequence asks about each of its frames.
#[derive(Debug, Default)]
pub(super) struct Inputs {
    by_length: FxHashMap<u64, Vec<PathBuf>>,
    by_lowercase: FxHashMap<String, PathBuf>,
}

impl Inputs {
    pub fn new(paths: &[PathBuf]) -> Self {
        let mut inputs = Self::default();
        for path in paths {
            // A scene that was loaded from a text has no file of its own.
            if let (Ok(metadata), Ok(file)) = (fs::metadata(path), fs::canonicalize(path)) {
                inputs.by_length.entry(metadata.len()).or_default().push(path.clone());
                inputs.by_lowercase.insert(lowercase(&file), path.clone());
            }
        }
        inputs
    }

    /// The input that a path which is free of links stands for.
    pub fn find(&self, file: &Path) -> Option<&Path> {
        let input = match fs::metadata(file) {
            // The test opens the file, and opening a pipe would wait.
            Ok(metadata) if !metadata.is_file() => None,
            Ok(metadata) => {
                let mut alike = self.by_length.get(&metadata.len())?.iter();
                alike.find(|input| is_same_file(input, file).unwrap_or(false))
            }
            // Scenes find their files in any letter case, so the next load could read this one.
            Err(_) => self.by_lowercase.get(&lowercase(file)),
        };
        input.map(PathBuf::as_path)
    }
}

fn lowercase(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}
