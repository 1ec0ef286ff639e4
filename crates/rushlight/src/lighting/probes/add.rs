//! Adds the light at the probes to a screen's light buffers, before the walls spread them.

use glam::UVec2;

use super::{
    barriers::{Barriers, LINKS_WGSL, LinkPass, Links, PLACEMENT_WGSL, Placement},
    grid::Mapping,
};
use crate::{
    Error,
    gpu::{
        BindingSet, COMMON_WGSL, Gpu, HDR_FORMAT, Program, Quads, Recorder, RenderPipeline,
        RenderState, Slot, Strategy, Table,
    },
    lighting::{
        buffer::{LightBuffer, LightPassInput},
        standing::{ONE_LANE_WGSL, PANEL_WGSL},
        walls::GROUND_WGSL,
    },
};

const LABEL: &str = "gi onto the light";

/// A frame's global illumination, once its passes have run.
#[derive(Clone)]
pub(crate) struct Probes {
    /// As those of a light buffer.
    pub planes: Vec<wgpu::TextureView>,
    pub cells: UVec2,
    pub mapping: Mapping,
    pub barriers: Barriers,
    /// Straight and slanted.
    pub links: [wgpu::TextureView; 2],
}

pub(crate) struct AddPass {
    layout: wgpu::BindGroupLayout,
    program: Program,
    links: LinkPass,
}

#[derive(Default)]
pub(crate) struct ViewAdd {
    placement: Option<wgpu::Buffer>,
    to_probes: Links,
    ground_runs: Table,
    /// For each plane: on the pixels and on the ground.
    bindings: [[BindingSet; 2]; 3],
    /// For each light buffer.
    draws: Vec<Vec<Draw>>,
}

struct Draw {
    target: wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    pipeline: RenderPipeline,
    group: wgpu::BindGroup,
}

impl AddPass {
    pub fn new(gpu: &Gpu) -> Self {
        let slots =
            [Slot::Uniform, Slot::Texture, Slot::Texture, Slot::Texture, Slot::Table, Slot::Table];
        let layout = Slot::layout(gpu, LABEL, wgpu::ShaderStages::FRAGMENT, &slots);
        let sources = &[
            COMMON_WGSL,
            Table::WGSL,
            GROUND_WGSL,
            ONE_LANE_WGSL,
            PANEL_WGSL,
            LINKS_WGSL,
            PLACEMENT_WGSL,
            include_str!("add.wgsl"),
        ];
        let program = Program::new(gpu, LABEL, sources, &[&layout]);
        Self { layout, program, links: LinkPass::new(gpu) }
    }

    fn pipeline(&mut self, gpu: &mut Gpu, fragment: &'static str) -> RenderPipeline {
        let state = RenderState::whole_view(fragment, HDR_FORMAT);
        self.program.render(gpu, state.blended(RenderState::OVER), 0)
    }

    pub fn prepare<'a>(
        &mut self,
        gpu: &mut Gpu,
        view: &mut ViewAdd,
        input: &LightPassInput,
        probes: Option<&Probes>,
        buffers: impl Iterator<Item = &'a mut LightBuffer>,
    ) -> Result<(), Error> {
        view.draws.clear();
        if input.frame.gi.is_none() {
            *view = ViewAdd::default();
        }
        let Some(probes) = probes else { return Ok(()) };
        let LightPassInput { screen, ground, panels, .. } = *input;
        if matches!(gpu.compiler.strategy, Strategy::Ahead(_)) {
            // Walls and standing sprites may come into view at any time.
            for fragment in ["add_to_ground", "add_to_panels"] {
                self.pipeline(gpu, fragment);
            }
        }
        let placement = Placement::new(screen, probes.mapping, probes.cells);
        let placement = gpu.uniform(&mut view.placement, LABEL, &[placement]);
        let target = (placement, screen.size);
        let [straight, slanted] = &probes.links;
        let (fragment, to_probes) = match panels {
            Some(_) => ("add_to_panels", straight.clone()),
            None => {
                let links = &mut view.to_probes;
                (
                    "add_to_pixels",
                    self.links.prepare(gpu, links, "to_probes", &probes.barriers, target),
                )
            }
        };
        let panels = panels.map_or(&gpu.empty_table, |panels| &panels.table).clone();
        let runs = view.ground_runs.fill(gpu, "the length of the walls in view", &ground.runs)?;
        for buffer in buffers {
            let is_lit = !buffer.planes().is_empty();
            let load =
                if is_lit { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
            buffer.open(gpu, input)?;
            let on_ground = if ground.runs.is_empty() { &[] } else { buffer.ground() };
            let mut draws = Vec::new();
            for (part, (fragment, targets, links)) in
                [(fragment, buffer.planes(), &to_probes), ("add_to_ground", on_ground, straight)]
                    .into_iter()
                    .enumerate()
            {
                for ((target, plane), bindings) in
                    targets.iter().zip(&probes.planes).zip(&mut view.bindings)
                {
                    let bound = [
                        placement.into(),
                        plane.into(),
                        links.into(),
                        slanted.into(),
                        (&runs).into(),
                        (&panels).into(),
                    ];
                    let group = bindings[part].bind(gpu, LABEL, &self.layout, &bound);
                    let pipeline = self.pipeline(gpu, fragment);
                    draws.push(Draw { target: target.clone(), load, pipeline, group });
                }
            }
            view.draws.push(draws);
        }
        Ok(())
    }
}

impl ViewAdd {
    /// Light buffers must be recorded in order.
    pub fn record(&self, recorder: &mut Recorder, quads: &Quads, buffer: usize) {
        let Some(draws) = self.draws.get(buffer) else { return };
        if buffer == 0 {
            self.to_probes.record(recorder, quads);
        }
        for Draw { target, load, pipeline, group } in draws {
            recorder.whole_view_pass(LABEL, target, *load, pipeline, group);
        }
    }
}
