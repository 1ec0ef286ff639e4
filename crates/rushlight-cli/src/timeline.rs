//! When each frame of a sequence is shown.

/// Frames at an even pace, from time 0.
#[derive(Clone, Copy)]
pub struct Timeline {
    pub frames: u32,
    pub fps: f64,
}

impl Timeline {
    /// When this frame starts, in seconds. The frame after the last gives the whole length.
    pub fn start_of(self, frame: u32) -> f64 {
        f64::from(frame) / self.fps
    }
}
