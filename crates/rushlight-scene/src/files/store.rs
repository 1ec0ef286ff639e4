//! Where a scene's files lie: on disk or in memory.

use std::{
    collections::BTreeMap,
    fmt, fs, io,
    path::{Component, Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

/// Files in memory, for [`Scene::load_from`](crate::Scene::load_from): built into the program, or
/// unpacked from an archive. Clones share the bytes.
#[derive(Clone, Default)]
pub struct MemoryFiles(Arc<BTreeMap<PathBuf, Arc<[u8]>>>);

impl MemoryFiles {
    /// Adds or replaces the file at a path such as `maps/level.tmx`.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Arc<[u8]>>) {
        Arc::make_mut(&mut self.0).insert(normalized(path.as_ref()), bytes.into());
    }

    /// The rest of the path of everything that lies at or under `path`, in order, with its bytes.
    fn under(&self, path: &Path) -> impl Iterator<Item = (&Path, &[u8])> {
        let path = normalized(path);
        let following = self.0.range(path.clone()..);
        following.map_while(move |(file, bytes)| Some((file.strip_prefix(&path).ok()?, &**bytes)))
    }
}

impl<P: AsRef<Path>, B: Into<Arc<[u8]>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let mut all = Self::default();
        files.into_iter().for_each(|(path, bytes)| all.insert(path, bytes));
        all
    }
}

impl fmt::Debug for MemoryFiles {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_set().entries(self.0.keys()).finish()
    }
}

/// A path with no `.` or backslash, and `..` only at its start.
fn normalized(path: &Path) -> PathBuf {
    let mut steps = PathBuf::new();
    for step in Path::new(&path.to_string_lossy().replace('\\', "/")).components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if steps.file_name().is_some() => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Store {
    #[default]
    Disk,
    Memory(MemoryFiles),
    /// What has come so far from a source whose folders cannot be listed, and why each of the
    /// others did not.
    Fetched(MemoryFiles, BTreeMap<PathBuf, String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Metadata {
    pub is_file: bool,
    pub len: u64,
    modified: Option<SystemTime>,
}

impl Store {
    fn in_memory(&self) -> Option<&MemoryFiles> {
        match self {
            Self::Disk => None,
            Self::Memory(files) | Self::Fetched(files, _) => Some(files),
        }
    }

    fn missing(&self, path: &Path) -> io::Error {
        match self {
            Self::Fetched(_, failures) if let Some(cause) = failures.get(&normalized(path)) => {
                io::Error::other(cause.clone())
            }
            _ => io::Error::new(io::ErrorKind::NotFound, "there is no such file"),
        }
    }

    pub fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let Some(files) = self.in_memory() else {
            let file = fs::metadata(path)?;
            let (is_file, len, modified) = (file.is_file(), file.len(), file.modified().ok());
            return Ok(Metadata { is_file, len, modified });
        };
        let (rest, bytes) = files.under(path).next().ok_or_else(|| self.missing(path))?;
        let is_file = rest.as_os_str().is_empty();
        Ok(Metadata { is_file, len: if is_file { bytes.len() as u64 } else { 0 }, modified: None })
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_ok()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.metadata(path).is_ok_and(|found| found.is_file)
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let Some(files) = self.in_memory() else { return fs::read(path) };
        files.0.get(&normalized(path)).map(|bytes| bytes.to_vec()).ok_or_else(|| self.missing(path))
    }

    /// The one name that all paths to a file share.
    pub fn identity(&self, path: &Path) -> PathBuf {
        match self {
            Self::Disk => fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()),
            _ => normalized(path),
        }
    }

    pub fn lists_folders(&self) -> bool {
        !matches!(self, Self::Fetched(..))
    }

    /// The names in a folder, in order.
    pub fn entries(&self, folder: &Path) -> Vec<String> {
        let mut names: Vec<_> = match self {
            Self::Disk => {
                let listing = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten();
                listing.flatten().flat_map(|entry| entry.file_name().into_string()).collect()
            }
            Self::Memory(files) => {
                let first_steps = files.under(folder).filter_map(|(rest, _)| rest.iter().next());
                first_steps.map(|name| name.to_string_lossy().into_owned()).collect()
            }
            Self::Fetched(..) => Vec::new(),
        };
        names.sort();
        names.dedup();
        names
    }
}
