//! A shader and the pipelines made from it, each compiled when it is first needed.

use rustc_hash::FxHashMap;

use super::Gpu;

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

/// What a pipeline for meshes needs besides. A depth format as the target means no colour.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Raster {
    pub buffers: &'static [wgpu::VertexBufferLayout<'static>],
    pub primitive: wgpu::PrimitiveState,
    pub depth: Option<wgpu::DepthStencilState>,
    pub samples: u32,
}

impl Default for Raster {
    fn default() -> Self {
        Self { buffers: &[], primitive: wgpu::PrimitiveState::default(), depth: None, samples: 1 }
    }
}

/// A shader is specialised by one `override FEATURES: u32`, so that what a frame does not use
/// costs nothing, even on drivers that run both sides of every branch.
pub(crate) struct Program {
    label: &'static str,
    sources: &'static [&'static str],
    layout: wgpu::PipelineLayout,
    module: Option<wgpu::ShaderModule>,
    render: FxHashMap<(RenderState, Raster, u32), wgpu::RenderPipeline>,
    compute: FxHashMap<(&'static str, u32), wgpu::ComputePipeline>,
}

impl Program {
    /// `sources` are joined into one module.
    pub fn new(
        gpu: &Gpu,
        label: &'static str,
        sources: &'static [&'static str],
        groups: &[&wgpu::BindGroupLayout],
    ) -> Self {
        #[cfg(test)]
        assert_eq!(super::portability::narrowed_on_metal(&sources.concat()), [""; 0], "{label}");
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &groups.iter().copied().map(Some).collect::<Vec<_>>(),
            immediate_size: 0,
        });
        let (render, compute) = Default::default();
        Self { label, sources, layout, module: None, render, compute }
    }

    /// From a user's text, which keeps all of wgpu's runtime checks. naga must have accepted it.
    pub fn foreign(
        gpu: &Gpu,
        label: &'static str,
        source: String,
        groups: &[&wgpu::BindGroupLayout],
    ) -> Self {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let descriptor = wgpu::ShaderModuleDescriptor { label: Some(label), source };
        let module = Some(gpu.device.create_shader_module(descriptor));
        Self { module, ..Self::new(gpu, label, &[], groups) }
    }

    pub fn render(
        &mut self,
        gpu: &mut Gpu,
        state: RenderState,
        features: u32,
    ) -> wgpu::RenderPipeline {
        self.render_with(gpu, state, Raster::default(), features)
    }

    pub fn render_with(
        &mut self,
        gpu: &mut Gpu,
        state: RenderState,
        raster: Raster,
        features: u32,
    ) -> wgpu::RenderPipeline {
        let module = self.module(gpu);
        let pipeline = self.render.entry((state, raster, features)).or_insert_with_key(
            |(state, raster, _)| {
                gpu.stats.created_resources += 1;
                let constants = [("FEATURES", f64::from(features))];
                let target = [Some(state.target.clone())];
                gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                    label: Some(self.label),
                    layout: Some(&self.layout),
                    vertex: wgpu::VertexState {
                        module: &module,
                        entry_point: Some(state.vertex),
                        compilation_options: options(&constants),
                        buffers: raster.buffers,
                    },
                    primitive: raster.primitive,
                    depth_stencil: raster.depth.clone(),
                    multisample: wgpu::MultisampleState {
                        count: raster.samples,
                        ..Default::default()
                    },
                    fragment: Some(wgpu::FragmentState {
                        module: &module,
                        entry_point: Some(state.fragment),
                        compilation_options: options(&constants),
                        targets: if state.target.format.has_depth_aspect() { &[] } else { &target },
                    }),
                    multiview_mask: None,
                    cache: None,
                })
            },
        );
        pipeline.clone()
    }

    pub fn compute(
        &mut self,
        gpu: &mut Gpu,
        entry: &'static str,
        features: u32,
    ) -> wgpu::ComputePipeline {
        let module = self.module(gpu);
        let pipeline = self.compute.entry((entry, features)).or_insert_with(|| {
            gpu.stats.created_resources += 1;
            gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry),
                layout: Some(&self.layout),
                module: &module,
                entry_point: Some(entry),
                compilation_options: options(&[("FEATURES", f64::from(features))]),
                cache: None,
            })
        });
        pipeline.clone()
    }

    #[expect(unsafe_code, reason = "naga's loop counters slow the shadow loops")]
    fn module(&mut self, gpu: &Gpu) -> wgpu::ShaderModule {
        let module = self.module.get_or_insert_with(|| {
            let source = wgpu::ShaderSource::Wgsl(self.sources.concat().into());
            let descriptor = wgpu::ShaderModuleDescriptor { label: Some(self.label), source };
            let checks = wgpu::ShaderRuntimeChecks {
                force_loop_bounding: false,
                ..wgpu::ShaderRuntimeChecks::checked()
            };
            // SAFETY: only this crate's own shaders come here, and each of their loops runs over
            // a count that the CPU wrote. Bounds checks stay on.
            unsafe { gpu.device.create_shader_module_trusted(descriptor, checks) }
        });
        module.clone()
    }
}

fn options<'a>(constants: &'a [(&'a str, f64)]) -> wgpu::PipelineCompilationOptions<'a> {
    wgpu::PipelineCompilationOptions { constants, zero_initialize_workgroup_memory: false }
}
