//! What frames and their passes cost.

use std::time::{Duration, Instant};

use glam::UVec2;
use rushlight_core::{Assets, Camera, Frame};
use wgpu::BufferUsages;

use super::Headless;
use crate::{Error, PassTimer, Stats};

/// What one frame cost.
#[derive(Clone, Copy, Debug)]
pub struct FrameTiming {
    /// The calling thread's time to prepare and record the frame.
    pub cpu: Duration,
    /// The time until the device had finished it.
    pub total: Duration,
    /// The work that it asked for.
    pub stats: Stats,
}

impl Headless {
    /// Renders a frame and waits for it, without reading it back.
    pub fn time_frame(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
    ) -> Result<FrameTiming, Error> {
        let start = Instant::now();
        let commands = self.record::<u8>(assets, frame, camera, size, None)?.1.finish();
        let cpu = start.elapsed();
        self.wait_for(self.gpu.queue.submit([commands]))?;
        Ok(FrameTiming { cpu, total: start.elapsed(), stats: self.view.stats() })
    }

    /// The device's time for a frame's passes, summed by name. Empty if the device has no timestamps.
    pub fn time_passes(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
    ) -> Result<Vec<(&'static str, Duration)>, Error> {
        if !self.gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return Ok(Vec::new());
        }
        let mut timer = PassTimer::new(&self.gpu.device);
        let (_, encoder) = self.record::<u8>(assets, frame, camera, size, Some(&mut timer))?;
        self.wait_for(self.gpu.queue.submit([encoder.finish()]))?;
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        let resolved = self.gpu.buffer("pass times", PassTimer::BUFFER_SIZE, usage);
        let mut encoder = self.encoder();
        let passes = timer.resolve(&mut encoder, &resolved);
        let download = self.download_buffer(PassTimer::BUFFER_SIZE);
        encoder.copy_buffer_to_buffer(&resolved, 0, &download, 0, PassTimer::BUFFER_SIZE);
        let tick = f64::from(self.gpu.queue.get_timestamp_period()) * 1e-9;
        self.look(&self.start_download(encoder, download), |bytes| {
            let stamps: &[u64] = bytemuck::cast_slice(bytes);
            let seconds =
                stamps.windows(2).map(|pair| pair[1].saturating_sub(pair[0]) as f64 * tick);
            let mut totals: Vec<(&str, Duration)> = Vec::new();
            for (pass, time) in passes.into_iter().skip(1).zip(seconds.map(Duration::from_secs_f64))
            {
                match totals.iter_mut().find(|(name, _)| *name == pass) {
                    Some((_, total)) => *total += time,
                    None => totals.push((pass, time)),
                }
            }
            totals
        })
    }
}
