use std::ops::Range;

use super::{Gpu, Stats};

/// Draws quads whose vertex shader finds quad `index / 4`, corner `index % 4`, in a table.
/// Instancing would leave most lanes idle at four vertices an instance.
pub(crate) struct Quads(wgpu::Buffer);

impl Quads {
    /// As many as 16-bit indices can reach.
    const PER_DRAW: u32 = 1 << 14;

    pub fn new(gpu: &mut Gpu) -> Self {
        let corners = |quad: u32| [0, 1, 2, 2, 1, 3].map(|corner| (quad * 4 + corner) as u16);
        let indices: Vec<u16> = (0..Self::PER_DRAW).flat_map(corners).collect();
        let usage = wgpu::BufferUsages::INDEX | wgpu::BufferUsages::COPY_DST;
        let buffer = gpu.buffer("quad indices", size_of_val(&indices[..]) as u64, usage);
        gpu.write_buffer(&buffer, &indices);
        Self(buffer)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, stats: &mut Stats, quads: Range<u32>) {
        pass.set_index_buffer(self.0.slice(..), wgpu::IndexFormat::Uint16);
        for first in quads.clone().step_by(Self::PER_DRAW as usize) {
            let count = (quads.end - first).min(Self::PER_DRAW);
            pass.draw_indexed(0..count * 6, (first * 4) as i32, 0..1);
            stats.draws += 1;
            stats.vertices += u64::from(count) * 4;
        }
    }
}
