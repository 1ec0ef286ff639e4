//! A device of its own and pictures in memory, for tools and tests.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use bytemuck::Pod;
use glam::UVec2;
use rushlight_core::{Assets, Camera, Frame};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::{Alpha, Error, PassTimer, Renderer, Stats, View, gpu::Gpu};

/// Rows of RGBA pixels, top row first.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture<T> {
    /// Width and height.
    pub size: UVec2,
    /// Red, green, blue and alpha of each pixel.
    pub pixels: Vec<[T; 4]>,
}

impl<T: Copy> Picture<T> {
    /// The pixel in column `x` of row `y`.
    ///
    /// # Panics
    /// If there is no such pixel.
    pub fn at(&self, x: u32, y: u32) -> [T; 4] {
        assert!(x < self.size.x, "column {x} is outside a picture {} wide", self.size.x);
        self.pixels[y as usize * self.size.x as usize + x as usize]
    }
}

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

/// Renders frames off screen and waits for them.
pub struct Headless {
    adapter: wgpu::AdapterInfo,
    gpu: Gpu,
    renderer: Renderer,
    view: View,
    target: Option<wgpu::TextureView>,
    download: Option<wgpu::Buffer>,
    failure: Arc<Mutex<Option<String>>>,
}

impl Headless {
    /// Opens the fastest adapter. wgpu's variables, such as `WGPU_BACKEND`, are heeded.
    pub fn new() -> Result<Self, Error> {
        let descriptor = wgpu::InstanceDescriptor {
            backends: wgpu::Backends::PRIMARY,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        let instance = wgpu::Instance::new(descriptor.with_env());
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| Error::NoAdapter(error.to_string()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("rushlight"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: wgpu::Limits::default().using_resolution(adapter.limits()),
            ..Default::default()
        }))
        .map_err(device_error)?;

        let failure = Arc::new(Mutex::new(None));
        let report = Arc::clone(&failure);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            report.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error.to_string());
        }));
        Ok(Self {
            adapter: adapter.get_info(),
            renderer: Renderer::new(&device, &queue),
            gpu: Gpu::new(&device, &queue),
            view: View::new(UVec2::ONE, TextureFormat::Rgba8Unorm),
            target: None,
            download: None,
            failure,
        })
    }

    /// The adapter in use.
    pub fn adapter(&self) -> &wgpu::AdapterInfo {
        &self.adapter
    }

    /// Its device and queue, for rendering with a [`Renderer`] of your own.
    pub fn device(&self) -> (&wgpu::Device, &wgpu::Queue) {
        (&self.gpu.device, &self.gpu.queue)
    }

    /// The finished picture, with straight alpha.
    pub fn render(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
    ) -> Result<Picture<u8>, Error> {
        self.picture(assets, frame, camera, size, TextureFormat::Rgba8Unorm)
    }

    /// Linear light after exposure and before the tone map, with premultiplied alpha.
    pub fn render_linear(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
    ) -> Result<Picture<f32>, Error> {
        self.picture(assets, frame, camera, size, TextureFormat::Rgba32Float)
    }

    /// Renders a frame and waits for it, without reading it back.
    pub fn time_frame(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
    ) -> Result<FrameTiming, Error> {
        Ok(self.draw(assets, frame, camera, size, TextureFormat::Rgba8Unorm, None)?.1)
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
        self.draw(assets, frame, camera, size, TextureFormat::Rgba8Unorm, Some(&mut timer))?;
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        let resolved = self.gpu.buffer("pass times", PassTimer::BUFFER_SIZE, usage);
        let mut encoder = self.encoder();
        let passes = timer.resolve(&mut encoder, &resolved);
        let download = self.download_buffer(PassTimer::BUFFER_SIZE);
        encoder.copy_buffer_to_buffer(&resolved, 0, &download, 0, PassTimer::BUFFER_SIZE);
        let tick = f64::from(self.gpu.queue.get_timestamp_period()) * 1e-9;
        self.fetch(encoder, &download, |bytes| {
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

    /// Copies a texture of this device to memory. `T` is the type of one of its four channels.
    pub fn read<T: Pod>(&mut self, texture: &wgpu::Texture) -> Result<Picture<T>, Error> {
        /// Large pictures come in bands, since a buffer may hold less than a texture.
        const BAND_BYTES: u32 = 1 << 26;
        let size = UVec2::new(texture.width(), texture.height());
        let row_bytes = size.x * size_of::<[T; 4]>() as u32;
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let band_rows = (BAND_BYTES / stride).min(size.y);
        let download = self.download_buffer((stride * band_rows).into());
        let mut pixels = Vec::with_capacity(size.x as usize * size.y as usize);
        for y in (0..size.y).step_by(band_rows as usize) {
            let height = band_rows.min(size.y - y);
            let origin = wgpu::Origin3d { y, ..Default::default() };
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            let mut encoder = self.encoder();
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer: &download, layout },
                wgpu::Extent3d { height, ..texture.size() },
            );
            self.fetch(encoder, &download, |bytes| {
                for row in bytes.chunks(stride as usize).take(height as usize) {
                    pixels.extend_from_slice(bytemuck::cast_slice(&row[..row_bytes as usize]));
                }
            })?;
        }
        Ok(Picture { size, pixels })
    }

    /// Draws until every transparent fragment has had room to be sorted.
    fn picture<T: Pod>(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
        format: TextureFormat,
    ) -> Result<Picture<T>, Error> {
        const TRIES: u32 = 12;
        for _ in 0..TRIES {
            let (target, _) = self.draw(assets, frame, camera, size, format, None)?;
            if self.view.transparency_overflow() == 0 {
                return self.read(target.texture());
            }
        }
        let what = "the number of transparent fragments that the device has no room to sort";
        Err(Error::TooLarge { what, amount: self.view.transparency_overflow(), limit: 0 })
    }

    fn draw(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
        format: TextureFormat,
        timer: Option<&mut PassTimer>,
    ) -> Result<(wgpu::TextureView, FrameTiming), Error> {
        let start = Instant::now();
        let is_linear = format == TextureFormat::Rgba32Float;
        self.view.alpha = if is_linear { Alpha::Premultiplied } else { Alpha::Straight };
        (self.view.camera, self.view.size, self.view.format) = (*camera, size, format);
        self.renderer.prepare(&mut self.view, assets, frame)?;
        self.target.take_if(|target| target.texture().format() != format);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let target =
            self.gpu.texture_of_size(&mut self.target, "picture", size, format, usage).clone();
        let mut encoder = self.encoder();
        match timer {
            Some(timer) => self.renderer.render_timed(&mut self.view, &mut encoder, &target, timer),
            None => self.renderer.render(&mut self.view, &mut encoder, &target),
        }?;
        let commands = encoder.finish();
        let cpu = start.elapsed();
        self.gpu.queue.submit([commands]);
        self.wait()?;
        Ok((target, FrameTiming { cpu, total: start.elapsed(), stats: self.view.stats() }))
    }

    fn encoder(&self) -> wgpu::CommandEncoder {
        self.gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default())
    }

    fn download_buffer(&mut self, size: u64) -> wgpu::Buffer {
        self.gpu
            .buffer_of_at_least(&mut self.download, "download", size, BufferUsages::MAP_READ)
            .clone()
    }

    /// Runs the commands, then shows `look` what they left in `download`.
    fn fetch<R>(
        &self,
        encoder: wgpu::CommandEncoder,
        download: &wgpu::Buffer,
        look: impl FnOnce(&[u8]) -> R,
    ) -> Result<R, Error> {
        self.gpu.queue.submit([encoder.finish()]);
        let (sender, receiver) = std::sync::mpsc::channel();
        download.map_async(wgpu::MapMode::Read, .., move |mapped| drop(sender.send(mapped)));
        let waited = self.wait();
        receiver.recv().map_err(device_error)?.map_err(device_error)?;
        let seen = waited.map(|()| look(&download.get_mapped_range(..)));
        download.unmap();
        seen
    }

    fn wait(&self) -> Result<(), Error> {
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(device_error)?;
        let failure = self.failure.lock().unwrap_or_else(PoisonError::into_inner).take();
        failure.map_or(Ok(()), |failure| Err(Error::Device(failure)))
    }
}

fn device_error(error: impl ToString) -> Error {
    Error::Device(error.to_string())
}
