//! The window's surface, and the renderer that draws into it.

use std::sync::Arc;

use rushlight::{
    Assets, Camera, Frame, Renderer, UVec2, View, uvec2,
    wgpu::{self, CurrentSurfaceTexture},
};
use winit::window::Window;

use crate::Result;

pub struct Screen {
    pub window: Arc<Window>,
    /// `None` after it was lost. The assets live outside it, so the game goes on as it was.
    gpu: Option<Gpu>,
}

struct Gpu {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    view: View,
}

impl Screen {
    pub fn new(window: Arc<Window>) -> Self {
        Self { window, gpu: None }
    }

    /// A minimised window may have no pixels, but a surface needs one.
    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        uvec2(size.width, size.height).max(UVec2::ONE)
    }

    pub fn draw(&mut self, assets: &Assets, frame: &Frame, camera: Camera, size: UVec2) -> Result {
        let gpu = match &mut self.gpu {
            Some(gpu) => gpu,
            lost => lost.insert(pollster::block_on(Gpu::new(&self.window, size))?),
        };
        if !gpu.is_configured || gpu.view.size != size {
            (gpu.config.width, gpu.config.height, gpu.view.size) = (size.x, size.y, size);
            gpu.surface.configure(&gpu.device, &gpu.config);
        }
        let current = gpu.surface.get_current_texture();
        gpu.is_configured = !matches!(
            current,
            CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated
        );
        let target = match current {
            CurrentSurfaceTexture::Success(it) | CurrentSurfaceTexture::Suboptimal(it) => it,
            CurrentSurfaceTexture::Lost => {
                self.gpu = None;
                return Ok(());
            }
            _ => return Ok(()),
        };

        gpu.view.camera = camera;
        gpu.renderer.prepare(&mut gpu.view, assets, frame)?;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let pixels = target.texture.create_view(&Default::default());
        gpu.renderer.render(&mut gpu.view, &mut encoder, &pixels)?;
        gpu.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        target.present();
        Ok(())
    }
}

impl Gpu {
    async fn new(window: &Arc<Window>, size: UVec2) -> Result<Self> {
        let backends = wgpu::Backends::PRIMARY;
        let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..defaults }.with_env());
        let surface = instance.create_surface(Arc::clone(window))?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await?;
        let required_limits = Renderer::limits(&adapter);
        let wishes = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&wishes).await?;
        let config = surface.get_default_config(&adapter, size.x, size.y);
        let mut config = config.ok_or("the graphics adapter cannot draw into this window")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let (renderer, view) = (Renderer::new(&device, &queue), View::new(size, config.format));
        Ok(Self { surface, config, is_configured: false, device, queue, renderer, view })
    }
}
