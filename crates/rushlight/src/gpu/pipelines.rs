//! Compiles a shader's pipelines, at once or on the compiler's thread, and keeps them.

use std::{
    hash::Hash,
    sync::{Arc, OnceLock},
};

use rustc_hash::FxHashMap;

use super::{Compiler, Gpu, Raster, RenderState, WarmUp, compiler::Task};

/// All that decides a pipeline but its shader and its features.
pub(super) trait State: Clone + Eq + Hash + Send + Sync + 'static {
    type Pipeline: Clone + Send + Sync;

    fn compile(
        &self,
        device: &wgpu::Device,
        shader: &Shader,
        options: wgpu::PipelineCompilationOptions,
    ) -> Self::Pipeline;
}

/// By state and features, of which a general one has `None`. One is empty while it is compiled.
pub(super) type Pipelines<S> = FxHashMap<(S, Option<u32>), Arc<OnceLock<<S as State>::Pipeline>>>;

pub(super) struct Shader {
    pub label: &'static str,
    pub layout: wgpu::PipelineLayout,
    pub module: wgpu::ShaderModule,
    pub has_general: bool,
}

impl Shader {
    /// Waits only if no general pipeline can stand in.
    pub fn specialised<S: State>(
        self: &Arc<Self>,
        gpu: &mut Gpu,
        pipelines: &mut Pipelines<S>,
        state: &S,
        features: u32,
    ) -> Option<S::Pipeline> {
        let worker = match &gpu.compiler {
            Compiler::Ahead(worker) if self.has_general => worker.as_ref()?,
            _ => return Some(self.awaited(gpu, pipelines, state, Some(features))),
        };
        let key = (state.clone(), Some(features));
        if let Some(pipeline) = pipelines.get(&key) {
            return pipeline.get().cloned();
        }
        worker.run(self.task(gpu, pipelines, key));
        None
    }

    pub fn warm_up<S: State>(
        self: &Arc<Self>,
        gpu: &Gpu,
        pipelines: &mut Pipelines<S>,
        state: S,
        warm_up: &mut WarmUp,
    ) {
        let general = (state, None);
        if !pipelines.contains_key(&general) {
            warm_up.0.push(self.task(gpu, pipelines, general));
        }
    }

    /// Keeps a place for a pipeline, and returns the work that fills it.
    fn task<S: State>(
        self: &Arc<Self>,
        gpu: &Gpu,
        pipelines: &mut Pipelines<S>,
        key: (S, Option<u32>),
    ) -> Task {
        let pipeline = Arc::clone(pipelines.entry(key.clone()).or_default());
        let (shader, device, (state, features)) = (Arc::clone(self), gpu.device.clone(), key);
        Box::new(move || _ = pipeline.set(shader.compile(&device, &state, features)))
    }

    pub fn awaited<S: State>(
        &self,
        gpu: &mut Gpu,
        pipelines: &mut Pipelines<S>,
        state: &S,
        features: Option<u32>,
    ) -> S::Pipeline {
        let pipeline = pipelines.entry((state.clone(), features)).or_default().get_or_init(|| {
            gpu.stalls += 1;
            gpu.stats.created_resources += 1;
            self.compile(&gpu.device, state, features)
        });
        pipeline.clone()
    }

    fn compile<S: State>(
        &self,
        device: &wgpu::Device,
        state: &S,
        features: Option<u32>,
    ) -> S::Pipeline {
        let constants: &[_] = match features {
            Some(features) => &[("FEATURES", f64::from(features))],
            None => &[("FEATURES", 0.0), ("IS_GENERAL", 1.0)],
        };
        let options =
            wgpu::PipelineCompilationOptions { constants, zero_initialize_workgroup_memory: false };
        state.compile(device, self, options)
    }
}

impl State for (RenderState, Raster) {
    type Pipeline = wgpu::RenderPipeline;

    fn compile(
        &self,
        device: &wgpu::Device,
        shader: &Shader,
        options: wgpu::PipelineCompilationOptions,
    ) -> Self::Pipeline {
        let ((state, raster), module) = (self, &shader.module);
        let target = [Some(state.target.clone())];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(shader.label),
            layout: Some(&shader.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(state.vertex),
                compilation_options: options.clone(),
                buffers: raster.buffers,
            },
            primitive: raster.primitive,
            depth_stencil: raster.depth.clone(),
            multisample: wgpu::MultisampleState { count: raster.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(state.fragment),
                compilation_options: options,
                targets: if state.target.format.has_depth_aspect() { &[] } else { &target },
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A compute entry point.
impl State for &'static str {
    type Pipeline = wgpu::ComputePipeline;

    fn compile(
        &self,
        device: &wgpu::Device,
        shader: &Shader,
        options: wgpu::PipelineCompilationOptions,
    ) -> Self::Pipeline {
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(self),
            layout: Some(&shader.layout),
            module: &shader.module,
            entry_point: Some(self),
            compilation_options: options,
            cache: None,
        })
    }
}

#[test]
#[cfg(feature = "headless")]
fn a_specialised_pipeline_takes_over_from_the_general_one() {
    const SHADER: &str = "fn features_at_run_time() -> u32 { return 0u; }
        @compute @workgroup_size(1) fn main() { _ = has(1u); }";
    let headless = crate::Headless::new().expect("the tests need an adapter");
    let (device, queue) = headless.device();
    let gpu = &mut Gpu::new(device, queue);
    gpu.compiler = Compiler::ahead();
    let mut program = super::Program::new(gpu, "test", &[super::GENERAL_WGSL, SHADER], &[]);
    let mut warm_up = WarmUp::default();
    program.warm_up_compute(gpu, "main", &mut warm_up);
    warm_up.finish(gpu);
    let general = program.compute(gpu, "main", 1);

    let Compiler::Ahead(Some(worker)) = &gpu.compiler else { panic!("there is no thread") };
    let (done, wait) = std::sync::mpsc::channel();
    worker.run(Box::new(move || done.send(()).unwrap()));
    wait.recv().unwrap();
    assert_ne!(program.compute(gpu, "main", 1), general);
    assert_eq!(gpu.stalls, 1);
}
