//! A shader and the pipelines made from it.
//!
//! A *specialised* pipeline has its features as the constant `FEATURES`, so that what a draw does not
//! use costs nothing. There are too many sets of features to compile them all. So a shader that is
//! built on [`GENERAL_WGSL`] also has *general* pipelines, which read the same bits from a uniform,
//! and stand in while the [compiler](super::Compiler) works.

use super::{
    ComputePipeline, GENERAL_WGSL, Gpu, RenderPipeline,
    pipelines::{Lazy, Pipelines, Shader},
};

/// The fixed-function state of a render pipeline.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct RenderState {
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub target: wgpu::ColorTargetState,
}

impl RenderState {
    /// Keeps the larger of what is drawn and what is there.
    pub const BRIGHTEST: wgpu::BlendState = {
        let max = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::One,
            dst_factor: wgpu::BlendFactor::One,
            operation: wgpu::BlendOperation::Max,
        };
        wgpu::BlendState { color: max, alpha: max }
    };
    /// Covers what is there by the alpha of what is drawn. With no alpha, that adds.
    pub const OVER: wgpu::BlendState = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;

    /// Replaces what is there.
    pub fn new(vertex: &'static str, fragment: &'static str, format: wgpu::TextureFormat) -> Self {
        Self { vertex, fragment, target: format.into() }
    }

    /// For the one triangle that covers a target.
    pub fn whole_view(fragment: &'static str, format: wgpu::TextureFormat) -> Self {
        Self::new("whole_view", fragment, format)
    }

    pub fn blended(mut self, blend: wgpu::BlendState) -> Self {
        self.target.blend = Some(blend);
        self
    }
}

/// What few pipelines need besides. A depth format as the target means no colour.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Raster {
    pub buffers: &'static [wgpu::VertexBufferLayout<'static>],
    pub primitive: wgpu::PrimitiveState,
    pub depth: Option<wgpu::DepthStencilState>,
    pub samples: u32,
    /// How many targets there are, all alike.
    pub targets: usize,
}

impl Default for Raster {
    fn default() -> Self {
        let primitive = wgpu::PrimitiveState::default();
        Self { buffers: &[], primitive, depth: None, samples: 1, targets: 1 }
    }
}

pub(crate) struct Program {
    shader: Shader,
    render: Pipelines<(RenderState, Raster)>,
    compute: Pipelines<&'static str>,
}

impl Program {
    /// `sources` are joined into one module.
    #[expect(unsafe_code, reason = "naga's loop counters slow the shadow loops")]
    pub fn new(
        gpu: &Gpu,
        label: &'static str,
        sources: &'static [&'static str],
        groups: &[&wgpu::BindGroupLayout],
    ) -> Self {
        #[cfg(test)]
        super::portability::check(label, &sources.concat());
        let device = gpu.device.clone();
        let module = Lazy::new(move || {
            let source = wgpu::ShaderSource::Wgsl(sources.concat().into());
            let descriptor = wgpu::ShaderModuleDescriptor { label: Some(label), source };
            let checks = wgpu::ShaderRuntimeChecks {
                force_loop_bounding: false,
                ..wgpu::ShaderRuntimeChecks::checked()
            };
            // SAFETY: only this crate's own shaders come here, and each of their loops runs over
            // a count or a list that this crate wrote. Bounds checks stay on.
            unsafe { device.create_shader_module_trusted(descriptor, checks) }
        });
        Self::of(gpu, label, module, sources.contains(&GENERAL_WGSL), groups)
    }

    /// From a user's text, which keeps all of wgpu's runtime checks. naga must have accepted it.
    pub fn foreign(
        gpu: &Gpu,
        label: &'static str,
        source: String,
        groups: &[&wgpu::BindGroupLayout],
    ) -> Self {
        let (device, source) = (gpu.device.clone(), wgpu::ShaderSource::Wgsl(source.into()));
        let descriptor = wgpu::ShaderModuleDescriptor { label: Some(label), source };
        Self::of(
            gpu,
            label,
            Lazy::new(move || device.create_shader_module(descriptor)),
            false,
            groups,
        )
    }

    fn of(
        gpu: &Gpu,
        label: &'static str,
        module: Lazy<wgpu::ShaderModule>,
        has_general: bool,
        groups: &[&wgpu::BindGroupLayout],
    ) -> Self {
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &groups.iter().copied().map(Some).collect::<Vec<_>>(),
            immediate_size: 0,
        });
        let (render, compute) = Default::default();
        Self { shader: Shader { label, layout, module, has_general }, render, compute }
    }

    pub fn render(&mut self, gpu: &mut Gpu, state: RenderState, features: u32) -> RenderPipeline {
        self.render_with(gpu, state, Raster::default(), features)
    }

    pub fn render_with(
        &mut self,
        gpu: &mut Gpu,
        state: RenderState,
        raster: Raster,
        features: u32,
    ) -> RenderPipeline {
        let state = (state, raster);
        let specialised = self.shader.specialised(gpu, &mut self.render, &state, features);
        specialised.unwrap_or_else(|| self.shader.awaited(gpu, &mut self.render, &state, None))
    }

    /// The pipeline for just these features, unless a general one has to stand in for now.
    pub fn specialised_render(
        &mut self,
        gpu: &mut Gpu,
        state: RenderState,
        features: u32,
    ) -> Option<RenderPipeline> {
        self.shader.specialised(gpu, &mut self.render, &(state, Raster::default()), features)
    }

    pub fn general_render(&mut self, gpu: &mut Gpu, state: RenderState) -> RenderPipeline {
        self.general_render_with(gpu, state, Raster::default())
    }

    pub fn general_render_with(
        &mut self,
        gpu: &mut Gpu,
        state: RenderState,
        raster: Raster,
    ) -> RenderPipeline {
        self.shader.awaited(gpu, &mut self.render, &(state, raster), None)
    }

    pub fn compute(
        &mut self,
        gpu: &mut Gpu,
        entry: &'static str,
        features: u32,
    ) -> ComputePipeline {
        let specialised = self.shader.specialised(gpu, &mut self.compute, &entry, features);
        specialised.unwrap_or_else(|| self.general_compute(gpu, entry))
    }

    pub fn general_compute(&mut self, gpu: &mut Gpu, entry: &'static str) -> ComputePipeline {
        self.shader.awaited(gpu, &mut self.compute, &entry, None)
    }
}
