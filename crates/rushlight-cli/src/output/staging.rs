use std::{
    collections::{HashMap, hash_map::Entry},
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
};

use rushlight_scene::{Draft, SaveTarget, Saver};
use tempfile::TempDir;

use super::{Destination, hold_interrupts};
use crate::failure::Result;

/// Holds a run's files in a hidden folder beside their destination until all are complete, so
/// that a failed run changes no existing file. Dropping it, or Ctrl-C, throws them away.
pub struct Staging {
    pub destination: Destination,
    saver: Saver,
    drafts: Mutex<Vec<Draft>>,
    /// The hidden folder in each folder that gets a file. Links can lead frames to other disks.
    hidden: Mutex<HashMap<PathBuf, TempDir>>,
}

impl Staging {
    /// Refuses the whole run if any of its files is one of `inputs`, or may not be replaced.
    pub fn new(destination: Destination, inputs: &[PathBuf]) -> Result<Self> {
        let saver = Saver::sparing(inputs);
        for index in destination.files() {
            saver.target(&destination.file(index))?;
        }
        Ok(Self { destination, saver, drafts: Mutex::default(), hidden: Mutex::default() })
    }

    /// Writes the file with this number into the hidden folder.
    pub fn write(
        &self,
        index: u32,
        contents: impl FnOnce(&mut BufWriter<&mut File>) -> io::Result<()>,
    ) -> Result {
        let target = self.saver.target(&self.destination.file(index))?;
        let draft = target.draft_in(&self.hidden_folder(&target)?, |file| {
            let mut file = BufWriter::new(file);
            contents(&mut file)?;
            file.flush()
        })?;
        lock(&self.drafts).push(draft);
        Ok(())
    }

    /// A folder on the same disk for what is needed only while writing.
    pub fn scratch(&self) -> Result<PathBuf> {
        self.hidden_folder(&self.saver.target(&self.destination.file(0))?)
    }

    /// Moves every file into place.
    pub fn publish(self) -> Result {
        let _held = hold_interrupts();
        Ok(lock(&self.drafts).drain(..).try_for_each(Draft::replace)?)
    }

    fn hidden_folder(&self, target: &SaveTarget) -> Result<PathBuf> {
        match lock(&self.hidden).entry(target.folder().to_owned()) {
            Entry::Occupied(known) => Ok(known.get().path().to_owned()),
            Entry::Vacant(place) => {
                let mut unfinished = hold_interrupts();
                target.make_folder()?;
                let folder = TempDir::with_prefix_in(".rushlight-", target.folder());
                let folder = place.insert(folder.map_err(|cause| target.error(cause))?).path();
                unfinished.push(folder.to_owned());
                Ok(folder.to_owned())
            }
        }
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let mut unfinished = hold_interrupts();
        for folder in lock(&self.hidden).values().map(TempDir::path) {
            fs::remove_dir_all(folder).ok();
            unfinished.retain(|other| other != folder);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sequence_that_fails_half_way_changes_no_file() {
        let folder = TempDir::new().unwrap();
        let destination = Destination::new(&folder.path().join("##.png"), 2).unwrap();
        let first = destination.file(0);
        fs::write(&first, "old").unwrap();

        let staging = Staging::new(destination, &[]).unwrap();
        staging.write(0, |file| file.write_all(b"new")).unwrap();
        staging.write(1, |_| Err(io::ErrorKind::StorageFull.into())).unwrap_err();
        drop(staging);

        assert_eq!(fs::read(first).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
