//! The light, the maps and the features that each draw reads, as group 2 of the shaders.

use rustc_hash::FxHashMap;
use wgpu::BufferUsages;

use super::{SpriteContext, sources::MapPages};
use crate::gpu::{BindingSet, Gpu, Slot};

const LABEL: &str = "sprites' light and maps";

type Key = (Option<usize>, MapPages, u32);

#[derive(Default)]
pub(super) struct Inputs {
    bindings: FxHashMap<Key, (BindingSet, Option<wgpu::Buffer>)>,
    /// The groups that this frame has asked for.
    groups: FxHashMap<Key, wgpu::BindGroup>,
}

impl Inputs {
    pub fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
        let slots = [&[Slot::Texture; 7][..], &[Slot::Atlas; 3], &[Slot::SharedUniform]].concat();
        Slot::layout(gpu, LABEL, wgpu::ShaderStages::FRAGMENT, &slots)
    }

    /// Starts a frame, and lets go of the textures that the last one did not use.
    pub fn restart(&mut self) {
        self.bindings.retain(|key, _| self.groups.contains_key(key));
        self.groups.clear();
    }

    pub fn bind(
        &mut self,
        SpriteContext { gpu, atlas, buffers, standing, .. }: &mut SpriteContext,
        layout: &wgpu::BindGroupLayout,
        key @ (buffer, maps, features): Key,
    ) -> wgpu::BindGroup {
        let group = self.groups.entry(key).or_insert_with(|| {
            let standing = standing.as_ref();
            let planes = buffer.map(|buffer| {
                [buffers.planes(buffer), standing.map_or(&[], |it| it.buffers.planes(buffer))]
            });
            let veil = gpu.or_black(standing.and_then(|it| it.veil.as_ref()));
            let planes = planes
                .unwrap_or_default()
                .map(|planes| [0, 1, 2].map(|it| gpu.or_black(planes.get(it))));
            let pages = maps.map(|page| atlas.texture(gpu, page.map(|it| it as usize)).into());
            let (bindings, uniform) = self.bindings.entry(key).or_default();
            let uniform = &*uniform.get_or_insert_with(|| {
                let buffer = gpu.buffer(LABEL, 16, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
                gpu.write_buffer(&buffer, &[features]);
                buffer
            });
            let bound = [planes.as_flattened(), &[veil], &pages, &[uniform.into()]].concat();
            bindings.bind(gpu, LABEL, layout, &bound)
        });
        group.clone()
    }
}
