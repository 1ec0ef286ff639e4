//! Decides when pipelines are compiled, and compiles those that no frame waits for.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
};

pub(super) type Task = Box<dyn FnOnce() + Send + Sync>;

#[derive(Default)]
pub(crate) struct Compiler {
    pub strategy: Strategy,
    pub cache: Option<wgpu::PipelineCache>,
    /// How many pipelines frames have waited for.
    pub stalls: u64,
    /// Those of them that have not been compiled yet.
    awaited: Mutex<Vec<Task>>,
    has_threads: bool,
}

#[derive(Default)]
pub(crate) enum Strategy {
    /// A frame waits for the specialised pipelines that it needs, and there are no others.
    #[default]
    OnDemand,
    /// The same, but where it can it makes do with one that it has. A software driver compiles in
    /// the middle of a pipeline's first draw, so nothing can be done ahead there.
    Frugal,
    /// General pipelines draw until the worker has specialised them. Without one they go on.
    Ahead(Option<Worker>),
}

impl Compiler {
    pub fn new(has_threads: bool) -> Self {
        Self { has_threads, ..Self::default() }
    }

    pub fn work_ahead(&mut self, is_software: bool) {
        if matches!(self.strategy, Strategy::OnDemand) {
            self.strategy = match is_software {
                true => Strategy::Frugal,
                false => Strategy::Ahead(self.has_threads.then(Worker::start).flatten()),
            };
        }
    }

    pub(super) fn await_later(&mut self, task: Task) {
        self.stalls += 1;
        self.awaited.get_mut().unwrap_or_else(PoisonError::into_inner).push(task);
    }

    /// Compiles all that frames are waiting for, on every core.
    pub fn finish(&self) {
        let awaited = || self.awaited.lock().unwrap_or_else(PoisonError::into_inner);
        let count = awaited().len();
        if count == 0 {
            return;
        }
        awaited().reverse();
        let work = || std::iter::from_fn(|| awaited().pop()).for_each(|task| task());
        let cores = thread::available_parallelism().ok().filter(|_| self.has_threads);
        thread::scope(|scope| {
            for _ in 1..count.min(cores.map_or(1, usize::from)) {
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
