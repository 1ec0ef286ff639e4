//! Clears unfinished files away when the user stops the program.

use std::{
    fs,
    io::ErrorKind,
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use signal_hook::{consts::signal, flag, low_level::emulate_default_handler};

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Makes a write past the limit on a file's size fail as on a full disk, rather than end the
/// program. A graphics driver writes files of its own as it starts, so this comes first.
pub fn outlive_file_size_limit() {
    #[cfg(unix)]
    flag::register(signal::SIGXFSZ, Arc::default()).ok();
}

/// Makes Ctrl-C wait for as long as the result lives. It lists the folders that Ctrl-C removes.
pub fn hold_interrupts() -> MutexGuard<'static, Vec<PathBuf>> {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(watch);
    unfinished()
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Should a handler be refused, its signal ends the program at once, as it did before.
fn watch() {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [signal::SIGINT, signal::SIGTERM] {
        flag::register_usize(signal, Arc::clone(&caught), signal as usize).ok();
    }
    thread::spawn(move || {
        // Windows has no way to wait for a signal.
        while caught.load(Ordering::Relaxed) == 0 {
            thread::sleep(Duration::from_millis(50));
        }
        let folders = unfinished();
        for folder in folders.iter() {
            // Another thread may finish a file in it meanwhile.
            while fs::remove_dir_all(folder)
                .is_err_and(|it| it.kind() == ErrorKind::DirectoryNotEmpty)
            {}
        }
        // Dying by the signal tells a shell to stop its script too.
        emulate_default_handler(caught.load(Ordering::Relaxed) as i32).ok();
    });
}
