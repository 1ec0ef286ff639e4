//! Passes that compute every pixel of their target from other textures.

use bytemuck::Pod;
use glam::UVec2;

use super::{
    Binding, BindingSet, Gpu, Program, Recorder, Region, RenderPipeline, RenderState, Slot,
    draw_whole_view, size_of_texture,
};

/// A program with `whole_view` and one bind group: its settings, then its inputs.
pub(crate) struct FullScreenShader {
    layout: wgpu::BindGroupLayout,
    program: Program,
}

impl FullScreenShader {
    /// What a foreign shader needs of [`COMMON_WGSL`](super::COMMON_WGSL).
    pub const WGSL: &str = include_str!("full_screen.wgsl");

    pub fn new(
        gpu: &Gpu,
        label: &'static str,
        sources: &'static [&'static str],
        inputs: &[Slot],
    ) -> Self {
        let layout = Self::layout(gpu, label, inputs);
        Self { program: Program::new(gpu, label, sources, &[&layout]), layout }
    }

    /// From text that naga has accepted, but that is not ours.
    pub fn foreign(gpu: &Gpu, label: &'static str, source: String, inputs: &[Slot]) -> Self {
        let layout = Self::layout(gpu, label, inputs);
        Self { program: Program::foreign(gpu, label, source, &[&layout]), layout }
    }

    pub fn warm_up(&mut self, gpu: &mut Gpu, fragment: &'static str, format: wgpu::TextureFormat) {
        self.program.general_render(gpu, RenderState::whole_view(fragment, format));
    }

    fn layout(gpu: &Gpu, label: &str, inputs: &[Slot]) -> wgpu::BindGroupLayout {
        Slot::layout(gpu, label, wgpu::ShaderStages::FRAGMENT, &[&[Slot::Uniform], inputs].concat())
    }
}

/// What one such pass computes.
pub(crate) struct Step<'a, T> {
    pub label: &'static str,
    pub shader: &'a mut FullScreenShader,
    pub fragment: &'static str,
    pub features: u32,
    pub format: wgpu::TextureFormat,
    pub settings: T,
    pub inputs: &'a [Binding],
}

/// What a view keeps for one step.
#[derive(Default)]
pub(crate) struct FullScreenPass {
    settings: Option<wgpu::Buffer>,
    bindings: BindingSet,
    draw: Option<(&'static str, RenderPipeline, wgpu::BindGroup)>,
    load: wgpu::LoadOp<wgpu::Color>,
}

impl FullScreenPass {
    pub fn prepare<T: Pod>(&mut self, gpu: &mut Gpu, step: Step<T>) {
        let Step { label, shader, fragment, features, format, settings, inputs } = step;
        let settings = gpu.uniform(&mut self.settings, label, &[settings]).into();
        let group = self.bindings.bind(gpu, label, &shader.layout, &[&[settings], inputs].concat());
        let state = RenderState::whole_view(fragment, format);
        self.load = gpu.load_to_overwrite();
        self.draw = Some((label, shader.program.render(gpu, state, features), group));
    }

    /// Covers all of `target`, or only a region of it.
    pub fn record(
        &self,
        recorder: &mut Recorder,
        target: &wgpu::TextureView,
        region: Option<Region>,
    ) {
        let Some((label, pipeline, group)) = &self.draw else { return };
        let region = region.filter(|region| region.size != size_of_texture(target));
        let load = region.map_or(self.load, |_| wgpu::LoadOp::Load);
        let (mut pass, stats) = recorder.render_pass(label, target, load);
        region.inspect(|region| region.confine(&mut pass));
        pass.set_bind_group(0, group, &[]);
        draw_whole_view(&mut pass, stats, pipeline);
    }
}

/// Steps that each fill a texture of their own. They are listed anew every frame, and each takes
/// over the resources of the step that had its place before.
#[derive(Default)]
pub(crate) struct Chain {
    links: Vec<(FullScreenPass, Option<wgpu::TextureView>)>,
    length: usize,
}

impl Chain {
    /// Starts a new list, and frees what the last one did not use.
    pub fn restart(&mut self) {
        self.links.truncate(std::mem::take(&mut self.length));
    }

    /// Returns the texture that the step will fill.
    pub fn push<T: Pod>(&mut self, gpu: &mut Gpu, size: UVec2, step: Step<T>) -> wgpu::TextureView {
        if self.length == self.links.len() {
            self.links.push(Default::default());
        }
        let (pass, target) = &mut self.links[self.length];
        self.length += 1;
        let target = gpu.canvas(target, step.label, size, step.format);
        pass.prepare(gpu, step);
        target
    }

    pub fn record(&self, recorder: &mut Recorder) {
        for (pass, target) in &self.links[..self.length] {
            if let Some(target) = target {
                pass.record(recorder, target, None);
            }
        }
    }
}
