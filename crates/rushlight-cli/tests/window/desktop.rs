//! An X server of its own, with the viewer on it: its pixels, its title, a mouse and keys.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    os::unix::fs::FileExt,
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use rushlight::{Rect, Vec2, vec2};
use tempfile::TempDir;

const SIZE: [usize; 2] = [1700, 900];
/// Reached only when something is wrong, so it allows for a very busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

/// Ends with its owner.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

pub struct Desktop {
    display: String,
    /// The server keeps its pixels in this file, in XWD format.
    screen: File,
    _server: (Process, TempDir),
}

impl Desktop {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor"]);
        server.args(["-screen", "0", &format!("{}x{}x24", SIZE[0], SIZE[1]), "-fbdir"]);
        server.arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("`cargo xtask test` installs Xvfb"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let screen = File::open(folder.path().join("Xvfb_screen0")).unwrap();
        Self { display: format!(":{}", number.trim()), screen, _server: (server, folder) }
    }

    /// `program view input`, to be run on this desktop.
    pub fn viewer(&self, program: impl AsRef<Path>, input: &Path) -> Command {
        let mut command = Command::new(program.as_ref());
        command.arg("view").arg(input).env("DISPLAY", &self.display);
        command.env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// Runs xdotool, and returns what it printed if it worked.
    pub fn xdotool(&self, arguments: &str) -> Option<String> {
        let mut command = Command::new("xdotool");
        command.args(arguments.split(' ')).env("DISPLAY", &self.display);
        let output = command.output().expect("`cargo xtask test` installs xdotool");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// One row of the screen, as red, green and blue.
    pub fn row(&self, y: usize) -> Vec<[u8; 3]> {
        let mut bytes = vec![0; SIZE[0] * 4];
        let from_end = ((SIZE[1] - y) * bytes.len()) as u64;
        let start = self.screen.metadata().unwrap().len() - from_end;
        self.screen.read_exact_at(&mut bytes, start).unwrap();
        bytes.as_chunks().0.iter().map(|&[blue, green, red, _]| [red, green, blue]).collect()
    }

    /// The box around all pixels of exactly this colour.
    pub fn find(&self, color: [u8; 3]) -> Option<Rect> {
        let ends = (0..SIZE[1]).filter_map(|y| {
            let row = self.row(y);
            let left = row.iter().position(|&pixel| pixel == color)?;
            let right = row.iter().rposition(|&pixel| pixel == color)?;
            Some([vec2(left as f32, y as f32), vec2(right as f32, y as f32) + Vec2::ONE])
        });
        Some(Rect::around(ends.flatten())).filter(|rect| !rect.is_empty())
    }
}

#[track_caller]
pub fn wait_for<T>(what: &str, pause: Duration, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(found) = look() {
            return found;
        }
        thread::sleep(pause);
    }
    panic!("gave up waiting for {what}");
}

/// As most editors save: into another file, which then takes the name.
pub fn save_by_rename(path: &Path, contents: impl AsRef<[u8]>) {
    let draft = path.with_extension("draft");
    fs::write(&draft, contents).unwrap();
    fs::rename(draft, path).unwrap();
}
