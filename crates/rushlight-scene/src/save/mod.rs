//! The one way in which files are saved.
//!
//! A [`Saver`] finds where a path leads and refuses what must not be replaced. The [`SaveTarget`]
//! that it gives is written as a hidden [`Draft`], which then takes the file's place in one step.

mod draft;
mod inputs;
mod links;

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

pub use self::draft::Draft;
use self::inputs::Inputs;
use crate::Error;

/// Makes or replaces a file in one step once the new one is on the disk, so a failure or a crash
/// leaves the old one as it was. A link stays a link, and its target gets the bytes. Permissions
/// stay, and a read-only file is refused.
pub fn replace_file(path: impl AsRef<Path>, contents: &[u8]) -> Result<(), Error> {
    Ok(Saver::default().target(path.as_ref())?.draft_of(contents)?.replace()?)
}

/// Why a file was not saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The path leads to a file that was read.
    #[error(
        "{} would replace the input {}, so nothing was written\n  \
         = help: give the output another name or folder",
        path.display(),
        input.display()
    )]
    IsInput {
        /// The output, as it was named.
        path: PathBuf,
        /// The input, as it was named.
        input: PathBuf,
    },
    /// The file is read-only, or the system has refused.
    #[error(
        "cannot write {}: {cause}\n  \
         = help: name a file that you can write to, in a folder that exists and has room",
        path.display()
    )]
    CannotWrite {
        /// The output, as it was named.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
}

impl From<SaveError> for Error {
    fn from(error: SaveError) -> Self {
        Self::new(error)
    }
}

/// Decides where output may go. The default one has no input to spare.
#[derive(Debug, Default)]
pub struct Saver {
    inputs: Inputs,
}

impl Saver {
    /// One that never replaces these files, such as [a scene's](crate::Scene::files), however
    /// their paths are spelt.
    pub fn sparing(inputs: &[PathBuf]) -> Self {
        Self { inputs: Inputs::new(inputs) }
    }

    /// Follows the links in `path`, and checks that what it leads to may be written. It changes
    /// nothing, so a program can ask about all its outputs before it writes the first.
    pub fn target(&self, path: &Path) -> Result<SaveTarget, SaveError> {
        let cannot_write = |cause| SaveError::CannotWrite { path: path.to_owned(), cause };
        let file = links::resolve(path).map_err(cannot_write)?;
        if let Some(input) = self.inputs.find(&file) {
            return Err(SaveError::IsInput { path: path.to_owned(), input: input.to_owned() });
        }
        check_writable(&file).map_err(cannot_write)?;
        Ok(SaveTarget { path: path.to_owned(), file })
    }
}

/// Renaming over a file asks only for the right to its folder, so the file's own is tested here.
fn check_writable(file: &Path) -> io::Result<()> {
    match fs::metadata(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
        Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a plain file")),
        // The superuser could open it all the same.
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
        }
        Ok(_) => File::options().write(true).open(file).map(drop),
    }
}

/// A file that may be made or replaced.
#[derive(Clone, Debug)]
pub struct SaveTarget {
    /// As it was named, for errors.
    path: PathBuf,
    /// Absolute, and free of links.
    file: PathBuf,
}

impl SaveTarget {
    /// The folder that the file really lies in, which need not exist yet.
    pub fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(&self.file)
    }

    /// Makes that folder, and those above it, if they are missing.
    pub fn make_folder(&self) -> Result<(), SaveError> {
        fs::create_dir_all(self.folder()).map_err(|cause| self.error(cause))
    }

    /// Writes these contents beside the file.
    pub fn draft_of(&self, contents: &[u8]) -> Result<Draft, SaveError> {
        self.draft_in(self.folder(), |file| file.write_all(contents))
    }

    /// The error that says that this file cannot be written.
    pub fn error(&self, cause: io::Error) -> SaveError {
        SaveError::CannotWrite { path: self.path.clone(), cause }
    }
}
