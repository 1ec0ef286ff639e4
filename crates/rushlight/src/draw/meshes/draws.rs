//! Turns a list of objects into instanced draws, for any pass.

use std::ops::Range;

use rushlight_core::{Assets, Mesh};
use wgpu::Face;

use super::{
    buffers::{Geometry, MeshBuffers},
    features::*,
    objects::{Kind, Objects},
    programs::{Programs, Style},
    surface::{self, Surfaces, TextureStore},
    viewpoint::Viewpoint,
};
use crate::{
    Error, Stats,
    gpu::{Gpu, RenderPipeline},
};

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
    pipeline: RenderPipeline,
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
        let pipeline = self.programs.for_sky(self.gpu, self.samples);
        draws.list.push(self.whole_view(pipeline)?);
        Ok(())
    }

    /// Empties the viewport's part of a shadow map.
    pub fn wipe(&mut self) -> Result<Draws, Error> {
        let pipeline = self.programs.for_wiping(self.gpu);
        Ok(Draws { viewpoint: 0, list: vec![self.whole_view(pipeline)?] })
    }

    fn pipeline(&mut self, kind: Kind, cull: Option<Face>, style: Style) -> RenderPipeline {
        let is_lit = kind.features & UNLIT == 0 && !style.only_blocks();
        let features = kind.features
            | when(is_lit, self.lighting_features)
            | when(kind.features & IMAGES != 0 && self.gpu.is_software, OWN_TAPS);
        self.programs.for_objects(self.gpu, Kind { features, ..kind }, cull, style, self.samples)
    }

    fn whole_view(&mut self, pipeline: RenderPipeline) -> Result<Draw, Error> {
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
