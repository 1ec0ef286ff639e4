//! Takes the light buffer of the subtracting lights from that of the others.

use crate::{
    gpu::{
        BindingSet, COMMON_WGSL, Gpu, HDR_FORMAT, Program, Recorder, RenderPipeline, RenderState,
        Slot,
    },
    lighting::buffer::{LightBuffer, LightPassInput},
};

const LABEL: &str = "subtracting lights";

pub(super) struct SubtractPass {
    layout: wgpu::BindGroupLayout,
    program: Program,
}

#[derive(Default)]
pub(super) struct ViewSubtract {
    bindings: [BindingSet; 3],
    /// For each plane.
    draws: Vec<(RenderPipeline, wgpu::BindGroup)>,
}

impl SubtractPass {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = Slot::layout(gpu, LABEL, wgpu::ShaderStages::FRAGMENT, &[Slot::Texture]);
        let sources = &[COMMON_WGSL, include_str!("subtract.wgsl")];
        Self { program: Program::new(gpu, LABEL, sources, &[&layout]), layout }
    }

    pub fn pipeline(&mut self, gpu: &mut Gpu) -> RenderPipeline {
        let operation = wgpu::BlendOperation::ReverseSubtract;
        let less = wgpu::BlendComponent { operation, ..RenderState::BRIGHTEST.color };
        let blend = wgpu::BlendState { color: less, alpha: less };
        self.program.render(gpu, RenderState::whole_view("subtract", HDR_FORMAT).blended(blend), 0)
    }

    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        view: &mut ViewSubtract,
        input: &LightPassInput,
        added: &mut LightBuffer,
        taken: &LightBuffer,
    ) {
        view.draws.clear();
        for (plane, bindings) in taken.planes().iter().zip(&mut view.bindings) {
            added.reserve(gpu, input);
            let group = bindings.bind(gpu, LABEL, &self.layout, &[plane.into()]);
            view.draws.push((self.pipeline(gpu), group));
        }
    }
}

impl ViewSubtract {
    /// The planes that hold the difference.
    pub fn result<'a>(&self, added: &'a LightBuffer) -> &'a [wgpu::TextureView] {
        if self.draws.is_empty() { added.planes() } else { added.textures() }
    }

    pub fn record(&self, recorder: &mut Recorder, added: &LightBuffer) {
        let is_lit = !added.planes().is_empty();
        let load =
            if is_lit { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
        for ((pipeline, group), plane) in self.draws.iter().zip(added.textures()) {
            recorder.whole_view_pass("subtract", plane, load, pipeline, group);
        }
    }
}
