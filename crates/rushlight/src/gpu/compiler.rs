//! Decides when pipelines are compiled, and compiles those that no frame waits for.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
};

type Task = Box<dyn FnOnce() + Send>;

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

    pub fn run(&self, task: impl FnOnce() + Send + 'static) {
        // If the thread has died, the general pipelines go on drawing.
        if let Some(tasks) = &self.tasks {
            _ = tasks.send(Box::new(task));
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
