//! Keeps palettes on the device, for the output pass to choose colours from.

mod oklab;
mod ramps;
mod tables;

use std::sync::Arc;

use glam::uvec2;
use rushlight_core::Palette;

use self::tables::Tables;
use crate::{
    Error,
    gpu::{Binding, Gpu, Recent, Table},
};

/// Each takes up to 4 MB.
const KEPT_PALETTES: usize = 8;

/// A palette's colours and ramps.
type Key = (Arc<[[u8; 3]]>, Arc<[Vec<u8>]>);

#[derive(Default)]
pub(crate) struct Palettes(Recent<Key, [Binding; 3], KEPT_PALETTES>);

impl Palettes {
    pub const WGSL: &str = include_str!("palette.wgsl");

    /// The tables of `palette.wgsl`, or blank ones.
    pub fn bind(
        &mut self,
        gpu: &mut Gpu,
        palette: Option<&Palette>,
    ) -> Result<[Binding; 3], Error> {
        let Some(palette) = palette else { return Ok([&gpu.empty_table; 3].map(Into::into)) };
        let upload = || {
            let Tables { members, sources, steps } = Tables::new(palette);
            let steps = Table::constant(gpu, "palette steps", &steps)?;
            let members = byte_table(gpu, "palette members", &members);
            let sources = byte_table(gpu, "palette sources", &sources);
            Ok([&members, &sources, &steps].map(Into::into))
        };
        self.0.get_or_make((palette.colors.clone(), palette.ramps.clone()), upload).cloned()
    }
}

/// Like a [`Table`], with one byte to a texel. `bytes` fills whole rows.
fn byte_table(gpu: &mut Gpu, label: &str, bytes: &[u8]) -> wgpu::TextureView {
    let size = uvec2(Table::WIDTH as u32, (bytes.len() / Table::WIDTH) as u32);
    let table = gpu.texture(label, size, None, wgpu::TextureFormat::R8Uint, Gpu::UPLOADED);
    gpu.write_texture(&table, [0; 3], size, bytes);
    table
}
