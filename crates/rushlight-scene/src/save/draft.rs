//! A file's new contents, hidden on the disk until they take its place.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use tempfile::{Builder, TempPath};

use super::{SaveError, SaveTarget};

/// The whole new contents of a [`SaveTarget`]. Dropping it throws them away.
#[derive(Debug)]
pub struct Draft {
    hidden: TempPath,
    target: SaveTarget,
}

impl SaveTarget {
    /// Has `fill` write the new contents into `folder`, which must be on the file's own disk.
    pub fn draft_in(
        &self,
        folder: &Path,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<Draft, SaveError> {
        let hidden = hidden_file(folder, |file| {
            fill(file)?;
            if let Ok(old) = fs::metadata(&self.file) {
                file.set_permissions(old.permissions())?;
            }
            file.sync_all()
        });
        Ok(Draft { hidden: hidden.map_err(|cause| self.error(cause))?, target: self.clone() })
    }
}

impl Draft {
    /// Makes or replaces the file, in one step.
    pub fn replace(self) -> Result<(), SaveError> {
        let Self { hidden, target } = self;
        hidden.persist(&target.file).map_err(|failure| target.error(failure.error))
    }

    /// Makes the file in one step, and fails if there is one by now.
    pub fn create(self) -> Result<(), SaveError> {
        let Self { hidden, target } = self;
        hidden.persist_noclobber(&target.file).map_err(|failure| target.error(failure.error))
    }
}

fn hidden_file(
    folder: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<TempPath> {
    let mut builder = Builder::new();
    builder.prefix(".rushlight-");
    // Where a file can get its name last, a process that is killed meanwhile leaves nothing.
    #[cfg(target_os = "linux")]
    {
        use std::os::fd::AsRawFd;

        use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};

        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        if let Ok(mut file) = open(folder, flags, 0o666.into()).map(File::from)
            && let handle = format!("/proc/self/fd/{}", file.as_raw_fd())
            && Path::new(&handle).exists()
        {
            fill(&mut file)?;
            let link = |name: &Path| Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
            return Ok(builder.make_in(folder, link)?.into_temp_path());
        }
    }
    // A temporary file's usual permissions would keep a new file from other users.
    let mut file = builder.make_in(folder, |name| File::create_new(name))?;
    fill(file.as_file_mut())?;
    Ok(file.into_temp_path())
}
