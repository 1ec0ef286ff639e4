//! Shares the work on a run of pictures among the cores.

use std::{
    collections::VecDeque,
    num::NonZero,
    panic,
    thread::{self, ScopedJoinHandle},
};

use rushlight::UVec2;

/// The pixels of all the pictures that are worked on at once.
const MOST_PIXELS: u64 = 1 << 26;

/// How many pictures of this size to work on at once.
pub fn lanes(size: UVec2) -> usize {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    ((MOST_PIXELS / size.as_u64vec2().element_product()) as usize).clamp(1, cores)
}

/// Works on up to `lanes` items at once, and hands the results to `take` in the items' order.
pub fn in_parallel<T: Send, U: Send, E>(
    lanes: usize,
    items: impl Iterator<Item = T>,
    work: impl Fn(T) -> U + Sync,
    mut take: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    thread::scope(|scope| {
        let (work, mut running) = (&work, VecDeque::new());
        for item in items {
            if running.len() == lanes {
                running.drain(..1).map(result_of).try_for_each(&mut take)?;
            }
            running.push_back(scope.spawn(move || work(item)));
        }
        running.into_iter().map(result_of).try_for_each(take)
    })
}

pub fn result_of<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
}
