//! The ways of mixing transparent surfaces that need more than an order of whole objects.

mod groups;
mod lists;
mod partition;
mod peel;
mod pieces;

use rushlight_core::{Rect, Transparency};

use super::{
    draws::{Drawer, Draws},
    lens::Lens,
    programs::Style,
    recording::Prepared,
};
use crate::{
    Error,
    gpu::{
        Binding, BindingSet, COMMON_WGSL, Gpu, Program, Recorder, Region, RenderPipeline,
        RenderState, Slot, draw_whole_view, size_of_texture,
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
    copy: Option<(RenderPipeline, wgpu::BindGroup)>,
    /// The pixels that the passes may change.
    region: Region,
    pieces: pieces::Pieces,
    lists: lists::Lists,
    peels: peel::Peels,
    work: Option<Work>,
}

enum Work {
    Lists(Box<lists::Work>),
    Peel(Box<peel::Work>),
}

/// A pass that draws over a region of `target`.
fn cover(
    recorder: &mut Recorder,
    label: &'static str,
    (target, region): (&wgpu::TextureView, Region),
    (pipeline, group): &(RenderPipeline, wgpu::BindGroup),
) {
    let (mut pass, stats) = recorder.render_pass(label, target, wgpu::LoadOp::Load);
    region.confine(&mut pass);
    pass.set_bind_group(0, group, &[]);
    draw_whole_view(&mut pass, stats, pipeline);
}

/// What is to be mixed.
pub(super) struct Task<'a> {
    pub mode: Transparency,
    pub lens: &'a Lens,
    /// Back to front.
    pub objects: Vec<u32>,
    /// The depth buffer, unless nothing opaque is in view.
    pub depth: Option<&'a wgpu::TextureView>,
}

impl ViewTransparency {
    /// Returns what is to be blended at the end of the opaque pass.
    pub fn prepare(
        &mut self,
        drawer: &mut Drawer,
        shared: &mut Shared,
        task: Task,
    ) -> Result<Draws, Error> {
        let Task { mode, lens, mut objects, depth } = task;
        (self.work, self.copy) = (None, None);
        let pieces = match mode {
            Transparency::Exact => self.pieces.prepare(drawer, lens, &mut objects)?,
            _ => Draws::default(),
        };
        if objects.is_empty() {
            return Ok(pieces);
        }
        let (objects, mut viewpoint) = (&objects, lens.viewpoint(0.0));
        let depths = match depth {
            Some(depth) => self.prepare_copy(drawer.gpu, shared, depth),
            None => drawer.gpu.or_black(None),
        };
        let size = lens.size.as_uvec2();
        let pixels = |&index: &u32| lens.pixels_of(drawer.objects.list[index as usize].bounds);
        let rects: Vec<Rect> = objects.iter().map(pixels).filter(|rect| !rect.is_empty()).collect();
        let covered = rects.iter().copied().fold(Rect::EMPTY, Rect::union);
        self.region = Region::around(covered.grown(1.0), size);
        self.work = Some(if let Transparency::Peel(layers) = mode {
            let first = drawer.list(viewpoint, objects, Style::Peeled)?;
            viewpoint.limit = 1.0;
            let draws = [first, drawer.list(viewpoint, objects, Style::Peeled)?];
            Work::Peel(self.peels.prepare(drawer, shared, size, &depths, draws, layers).into())
        } else {
            let draws = drawer.list(viewpoint, objects, Style::Listed)?;
            Work::Lists(self.lists.prepare(drawer, shared, size, depths, draws, &rects).into())
        });
        Ok(pieces)
    }

    /// Whether its passes draw into the multisampled picture, and so are the ones to resolve it.
    pub fn resolves(&self) -> bool {
        matches!(self.work, Some(Work::Lists(_)))
    }

    /// Whether its passes need the opaque depths.
    pub fn reads_depth(&self) -> bool {
        self.copy.is_some()
    }

    pub fn overflow(&self) -> u64 {
        if self.resolves() { self.lists.overflow() } else { 0 }
    }

    pub fn record(&self, recorder: &mut Recorder, frame: &Prepared) {
        if let (Some(copy), Some(target)) = (&self.copy, &self.opaque_depths) {
            cover(recorder, "copy depth", (target, self.region), copy);
        }
        match &self.work {
            Some(Work::Lists(work)) => self.lists.record(recorder, frame, work, self.region),
            Some(Work::Peel(work)) => work.record(recorder, frame),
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
        let state = RenderState::whole_view(fragment, DEPTHS_FORMAT);
        self.copy = Some((
            program.render(gpu, state, 0),
            self.copy_bindings.bind(gpu, "copy depth", layout, &[depth.into()]),
        ));
        gpu.canvas(&mut self.opaque_depths, "opaque depths", size_of_texture(depth), DEPTHS_FORMAT)
            .into()
    }
}
