//! Keeps fog memory in files.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use rushlight_core::FogMemory;

use crate::{
    Error,
    files::{FileError, Files},
};

/// Saves what has been explored. The file is replaced in one step once the new one is on the
/// disk, so a failure or a crash leaves the old one as it was.
pub fn save_fog(path: impl AsRef<Path>, memory: &FogMemory) -> Result<(), Error> {
    let path = path.as_ref();
    let replace = || -> io::Result<()> {
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        // A temporary file's usual permissions would keep the save from other users.
        let create = |path: &Path| File::create_new(path);
        let mut file = tempfile::Builder::new().prefix(".rushlight-").make_in(folder, create)?;
        file.write_all(&memory.to_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    replace().map_err(|error| {
        Error::new(format!("cannot write {}: {error}", path.display()))
            .help("name a file in a folder that exists and that you can write to")
    })
}

/// Loads what [`save_fog`] wrote. A file that is cut off, damaged or newer is refused.
pub fn load_fog(path: impl AsRef<Path>) -> Result<FogMemory, Error> {
    Ok(read(path.as_ref(), &mut Files::default())?)
}

pub(crate) fn read(path: &Path, files: &mut Files) -> Result<FogMemory, FileError> {
    FogMemory::from_bytes(&files.bytes(path)?).map_err(|error| {
        let cause = format!("its {} {}", error.field, error.problem);
        FileError::new(path, cause, "use another save, or start with no saved fog")
    })
}
