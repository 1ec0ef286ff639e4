//! The ways of mixing transparent surfaces that need passes of their own.

pub(super) mod lists;
pub(super) mod peel;

use rushlight_core::Transparency;

use super::{
    Context,
    draws::{Drawer, Style, Viewpoint},
    lens::Lens,
};
use crate::{
    Error,
    gpu::{
        Binding, BindingSet, COMMON_WGSL, Gpu, Program, Recorder, RenderState, Slot,
        size_of_texture,
    },
};

const DEPTHS_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;

pub(super) struct Shared {
    pub list_layout: wgpu::BindGroupLayout,
    pub peel_layout: wgpu::BindGroupLayout,
    /// For a depth buffer of one sample, and of four.
    copiers: [(wgpu::BindGroupLayout, Program); 2],
}

impl Shared {
    pub fn new(gpu: &Gpu) -> Self {
        let layout =
            |label, slots: &[Slot]| Slot::layout(gpu, label, wgpu::ShaderStages::FRAGMENT, slots);
        let copiers = [Slot::Texture, Slot::Multisampled].map(|slot| {
            let layout = layout("copy depth", &[slot]);
            let program = Program::new(
                gpu,
                "copy depth",
                &[COMMON_WGSL, include_str!("copy.wgsl")],
                &[&layout],
            );
            (layout, program)
        });
        Self {
            list_layout: layout("transparent lists", lists::SLOTS),
            peel_layout: layout("peeled layers", peel::SLOTS),
            copiers,
        }
    }
}

#[derive(Default)]
pub(super) struct ViewTransparency {
    opaque_depths: Option<wgpu::TextureView>,
    copy_bindings: BindingSet,
    copy: Option<(wgpu::RenderPipeline, wgpu::BindGroup)>,
    lists: lists::Lists,
    peels: peel::Peels,
    work: Option<Work>,
}

enum Work {
    Lists(Box<lists::Work>),
    Peel(Box<peel::Work>),
}

/// What is to be mixed.
pub(super) struct Task<'a> {
    pub mode: Transparency,
    pub lens: &'a Lens,
    pub viewpoint: Viewpoint,
    /// Back to front.
    pub objects: &'a [u32],
    /// The depth buffer, unless nothing opaque is in view.
    pub depth: Option<&'a wgpu::TextureView>,
}

impl ViewTransparency {
    pub fn prepare(
        &mut self,
        drawer: &mut Drawer,
        shared: &mut Shared,
        task: Task,
    ) -> Result<(), Error> {
        let Task { mode, lens, mut viewpoint, objects, depth } = task;
        (self.work, self.copy) = (None, None);
        if objects.is_empty() {
            return Ok(());
        }
        let depths = match depth {
            Some(depth) => self.prepare_copy(drawer.gpu, shared, depth),
            None => drawer.gpu.or_black(None),
        };
        let size = lens.size.as_uvec2();
        self.work = Some(if let Transparency::Peel(layers) = mode {
            let first = drawer.list(viewpoint, objects, Style::Peeled)?;
            viewpoint.limit = 1.0;
            let draws = [first, drawer.list(viewpoint, objects, Style::Peeled)?];
            Work::Peel(
                self.peels
                    .prepare(
                        drawer.gpu,
                        drawer.programs,
                        &shared.peel_layout,
                        size,
                        &depths,
                        (draws, layers),
                    )
                    .into(),
            )
        } else {
            let area = |&index: &u32| {
                let pixels = lens.pixels_of(drawer.objects.list[index as usize].bounds);
                pixels.size().as_u64vec2().element_product()
            };
            let estimate = objects.iter().map(area).sum();
            let draws = drawer.list(viewpoint, objects, Style::Listed)?;
            Work::Lists(
                self.lists
                    .prepare(drawer.gpu, drawer.programs, shared, size, depths, (draws, estimate))
                    .into(),
            )
        });
        Ok(())
    }

    /// Whether its passes draw into the multisampled picture, and so are the ones to resolve it.
    pub fn resolves(&self) -> bool {
        matches!(self.work, Some(Work::Lists(_)))
    }

    pub fn overflow(&self) -> u64 {
        if self.resolves() { self.lists.overflow() } else { 0 }
    }

    pub fn record(&self, recorder: &mut Recorder, context: &Context) {
        if let (Some((pipeline, group)), Some(target)) = (&self.copy, &self.opaque_depths) {
            recorder.whole_view_pass("copy depth", target, wgpu::LoadOp::Load, pipeline, group);
        }
        match &self.work {
            Some(Work::Lists(work)) => self.lists.record(recorder, context, work),
            Some(Work::Peel(work)) => work.record(recorder, context),
            None => {}
        }
    }

    fn prepare_copy(
        &mut self,
        gpu: &mut Gpu,
        shared: &mut Shared,
        depth: &wgpu::TextureView,
    ) -> Binding {
        let is_multisampled = depth.texture().sample_count() > 1;
        let (layout, program) = &mut shared.copiers[usize::from(is_multisampled)];
        let fragment = if is_multisampled { "from_multiple" } else { "from_single" };
        let state = RenderState {
            vertex: "whole_view",
            fragment,
            target: DEPTHS_FORMAT.into(),
            stencil: None,
        };
        self.copy = Some((
            program.render(gpu, state, 0),
            self.copy_bindings.bind(gpu, "copy depth", layout, &[depth.into()]),
        ));
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        gpu.texture_of_size(
            &mut self.opaque_depths,
            "opaque depths",
            size_of_texture(depth),
            DEPTHS_FORMAT,
            usage,
        )
        .into()
    }
}
