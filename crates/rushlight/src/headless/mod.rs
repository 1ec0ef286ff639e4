//! A device of its own and pictures in memory, for tools and tests.

mod bands;
mod behind;
mod download;
mod timing;

use std::sync::{Arc, Mutex, PoisonError};

use bytemuck::Pod;
use glam::UVec2;
use rushlight_core::{Assets, Camera, Frame};
use wgpu::{TextureFormat, TextureUsages};

use self::behind::Behind;
pub use self::timing::FrameTiming;
use crate::{Alpha, Error, PassTimer, Renderer, View, gpu::Gpu};

/// The type of a picture's channels: `u8` as from [`Headless::render`], or `f32` as from
/// [`Headless::render_linear`].
pub trait Channel: Pod + sealed::Format {}

impl Channel for u8 {}
impl Channel for f32 {}

mod sealed {
    use wgpu::TextureFormat;

    pub trait Format {
        const FORMAT: TextureFormat;
    }

    impl Format for u8 {
        const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
    }

    impl Format for f32 {
        const FORMAT: TextureFormat = TextureFormat::Rgba32Float;
    }
}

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

/// Renders frames off screen and reads them back.
pub struct Headless {
    adapter: wgpu::AdapterInfo,
    gpu: Gpu,
    renderer: Renderer,
    view: View,
    target: Option<wgpu::TextureView>,
    download: Option<wgpu::Buffer>,
    behind: Behind,
    failure: Arc<Mutex<Option<String>>>,
}

impl Headless {
    /// Opens the fastest adapter. wgpu's variables, such as `WGPU_BACKEND`, are heeded.
    /// `RUSHLIGHT_TUNE_FOR=gpu`, `software` or `webgl2` takes the paths for that kind of device on
    /// any, and `general` those that a GPU takes until its pipelines are specialised.
    ///
    /// It compiles only what each frame needs, and the frame waits for that.
    pub fn new() -> Result<Self, Error> {
        Self::tuned_for(std::env::var(Gpu::TUNING).ok().as_deref())
    }

    /// As if `RUSHLIGHT_TUNE_FOR` had this value.
    #[doc(hidden)]
    pub fn tuned_for(tuning: Option<&str>) -> Result<Self, Error> {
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
        Self::open(&adapter, tuning)
    }

    /// Like [`new`](Self::new), on an adapter that you have chosen.
    pub fn with_adapter(adapter: &wgpu::Adapter) -> Result<Self, Error> {
        Self::open(adapter, std::env::var(Gpu::TUNING).ok().as_deref())
    }

