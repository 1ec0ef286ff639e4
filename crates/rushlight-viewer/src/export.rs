//! Writes pictures on another thread, so that the window goes on.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
    thread::{self, JoinHandle},
};

use rushlight_scene::Scene;

/// Frames of a scene to write to a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    /// The file, whose extension says the format.
    pub path: PathBuf,
    /// The time of the first frame, in seconds.
    pub time: f64,
    /// How many frames.
    pub frames: u32,
    /// Frames in each second.
    pub fps: f64,
}

/// Renders and writes an [`Export`]. It calls its last argument before each frame, and gives up
/// with an error if that returns false.
pub type Exporter = fn(Scene, &Export, &dyn Fn() -> bool) -> Result<(), String>;

/// An export under way. Dropping it stops it.
pub(crate) struct Job {
    pub export: Export,
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<(), String>>>,
}

#[derive(Default)]
struct Progress {
    frames: AtomicU32,
    is_stopped: AtomicBool,
}

impl Job {
    pub fn start(
        exporter: Exporter,
        export: Export,
        load: impl FnOnce() -> Result<Scene, rushlight_scene::Error> + Send + 'static,
    ) -> Self {
        let progress = Arc::new(Progress::default());
        let (wanted, shared) = (export.clone(), Arc::clone(&progress));
        let thread = thread::spawn(move || {
            exporter(load().map_err(|error| error.to_string())?, &wanted, &|| {
                shared.frames.fetch_add(1, Ordering::Relaxed);
                !shared.is_stopped.load(Ordering::Relaxed)
            })
        });
        Self { export, progress, thread: Some(thread) }
    }

    pub fn share_done(&self) -> f32 {
        self.progress.frames.load(Ordering::Relaxed) as f32 / (self.export.frames + 1) as f32
    }

    /// How it went, once it has ended.
    pub fn outcome(&mut self) -> Option<Result<(), String>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|_| Err("the export broke down".into())))
    }
}

impl Drop for Job {
    /// Waits for the frame in hand, so that no half-written file is left behind.
    fn drop(&mut self) {
        self.progress.is_stopped.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}
