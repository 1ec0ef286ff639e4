//! Light and sight at every pixel of a view.
//!
//! Sight, the lights that add and the lights that subtract are each a [field](crate::field),
//! spread over the [walls](crate::walls). The last is then taken from the second: a wall takes
//! the most of each, which one signed field could not hold.

use rushlight_core::{Assets, Frame, Lamp, LightBlend};

use crate::{
    Error,
    atlas::Atlas,
    field::{FieldPass, Job, Mix, ViewField},
    gpu::{BindingSet, COMMON_WGSL, Gpu, HDR_FORMAT, Program, Quads, Recorder, RenderState, Slot},
    screen::Screen,
    walls::{ViewFaces, ViewWalls, WallPass},
};

/// A view's finished fields. One is absent where nothing reaches the view.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a> {
    pub light: Option<&'a wgpu::TextureView>,
    pub sight: Option<&'a wgpu::TextureView>,
}

pub(crate) struct LightPass {
    fields: FieldPass,
    walls: WallPass,
    subtract_layout: wgpu::BindGroupLayout,
    subtract: Program,
}

#[derive(Default)]
pub(crate) struct ViewLight {
    walls: ViewWalls,
    sight: (ViewField, ViewFaces),
    added: (ViewField, ViewFaces),
    taken: (ViewField, ViewFaces),
    subtract_bindings: BindingSet,
    subtract: Option<(wgpu::RenderPipeline, wgpu::BindGroup)>,
}

impl LightPass {
    pub fn new(gpu: &mut Gpu, atlas: &Atlas) -> Self {
        let label = "subtracting lights";
        let subtract_layout =
            Slot::layout(gpu, label, wgpu::ShaderStages::FRAGMENT, &[Slot::Texture]);
        let sources = &[COMMON_WGSL, include_str!("subtract.wgsl")];
        Self {
            fields: FieldPass::new(gpu, atlas),
            walls: WallPass::new(gpu),
            subtract: Program::new(gpu, label, sources, &[&subtract_layout]),
            subtract_layout,
        }
    }

    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        atlas: &mut Atlas,
        view: &mut ViewLight,
        screen: &Screen,
        assets: &Assets,
        frame: &Frame,
    ) -> Result<(), Error> {
        let ViewLight { walls, sight, added, taken, .. } = view;
        walls.outline(screen, assets, frame);
        let job = &Job { screen, assets, frame, ground: walls.ground() };
        let has_fog = frame.fog.is_some();
        let viewers = frame.viewers.iter().filter(|_| has_fog).map(Lamp::from);
        self.fields.prepare(gpu, atlas, &mut sight.0, job, viewers.collect(), Mix::Clearest)?;
        for (field, blend) in
            [(&mut added.0, LightBlend::Add), (&mut taken.0, LightBlend::Subtract)]
        {
            let lamps = frame.lights.iter().filter(|light| light.blend == blend).map(Lamp::from);
            let lamps =
                lamps.map(|lamp| Lamp { hides_in_fog: lamp.hides_in_fog && has_fog, ..lamp });
            let shown = lamps.filter(|lamp| !lamp.hides_in_fog || sight.0.field().is_some());
            self.fields.prepare(
                gpu,
                atlas,
                field,
                job,
                shown.collect(),
                Mix::Sum { sight: &sight.0 },
            )?;
        }
        for (field, faces) in [sight, added, taken] {
            self.walls.prepare(gpu, walls, faces, field)?;
        }

        view.subtract = view.taken.0.field().map(|taken| {
            view.added.0.reserve(gpu, screen.size);
            let less = wgpu::BlendComponent {
                operation: wgpu::BlendOperation::ReverseSubtract,
                ..RenderState::BRIGHTEST.color
            };
            let target = wgpu::ColorTargetState {
                blend: Some(wgpu::BlendState { color: less, alpha: less }),
                ..HDR_FORMAT.into()
            };
            let state =
                RenderState { vertex: "whole_view", fragment: "subtract", target, stencil: None };
            let group = view.subtract_bindings.bind(
                gpu,
                "subtracting lights",
                &self.subtract_layout,
                &[taken.into()],
            );
            (self.subtract.render(gpu, state, 0), group)
        });
        Ok(())
    }
}

impl ViewLight {
    pub fn fields(&self) -> Fields<'_> {
        let light =
            if self.subtract.is_some() { self.added.0.texture() } else { self.added.0.field() };
        Fields { light, sight: self.sight.0.field() }
    }

    pub fn record(&self, recorder: &mut Recorder, quads: &Quads) {
        let fields =
            [(&self.sight, "sight"), (&self.added, "light"), (&self.taken, "subtracting lights")];
        for ((field, faces), label) in fields {
            field.record(recorder, label);
            self.walls.record(recorder, quads, faces);
        }
        if let (Some((pipeline, group)), Some(light)) = (&self.subtract, self.fields().light) {
            let is_lit = self.added.0.field().is_some();
            let load =
                if is_lit { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
            recorder.whole_view_pass("subtract", light, load, pipeline, group);
        }
    }
}
