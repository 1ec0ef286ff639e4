//! A scene in a folder of its own, open in the viewer.

use std::{fs, path::PathBuf, time::Duration};

use rushlight::{Rect, Vec2};
use tempfile::TempDir;

use crate::desktop::{Desktop, Process, wait_for};

const WINDOW: &str = "search --onlyvisible --name rushlight$";

pub struct Session {
    viewer: Option<Process>,
    pub desktop: Desktop,
    folder: TempDir,
}

impl Session {
    /// A folder whose `scene.toml` has this text, not yet open.
    pub fn new(text: &str) -> Self {
        let session =
            Self { viewer: None, desktop: Desktop::new(), folder: TempDir::new().unwrap() };
        fs::write(session.path("scene.toml"), text).unwrap();
        session
    }

    pub fn open(&mut self, scale: u32) {
        let mut viewer =
            self.desktop.viewer(env!("CARGO_BIN_EXE_rushlight"), &self.path("scene.toml"));
        let viewer = viewer.env("WINIT_X11_SCALE_FACTOR", scale.to_string()).spawn();
        self.viewer = Some(Process(viewer.unwrap()));
        self.wait_for_title("scene.toml - rushlight");
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn text(&self) -> String {
        fs::read_to_string(self.path("scene.toml")).unwrap()
    }

    #[track_caller]
    pub fn wait<T>(&mut self, what: &str, mut look: impl FnMut(&Self) -> Option<T>) -> T {
        wait_for(what, Duration::from_millis(30), || {
            assert_eq!(
                self.viewer.as_mut()?.0.try_wait().unwrap(),
                None,
                "while waiting for {what}"
            );
            look(self)
        })
    }

    #[track_caller]
    pub fn wait_for_title(&mut self, title: &str) {
        self.wait(title, |session| session.on_window("getwindowname").filter(|it| it == title));
    }

    /// Waits until the box around this colour passes a test.
    #[track_caller]
    pub fn wait_for_color(&mut self, color: [u8; 3], test: impl Fn(Rect) -> bool) -> Rect {
        self.wait(&format!("{color:?}"), |session| {
            session.desktop.find(color).filter(|&it| test(it))
        })
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) {
        let mut viewer = self.viewer.take().unwrap();
        let status =
            wait_for("the exit", Duration::from_millis(30), || viewer.0.try_wait().unwrap());
        assert!(status.success(), "{status}");
    }

    pub fn on_window(&self, command: &str) -> Option<String> {
        self.desktop.xdotool(&format!("{WINDOW} {command}"))
    }

    pub fn press(&self, keys: &str) {
        self.on_window("windowfocus --sync").unwrap();
        self.desktop.xdotool(&format!("key {keys}")).unwrap();
    }

    /// Moves the mouse, and then does `then`.
    pub fn mouse(&self, at: Vec2, then: &str) {
        self.desktop
            .xdotool(format!("mousemove {} {} {then}", at.x as i32, at.y as i32).trim())
            .unwrap();
    }

    /// Drags, and holds on until the box around a colour has followed.
    #[track_caller]
    pub fn drag(&mut self, color: [u8; 3], from: Vec2, step: Vec2) -> Rect {
        let before = self.desktop.find(color).unwrap().center();
        self.mouse(from, "mousedown 1");
        self.mouse(from + step, "");
        let after = self.wait_for_color(color, |it| it.center().distance(before + step) < 3.0);
        self.mouse(from + step, "mouseup 1");
        after
    }
}
