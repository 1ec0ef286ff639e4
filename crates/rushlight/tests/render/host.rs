//! A host with a renderer, a view and a target of its own, on the device that all tests share.

use std::sync::MutexGuard;

use rushlight::{
    wgpu::{CommandEncoder, TextureFormat, TextureUsages},
    *,
};

use crate::stage::{Stage, gpu};

pub struct Host {
    pub device: wgpu::Device,
    pub renderer: Renderer,
    pub view: View,
    pub target: wgpu::TextureView,
}

impl Host {
    /// Its view fills its target.
    pub fn new(size: UVec2, format: TextureFormat) -> Self {
        let gpu = gpu();
        let (device, queue) = gpu.device();
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        Self {
            device: device.clone(),
            renderer: Renderer::new(device, queue),
            view: View::new(size, format),
            target: target.create_view(&Default::default()),
        }
    }

    pub fn of(stage: &Stage) -> Self {
        Self::new(stage.size, TextureFormat::Rgba8Unorm)
    }

    pub fn encoder(&self) -> CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub fn prepare(&mut self, stage: &Stage) -> &mut Self {
        self.view.camera = stage.camera;
        self.renderer.prepare(&mut self.view, &stage.assets, &stage.frame).unwrap();
        self
    }

    pub fn record(&mut self) -> CommandEncoder {
        let mut encoder = self.encoder();
        self.renderer.render(&mut self.view, &mut encoder, &self.target).unwrap();
        encoder
    }

    pub fn record_light_map(&mut self) -> CommandEncoder {
        let mut encoder = self.encoder();
        self.renderer.render_light_map(&mut self.view, &mut encoder).unwrap();
        encoder
    }

    /// Submits the encoder, and reads the whole target.
    pub fn finish(&self, encoder: CommandEncoder) -> Picture<u8> {
        submit(encoder).read(self.target.texture()).unwrap()
    }

    pub fn render(&mut self, stage: &Stage) -> Picture<u8> {
        let encoder = self.prepare(stage).record();
        self.finish(encoder)
    }

    /// As half floats.
    pub fn light_map(&mut self, stage: &Stage) -> Picture<u16> {
        let encoder = self.prepare(stage).record_light_map();
        submit(encoder).read(self.view.light_map().unwrap().texture()).unwrap()
    }
}

/// Keeps other tests off the device, since a submit may run their callbacks.
fn submit(encoder: CommandEncoder) -> MutexGuard<'static, Headless> {
    let gpu = gpu();
    gpu.device().1.submit([encoder.finish()]);
    gpu
}
