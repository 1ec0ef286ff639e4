//! Keeps fog memory in files.

use std::path::Path;

use rushlight_core::FogMemory;

use crate::{
    Error,
    files::{FileError, Files},
    replace_file,
};

/// Saves what has been explored. The file is replaced in one step once the new one is on the
/// disk, so a failure or a crash leaves the old one as it was. A link stays a link, and a
/// read-only file is refused.
pub fn save_fog(path: impl AsRef<Path>, memory: &FogMemory) -> Result<(), Error> {
    replace_file(path, &memory.to_bytes())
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
