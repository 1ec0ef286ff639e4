//! The device's copies of meshes.

use rushlight_core::{Mesh, WeakIdentity};
use rustc_hash::FxHashMap;
use wgpu::BufferUsages;

use crate::{Error, gpu::Gpu};

/// Position, normal, both UVs and colour.
type PackedVertex = [f32; 14];

pub(super) const VERTEX_LAYOUT: &[wgpu::VertexBufferLayout] = &[wgpu::VertexBufferLayout {
    array_stride: size_of::<PackedVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x4],
}];

#[derive(Clone)]
pub(super) struct Geometry {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
}

#[derive(Default)]
pub(super) struct MeshBuffers(FxHashMap<u64, (WeakIdentity, Geometry)>);

impl MeshBuffers {
    /// Frees the copies of meshes that no longer exist.
    pub fn sweep(&mut self) {
        self.0.retain(|_, (mesh, _)| mesh.is_alive());
    }

    /// The mesh must have a triangle.
    pub fn get(&mut self, gpu: &mut Gpu, mesh: &Mesh) -> Result<Geometry, Error> {
        if let Some((_, geometry)) = self.0.get(&mesh.identity().number()) {
            return Ok(geometry.clone());
        }
        let most = |each: usize| gpu.limits.max_buffer_size / each as u64;
        Error::check_size(
            "a mesh's number of vertices",
            mesh.vertices().len() as u64,
            most(size_of::<PackedVertex>()),
        )?;
        Error::check_size(
            "a mesh's number of triangles",
            mesh.triangles().len() as u64,
            most(size_of::<[u32; 3]>()),
        )?;
        let mut packed = Vec::with_capacity(mesh.vertices().len() * 14);
        for vertex in mesh.vertices() {
            packed.extend(
                [vertex.position, vertex.normal.normalize_or_zero()]
                    .iter()
                    .flat_map(|vector| vector.to_array()),
            );
            packed.extend(
                vertex.uv.iter().flat_map(|uv| uv.to_array()).chain(vertex.color.to_array()),
            );
        }
        let mut filled = |label, bytes: &[u8], usage| {
            let buffer = gpu.buffer(label, bytes.len() as u64, usage | BufferUsages::COPY_DST);
            gpu.write_buffer(&buffer, bytes);
            buffer
        };
        let geometry = Geometry {
            vertices: filled("mesh vertices", bytemuck::cast_slice(&packed), BufferUsages::VERTEX),
            indices: filled(
                "mesh indices",
                bytemuck::cast_slice(mesh.triangles()),
                BufferUsages::INDEX,
            ),
            index_count: mesh.triangles().len() as u32 * 3,
        };
        self.0.insert(mesh.identity().number(), (mesh.identity().watch(), geometry.clone()));
        Ok(geometry)
    }
}
