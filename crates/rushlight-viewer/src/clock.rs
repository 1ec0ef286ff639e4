//! The scene's time.

/// The length of the time line grows by this many seconds.
const SPAN: f64 = 10.0;
/// A longer frame, as after a stall, moves time on by only this much.
const LONGEST_STEP: f32 = 0.25;

#[derive(Default)]
pub struct Clock {
    pub time: f64,
    /// What the user asked for. Until then, it plays if anything moves.
    pub is_playing: Option<bool>,
    latest: f64,
}

impl Clock {
    pub fn runs(&self, scene_moves: bool) -> bool {
        self.is_playing.unwrap_or(scene_moves)
    }

    pub fn advance(&mut self, seconds: f32) {
        self.time += f64::from(seconds.min(LONGEST_STEP));
    }

    pub fn rewind(&mut self) {
        (self.time, self.latest) = (0.0, 0.0);
    }

    /// The end of the time line, which holds every time since the last rewind.
    pub fn end(&mut self) -> f64 {
        self.latest = self.latest.max(self.time);
        (self.latest / SPAN).ceil().max(1.0) * SPAN
    }
}
