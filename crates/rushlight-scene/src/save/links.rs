//! Where a path leads, though its end may not exist yet.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{self, Path, PathBuf},
};

/// As many as Linux follows.
const MOST_LINKS: u32 = 40;

/// The absolute path, free of links and `..`, that `path` would lead to if its missing folders
/// were made. Unlike [`fs::canonicalize`], it follows a link whose target is missing.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    follow(&path::absolute(path)?, &mut 0)
}

fn follow(path: &Path, links: &mut u32) -> io::Result<PathBuf> {
    let parent = match (fs::canonicalize(path), path.parent()) {
        (Err(error), Some(parent)) if error.kind() == ErrorKind::NotFound => parent,
        (found, _) => return found,
    };
    let mut found = follow(parent, links)?;
    let Some(name) = path.file_name() else {
        // It ends in `..`.
        found.pop();
        return Ok(found);
    };
    let Ok(target) = fs::read_link(found.join(name)) else { return Ok(found.join(name)) };
    *links += 1;
    if *links > MOST_LINKS {
        return Err(io::Error::other("its links go round in a circle"));
    }
    follow(&found.join(target), links)
}
