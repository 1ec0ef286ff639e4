//! The device's copies of meshes.

use std::{array::from_fn, ops::Range, sync::OnceLock};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use rushlight_core::{Mesh, Vertex, WeakIdentity};
use rustc_hash::FxHashMap;
use wgpu::BufferUsages;

use super::closed::is_closed;
use crate::{Error, gpu::Gpu};

/// As `Vertex` in `geometry.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct PackedVertex {
    position: Vec3,
    /// The normal, both UVs and the colour.
    rest: [f32; 11],
    /// Added to the instance's number, so that one draw can hold pieces of many objects.
    slot: u32,
}

impl PackedVertex {
    pub fn new(vertex: &Vertex) -> Self {
        let mut rest = [0.0; 11];
        vertex.normal.normalize_or_zero().write_to_slice(&mut rest);
        rest[3..7].copy_from_slice(bytemuck::cast_slice(&vertex.uv));
        rest[7..].copy_from_slice(&vertex.color.to_array());
        Self { position: vertex.position, rest, slot: 0 }
    }

    /// A vertex inside a triangle, by the weights of its corners.
    pub fn within(corners: &[Self; 3], weights: Vec3, position: Vec3, slot: u32) -> Self {
        let rest = from_fn(|at| {
            let [a, b, c] = corners.each_ref().map(|corner| corner.rest[at]);
            a + (b - a) * weights.y + (c - a) * weights.z
        });
        Self { position, rest, slot }
    }
}

pub(super) const VERTEX_LAYOUT: &[wgpu::VertexBufferLayout] = &[wgpu::VertexBufferLayout {
    array_stride: size_of::<PackedVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x4, 4 => Uint32],
}];

#[derive(Clone)]
pub(super) struct Geometry {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub drawn: Range<u32>,
}

struct Stored {
    mesh: WeakIdentity,
    geometry: Geometry,
    /// Found out when it first casts a shadow.
    is_closed: OnceLock<bool>,
}

#[derive(Default)]
pub(super) struct MeshBuffers(FxHashMap<u64, Stored>);

impl MeshBuffers {
    /// Frees the copies of meshes that no longer exist.
    pub fn sweep(&mut self) {
        self.0.retain(|_, stored| stored.mesh.is_alive());
    }

    /// For a mesh that is on the device, whether its back faces are hidden from outside.
    pub fn is_closed(&self, mesh: &Mesh) -> bool {
        let stored = self.0.get(&mesh.identity().number());
        stored.is_some_and(|stored| *stored.is_closed.get_or_init(|| is_closed(mesh)))
    }

    /// The mesh must have a triangle.
    pub fn get(&mut self, gpu: &mut Gpu, mesh: &Mesh) -> Result<Geometry, Error> {
        if let Some(Stored { geometry, .. }) = self.0.get(&mesh.identity().number()) {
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
        let packed: Vec<_> = mesh.vertices().iter().map(PackedVertex::new).collect();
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
            drawn: 0..mesh.triangles().len() as u32 * 3,
        };
        let stored = Stored {
            mesh: mesh.identity().watch(),
            geometry: geometry.clone(),
            is_closed: OnceLock::new(),
        };
        self.0.insert(mesh.identity().number(), stored);
        Ok(geometry)
    }
}
