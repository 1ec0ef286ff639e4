//! Sneak through three rooms to the chest. Guards see you only while you are lit.
//!
//! `cargo run --release --example sneak`
//!
//! The arrow keys or WASD walk, Tab switches to dithered light, R starts again and Escape quits.

mod game;
mod look;
mod rooms;
mod screen;
#[cfg(test)]
mod tests;

use std::{collections::HashSet, process::ExitCode, sync::Arc, time::Instant};

use rushlight::vec2;
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::{KeyEvent, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::{KeyCode, PhysicalKey},
    window::{Window, WindowId},
};

use crate::{game::Game, screen::Screen};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// After a longer pause, as while the window is dragged, the game goes on where it was.
const LONGEST_STEP: f32 = 0.1;

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn run() -> Result {
    let mut app = App {
        game: Game::new(0)?,
        screen: None,
        title: String::new(),
        held: HashSet::new(),
        is_dithered: false,
        last_step: Instant::now(),
        outcome: Ok(()),
    };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

struct App {
    game: Game,
    screen: Option<Screen>,
    title: String,
    held: HashSet<KeyCode>,
    is_dithered: bool,
    last_step: Instant,
    outcome: Result,
}

impl App {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let attributes = Window::default_attributes().with_inner_size(LogicalSize::new(1296, 720));
        self.screen = Some(Screen::new(Arc::new(event_loop.create_window(attributes)?)));
        self.title.clear();
        Ok(())
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result {
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested => self.step()?,
            WindowEvent::Focused(false) => self.held.clear(),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => match key {
                _ if !state.is_pressed() => _ = self.held.remove(&key),
                KeyCode::Escape => event_loop.exit(),
                KeyCode::Tab => self.is_dithered = !self.is_dithered,
                KeyCode::KeyR => self.game = Game::new(0)?,
                _ => _ = self.held.insert(key),
            },
            _ => {}
        }
        Ok(())
    }

    fn step(&mut self) -> Result {
        use KeyCode::*;
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let seconds = self.last_step.elapsed().as_secs_f32().min(LONGEST_STEP);
        self.last_step = Instant::now();
        let held = |keys: [KeyCode; 2]| f32::from(keys.iter().any(|key| self.held.contains(key)));
        let walk = vec2(
            held([ArrowRight, KeyD]) - held([ArrowLeft, KeyA]),
            held([ArrowDown, KeyS]) - held([ArrowUp, KeyW]),
        );
        self.game.update(walk, seconds)?;

        let title = look::title(&self.game);
        if title != self.title {
            screen.window.set_title(&title);
            self.title = title;
        }
        let size = screen.size();
        let camera = look::dress(&mut self.game, size, self.is_dithered)?;
        screen.draw(self.game.scene.assets(), &self.game.frame, camera, size)?;
        screen.window.request_redraw();
        Ok(())
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let outcome = self.open(event_loop);
        self.stop_on_error(event_loop, outcome);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = self.handle(event_loop, event);
        self.stop_on_error(event_loop, outcome);
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
    }
}
