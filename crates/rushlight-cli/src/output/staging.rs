use std::{
    fs::{self, File},
    io::{self, BufWriter},
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use super::{Destination, hold_interrupts};
use crate::failure::{Failure, Result};

/// Holds frames in a hidden folder beside their destination until all are complete, so that a
/// failed run changes no existing file. Dropping it, or Ctrl-C, throws them away.
pub struct Staging<'a> {
    destination: &'a Destination,
    folder: TempDir,
}

impl<'a> Staging<'a> {
    pub fn new(destination: &'a Destination) -> Result<Self> {
        // Found only while publishing, this would leave a sequence half replaced.
        let mut files = destination.files().map(|index| destination.file(index));
        if let Some(file) = files.find(|file| file.is_dir()) {
            return Err(cannot_write(&file, &io::ErrorKind::IsADirectory.into()));
        }
        let mut unfinished = hold_interrupts();
        let folder = fs::create_dir_all(destination.folder())
            .and_then(|()| TempDir::with_prefix_in(".rushlight-", destination.folder()))
            .map_err(|error| cannot_write(&destination.file(0), &error))?;
        unfinished.push(folder.path().to_owned());
        Ok(Self { destination, folder })
    }

    pub fn write(
        &self,
        index: u32,
        contents: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result {
        let write = || {
            let held = hold_interrupts();
            let mut file = BufWriter::new(File::create(self.file(index))?);
            drop(held);
            contents(&mut file)?;
            file.into_inner()?.sync_all()
        };
        write().map_err(|error| cannot_write(&self.destination.file(index), &error))
    }

    /// A folder on the same disk for what is needed only while writing.
    pub fn scratch(&self) -> &Path {
        self.folder.path()
    }

    /// Moves every frame into place.
    pub fn publish(self) -> Result {
        let _held = hold_interrupts();
        self.destination.files().try_for_each(|index| {
            let file = self.destination.file(index);
            fs::rename(self.file(index), &file).map_err(|error| cannot_write(&file, &error))
        })
    }

    fn file(&self, index: u32) -> PathBuf {
        self.folder.path().join(index.to_string())
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        let mut unfinished = hold_interrupts();
        fs::remove_dir_all(self.folder.path()).ok();
        unfinished.retain(|folder| folder != self.folder.path());
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::other(format!(
        "cannot write {}: {error}; give -o a file in a folder that has room and that you can write to",
        path.display()
    ))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_sequence_that_fails_half_way_changes_no_file() {
        let folder = TempDir::new().unwrap();
        let destination = Destination::new(&folder.path().join("##.png"), 2).unwrap();
        fs::write(destination.file(0), "old").unwrap();

        let staging = Staging::new(&destination).unwrap();
        staging.write(0, |file| file.write_all(b"new")).unwrap();
        staging.write(1, |_| Err(io::ErrorKind::StorageFull.into())).unwrap_err();
        drop(staging);

        assert_eq!(fs::read(destination.file(0)).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
