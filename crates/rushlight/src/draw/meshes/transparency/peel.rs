//! Depth peeling: a set number of layers, each found by one pass and stacked behind the last.

use glam::UVec2;
use wgpu::{BlendComponent, BlendFactor, BlendState, LoadOp};

use super::Shared;
use crate::{
    draw::meshes::{
        DEPTH_FORMAT,
        draws::{Drawer, Draws},
        recording::Prepared,
    },
    gpu::{
        Binding, BindingSet, HDR_FORMAT, Recorder, RenderPipeline, RenderState, Slot,
        draw_whole_view,
    },
};

pub(super) const SLOTS: &[Slot] = &[Slot::Texture, Slot::Texture];

/// Two depth buffers that take turns, a layer's colour, and the stack of layers so far.
#[derive(Default)]
pub(super) struct Peels([(Option<wgpu::TextureView>, BindingSet); 4]);

pub(super) struct Work {
    /// For the first layer, and for the others.
    draws: [Draws; 2],
    layers: u32,
    /// Each texture, and the group that reads it.
    textures: [(wgpu::TextureView, wgpu::BindGroup); 4],
    under: RenderPipeline,
    over: RenderPipeline,
}

impl Peels {
    pub fn prepare(
        &mut self,
        Drawer { gpu, programs, .. }: &mut Drawer,
        shared: &Shared,
        size: UVec2,
        opaque_depths: &Binding,
        draws: [Draws; 2],
        layers: u32,
    ) -> Work {
        let textures = std::array::from_fn(|index| {
            let (slot, bindings) = &mut self.0[index];
            let format = if index < 2 { DEPTH_FORMAT } else { HDR_FORMAT };
            let texture = gpu.canvas(slot, "peeled layers", size, format);
            let bound = [opaque_depths.clone(), (&texture).into()];
            (texture, bindings.bind(gpu, "peeled layers", &shared.peel_layout, &bound))
        });
        let behind = BlendComponent {
            src_factor: BlendFactor::OneMinusDstAlpha,
            dst_factor: BlendFactor::One,
            ..BlendComponent::REPLACE
        };
        let [under, over] = [BlendState { color: behind, alpha: behind }, RenderState::OVER]
            .map(|blend| RenderState::whole_view("stack", HDR_FORMAT).blended(blend))
            .map(|state| programs.peeled.render(gpu, state, 0));
        Work { draws, layers, textures, under, over }
    }
}

impl Work {
    pub fn record(&self, recorder: &mut Recorder, frame: &Prepared) {
        let [depths @ .., layer, stack] = &self.textures;
        let clear = LoadOp::Clear(wgpu::Color::TRANSPARENT);
        let blend = |recorder: &mut Recorder, target, load, pipeline, source| {
            let (mut pass, stats) = recorder.render_pass("stack layers", target, load);
            frame.bind(&mut pass, source);
            draw_whole_view(&mut pass, stats, pipeline);
        };
        for index in 0..self.layers as usize {
            let depth = Some((
                &depths[index % 2].0,
                wgpu::Operations { load: LoadOp::Clear(0.0), ..Default::default() },
            ));
            let (mut pass, stats) = recorder.pass("peel", Some((&layer.0, None, clear)), depth);
            frame.bind(&mut pass, &depths[1 - index % 2].1);
            self.draws[index.min(1)].record(&mut pass, stats, &frame.shared);
            drop(pass);
            let load = if index == 0 { clear } else { LoadOp::Load };
            blend(recorder, &stack.0, load, &self.under, &layer.1);
        }
        blend(recorder, &frame.scene, LoadOp::Load, &self.over, &stack.1);
    }
}
