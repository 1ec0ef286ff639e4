//! Turns a list of objects into instanced draws, for any pass.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use rushlight_core::{Assets, Mesh};
use wgpu::{BlendState, CompareFunction, Face};

use super::{
    COPLANAR, DEPTH_FORMAT, Programs,
    buffers::{Geometry, MeshBuffers, VERTEX_LAYOUT},
    features::*,
    objects::{Kind, Objects},
    surface::{self, Surfaces, TextureStore},
};
use crate::{
    Error, Stats,
    gpu::{Gpu, HDR_FORMAT, Raster, RenderState},
    sprites::COVER_FORMAT,
};

/// As in `geometry.wgsl`, padded to the alignment of a uniform's offset.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Viewpoint {
    clip_from_world: Mat4,
    origin: Vec4,
    backward: Vec3,
    pub limit: f32,
    padding: [Vec4; 10],
}

impl Viewpoint {
    pub fn new(clip_from_world: Mat4, origin: Vec4, backward: Vec3, limit: f32) -> Self {
        Self { clip_from_world, origin, backward, limit, padding: [Vec4::ZERO; 10] }
    }

    /// Makes what is drawn win the depth test against what lies in its own plane, or lose it.
    pub fn winning_ties(self, wins: bool) -> Self {
        let scale = 1.0 + if wins { COPLANAR } else { -COPLANAR };
        Self {
            clip_from_world: Mat4::from_scale(Vec3::ONE.with_z(scale)) * self.clip_from_world,
            ..self
        }
    }
}

/// What a pass does with the objects.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// From outside all the objects, the far side of a closed one can be left out.
    Shadow {
        is_outside: bool,
    },
    FlareCover,
    /// Writes depth. Transparent objects become screen doors.
    Solid,
    /// Blends in the order given, back faces first.
    Blended,
    /// Adds fragments to the pixels' lists.
    Listed,
    Peeled,
}

/// The device's copies of assets, which views share.
pub(super) struct Store {
    pub buffers: MeshBuffers,
    pub textures: TextureStore,
    pub billboard: Mesh,
}

/// Makes a frame's draws, and gathers what they will read.
pub(super) struct Drawer<'a> {
    pub gpu: &'a mut Gpu,
    pub assets: &'a Assets,
    pub store: &'a mut Store,
    pub programs: &'a mut Programs,
    pub objects: &'a Objects,
    pub surfaces: &'a mut Surfaces,
    pub samples: u32,
    pub lighting_features: u32,
    pub viewpoints: Vec<Viewpoint>,
    /// The object of each instance of each draw.
    pub instances: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Draws {
    viewpoint: u32,
    list: Vec<Draw>,
}

struct Draw {
    pipeline: wgpu::RenderPipeline,
    surface: (u32, wgpu::BindGroup),
    /// `None` for one triangle over everything.
    geometry: Option<Geometry>,
    instances: Range<u32>,
}

