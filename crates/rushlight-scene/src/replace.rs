//! Writes a file in one step.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use crate::Error;

/// Makes or replaces a file in one step once the new one is on the disk, so a failure or a crash
/// leaves the old one as it was. A link to it stays a link, and its permissions stay.
pub fn replace_file(path: impl AsRef<Path>, contents: &[u8]) -> Result<(), Error> {
    let path = path.as_ref();
    let replace = || -> io::Result<()> {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = Path::new(".").join(path.parent().unwrap_or(&path));
        // A temporary file's usual permissions would keep a new file from other users.
        let create = |path: &Path| File::create_new(path);
        let mut file = tempfile::Builder::new().prefix(".rushlight-").make_in(folder, create)?;
        file.write_all(contents)?;
        if let Ok(old) = fs::metadata(&path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    replace().map_err(|error| {
        Error::new(format!("cannot write {}: {error}", path.display()))
            .help("name a file in a folder that exists and that you can write to")
    })
}
