//! Draws straight onto the target, which spares the output pass.
//!
//! That gives the same picture only if nothing follows the drawings and none of them mixes with
//! what is behind it, as in much pixel art.

use rushlight_core::{Color, Frame};

use super::features::*;
use crate::{
    gpu::{Gpu, Program, Recorder, RenderState, draw_whole_view, size_of_texture},
    output::Target,
};

pub(super) struct Direct {
    pub target: Target,
    background: wgpu::Color,
    /// Paints the background where a clear would wipe other views.
    backdrop: wgpu::RenderPipeline,
}

impl Direct {
    pub fn new(gpu: &mut Gpu, backdrop: &mut Program, target: Target, frame: &Frame) -> Self {
        let [r, g, b, _] = frame.background.to_srgb().map(|value| (value.min(1.0) * 255.0).round());
        let color = match target.format.is_srgb() {
            true => Color::srgb8(r as u8, g as u8, b as u8).rgb(),
            false => glam::vec3(r, g, b) / 255.0,
        };
        let [r, g, b] = color.to_array().map(f64::from);
        let (src_factor, dst_factor) = (wgpu::BlendFactor::Constant, wgpu::BlendFactor::Zero);
        let constant = wgpu::BlendComponent { src_factor, dst_factor, ..Default::default() };
        let blend = Some(wgpu::BlendState { color: constant, alpha: constant });
        let state = RenderState {
            vertex: "whole_view",
            fragment: "white",
            target: wgpu::ColorTargetState { blend, ..target.format.into() },
            stencil: None,
        };
        let background = wgpu::Color { r, g, b, a: 1.0 };
        Self { target, background, backdrop: backdrop.render(gpu, state, 0) }
    }

    pub fn features(&self) -> u32 {
        FINISHES | when(!self.target.format.is_srgb(), ENCODES)
    }

    /// Starts the pass, with the background in place.
    pub fn begin<'a>(
        &self,
        recorder: &'a mut Recorder,
        target: &wgpu::TextureView,
    ) -> (wgpu::RenderPass<'a>, &'a mut crate::Stats) {
        let Target { origin, size, .. } = self.target;
        if size_of_texture(target) == size {
            return recorder.render_pass(
                "sprites",
                target,
                wgpu::LoadOp::Clear(self.background),
                None,
            );
        }
        let (mut pass, stats) = recorder.render_pass("sprites", target, wgpu::LoadOp::Load, None);
        let [x, y, width, height] = [origin.x, origin.y, size.x, size.y].map(|side| side as f32);
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
        pass.set_scissor_rect(origin.x, origin.y, size.x, size.y);
        pass.set_blend_constant(self.background);
        draw_whole_view(&mut pass, stats, &self.backdrop);
        (pass, stats)
    }
}
