//! Times the viewer's cold start against a save, on an X server of its own.
//!
//! `time_viewer PROGRAM SCENE…` copies each scene's folder, and adds a small square to the middle
//! of the scene. Each time ends when the server's pixels show that square in its new colour.

#[cfg(target_os = "linux")]
#[path = "../tests/window/desktop.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod desktop;

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("This needs Linux and Xvfb.");
}

#[cfg(target_os = "linux")]
fn main() -> std::io::Result<()> {
    use std::{
        env, fs,
        path::PathBuf,
        thread,
        time::{Duration, Instant, SystemTime},
    };

    use desktop::{Desktop, Process, save_by_rename, wait_for};

    const ROUNDS: usize = 9;
    let mut paths = env::args_os().skip(1).map(PathBuf::from);
    let program = paths.next().expect("usage: time_viewer PROGRAM SCENE…");
    let desktop = Desktop::new();
    desktop.xdotool("mousemove 1690 890");
    println!("Medians in ms: cold start; save while playing; save while paused; all files saved");
    for original in paths {
        let (folder, mut files) = (tempfile::TempDir::new()?, Vec::new());
        for entry in fs::read_dir(original.canonicalize()?.with_file_name(""))? {
            let entry = entry?;
            if entry.path().is_file() {
                fs::copy(entry.path(), files.push_mut(folder.path().join(entry.file_name())))?;
            }
        }
        let (scene, text) = (folder.path().join("timed.toml"), fs::read_to_string(&original)?);
        let save = |channel: usize| {
            let square = "position = 'pointer'\norigin = 'center'\nsize = [24, 24]\nz = 1e6";
            let color = ["red", "lime"][channel];
            save_by_rename(
                &scene,
                format!("{text}\n[[sprite]]\n{square}\nunlit = true\ncolor = '{color}'"),
            );
        };
        let is_shown = |channel: usize| {
            // The handle of whatever follows the pointer covers the square's very middle.
            let pixel = desktop.row(396)[630];
            pixel[channel] > 200 && pixel[1 - channel] < 100
        };
        let until_shown = |channel, start: Instant| {
            wait_for("the square", Duration::from_millis(1), || {
                is_shown(channel).then(|| start.elapsed())
            })
        };
        let mut times = [const { Vec::new() }; 4];
        for round in 0..ROUNDS {
            // Rests of uneven length let a save fall anywhere in a frame.
            let rest = || thread::sleep(Duration::from_millis(500 + 17 * round as u64));
            save(0);
            let start = Instant::now();
            let viewer = Process(desktop.viewer(&program, &scene).spawn()?);
            times[0].push(until_shown(0, start));
            for (kind, times) in times.iter_mut().enumerate().skip(1) {
                if kind == 2 {
                    desktop.xdotool("search --name rushlight$ windowfocus --sync");
                    desktop.xdotool("key space");
                }
                rest();
                for file in files.iter().filter(|_| kind == 3) {
                    fs::File::open(file)?.set_modified(SystemTime::now())?;
                }
                let start = Instant::now();
                save(kind % 2);
                times.push(until_shown(kind % 2, start));
            }
            drop(viewer);
            rest();
        }
        let medians = times.map(|mut times| times.select_nth_unstable(ROUNDS / 2).1.as_millis());
        println!("{}: {medians:?}", original.display());
    }
    Ok(())
}
