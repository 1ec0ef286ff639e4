//! Writes a file in one step.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use tempfile::{Builder, TempPath};

use crate::Error;

/// Makes or replaces a file in one step once the new one is on the disk, so a failure or a crash
/// leaves the old one as it was. A link to it stays a link, and its permissions stay.
pub fn replace_file(path: impl AsRef<Path>, contents: &[u8]) -> Result<(), Error> {
    let path = path.as_ref();
    let replace = || -> io::Result<()> {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = Path::new(".").join(path.parent().unwrap_or(&path));
        let fill = |mut file: &File| {
            file.write_all(contents)?;
            if let Ok(old) = fs::metadata(&path) {
                file.set_permissions(old.permissions())?;
            }
            file.sync_all()
        };
        Ok(hidden_file(&folder, fill)?.persist(&path)?)
    };
    replace().map_err(|error| {
        Error::new(format!("cannot write {}: {error}", path.display()))
            .help("name a file in a folder that exists, has room, and that you can write to")
    })
}

fn hidden_file(folder: &Path, fill: impl Fn(&File) -> io::Result<()>) -> io::Result<TempPath> {
    let mut builder = Builder::new();
    builder.prefix(".rushlight-");
    // Where a file can get its name last, a process that is killed meanwhile leaves nothing.
    #[cfg(target_os = "linux")]
    {
        use std::os::fd::AsRawFd;

        use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};

        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        if let Ok(file) = open(folder, flags, 0o666.into()).map(File::from) {
            fill(&file)?;
            let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
            let link = |name: &Path| Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
            if let Ok(named) = builder.make_in(folder, link) {
                return Ok(named.into_temp_path());
            }
        }
    }
    // A temporary file's usual permissions would keep a new file from other users.
    let file = builder.make_in(folder, |name| File::create_new(name))?;
    fill(file.as_file())?;
    Ok(file.into_temp_path())
}
