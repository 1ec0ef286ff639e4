//! Lens flares.
//!
//! Going from near to far, the sprites pass multiplies the drawings' transparency into a
//! texture. At each flare's `z`, two small passes average it over the probe. The ghosts' vertex shader
//! reads the result, so nothing is read back and nothing lags.

mod layout;

use std::ops::Range;

use glam::{UVec2, uvec2};
use rushlight_core::{Assets, Frame, Rect};
use wgpu::{ShaderStages, TextureFormat};

use self::layout::{Layout, Probe};
use crate::{
    Error,
    draw::{
        meshes::ViewMeshes,
        sprites::{COVER_FORMAT, ViewSprites},
    },
    gpu::{
        Binding, BindingSet, COMMON_WGSL, Gpu, HDR_FORMAT, Program, QUICK_SRGB_WGSL, Quads,
        Recorder, Region, RenderPipeline, RenderState, Scene, Slot, Table,
        atlas::{Atlas, Form, PATCH_WGSL},
        draw_whole_view, size_of_texture,
    },
    screen::Screen,
};

const PROBE_SOURCES: &[&str] =
    &[COMMON_WGSL, Table::WGSL, STRENGTHS_WGSL, include_str!("probe.wgsl")];
const GHOST_SOURCES: &[&str] = &[
    COMMON_WGSL,
    Table::WGSL,
    QUICK_SRGB_WGSL,
    PATCH_WGSL,
    STRENGTHS_WGSL,
    include_str!("shapes.wgsl"),
    include_str!("ghost.wgsl"),
];
const STRENGTHS_WGSL: &str = include_str!("strengths.wgsl");

const FLARES_IN_A_ROW: u32 = 256;
/// Each has a row of parts, and any device has textures this tall.
const FLARES_IN_A_GROUP: usize = 1024;
const PARTS_OF_A_PROBE: u32 = 256;
/// Both hold floats, as words that any device can draw.
const PARTS_FORMAT: TextureFormat = TextureFormat::Rgba32Uint;
const STRENGTH_FORMAT: TextureFormat = TextureFormat::R32Uint;

/// A group's first flare and its number of flares, padded to the alignment of a uniform's offset.
type GroupSettings = [[u32; 2]; 32];

pub(crate) struct FlarePass {
    probe_layout: wgpu::BindGroupLayout,
    ghost_layout: wgpu::BindGroupLayout,
    probe_program: Program,
    ghost_program: Program,
}

#[derive(Default)]
pub(crate) struct ViewFlares {
    layout: Layout,
    probes: Table,
    ghosts: Table,
    group_settings: Option<wgpu::Buffer>,
    view_size: Option<wgpu::Buffer>,
    let_through: Option<wgpu::TextureView>,
    parts: Option<wgpu::TextureView>,
    strengths: Option<wgpu::TextureView>,
    probe_bindings: [BindingSet; 2],
    ghost_bindings: BindingSet,
    work: Option<Work>,
}

struct Work {
    /// Around all probes.
    probed: Region,
    groups: Vec<Group>,
    /// What draws the probes' parts and what draws the strengths, each with its target.
    probe: [(RenderPipeline, wgpu::BindGroup, wgpu::TextureView); 2],
    let_through: wgpu::TextureView,
    ghost_group: wgpu::BindGroup,
    draws: Vec<(RenderPipeline, wgpu::BindGroup, Range<u32>)>,
    target: wgpu::TextureView,
}

/// Flares that the same drawings hide.
struct Group {
    /// The sprites' draws that lie between it and the group before.
    covers: Range<usize>,
    flares: Range<usize>,
    /// For a 3D flare, which is a group by itself and starts afresh, its place among those.
    among_3d: Option<usize>,
}

