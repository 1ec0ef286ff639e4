use std::ops::Range;

use super::{Gpu, Stats, is_opengl};

/// Draws quads whose vertex shader finds quad `index / 4`, corner `index % 4`, in a table.
/// Instancing would leave most lanes idle at four vertices an instance.
pub(crate) struct Quads {
    indices: wgpu::Buffer,
    /// WebGL2 has none, so on OpenGL the number of the draw's one instance stands in.
    has_base_vertex: bool,
}

impl Quads {
    /// As many as 16-bit indices can reach.
    const PER_DRAW: u32 = 1 << 14;

    pub fn new(gpu: &mut Gpu) -> Self {
        let corners = |quad: u32| [0, 1, 2, 2, 1, 3].map(|corner| (quad * 4 + corner) as u16);
        let indices: Vec<u16> = (0..Self::PER_DRAW).flat_map(corners).collect();
        let usage = wgpu::BufferUsages::INDEX | wgpu::BufferUsages::COPY_DST;
        let buffer = gpu.buffer("quad indices", size_of_val(&indices[..]) as u64, usage);
        gpu.write_buffer(&buffer, &indices);
        Self { indices: buffer, has_base_vertex: !is_opengl(&gpu.device) }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, stats: &mut Stats, quads: Range<u32>) {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        for first in quads.clone().step_by(Self::PER_DRAW as usize) {
            let count = (quads.end - first).min(Self::PER_DRAW);
            let (vertex, instance) =
                if self.has_base_vertex { (first * 4, 0) } else { (0, first * 4) };
            pass.draw_indexed(0..count * 6, vertex as i32, instance..instance + 1);
            stats.draws += 1;
            stats.vertices += u64::from(count) * 4;
        }
    }
}
