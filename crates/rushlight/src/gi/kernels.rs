//! The compute kernels of global illumination. Each reads some textures and writes one.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, UVec3, Vec2};

use crate::{
    gpu::{
        Binding, BindingSet, COMMON_WGSL, ComputePipeline, Gpu, HDR_FORMAT, Program, Recorder, Slot,
    },
    lighting::probes::barriers::LINKS_WGSL,
};

const TASK_WGSL: &str = include_str!("task.wgsl");
const LABEL: &str = "gi cascades";
const INPUTS: usize = 7;
/// Every kernel's workgroup is this many invocations along x.
const WORKGROUP: u32 = 64;

crate::gpu::features! {
    /// Something emits.
    EMITTERS = 0;
    /// Painted edges give light back.
    BOUNCES = 1;
    /// The level that is read has single cells.
    FINEST = 2;
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Task {
    pub cells: UVec2,
    pub forward: IVec2,
    pub window_middle: Vec2,
    pub window_reach: Vec2,
    pub axis: Vec2,
    pub fade: f32,
    pub level: u32,
    pub first_column: i32,
    pub first_slot: u32,
    pub padding: [u32; 2],
}

/// A [`Task`] at an offset that every device allows.
type Window = [Task; 256 / size_of::<Task>()];

/// The files that hold the kernels.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Soften,
    Trace,
    Cascades,
    Gather,
}

pub(super) struct Kernels {
    layout: wgpu::BindGroupLayout,
    /// In the order of [`Source`].
    programs: [Program; 4],
}

impl Kernels {
    pub fn new(gpu: &Gpu) -> Self {
        const SOURCES: [[&str; 5]; 4] = [
            [COMMON_WGSL, FEATURES_WGSL, LINKS_WGSL, TASK_WGSL, include_str!("soften.wgsl")],
            [COMMON_WGSL, FEATURES_WGSL, LINKS_WGSL, TASK_WGSL, include_str!("trace.wgsl")],
            [COMMON_WGSL, FEATURES_WGSL, LINKS_WGSL, TASK_WGSL, include_str!("cascades.wgsl")],
            [COMMON_WGSL, FEATURES_WGSL, LINKS_WGSL, TASK_WGSL, include_str!("gather.wgsl")],
        ];
        let own = [Slot::UniformWindow(size_of::<Task>() as u64), Slot::StorageTexture(HDR_FORMAT)];
        let slots = [&own[..], &[Slot::Texture; INPUTS]].concat();
        let layout = Slot::layout(gpu, LABEL, wgpu::ShaderStages::COMPUTE, &slots);
        let programs = SOURCES.each_ref().map(|it| Program::new(gpu, LABEL, it, &[&layout]));
        Self { layout, programs }
    }
}

/// One dispatch.
pub(super) struct Call<'a> {
    /// Where it is, its name and its features.
    pub kernel: (Source, &'static str, u32),
    pub task: Task,
    /// What is absent is black.
    pub inputs: &'a [Option<&'a wgpu::TextureView>],
    pub output: &'a wgpu::TextureView,
    pub invocations: UVec3,
}

/// A frame's dispatches, in order.
#[derive(Default)]
pub(super) struct Schedule {
    tasks: Vec<Window>,
    calls: Vec<(ComputePipeline, Vec<Binding>, UVec3)>,
    buffer: Option<wgpu::Buffer>,
    bindings: Vec<BindingSet>,
    groups: Vec<wgpu::BindGroup>,
}

impl Schedule {
    pub fn clear(&mut self) {
        self.tasks.clear();
        self.calls.clear();
        self.groups.clear();
    }

    pub fn add(&mut self, gpu: &mut Gpu, kernels: &mut Kernels, call: Call) {
        let Call { kernel: (source, entry, features), task, inputs, output, invocations } = call;
        let pipeline = kernels.programs[source as usize].compute(gpu, entry, features);
        let inputs = (0..INPUTS).map(|input| gpu.or_black(inputs.get(input).copied().flatten()));
        let textures = [output.into()].into_iter().chain(inputs).collect();
        self.calls.push((
            pipeline,
            textures,
            invocations.with_x(invocations.x.div_ceil(WORKGROUP)),
        ));
        self.tasks.push([task; _]);
    }

    pub fn upload(&mut self, gpu: &mut Gpu, kernels: &Kernels) {
        let buffer = gpu.uniform(&mut self.buffer, LABEL, &self.tasks);
        let window = Binding::window::<Task>(buffer);
        self.bindings.resize_with(self.calls.len(), BindingSet::default);
        for ((_, textures, _), bindings) in self.calls.iter_mut().zip(&mut self.bindings) {
            textures.insert(0, window.clone());
            self.groups.push(bindings.bind(gpu, LABEL, &kernels.layout, textures));
        }
    }

    pub fn record(&self, recorder: &mut Recorder) {
        let (mut pass, stats) = recorder.compute_pass(LABEL);
        for (index, ((pipeline, _, size), group)) in self.calls.iter().zip(&self.groups).enumerate()
        {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[(index * size_of::<Window>()) as u32]);
            pass.dispatch_workgroups(size.x, size.y, size.z);
            stats.draws += 1;
        }
    }
}

crate::gpu::mirrors! {
    [COMMON_WGSL, TASK_WGSL];
    struct Task {
        cells, forward, window_middle, window_reach, axis, fade, level, first_column, first_slot,
    }
}
