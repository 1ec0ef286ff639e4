//! Which picture of a run is shown at a time, for sprite sheets and Aseprite files alike.

use rushlight_core::{ImageId, SurfaceId, TexelRect};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::moving::Rhythm;

/// The order in which frames play.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Direction {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// There and back, with each end shown once.
    PingPong,
    /// Back and there.
    PingPongReverse,
}

/// An image, or one cell of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Picture {
    pub image: ImageId,
    pub cell: Option<TexelRect>,
    pub surface: Option<SurfaceId>,
}

/// Pictures of one size, each shown for a while.
#[derive(Debug)]
pub(crate) struct Animation {
    /// One cycle: each picture, and the time at which it ends.
    steps: Vec<(Picture, f64)>,
    period: f64,
    /// When its last picture starts, unless it plays for ever.
    stop: Option<f64>,
}

impl Animation {
    /// Takes at least one picture, each with its seconds. A pass goes one way; 0 is for ever.
    pub fn new(mut steps: Vec<(Picture, f64)>, direction: Direction, passes: u16) -> Self {
        use Direction::{PingPong, PingPongReverse, Reverse};
        let count = steps.len();
        if matches!(direction, Reverse | PingPongReverse) {
            steps.reverse();
        }
        let mut shown = usize::from(passes) * count;
        if matches!(direction, PingPong | PingPongReverse) && count > 1 {
            steps.extend_from_within(1..count - 1);
            steps[count..].reverse();
            shown = usize::from(passes) * (count - 1) + 1;
        }
        let mut period = 0.0;
        for (_, seconds) in &mut steps {
            period += *seconds;
            *seconds = period;
        }
        let stop = (passes > 0).then(|| {
            let (cycles, step) = ((shown - 1) / steps.len(), (shown - 1) % steps.len());
            cycles as f64 * period + step.checked_sub(1).map_or(0.0, |before| steps[before].1)
        });
        Self { steps, period, stop }
    }

    pub fn is_still(&self) -> bool {
        self.steps.len() == 1
    }

    pub fn pictures_mut(&mut self) -> impl Iterator<Item = &mut Picture> {
        self.steps.iter_mut().map(|(picture, _)| picture)
    }

    pub fn rhythm(&self) -> Rhythm {
        self.stop.map_or(Rhythm::every(self.period), Rhythm::until)
    }

    pub fn at(&self, time: f64) -> Picture {
        // A time such as 0.3 must not round to just before the frame that starts then.
        const NUDGE: f64 = 1e-6;
        let time = self.stop.map_or(time, |stop| time.clamp(0.0, stop));
        let time = (time + NUDGE).rem_euclid(self.period);
        let step = self.steps.partition_point(|(_, end)| *end <= time);
        self.steps[step.min(self.steps.len() - 1)].0
    }
}
