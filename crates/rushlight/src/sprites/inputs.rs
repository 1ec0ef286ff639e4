//! The light and the maps that each draw reads, as group 2 of the shaders.

use rustc_hash::FxHashMap;

use super::{Stage, beyond::Beyond, sources::MapPages};
use crate::gpu::{BindingSet, Gpu, Slot};

const LABEL: &str = "sprites' light and maps";

type Key = (Option<usize>, MapPages);

#[derive(Default)]
pub(super) struct Inputs {
    bindings: FxHashMap<Key, BindingSet>,
    /// The groups that this frame has asked for.
    groups: FxHashMap<Key, wgpu::BindGroup>,
}

impl Inputs {
    pub fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
        let slots = [&[Slot::Texture; 6][..], &[Slot::Atlas; 3]].concat();
        Slot::layout(gpu, LABEL, wgpu::ShaderStages::FRAGMENT, &slots)
    }

    /// Starts a frame, and lets go of the textures that the last one did not use.
    pub fn restart(&mut self) {
        self.bindings.retain(|key, _| self.groups.contains_key(key));
        self.groups.clear();
    }

    pub fn bind(
        &mut self,
        Stage { gpu, atlas, fields, .. }: &mut Stage,
        layout: &wgpu::BindGroupLayout,
        key @ (field, maps): Key,
        beyond: &Beyond,
    ) -> wgpu::BindGroup {
        let group = self.groups.entry(key).or_insert_with(|| {
            let planes = field.map(|field| [fields.planes(field), beyond.planes(field)]);
            let planes = planes
                .unwrap_or_default()
                .map(|planes| [0, 1, 2].map(|it| gpu.or_black(planes.get(it))));
            let pages = maps.map(|page| atlas.texture(gpu, page.map(|it| it as usize)).into());
            let bound = [planes.as_flattened(), &pages].concat();
            self.bindings.entry(key).or_default().bind(gpu, LABEL, layout, &bound)
        });
        group.clone()
    }
}
