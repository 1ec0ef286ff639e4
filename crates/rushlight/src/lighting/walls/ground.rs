//! The points at the foot of the walls whose light is wanted.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, uvec2};

use crate::Error;

/// What a shader needs to read the [`Run`]s.
pub(crate) const GROUND_WGSL: &str = include_str!("ground.wgsl");

const SAMPLES_IN_A_ROW: u32 = 2048;
pub(crate) const SAMPLES_IN_A_RUN: u32 = 8;

#[derive(Default)]
pub(crate) struct Ground {
    pub runs: Vec<Run>,
    /// How many pixels beyond the view they may lie.
    pub margin: f32,
}

/// Eight samples along one side, in pixels. Sample k lies at k steps, clamped to `limits`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Run {
    start: Vec2,
    step: Vec2,
    limits: [f32; 2],
    padding: [f32; 2],
}

impl Ground {
    /// Adds samples like those of a run, and returns the number of the first.
    pub(super) fn add(&mut self, start: Vec2, step: Vec2, limits: [f32; 2], count: u32) -> u32 {
        let first = (self.runs.len() as u32).wrapping_mul(SAMPLES_IN_A_RUN);
        self.runs.extend((0..count).step_by(SAMPLES_IN_A_RUN as usize).map(|sample| Run {
            start: start + step * sample as f32,
            step,
            limits: limits.map(|limit| limit - sample as f32),
            padding: [0.0; 2],
        }));
        first
    }

    /// The size of a texture for the samples: `present` if that will do.
    pub fn texture_size(&self, present: UVec2, most_rows: u32) -> Result<UVec2, Error> {
        let samples = self.runs.len() as u64 * u64::from(SAMPLES_IN_A_RUN);
        let most = u64::from(most_rows) * u64::from(SAMPLES_IN_A_ROW);
        Error::check_size("the length in pixels of the walls in view", samples, most)?;
        let rows = (samples as u32).div_ceil(SAMPLES_IN_A_ROW);
        Ok(if rows <= present.y {
            present
        } else {
            uvec2(SAMPLES_IN_A_ROW, (rows * 2).min(most_rows))
        })
    }
}

crate::gpu::mirrors! {
    [crate::gpu::Table::WGSL, GROUND_WGSL];
    struct Run as GroundRun { start, step, limits }
    const SAMPLES_IN_A_ROW, SAMPLES_IN_A_RUN;
}
