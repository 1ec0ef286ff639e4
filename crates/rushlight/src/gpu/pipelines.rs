//! Keeps a shader's pipelines, and hands them to the compiler.

use std::{
    hash::Hash,
    ops::Deref,
    sync::{Arc, LazyLock},
};

use rustc_hash::FxHashMap;

use super::{Gpu, Raster, RenderState, Strategy, compiler::Task};

pub(crate) type RenderPipeline = Lazy<wgpu::RenderPipeline>;
pub(crate) type ComputePipeline = Lazy<wgpu::ComputePipeline>;

/// What is compiled when it is first used, unless the [compiler](super::Compiler) gets there first.
#[derive(Clone)]
pub(crate) struct Lazy<T>(Arc<LazyLock<T, Box<dyn FnOnce() -> T + Send>>>);

impl<T: Clone + Send + Sync + 'static> Lazy<T> {
    pub(super) fn new(make: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(make))))
    }

    fn task(&self) -> Task {
        let lazy = self.clone();
        Box::new(move || _ = LazyLock::force(&lazy.0))
    }
}

impl<T> Deref for Lazy<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// All that decides a pipeline but its shader and its features.
pub(super) trait State: Clone + Eq + Hash + Send + Sync + 'static {
    type Pipeline: Clone + Send + Sync;

    fn compile(
        &self,
        device: &wgpu::Device,
        shader: &Shader,
        options: wgpu::PipelineCompilationOptions,
        cache: Option<&wgpu::PipelineCache>,
    ) -> Self::Pipeline;
}

/// By state and features, of which a general one has `None`.
pub(super) type Pipelines<S> = FxHashMap<(S, Option<u32>), Lazy<<S as State>::Pipeline>>;

#[derive(Clone)]
pub(super) struct Shader {
    pub label: &'static str,
    pub layout: wgpu::PipelineLayout,
    pub module: Lazy<wgpu::ShaderModule>,
    pub has_general: bool,
}

impl Shader {
    /// The frame waits for it only if no general pipeline can stand in.
    pub fn specialised<S: State>(
        &self,
        gpu: &mut Gpu,
        pipelines: &mut Pipelines<S>,
        state: &S,
        features: u32,
    ) -> Option<Lazy<S::Pipeline>> {
        let worker = match &gpu.compiler.strategy {
            Strategy::Ahead(worker) if self.has_general => worker.as_ref()?,
            _ => return Some(self.awaited(gpu, pipelines, state, Some(features))),
        };
        let pipeline = pipelines.entry((state.clone(), Some(features))).or_insert_with(|| {
            let pipeline = self.lazy(gpu, state, Some(features));
            worker.run(pipeline.task());
            pipeline
        });
        LazyLock::get(&pipeline.0).map(|_| pipeline.clone())
    }

    pub fn awaited<S: State>(
        &self,
        gpu: &mut Gpu,
        pipelines: &mut Pipelines<S>,
        state: &S,
        features: Option<u32>,
    ) -> Lazy<S::Pipeline> {
        let pipeline = pipelines.entry((state.clone(), features)).or_insert_with(|| {
            let pipeline = self.lazy(gpu, state, features);
            gpu.compiler.await_later(pipeline.task());
            gpu.stats.created_resources += 1;
            pipeline
        });
        pipeline.clone()
    }

    fn lazy<S: State>(&self, gpu: &Gpu, state: &S, features: Option<u32>) -> Lazy<S::Pipeline> {
        let (shader, state) = (self.clone(), state.clone());
        let (device, cache) = (gpu.device.clone(), gpu.compiler.cache.clone());
        Lazy::new(move || {
            let constants: &[_] = match features {
                Some(features) => &[("FEATURES", f64::from(features))],
                None => &[("FEATURES", 0.0), ("IS_GENERAL", 1.0)],
            };
            let options = wgpu::PipelineCompilationOptions {
                constants,
                zero_initialize_workgroup_memory: false,
            };
            state.compile(&device, &shader, options, cache.as_ref())
        })
    }
}

impl State for (RenderState, Raster) {
    type Pipeline = wgpu::RenderPipeline;

    fn compile(
        &self,
        device: &wgpu::Device,
        shader: &Shader,
        options: wgpu::PipelineCompilationOptions,
        cache: Option<&wgpu::PipelineCache>,
    ) -> Self::Pipeline {
        let ((state, raster), module) = (self, &shader.module);
        let targets = vec![Some(state.target.clone()); raster.targets];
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
                targets: if state.target.format.has_depth_aspect() { &[] } else { &targets },
            }),
            multiview_mask: None,
            cache,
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
        cache: Option<&wgpu::PipelineCache>,
    ) -> Self::Pipeline {
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(self),
            layout: Some(&shader.layout),
            module: &shader.module,
            entry_point: Some(self),
            compilation_options: options,
            cache,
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
    gpu.compiler.work_ahead(false);
    let mut program = super::Program::new(gpu, "test", &[super::GENERAL_WGSL, SHADER], &[]);
    let general = program.general_compute(gpu, "main");
    assert!(LazyLock::get(&general.0).is_none());
    gpu.compiler.finish();
    assert!(LazyLock::get(&general.0).is_some());
    program.compute(gpu, "main", 1);

    let Strategy::Ahead(Some(worker)) = &gpu.compiler.strategy else { panic!("no thread") };
    let (done, wait) = std::sync::mpsc::channel();
    worker.run(Box::new(move || done.send(()).unwrap()));
    wait.recv().unwrap();
    assert_ne!(*program.compute(gpu, "main", 1), *general);
    assert_eq!(gpu.compiler.stalls, 1);
}