impl Drawer<'_> {
    /// Neighbours of one kind in `objects` share a draw.
    pub fn list(
        &mut self,
        viewpoint: Viewpoint,
        objects: &[u32],
        style: Style,
    ) -> Result<Draws, Error> {
        let mut draws = self.begin(viewpoint);
        let all = self.objects;
        let kind_of = |&index: &u32| style.essence(all.list[index as usize].kind);
        let is_split = |kind: Kind| {
            style == Style::Blended
                && kind.is_double_sided
                && kind.features & (ADDS | BILLBOARD) == 0
        };
        for run in objects.chunk_by(|a, b| kind_of(a) == kind_of(b) && !is_split(kind_of(a))) {
            let kind = kind_of(&run[0]);
            let first = self.instances.len() as u32;
            self.instances.extend(run);
            let mesh = kind.mesh_in(self.assets, &self.store.billboard);
            let geometry = Some(self.store.buffers.get(self.gpu, mesh)?);
            let culls: &[Option<Face>] = match (is_split(kind), kind.is_double_sided) {
                // A map is drawn upside down, which swaps the faces.
                _ if style == (Style::Shadow { is_outside: true })
                    && !kind.is_masked()
                    && self.store.buffers.is_closed(mesh) =>
                {
                    &[Some(Face::Front)]
                }
                (true, _) => &[Some(Face::Front), Some(Face::Back)],
                (false, true) => &[None],
                (false, false) => &[Some(Face::Back)],
            };
            for &cull in culls {
                draws.list.push(Draw {
                    pipeline: self.pipeline(kind, cull, style),
                    surface: self.surface(kind.surface)?,
                    geometry: geometry.clone(),
                    instances: first..first + run.len() as u32,
                });
            }
        }
        Ok(draws)
    }

    /// `ends` has each piece's object, and where its indices in `geometry` end.
    pub fn pieces(
        &mut self,
        viewpoint: Viewpoint,
        geometry: &Geometry,
        ends: &[(u32, u32)],
    ) -> Result<Draws, Error> {
        let mut draws = self.begin(viewpoint);
        let first = self.instances.len() as u32;
        self.instances.extend(ends.iter().map(|(object, _)| object));
        let all = self.objects;
        let kind_of =
            |&(object, _): &(u32, u32)| Kind { mesh: None, ..all.list[object as usize].kind };
        let mut drawn = 0..0;
        for run in ends.chunk_by(|a, b| kind_of(a) == kind_of(b)) {
            let kind = kind_of(&run[0]);
            drawn = drawn.end..run[run.len() - 1].1;
            let cull = Some(Face::Back).filter(|_| !kind.is_double_sided);
            draws.list.push(Draw {
                pipeline: self.pipeline(kind, cull, Style::Blended),
                surface: self.surface(kind.surface)?,
                geometry: Some(Geometry { drawn: drawn.clone(), ..geometry.clone() }),
                instances: first..first + 1,
            });
        }
        Ok(draws)
    }

    pub fn mesh(&self, kind: Kind) -> &Mesh {
        kind.mesh_in(self.assets, &self.store.billboard)
    }

    /// Fills what nothing has been drawn over with the sky.
    pub fn add_sky(&mut self, draws: &mut Draws) -> Result<(), Error> {
        let state = RenderState {
            vertex: "far_plane",
            fragment: "backdrop",
            target: HDR_FORMAT.into(),
            stencil: None,
        };
        let raster = Raster {
            depth: Some(depth(false, CompareFunction::GreaterEqual)),
            samples: self.samples,
            ..Raster::default()
        };
        let pipeline = self.programs.solid.render_with(self.gpu, state, raster, SKY);
        draws.list.push(self.whole_view(pipeline)?);
        Ok(())
    }

    /// Empties the viewport's part of a shadow map.
    pub fn wipe(&mut self) -> Result<Draws, Error> {
        let state = RenderState {
            vertex: "whole_view",
            fragment: "cast_whole_shadow",
            target: DEPTH_FORMAT.into(),
            stencil: None,
        };
        let raster =
            Raster { depth: Some(depth(true, CompareFunction::Always)), ..Raster::default() };
        let pipeline = self.programs.blocking.render_with(self.gpu, state, raster, 0);
        Ok(Draws { viewpoint: 0, list: vec![self.whole_view(pipeline)?] })
    }

    fn whole_view(&mut self, pipeline: wgpu::RenderPipeline) -> Result<Draw, Error> {
        Ok(Draw { pipeline, surface: self.surface(0)?, geometry: None, instances: 0..1 })
    }

    fn begin(&mut self, viewpoint: Viewpoint) -> Draws {
        self.viewpoints.push(viewpoint);
        Draws { viewpoint: self.viewpoints.len() as u32 - 1, list: Vec::new() }
    }

    fn surface(&mut self, index: usize) -> Result<(u32, wgpu::BindGroup), Error> {
        let group = self.surfaces.bind(self.gpu, &mut self.store.textures, self.assets, index)?;
        Ok(((index * size_of::<surface::Settings>()) as u32, group))
    }

    fn pipeline(&mut self, kind: Kind, cull: Option<Face>, style: Style) -> wgpu::RenderPipeline {
        let Programs { blocking, solid, listed, peeled } = &mut *self.programs;
        let blended = |format: wgpu::TextureFormat| wgpu::ColorTargetState {
            blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..format.into()
        };
        let writes = Some(depth(true, CompareFunction::GreaterEqual));
        let is_masked = kind.is_masked();
        let (program, fragment, target, depth, samples) = match style {
            Style::Shadow { .. } => (
                blocking,
                if is_masked { "cast_shadow" } else { "cast_whole_shadow" },
                DEPTH_FORMAT.into(),
                writes,
                1,
            ),
            Style::FlareCover => (blocking, "hide_flare", blended(COVER_FORMAT), None, 1),
            Style::Solid => (
                solid,
                if is_masked { "masked" } else { "opaque" },
                HDR_FORMAT.into(),
                writes,
                self.samples,
            ),
            Style::Blended => (
                solid,
                "blended",
                blended(HDR_FORMAT),
                Some(depth(false, CompareFunction::GreaterEqual)),
                self.samples,
            ),
            Style::Listed => (listed, "enlist", blended(HDR_FORMAT), None, self.samples),
            Style::Peeled => (peeled, "peel", HDR_FORMAT.into(), writes, 1),
        };
        let vertex = if style.is_shadow() && !is_masked { "outline" } else { "place" };
        let is_lit = kind.features & UNLIT == 0 && !style.only_blocks();
        let features = kind.features
            | when(is_lit, self.lighting_features)
            | when(samples > 1, MULTISAMPLED)
            | when(kind.features & IMAGES != 0 && self.store.textures.takes_own_taps, OWN_TAPS);
        let front_face = if kind.is_mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw };
        let primitive = wgpu::PrimitiveState { cull_mode: cull, front_face, ..Default::default() };
        let raster = Raster { buffers: VERTEX_LAYOUT, primitive, depth, samples };
        program.render_with(
            self.gpu,
            RenderState { vertex, fragment, target, stencil: None },
            raster,
            features,
        )
    }
}