impl FlarePass {
    pub fn new(gpu: &Gpu, atlas: &Atlas) -> Self {
        let window = Slot::UniformWindow(size_of::<GroupSettings>() as u64);
        let slots = [window, Slot::Table, Slot::Texture, Slot::Table];
        let probe_layout = Slot::layout(gpu, "flare probes", ShaderStages::FRAGMENT, &slots);
        let slots = [Slot::Uniform, Slot::Table, Slot::Table, Slot::Sampler];
        let ghost_layout = Slot::layout(gpu, "flares", ShaderStages::VERTEX_FRAGMENT, &slots);
        Self {
            probe_program: Program::new(gpu, "flare probes", PROBE_SOURCES, &[&probe_layout]),
            ghost_program: Program::new(
                gpu,
                "flares",
                GHOST_SOURCES,
                &[&ghost_layout, &atlas.layout],
            ),
            probe_layout,
            ghost_layout,
        }
    }

    /// Adds the flares that [`ViewFlares::lay_out`] found to `scene`, which must be linear.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        atlas: &mut Atlas,
        view: &mut ViewFlares,
        assets: &Assets,
        sprites: &ViewSprites,
        scene: &Scene,
    ) -> Result<(), Error> {
        let Layout { probes, ghosts, images } = &view.layout;
        let size = size_of_texture(&scene.texture);
        let groups = groups(probes, sprites);
        let settings: Vec<GroupSettings> = groups
            .iter()
            .map(|group| [[group.flares.start as u32, group.flares.len() as u32]; 32])
            .collect();
        let probe_table = view.probes.fill(gpu, "the number of flares in view", probes)?;
        let ghost_table = view.ghosts.fill(gpu, "the number of flares' ghosts in view", ghosts)?;

        let rows = (probes.len() as u32).div_ceil(FLARES_IN_A_ROW);
        let longest = gpu.limits.max_texture_dimension_2d;
        Error::check_size(
            "the number of flares in view",
            probes.len() as u64,
            (longest * FLARES_IN_A_ROW).into(),
        )?;
        let mut at_least = |slot: &mut Option<_>, label, size: UVec2, format| {
            let size = slot.as_ref().map_or(size, |texture| size.max(size_of_texture(texture)));
            gpu.canvas(slot, label, size, format)
        };
        let room = uvec2(PARTS_OF_A_PROBE, probes.len().min(FLARES_IN_A_GROUP) as u32);
        let parts = at_least(&mut view.parts, "flare probes", room, PARTS_FORMAT);
        let room = uvec2(FLARES_IN_A_ROW, rows);
        let strengths = at_least(&mut view.strengths, "flare strengths", room, STRENGTH_FORMAT);
        let let_through = gpu.canvas(&mut view.let_through, "flare cover", size, COVER_FORMAT);

        let settings = gpu.uniform(&mut view.group_settings, "flare groups", &settings);
        let window = Binding::window::<GroupSettings>(settings);
        let [first, second] = &mut view.probe_bindings;
        let steps = [
            ("sum_part", first, gpu.empty_table.clone(), &parts),
            ("measure", second, parts.clone(), &strengths),
        ];
        let probe = steps.map(|(fragment, bindings, input, target)| {
            let bound =
                [window.clone(), (&probe_table).into(), (&let_through).into(), input.into()];
            let state = RenderState::whole_view(fragment, target.texture().format());
            let group = bindings.bind(gpu, "flare probes", &self.probe_layout, &bound);
            (self.probe_program.render(gpu, state, 0), group, target.clone())
        });
        let bindings = [
            gpu.uniform(&mut view.view_size, "view size", &[size.as_vec2()]).into(),
            ghost_table.into(),
            strengths.into(),
            Binding::Sampler(gpu.bilinear.clone()),
        ];
        let ghost_group = view.ghost_bindings.bind(gpu, "flares", &self.ghost_layout, &bindings);

        images.iter().for_each(|&image| atlas.upload(gpu, &assets.images[image], Form::Filtered));
        let mut first = 0;
        let draws = ghosts.chunk_by(|a, b| (a.page(), a.shape) == (b.page(), b.shape)).map(|run| {
            let state =
                RenderState::new("place_ghost", "shine", HDR_FORMAT).blended(RenderState::OVER);
            let quads = first..first + run.len() as u32;
            first = quads.end;
            (
                self.ghost_program.render(gpu, state, 1 << run[0].shape),
                atlas.bind(gpu, run[0].page()),
                quads,
            )
        });
        let draws = draws.collect();

        let probed = Rect::around(probes.iter().flat_map(|probe| probe.whole));
        view.work = Some(Work {
            probed: Region::around(probed, size),
            groups,
            probe,
            let_through,
            ghost_group,
            draws,
            target: scene.texture.clone(),
        });
        Ok(())
    }
}

