//! Takes frame times, and gives up on a peer that is hopelessly slow.

use std::{
    process,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use serde_json::json;

use crate::stage::Stage;

/// Frames in which buffers grow to the scene's size. They are not timed.
const SETTLING_FRAMES: u32 = 2;
const FEWEST_TIMED_FRAMES: usize = 5;
const FRAMES_PER_SECOND: f32 = 60.0;

pub enum Outcome {
    Median { time: Duration, frames: usize },
    Over(Duration),
}

impl Outcome {
    pub fn print(&self, adapter: &str) {
        let ms = |time: &Duration| time.as_secs_f64() * 1e3;
        let report = match self {
            Self::Median { time, frames } => {
                json!({ "adapter": adapter, "median_ms": ms(time), "frames": frames })
            }
            Self::Over(limit) => json!({ "adapter": adapter, "over_ms": ms(limit) }),
        };
        println!("{report}");
    }
}

/// Ends the program in the middle of a frame that takes too long. Dropping it calls it off.
pub struct Watchdog(mpsc::Sender<()>);

impl Watchdog {
    pub fn start(limit: Duration, adapter: String) -> Self {
        // The verdict rests on one frame, which may hold a stall or a first upload. With this
        // margin, a steady frame too takes longer than the limit that we report.
        let deadline = limit + limit.max(Duration::from_secs(1));
        let (sender, finished_frames) = mpsc::channel();
        thread::spawn(move || {
            loop {
                match finished_frames.recv_timeout(deadline) {
                    Ok(()) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        Outcome::Over(limit).print(&adapter);
                        process::exit(0);
                    }
                }
            }
        });
        Self(sender)
    }
}

/// Draws consecutive animated frames for about `duration`.
pub fn measure(stage: &mut Stage, duration: Duration, watchdog: Watchdog) -> Result<Outcome> {
    let mut frame = 0.0;
    let mut time_next_frame = || -> Result<Duration> {
        let start = Instant::now();
        stage.draw(frame / FRAMES_PER_SECOND)?;
        let time = start.elapsed();
        frame += 1.0;
        watchdog.0.send(())?;
        Ok(time)
    };
    for _ in 0..SETTLING_FRAMES {
        time_next_frame()?;
    }
    let start = Instant::now();
    let mut times = Vec::new();
    while times.len() < FEWEST_TIMED_FRAMES || start.elapsed() < duration {
        times.push(time_next_frame()?);
    }
    times.sort();
    Ok(Outcome::Median { time: times[(times.len() - 1) / 2], frames: times.len() })
}
