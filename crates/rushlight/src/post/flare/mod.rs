//! Lens flares.
//!
//! Going from near to far, the sprites pass multiplies the drawings' transparency into a
//! texture. At each flare's `z`, a kernel averages it over the probe. The ghosts' vertex shader
//! reads the result, so nothing is read back and nothing lags.

mod layout;

use std::ops::Range;

use glam::uvec2;
use rushlight_core::{Assets, Frame, Rect};
use wgpu::{ShaderStages, TextureFormat, TextureUsages};

use self::layout::{Layout, Probe};
use crate::{
    Error,
    draw::{
        meshes::ViewMeshes,
        sprites::{COVER_FORMAT, ViewSprites},
    },
    gpu::{
        Binding, BindingSet, COMMON_WGSL, ComputePipeline, Gpu, HDR_FORMAT, Program,
        QUICK_SRGB_WGSL, Quads, Recorder, Region, RenderPipeline, RenderState, Scene, Slot, Table,
        atlas::{Atlas, Form, PATCH_WGSL},
        size_of_texture,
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
/// The most workgroups along one side of a dispatch.
const FLARES_IN_A_GROUP: usize = 65_535;

/// A group's first flare, padded to the alignment of a uniform's offset.
type GroupSettings = [u32; 64];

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
    strengths: Option<wgpu::TextureView>,
    probe_bindings: BindingSet,
    ghost_bindings: BindingSet,
    work: Option<Work>,
}

struct Work {
    /// Around all probes.
    probed: Region,
    groups: Vec<Group>,
    probe: (ComputePipeline, wgpu::BindGroup),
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
        let slots =
            [window, Slot::Table, Slot::Texture, Slot::StorageTexture(TextureFormat::R32Float)];
        let probe_layout = Slot::layout(gpu, "flare probes", ShaderStages::COMPUTE, &slots);
        let slots = [Slot::Uniform, Slot::Table, Slot::Texture, Slot::Sampler];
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
        let settings: Vec<GroupSettings> =
            groups.iter().map(|group| [group.flares.start as u32; 64]).collect();
        let probe_table = view.probes.fill(gpu, "the number of flares in view", probes)?;
        let ghost_table = view.ghosts.fill(gpu, "the number of flares' ghosts in view", ghosts)?;

        let rows = (probes.len() as u32).div_ceil(FLARES_IN_A_ROW);
        let longest = gpu.limits.max_texture_dimension_2d;
        Error::check_size(
            "the number of flares in view",
            probes.len() as u64,
            (longest * FLARES_IN_A_ROW).into(),
        )?;
        let rows =
            view.strengths.as_ref().map_or(rows, |texture| rows.max(size_of_texture(texture).y));
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::STORAGE_BINDING;
        let room = uvec2(FLARES_IN_A_ROW, rows);
        let strengths = gpu.texture_of_size(
            &mut view.strengths,
            "flare strengths",
            room,
            TextureFormat::R32Float,
            usage,
        );
        let let_through = gpu.canvas(&mut view.let_through, "flare cover", size, COVER_FORMAT);

        let settings = gpu.uniform(&mut view.group_settings, "flare groups", &settings);
        let window = Binding::window::<GroupSettings>(settings);
        let bindings = [window, probe_table.into(), (&let_through).into(), strengths.into()];
        let probe_group =
            view.probe_bindings.bind(gpu, "flare probes", &self.probe_layout, &bindings);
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
            probe: (self.probe_program.compute(gpu, "probe", 0), probe_group),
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

            let (mut pass, stats) = recorder.compute_pass("flare probes");
            pass.set_pipeline(&work.probe.0);
            pass.set_bind_group(0, &work.probe.1, &[(index * size_of::<GroupSettings>()) as u32]);
            pass.dispatch_workgroups(group.flares.len() as u32, 1, 1);
            stats.draws += 1;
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
