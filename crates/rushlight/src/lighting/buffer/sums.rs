//! Where lights are added up. Batches pass their running sum on in 32-bit floats, and only the
//! total is rounded to half floats, so that a thousand faint lights add up to what they should.
//! A device with no compute shaders may not draw those. It rounds each batch, up and down by turns.
//!
//! A light buffer has one plane, the light E. For normal maps it has two more, E·(1 + l.x) and
//! E·(1 + l.y), where l is the unit vector to each light, with x and y as on screen. No plane is
//! ever negative, so walls treat all of them alike.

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
    /// Bound in place of the planes and the running sums that are not needed.
    no_planes: [wgpu::TextureView; 2],
    no_running: [wgpu::TextureView; 2],
}

impl Shared {
    pub fn new(gpu: &mut Gpu) -> Self {
        let plane = Slot::StorageTexture(HDR_FORMAT);
        let running = Slot::StorageArray(RUNNING_FORMAT);
        let slots = [Slot::Texture, plane, plane, plane, Slot::TextureArray, running];
        let layout = Slot::layout(gpu, "light sums", wgpu::ShaderStages::COMPUTE, &slots);
        let mut two = |layers, format| {
            [(); 2].map(|()| gpu.texture("no sum", UVec2::ONE, layers, format, USAGE))
        };
        Self { layout, no_planes: two(None, HDR_FORMAT), no_running: two(Some(1), RUNNING_FORMAT) }
    }
}

#[derive(Default)]
pub(super) struct Sums {
    planes: Vec<wgpu::TextureView>,
    /// How many of them this frame fills. The rest are kept for when normal maps come back.
    filled: usize,
    /// Batches write to these in turn.
    running: [Option<wgpu::TextureView>; 2],
    /// Without compute shaders, they draw these and the planes in turn.
    spares: Vec<wgpu::TextureView>,
    /// For even batches and for odd ones.
    bindings: [BindingSet; 2],
}

impl Sums {
    pub fn resize(
        &mut self,
        gpu: &mut Gpu,
        label: &str,
        size: UVec2,
        has_direction: bool,
        batches: usize,
    ) {
        self.filled = if has_direction { 3 } else { 1 };
        self.planes.retain(|plane| size_of_texture(plane) == size);
        let usage = Gpu::CANVAS | TextureUsages::COPY_SRC;
        let usage = if gpu.has_compute { usage | USAGE } else { usage };
        while self.planes.len() < self.filled {
            self.planes.push(gpu.texture(label, size, None, HDR_FORMAT, usage));
        }
        if !gpu.has_compute {
            self.spares.retain(|plane| size_of_texture(plane) == size);
            while batches > 1 && self.spares.len() < self.filled {
                self.spares.push(gpu.texture(label, size, None, HDR_FORMAT, usage));
            }
            return;
        }
        let layers = self.filled as u32;
        for running in self.running.iter_mut().take(batches - 1) {
            running.take_if(|sum| {
                size_of_texture(sum) != size || sum.texture().depth_or_array_layers() < layers
            });
            running.get_or_insert_with(|| {
                gpu.texture("running light sum", size, Some(layers), RUNNING_FORMAT, USAGE)
            });
        }
    }

    pub fn bind(
        &mut self,
        gpu: &mut Gpu,
        shared: &Shared,
        batch: usize,
        sight: Option<&wgpu::TextureView>,
    ) -> wgpu::BindGroup {
        let running = |turn: usize| self.running[turn].as_ref().unwrap_or(&shared.no_running[turn]);
        let turn = batch % 2;
        let planes = self.planes().iter().chain(&shared.no_planes).take(3);
        let textures = planes.chain([running(1 - turn), running(turn)]);
        let bindings: Vec<_> =
            [gpu.or_black(sight)].into_iter().chain(textures.map(Into::into)).collect();
        self.bindings[turn].bind(gpu, "light sums", &shared.layout, &bindings)
    }

    /// Without compute shaders, what a batch draws if this many follow it.
    pub fn targets(&self, later_batches: usize) -> &[wgpu::TextureView] {
        let all = if later_batches.is_multiple_of(2) { &self.planes } else { &self.spares };
        &all[..self.filled.min(all.len())]
    }

    /// Binds those to be read.
    pub fn bind_targets(
        &mut self,
        gpu: &mut Gpu,
        layout: &wgpu::BindGroupLayout,
        later_batches: usize,
        sight: Option<&wgpu::TextureView>,
    ) -> wgpu::BindGroup {
        let planes = [0, 1, 2].map(|plane| self.targets(later_batches).get(plane));
        let bindings: Vec<_> =
            [sight].into_iter().chain(planes).map(|it| gpu.or_black(it)).collect();
        self.bindings[later_batches % 2].bind(gpu, "light sums", layout, &bindings)
    }

    pub fn planes(&self) -> &[wgpu::TextureView] {
        &self.planes[..self.filled]
    }

    pub fn size(&self) -> UVec2 {
        self.planes.first().map_or(UVec2::ZERO, size_of_texture)
    }
}
