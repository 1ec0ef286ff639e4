//! Wakes the window when one of the scene's files may have changed.

use std::{
    collections::{BTreeSet, HashSet},
    ffi::OsString,
    path::{self, Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use eframe::egui::Context;
use notify::{
    Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher,
    event::{AccessKind, AccessMode, ModifyKind, RenameMode},
};

/// How long a file that may be half written is left alone.
const QUIET: Duration = Duration::from_millis(40);

/// It watches folders, since a save by rename would end the watch on a file.
pub struct Watch {
    watcher: notify::Result<RecommendedWatcher>,
    files: Vec<PathBuf>,
    folders: BTreeSet<PathBuf>,
    shared: Arc<Mutex<Shared>>,
    egui: Context,
}

#[derive(Default)]
struct Shared {
    /// The names of the files and of the folders above them, in lower case.
    names: HashSet<OsString>,
    due: Option<Instant>,
}

impl Watch {
    pub fn new(egui: &Context) -> Self {
        let shared = Arc::new(Mutex::new(Shared::default()));
        let (inbox, window) = (Arc::clone(&shared), egui.clone());
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let mut shared = lock(&inbox);
            if let Some(wait) = event.map_or(Some(QUIET), |event| shared.wait_after(&event)) {
                shared.due = Some(Instant::now() + wait);
                window.request_repaint_after(wait);
            }
        });
        Self { watcher, files: Vec::new(), folders: BTreeSet::new(), shared, egui: egui.clone() }
    }

    /// Whether it is time to look at the files.
    pub fn is_due(&mut self) -> bool {
        let mut shared = lock(&self.shared);
        let is_due = shared.due.take_if(|due| *due <= Instant::now()).is_some();
        if let Some(due) = shared.due {
            self.egui.request_repaint_after(due.saturating_duration_since(Instant::now()));
        }
        is_due
    }

    /// Watches these files from now on. `afresh` allows for folders that have come or gone.
    pub fn follow(&mut self, files: Vec<PathBuf>, afresh: bool) -> Result<(), String> {
        if files == self.files && !afresh {
            return Ok(());
        }
        self.files = files;
        let watcher = self.watcher.as_mut().map_err(|error| error.to_string())?;
        // A link changes where it lies, and its contents where it leads.
        let both = |file: &PathBuf| [path::absolute(file), file.canonicalize()];
        let paths: Vec<_> = self.files.iter().flat_map(both).flatten().collect();
        lock(&self.shared).names =
            paths.iter().flat_map(|path| path.ancestors().filter_map(lower_name)).collect();
        let nearest_folder =
            |path: &PathBuf| path.ancestors().skip(1).find(|it| it.is_dir())?.canonicalize().ok();
        let folders: BTreeSet<_> = paths.iter().filter_map(nearest_folder).collect();
        for gone in self.folders.difference(&folders) {
            // A folder that was deleted has lost its watch already.
            watcher.unwatch(gone).ok();
        }
        let watched =
            folders.iter().try_for_each(|it| watcher.watch(it, RecursiveMode::NonRecursive));
        if !folders.is_subset(&self.folders) {
            // A file may have changed between being read and being watched.
            lock(&self.shared).due.get_or_insert_with(Instant::now);
            self.egui.request_repaint();
        }
        self.folders = folders;
        watched.map_err(|error| error.to_string())
    }
}

impl Shared {
    /// How long to wait before looking, if the event matters.
    fn wait_after(&self, event: &Event) -> Option<Duration> {
        let mut names = event.paths.iter().filter_map(|path| lower_name(path));
        if !event.need_rescan() && !names.any(|name| self.names.contains(&name)) {
            return None;
        }
        match event.kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write))
            | EventKind::Modify(ModifyKind::Name(RenameMode::To)) => Some(Duration::ZERO),
            // The two halves of a rename have been reported already.
            EventKind::Access(_) | EventKind::Modify(ModifyKind::Name(RenameMode::Both)) => None,
            _ => Some(QUIET),
        }
    }
}

fn lower_name(path: &Path) -> Option<OsString> {
    Some(path.file_name()?.to_ascii_lowercase())
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
