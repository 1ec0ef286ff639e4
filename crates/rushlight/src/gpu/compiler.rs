//! Decides when pipelines are compiled, and compiles those that no frame waits for.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
};

use super::Gpu;

pub(super) type Task = Box<dyn FnOnce() + Send + Sync>;

pub(crate) enum Compiler {
    /// A frame waits for the specialised pipelines that it needs, and there are no others.
    OnDemand,
    /// General pipelines draw until the worker has specialised them. Without one they go on.
    Ahead(Option<Worker>),
}

impl Compiler {
    pub fn ahead() -> Self {
        Self::Ahead(Worker::start())
    }

    pub fn is_ahead(&self) -> bool {
        matches!(self, Self::Ahead(_))
    }
}

/// Pipelines that a frame waits for all at once, so that every core can compile.
#[derive(Default)]
pub(crate) struct WarmUp(pub(super) Vec<Task>);

impl WarmUp {
    pub fn finish(self, gpu: &mut Gpu) {
        let count = self.0.len();
        gpu.stalls += count as u64;
        gpu.stats.created_resources += count as u64;
        let tasks = Mutex::new(self.0.into_iter());
        let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || std::iter::from_fn(next).for_each(|task| task());
        thread::scope(|scope| {
            for _ in 1..count.min(thread::available_parallelism().map_or(1, usize::from)) {
                // This thread does what no other starts on.
                _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }
}

/// A thread that runs tasks in turn.
pub(crate) struct Worker {
    tasks: Option<Sender<Task>>,
    /// Shared, so that the tasks that have not begun can be thrown away.
    waiting: Arc<Mutex<Receiver<Task>>>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    fn start() -> Option<Self> {
        let (tasks, waiting) = mpsc::channel::<Task>();
        let waiting = Arc::new(Mutex::new(waiting));
        let shared = Arc::clone(&waiting);
        let next = move || shared.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        let work = move || std::iter::from_fn(next).for_each(|task| task());
        let thread = thread::Builder::new().name("rushlight shaders".into()).spawn(work).ok()?;
        Some(Self { tasks: Some(tasks), waiting, thread: Some(thread) })
    }

    pub fn run(&self, task: Task) {
        // If the thread has died, the general pipelines go on drawing.
        if let Some(tasks) = &self.tasks {
            _ = tasks.send(task);
        }
    }
}

/// Waits for the task at hand, since a driver may crash if the process ends while it compiles.
impl Drop for Worker {
    fn drop(&mut self) {
        self.tasks = None;
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner).try_iter().for_each(drop);
        self.thread.take().map(JoinHandle::join);
    }
}