fn groups(probes: &[Probe], sprites: &ViewSprites) -> Vec<Group> {
    let first_3d = probes.partition_point(|probe| probe.depth == 0.0);
    let mut groups: Vec<Group> = Vec::new();
    for (flare, probe) in probes.iter().enumerate() {
        let (first_cover, among_3d) = (sprites.covers_from(probe.z), flare.checked_sub(first_3d));
        match groups.last_mut().filter(|_| among_3d.is_none()) {
            Some(group)
                if group.covers.start == first_cover && group.flares.len() < FLARES_IN_A_GROUP =>
            {
                group.flares.end += 1;
            }
            latest => {
                let end = latest.map_or(sprites.cover_count(), |group| group.covers.start);
                groups.push(Group { covers: first_cover..end, flares: flare..flare + 1, among_3d });
            }
        }
    }
    groups
}

impl ViewFlares {
    /// Finds the flares that show. Returns their distinct `z`s, rising.
    pub fn lay_out(
        &mut self,
        gpu: &Gpu,
        atlas: &mut Atlas,
        screen: &Screen,
        assets: &Assets,
        frame: &Frame,
    ) -> Result<Vec<f32>, Error> {
        self.work = None;
        self.layout.fill(gpu, atlas, screen, assets, frame)?;
        let mut depths: Vec<f32> = self.layout.probes.iter().map(|probe| probe.z).collect();
        depths.sort_by(f32::total_cmp);
        depths.dedup();
        Ok(depths)
    }

    /// The pixels of each 3D flare's probe, and its depth.
    pub fn probes_3d(&self) -> impl Iterator<Item = (Rect, f32)> {
        let probes = self.layout.probes.iter().filter(|probe| probe.depth > 0.0);
        probes.map(|probe| (Rect::around(probe.whole), probe.depth))
    }

    pub fn record(
        &self,
        recorder: &mut Recorder,
        quads: &Quads,
        sprites: &ViewSprites,
        meshes: &ViewMeshes,
    ) {
        let Some(work) = &self.work else { return };
        for (index, group) in work.groups.iter().enumerate() {
            let load = if index == 0 || group.among_3d.is_some() {
                wgpu::LoadOp::Clear(wgpu::Color::WHITE)
            } else {
                wgpu::LoadOp::Load
            };
            let (mut pass, stats) = recorder.render_pass("flare cover", &work.let_through, load);
            work.probed.confine(&mut pass);
            sprites.draw_covers(&mut pass, stats, quads, group.covers.clone());
            if let Some(flare) = group.among_3d {
                meshes.draw_cover(&mut pass, stats, flare);
            }
            drop(pass);

            let [start, end] = [group.flares.start, group.flares.end].map(|it| it as u32);
            let rows = [0..end - start, start / FLARES_IN_A_ROW..end.div_ceil(FLARES_IN_A_ROW)];
            for ((pipeline, bindings, target), rows) in work.probe.iter().zip(rows) {
                let (mut pass, stats) =
                    recorder.render_pass("flare probes", target, wgpu::LoadOp::Load);
                pass.set_scissor_rect(0, rows.start, target.texture().width(), rows.len() as u32);
                pass.set_bind_group(0, bindings, &[(index * size_of::<GroupSettings>()) as u32]);
                draw_whole_view(&mut pass, stats, pipeline);
            }
        }
        let (mut pass, stats) = recorder.render_pass("flares", &work.target, wgpu::LoadOp::Load);
        pass.set_bind_group(0, &work.ghost_group, &[]);
        for (pipeline, atlas, ghosts) in &work.draws {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, atlas, &[]);
            quads.draw(&mut pass, stats, ghosts.clone());
        }
    }
}

crate::gpu::mirrors! {
    PROBE_SOURCES;
    const FLARES_IN_A_ROW, LANES = PARTS_OF_A_PROBE.isqrt();
}
