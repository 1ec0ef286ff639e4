//! The tops of walls that stand. They take the light that flat walls would, from a texture of the
//! ground's screen that holds nothing but those.

use glam::UVec2;

use crate::{
    gpu::{
        BindingSet, COMMON_WGSL, Gpu, HDR_FORMAT, Program, Recorder, RenderPipeline, RenderState,
        Slot, Table, size_of_texture,
    },
    lighting::standing::{ONE_LANE_WGSL, PANEL_WGSL, Panels},
};

const LABEL: &str = "tops of walls";
const SOURCES: &[&str] =
    &[COMMON_WGSL, Table::WGSL, ONE_LANE_WGSL, PANEL_WGSL, include_str!("tops.wgsl")];
/// The ground's screen changes its size as things move, and the texture grows by these steps.
const STEP: u32 = 128;

pub(super) struct TopPass {
    layout: wgpu::BindGroupLayout,
    program: Program,
}

/// What one plane of the standing atlas needs.
pub(super) struct Raise {
    plane: wgpu::TextureView,
    pipeline: RenderPipeline,
    group: wgpu::BindGroup,
}

impl TopPass {
    pub fn new(gpu: &Gpu) -> Self {
        let slots = [Slot::Texture, Slot::Table];
        let layout = Slot::layout(gpu, LABEL, wgpu::ShaderStages::FRAGMENT, &slots);
        Self { program: Program::new(gpu, LABEL, SOURCES, &[&layout]), layout }
    }

    pub fn pipeline(&mut self, gpu: &mut Gpu) -> RenderPipeline {
        let state = RenderState::whole_view("raise_tops", HDR_FORMAT);
        self.program.render(gpu, state.blended(RenderState::BRIGHTEST), 0)
    }

    /// Makes sure that `slot` holds a texture of at least this size, and returns it.
    pub fn canvas(
        gpu: &mut Gpu,
        slot: &mut Option<wgpu::TextureView>,
        size: UVec2,
    ) -> wgpu::TextureView {
        let most = UVec2::splat(gpu.limits.max_texture_dimension_2d);
        let size = size.map(|side| side.next_multiple_of(STEP)).min(most);
        let size = slot.as_ref().map_or(size, |held| size_of_texture(held).max(size));
        gpu.canvas(slot, LABEL, size, HDR_FORMAT)
    }

    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        bindings: &mut BindingSet,
        [spread, plane]: [&wgpu::TextureView; 2],
        panels: &Panels,
    ) -> Raise {
        let group =
            bindings.bind(gpu, LABEL, &self.layout, &[spread.into(), (&panels.table).into()]);
        Raise { plane: plane.clone(), pipeline: self.pipeline(gpu), group }
    }
}

impl Raise {
    pub fn record(&self, recorder: &mut Recorder) {
        let Self { plane, pipeline, group } = self;
        recorder.whole_view_pass(LABEL, plane, wgpu::LoadOp::Load, pipeline, group);
    }
}
