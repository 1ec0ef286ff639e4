//! Where lights are added up. Batches pass their running sum on in 32-bit floats, and only the
//! total is rounded to half floats, so that a thousand faint lights add up to what they should.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::features::*;
use crate::gpu::{BindingSet, Gpu, HDR_FORMAT, Slot, size_of_texture};

const RUNNING_FORMAT: TextureFormat = TextureFormat::Rgba32Float;
const USAGE: TextureUsages = TextureUsages::STORAGE_BINDING.union(TextureUsages::TEXTURE_BINDING);

pub(super) fn features(batch: usize, batches: usize) -> u32 {
    when(batch > 0, CONTINUES_SUM) | when(batch + 1 < batches, PASSES_SUM_ON)
}

pub(super) struct Shared {
    pub layout: wgpu::BindGroupLayout,
    /// Bound in place of running sums that are not needed.
    stand_ins: [wgpu::TextureView; 2],
}

impl Shared {
    pub fn new(gpu: &mut Gpu) -> Self {
        let slots = [
            Slot::StorageTexture(HDR_FORMAT),
            Slot::Texture,
            Slot::StorageTexture(RUNNING_FORMAT),
            Slot::Texture,
        ];
        let layout = Slot::layout(gpu, "light sums", wgpu::ShaderStages::COMPUTE, &slots);
        let stand_ins =
            [(); 2].map(|()| gpu.texture("no sum", UVec2::ONE, None, RUNNING_FORMAT, USAGE));
        Self { layout, stand_ins }
    }
}

#[derive(Default)]
pub(super) struct Sums {
    total: Option<wgpu::TextureView>,
    /// Batches write to these in turn.
    running: [Option<wgpu::TextureView>; 2],
    bindings: [BindingSet; 2],
}

impl Sums {
    pub fn resize(&mut self, gpu: &mut Gpu, label: &str, size: UVec2, batches: usize) {
        let usage = USAGE | TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        gpu.texture_of_size(&mut self.total, label, size, HDR_FORMAT, usage);
        for running in self.running.iter_mut().take(batches - 1) {
            gpu.texture_of_size(running, "running light sum", size, RUNNING_FORMAT, USAGE);
        }
    }

    pub fn bind(
        &mut self,
        gpu: &mut Gpu,
        shared: &Shared,
        batch: usize,
        sight: Option<&wgpu::TextureView>,
    ) -> wgpu::BindGroup {
        let running = |turn: usize| self.running[turn].as_ref().unwrap_or(&shared.stand_ins[turn]);
        let turn = batch % 2;
        let textures = self.total.iter().chain([running(1 - turn), running(turn)]);
        let bindings: Vec<_> = textures.map(Into::into).chain([gpu.or_black(sight)]).collect();
        self.bindings[turn].bind(gpu, "light sums", &shared.layout, &bindings)
    }

    pub fn total(&self) -> Option<&wgpu::TextureView> {
        self.total.as_ref()
    }

    pub fn size(&self) -> UVec2 {
        self.total().map_or(UVec2::ZERO, size_of_texture)
    }
}
