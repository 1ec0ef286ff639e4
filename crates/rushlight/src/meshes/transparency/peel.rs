//! Depth peeling: a set number of layers, each found by one pass and stacked behind the last.

use glam::UVec2;
use wgpu::{BlendComponent, BlendFactor, BlendState, LoadOp};

use super::Context;
use crate::{
    gpu::{Binding, BindingSet, Gpu, HDR_FORMAT, Recorder, RenderState, Slot, draw_whole_view},
    meshes::{DEPTH_FORMAT, Programs, draws::Draws},
};

pub(in crate::meshes) const SLOTS: &[Slot] = &[Slot::Texture, Slot::Texture];

/// Two depth buffers that take turns, a layer's colour, and the stack of layers so far.
#[derive(Default)]
pub(super) struct Peels([(Option<wgpu::TextureView>, BindingSet); 4]);

pub(super) struct Work {
    /// For the first layer, and for the others.
    draws: [Draws; 2],
    layers: u32,
    /// Each texture, and the group that reads it.
    textures: [(wgpu::TextureView, wgpu::BindGroup); 4],
    under: wgpu::RenderPipeline,
    over: wgpu::RenderPipeline,
}

impl Peels {
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        programs: &mut Programs,
        layout: &wgpu::BindGroupLayout,
        size: UVec2,
        opaque_depths: &Binding,
        (draws, layers): ([Draws; 2], u32),
    ) -> Work {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let textures = std::array::from_fn(|index| {
            let (slot, bindings) = &mut self.0[index];
            let format = if index < 2 { DEPTH_FORMAT } else { HDR_FORMAT };
            let texture = gpu.texture_of_size(slot, "peeled layers", size, format, usage).clone();
            let group = bindings.bind(
                gpu,
                "peeled layers",
                layout,
                &[opaque_depths.clone(), (&texture).into()],
            );
            (texture, group)
        });
        let behind = BlendComponent {
            src_factor: BlendFactor::OneMinusDstAlpha,
            dst_factor: BlendFactor::One,
            ..BlendComponent::REPLACE
        };
        let [under, over] =
            [BlendState { color: behind, alpha: behind }, BlendState::PREMULTIPLIED_ALPHA_BLENDING]
                .map(|blend| {
                    let target = wgpu::ColorTargetState { blend: Some(blend), ..HDR_FORMAT.into() };
                    programs.peeled.render(
                        gpu,
                        RenderState {
                            vertex: "whole_view",
                            fragment: "stack",
                            target,
                            stencil: None,
                        },
                        0,
                    )
                });
        Work { draws, layers, textures, under, over }
    }
}

impl Work {
    pub fn record(&self, recorder: &mut Recorder, context: &Context) {
        let [depths @ .., layer, stack] = &self.textures;
        let clear = LoadOp::Clear(wgpu::Color::TRANSPARENT);
        let blend = |recorder: &mut Recorder, target, load, pipeline, source| {
            let (mut pass, stats) = recorder.render_pass("stack layers", target, load, None);
            context.bind(&mut pass, source);
            draw_whole_view(&mut pass, stats, pipeline);
        };
        for index in 0..self.layers as usize {
            let depth = Some((&depths[index % 2].0, LoadOp::Clear(0.0)));
            let (mut pass, stats) =
                recorder.mesh_pass("peel", Some((&layer.0, None, clear)), depth);
            context.bind(&mut pass, &depths[1 - index % 2].1);
            self.draws[index.min(1)].record(&mut pass, stats, context.shared);
            drop(pass);
            blend(
                recorder,
                &stack.0,
                if index == 0 { clear } else { LoadOp::Load },
                &self.under,
                &layer.1,
            );
        }
        blend(recorder, context.scene, LoadOp::Load, &self.over, &stack.1);
    }
}
