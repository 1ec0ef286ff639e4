use std::{
    fmt,
    time::{Duration, Instant},
};

use clap::Args;
use rushlight::{FrameTiming, Headless};
use serde::Serialize;

use super::adapter;
use crate::{
    failure::Result,
    input::{Input, Playback},
    terminal, values,
};

const FRAMES_PER_SECOND: f64 = 60.0;
/// Frames in which shaders compile and buffers grow. They are not timed.
const WARM_UP_FRAMES: u32 = 5;
/// Timestamps slow a frame down, so passes are timed in this many frames of their own.
const PASS_FRAMES: u32 = 5;

#[derive(Args)]
pub struct Options {
    /// How many frames to time
    #[arg(long, value_name = "N", default_value = "120", value_parser = values::frame_count)]
    #[arg(allow_negative_numbers = true)]
    frames: u32,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

pub fn run(options: &Options) -> Result {
    let mut playback = options.input.load(0.0)?;
    let mut headless = Headless::new()?;
    take_samples(&mut playback, &mut headless, WARM_UP_FRAMES)?;
    let samples = take_samples(&mut playback, &mut headless, options.frames)?;
    let pass_times = time_passes(&mut playback, &mut headless)?;

    let median_count = |count: fn(&Sample) -> u64| percentile(samples.iter().map(count), 50);
    let median_ms = |time: fn(&Sample) -> Duration| ms(percentile(samples.iter().map(time), 50));
    let report = Report {
        adapter: headless.adapter().name.clone(),
        driver: adapter::driver(headless.adapter()),
        size: playback.size.to_array(),
        frames: options.frames,
        median_ms: median_ms(Sample::whole),
        p99_ms: ms(percentile(samples.iter().map(Sample::whole), 99)),
        cpu_ms: median_ms(|sample| sample.scene + sample.renderer.cpu),
        scene_ms: median_ms(|sample| sample.scene),
        pass_times,
        passes: median_count(|sample| sample.renderer.stats.passes),
        draws: median_count(|sample| sample.renderer.stats.draws),
        vertices: median_count(|sample| sample.renderer.stats.vertices),
        uploaded_bytes: median_count(|sample| sample.renderer.stats.uploaded_bytes),
        created_resources: samples.iter().map(|each| each.renderer.stats.created_resources).sum(),
    };
    if options.json { terminal::print_json(&report) } else { terminal::print(report) }
}

/// What one frame took.
struct Sample {
    /// Working out the scene's moving values and what its fog remembers.
    scene: Duration,
    renderer: FrameTiming,
}

impl Sample {
    fn whole(&self) -> Duration {
        self.scene + self.renderer.total
    }
}

fn take_samples(
    playback: &mut Playback,
    headless: &mut Headless,
    count: u32,
) -> Result<Vec<Sample>> {
    let sample = |index| {
        let start = Instant::now();
        playback.seek(f64::from(index) / FRAMES_PER_SECOND)?;
        let scene = start.elapsed();
        Ok(Sample { scene, renderer: playback.draw(headless, Headless::time_frame)? })
    };
    (0..count).map(sample).collect()
}

/// The passes of the frame in which they add up to the median.
fn time_passes(playback: &mut Playback, headless: &mut Headless) -> Result<Vec<PassTime>> {
    let mut frames = Vec::new();
    for index in 0..PASS_FRAMES {
        playback.seek(f64::from(index) / FRAMES_PER_SECOND)?;
        let passes = playback.draw(headless, Headless::time_passes)?;
        frames.push((passes.iter().map(|(_, time)| time).sum::<Duration>(), passes));
    }
    let (_, passes) = percentile(frames.into_iter(), 50);
    Ok(passes.into_iter().map(|(name, time)| PassTime { name, ms: ms(time) }).collect())
}

/// The least value that at least `percent` in a hundred do not exceed. There must be one.
fn percentile<T: Ord>(values: impl Iterator<Item = T>, percent: usize) -> T {
    let mut values: Vec<T> = values.collect();
    values.sort();
    values.swap_remove((values.len() * percent).div_ceil(100) - 1)
}

fn ms(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

#[derive(Serialize)]
struct PassTime {
    name: &'static str,
    ms: f64,
}

#[derive(Serialize)]
struct Report {
    adapter: String,
    driver: String,
    size: [u32; 2],
    frames: u32,
    median_ms: f64,
    p99_ms: f64,
    cpu_ms: f64,
    scene_ms: f64,
    pass_times: Vec<PassTime>,
    passes: u64,
    draws: u64,
    vertices: u64,
    uploaded_bytes: u64,
    created_resources: u64,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { size: [width, height], passes, draws, vertices, uploaded_bytes, .. } = self;
        writeln!(f, "Adapter: {}; {}", self.adapter, self.driver)?;
        writeln!(f, "{} frames at {width}x{height}\n", self.frames)?;
        let mut row = |label: &str, ms: f64| writeln!(f, "{label:<28}{ms:>9.3} ms");
        row("Median frame", self.median_ms)?;
        row("99th percentile", self.p99_ms)?;
        row("CPU time", self.cpu_ms)?;
        row("  animating the scene", self.scene_ms)?;
        for pass in &self.pass_times {
            row(&format!("Pass: {}", pass.name), pass.ms)?;
        }
        if self.pass_times.is_empty() {
            writeln!(f, "This device cannot time single passes.")?;
        }
        writeln!(
            f,
            "\nEach frame: {passes} passes, {draws} draws, {vertices} vertices, \
             {uploaded_bytes} bytes uploaded"
        )?;
        write!(f, "GPU resources created while timing: {}", self.created_resources)
    }
}

#[cfg(test)]
mod tests {
    use super::percentile;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        assert_eq!(percentile([9, 1, 5].into_iter(), 50), 5);
        assert_eq!(percentile((1..=200).rev(), 99), 198);
        assert_eq!(percentile([7].into_iter(), 99), 7);
    }
}