impl Style {
    fn is_shadow(self) -> bool {
        matches!(self, Self::Shadow { .. })
    }

    fn only_blocks(self) -> bool {
        self.is_shadow() || self == Self::FlareCover
    }

    /// What this style needs of a kind. The less that is, the more objects share a draw.
    fn essence(self, kind: Kind) -> Kind {
        if !self.only_blocks() {
            return kind;
        }
        let needs_alpha = kind.is_masked();
        // Light is stopped by a face from either side.
        let is_double_sided = kind.is_double_sided || self.is_shadow();
        Kind {
            features: kind.features & if needs_alpha { FOR_ALPHA } else { BILLBOARD },
            surface: if needs_alpha { kind.surface } else { 0 },
            is_double_sided,
            is_mirrored: kind.is_mirrored,
            mesh: kind.mesh,
        }
    }
}

fn depth(writes: bool, compare: CompareFunction) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    }
}

impl Draws {
    /// `shared` is the frame's first bind group. The caller binds any beyond the second.
    pub fn record(&self, pass: &mut wgpu::RenderPass, stats: &mut Stats, shared: &wgpu::BindGroup) {
        for Draw { pipeline, surface: (offset, surface), geometry, instances } in &self.list {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(
                0,
                shared,
                &[self.viewpoint * size_of::<Viewpoint>() as u32, *offset],
            );
            pass.set_bind_group(1, surface, &[]);
            if let Some(Geometry { vertices, indices, drawn }) = geometry {
                pass.set_vertex_buffer(0, vertices.slice(..));
                pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(drawn.clone(), 0, instances.clone());
                stats.vertices += drawn.len() as u64 * instances.len() as u64;
            } else {
                pass.draw(0..3, 0..1);
            }
            stats.draws += 1;
        }
    }
}
