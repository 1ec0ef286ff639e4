//! What lies behind the drawings.

use rushlight_core::{Blending, Color, Frame};

use crate::{
    Stats,
    gpu::{COMMON_WGSL, Gpu, Program, RenderPipeline, RenderState, draw_whole_view},
};

/// What the scene starts as.
pub(crate) fn background(frame: &Frame) -> wgpu::Color {
    let color = match frame.effective_blending() {
        Blending::Srgb => frame.background.to_srgb(),
        Blending::Linear => frame.background.to_array(),
    };
    let [r, g, b, a] = color.map(f64::from);
    wgpu::Color { r: r * a, g: g * a, b: b * a, a }
}

/// The background of a view that is drawn straight onto a target of bytes. It is painted where a
/// clear would wipe other views.
pub(super) struct Backdrop {
    pub color: wgpu::Color,
    pipeline: RenderPipeline,
}

impl Backdrop {
    pub fn program(gpu: &Gpu) -> Program {
        Program::new(gpu, "backdrop", &[COMMON_WGSL, include_str!("backdrop.wgsl")], &[])
    }

    pub fn new(
        gpu: &mut Gpu,
        program: &mut Program,
        format: wgpu::TextureFormat,
        frame: &Frame,
    ) -> Self {
        let [r, g, b, _] = frame.background.to_srgb().map(|value| (value.min(1.0) * 255.0).round());
        let color = match format.is_srgb() {
            true => Color::srgb8(r as u8, g as u8, b as u8).rgb(),
            false => glam::vec3(r, g, b) / 255.0,
        };
        let [r, g, b] = color.to_array().map(f64::from);
        Self {
            color: wgpu::Color { r, g, b, a: 1.0 },
            pipeline: Self::pipeline(gpu, program, format),
        }
    }

    pub fn pipeline(
        gpu: &mut Gpu,
        program: &mut Program,
        format: wgpu::TextureFormat,
    ) -> RenderPipeline {
        let (src_factor, dst_factor) = (wgpu::BlendFactor::Constant, wgpu::BlendFactor::Zero);
        let constant = wgpu::BlendComponent { src_factor, dst_factor, ..Default::default() };
        let blend = wgpu::BlendState { color: constant, alpha: constant };
        program.render(gpu, RenderState::whole_view("white", format).blended(blend), 0)
    }

    pub fn paint(&self, pass: &mut wgpu::RenderPass, stats: &mut Stats) {
        pass.set_blend_constant(self.color);
        draw_whole_view(pass, stats, &self.pipeline);
    }
}