    fn open(adapter: &wgpu::Adapter, tuning: Option<&str>) -> Result<Self, Error> {
        let mut required_limits = Renderer::limits(adapter);
        if Gpu::words_of(tuning).any(|word| word == Gpu::WEBGL2) {
            let webgl2 =
                wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
            required_limits = required_limits.or_worse_values_from(&webgl2);
        }
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("rushlight"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits,
            ..Default::default()
        }))
        .map_err(device_error)?;

        let failure = Arc::new(Mutex::new(None));
        let report = Arc::clone(&failure);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            report.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error.to_string());
        }));
        let mut tuned = Gpu::new(&device, &queue);
        tuned.tune(tuning).map_err(Error::Device)?;
        Ok(Self {
            adapter: adapter.get_info(),
            renderer: Renderer::on(tuned),
            gpu: Gpu::new(&device, &queue),
            view: View::new(UVec2::ONE, TextureFormat::Rgba8Unorm),
            target: None,
            download: None,
            behind: Behind::default(),
            failure,
        })
    }

    /// For a game: makes it compile as [`Renderer::new`] does, so that later frames do not wait.
    pub fn compile_ahead(&mut self) {
        self.renderer.compile_ahead();
    }

    /// Its renderer, for views of your own.
    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// The adapter in use.
    pub fn adapter(&self) -> &wgpu::AdapterInfo {
        &self.adapter
    }

    /// Its device and queue, for rendering with a [`Renderer`] of your own.
    pub fn device(&self) -> (&wgpu::Device, &wgpu::Queue) {
        (&self.gpu.device, &self.gpu.queue)
    }

    /// Submits work of your own without waiting for it, and reports what the device has refused.
    pub fn submit(&self, encoder: wgpu::CommandEncoder) -> Result<(), Error> {
        self.gpu.queue.submit([encoder.finish()]);
        self.take_failure()
    }

    /// The finished picture, with straight alpha.
    pub fn render(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
    ) -> Result<Picture<u8>, Error> {
        let target = self.finish::<u8>(assets, frame, camera, size)?;
        self.read(&target)
    }

    /// Linear light after exposure and before the tone map, with premultiplied alpha.
    pub fn render_linear(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
    ) -> Result<Picture<f32>, Error> {
        let target = self.finish::<f32>(assets, frame, camera, size)?;
        self.read(&target)
    }

    /// Renders into memory of your own, which holds exactly the picture's pixels.
    pub fn render_into<T: Channel>(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
        pixels: &mut [[T; 4]],
    ) -> Result<(), Error> {
        check_room(size, pixels)?;
        let target = self.finish::<T>(assets, frame, camera, size)?;
        self.read_rows(&target, download::rows_into(pixels))
    }

    /// Draws until every transparent fragment has had room to be sorted, and on a software driver,
    /// until the light has no fault.
    fn finish<T: Channel>(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
    ) -> Result<wgpu::Texture, Error> {
        const TRIES: u32 = 18;
        for _ in 0..TRIES {
            let (target, encoder) = self.record::<T>(assets, frame, camera, size, None)?;
            let submission = self.gpu.queue.submit([encoder.finish()]);
            if frame.world3d.is_none() && !self.gpu.is_software {
                // Nothing can go wrong, so the copy to memory may follow at once.
                return Ok(target);
            }
            self.wait_for(submission)?;
            if self.view.transparency_overflow() == 0 && !self.renderer.light.report().has_fault() {
                return Ok(target);
            }
        }
        let what = "the number of transparent fragments that the device has no room to sort";
        Err(Error::TooLarge { what, amount: self.view.transparency_overflow(), limit: 0 })
    }

    fn record<T: Channel>(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
        timer: Option<&mut PassTimer>,
    ) -> Result<(wgpu::Texture, wgpu::CommandEncoder), Error> {
        let format = T::FORMAT;
        let is_linear = format == TextureFormat::Rgba32Float;
        self.view.alpha = if is_linear { Alpha::Premultiplied } else { Alpha::Straight };
        (self.view.camera, self.view.size, self.view.format) = (*camera, size, format);
        // Views of the caller's own share the renderer, and are not drawn again.
        self.renderer.light.report().is_checked = self.gpu.is_software;
        let outcome = self.renderer.prepare(&mut self.view, assets, frame);
        self.renderer.light.report().is_checked = false;
        outcome?;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let mut encoder = self.encoder();
        let target = self.gpu.texture_of_size(&mut self.target, "picture", size, format, usage);
        match timer {
            Some(timer) => self.renderer.render_timed(&mut self.view, &mut encoder, target, timer),
            None => self.renderer.render(&mut self.view, &mut encoder, target),
        }?;
        Ok((target.texture().clone(), encoder))
    }

    fn encoder(&self) -> wgpu::CommandEncoder {
        self.gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default())
    }

    fn wait_for(&self, submission: wgpu::SubmissionIndex) -> Result<(), Error> {
        let wait = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
        let waited = self.gpu.device.poll(wait).map(drop).map_err(device_error);
        // A submission that failed cannot be waited for either, and this says why.
        self.take_failure().and(waited)
    }

    fn take_failure(&self) -> Result<(), Error> {
        let failure = self.failure.lock().unwrap_or_else(PoisonError::into_inner).take();
        failure.map_or(Ok(()), |failure| Err(Error::Device(failure)))
    }
}

fn check_room<T>(size: UVec2, pixels: &[T]) -> Result<(), Error> {
    if pixels.len() as u64 == size.as_u64vec2().element_product() {
        return Ok(());
    }
    let (UVec2 { x, y }, room) = (size, pixels.len());
    Err(Error::Target(format!("it is {x}×{y}, but the memory for it holds {room} pixels")))
}

fn device_error(error: impl ToString) -> Error {
    Error::Device(error.to_string())
}
