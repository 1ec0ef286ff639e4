//! Renders the scene into a texture that egui shows, and only when it would look different.

use std::{
    sync::{Arc, mpsc},
    time::Duration,
};

use eframe::{
    egui::{Color32, Painter, Pos2, Rect, TextureId, pos2},
    egui_wgpu::RenderState,
    wgpu,
};
use rushlight::{Assets, Camera, Frame, Renderer, UVec2, View};

use super::Shot;
use crate::project::Project;

/// egui wants encoded bytes, and no decoding as it samples them.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Picture {
    /// Counts the frames that have been drawn.
    pub number: u64,
    gpu: RenderState,
    renderer: Renderer,
    view: View,
    target: Option<(wgpu::TextureView, TextureId)>,
    drawn: Option<(Framing, Frame)>,
    /// How many fragments had no room to be sorted when it was last drawn.
    overflow: u64,
    device_errors: mpsc::Receiver<String>,
    error: Option<String>,
}

/// All besides the frame that the picture depends on.
#[derive(PartialEq)]
struct Framing {
    camera: Camera,
    size: UVec2,
    generation: u64,
    fog_revision: Option<u64>,
}

impl Picture {
    pub fn new(gpu: RenderState) -> Self {
        let (report, device_errors) = mpsc::channel();
        gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            report.send(rushlight::Error::Device(error.to_string()).to_string()).ok();
        }));
        Self {
            renderer: Renderer::new(&gpu.device, &gpu.queue),
            view: View::new(UVec2::ONE, FORMAT),
            number: 0,
            gpu,
            target: None,
            drawn: None,
            overflow: 0,
            device_errors,
            error: None,
        }
    }

    /// Why the latest frame could not be drawn.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// Loses the device, as a driver's reset would.
    pub fn destroy_device(&self) {
        self.gpu.device.destroy();
        // wgpu reports the loss once the device is idle.
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok();
    }

    pub fn paint(&mut self, painter: &Painter, project: &Project, frame: &Frame, shot: &Shot) {
        let scene = project.live.scene();
        let framing = Framing {
            camera: shot.camera,
            size: shot.size,
            generation: project.generation,
            fog_revision: scene.fog_memory().map(|memory| memory.revision()),
        };
        self.gpu.device.poll(wgpu::PollType::Poll).ok();
        let overflow = self.view.transparency_overflow();
        let is_same = self.drawn.as_ref().is_some_and(|it| it.0 == framing && it.1 == *frame);
        if !is_same || overflow != self.overflow {
            self.error = self.render(scene.assets(), frame, shot).err().map(|it| it.to_string());
            self.number += 1;
            (self.drawn, self.overflow) = (Some((framing, frame.clone())), overflow);
            if frame.world3d.is_some() {
                // Only a finished frame tells whether its glass needs another try with more room.
                painter.ctx().request_repaint_after(Duration::from_millis(100));
            }
        }
        self.error = self.device_errors.try_iter().reduce(|first, _| first).or(self.error.take());
        if let Some((_, texture)) = self.target {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(texture, shot.rect, whole, Color32::WHITE);
        }
    }

    fn render(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        shot: &Shot,
    ) -> Result<(), rushlight::Error> {
        (self.view.camera, self.view.size) = (shot.camera, shot.size);
        self.renderer.prepare(&mut self.view, assets, frame)?;
        let target = self.target_of(shot.size);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.render(&mut self.view, &mut encoder, &target)?;
        self.gpu.queue.submit([encoder.finish()]);
        Ok(())
    }

    fn target_of(&mut self, size: UVec2) -> wgpu::TextureView {
        let RenderState { device, renderer: egui, .. } = &self.gpu;
        let size = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
        if let Some((_, old)) = self.target.take_if(|(view, _)| view.texture().size() != size) {
            egui.write().free_texture(&old);
        }
        let (view, _) = self.target.get_or_insert_with(|| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some("picture"),
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: FORMAT,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                    | wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            let view = texture.create_view(&Default::default());
            let id = egui.write().register_native_texture(device, &view, wgpu::FilterMode::Nearest);
            (view, id)
        });
        view.clone()
    }
}
