//! Arrays for shaders to read, kept in textures.
//!
//! A texture load costs the same as a buffer load on a GPU, is several times faster on software
//! drivers, and is open to every shader stage.

use bytemuck::Pod;
use glam::{UVec2, uvec2};

use super::{Gpu, size_of_texture};
use crate::Error;

/// Records in a table are whole numbers of these.
pub(crate) type Texel = [u32; 4];

#[derive(Default)]
pub(crate) struct Table(Option<wgpu::TextureView>);

impl Table {
    pub const WGSL: &str = include_str!("table.wgsl");
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
    /// As in `table.wgsl`.
    pub const WIDTH: usize = 2048;

    /// Single words as records, for `read_word`.
    pub fn of_words(mut words: Vec<u32>) -> Vec<Texel> {
        words.resize(words.len().next_multiple_of(4), 0);
        words.as_chunks().0.to_vec()
    }

    /// Replaces the contents. `what` names the records for an error.
    pub fn fill<T: Pod>(
        &mut self,
        gpu: &mut Gpu,
        what: &'static str,
        records: &[T],
    ) -> Result<wgpu::TextureView, Error> {
        let (view, _) = self.reserve::<T>(gpu, what, records.len())?;
        self.write(gpu, 0, records);
        Ok(view)
    }

    /// Makes room for `count` records. Also says whether that lost the old contents.
    pub fn reserve<T>(
        &mut self,
        gpu: &mut Gpu,
        what: &'static str,
        count: usize,
    ) -> Result<(wgpu::TextureView, bool), Error> {
        let texels_each = size_of::<T>() / size_of::<Texel>();
        let most_rows = gpu.limits.max_texture_dimension_2d as usize;
        Error::check_size(what, count as u64, (most_rows * Self::WIDTH / texels_each) as u64)?;
        let rows = (count * texels_each).div_ceil(Self::WIDTH);
        self.0.take_if(|view| (size_of_texture(view).y as usize) < rows);
        let is_new = self.0.is_none();
        let view = self.0.get_or_insert_with(|| {
            let size = uvec2(Self::WIDTH as u32, (rows + rows / 2 + 1).min(most_rows) as u32);
            gpu.texture(what, size, None, Self::FORMAT, Gpu::UPLOADED)
        });
        Ok((view.clone(), is_new))
    }

    /// Overwrites records from index `first` on, within what was reserved.
    pub fn write<T: Pod>(&self, gpu: &mut Gpu, first: usize, records: &[T]) {
        let Some(view) = &self.0 else { return };
        let mut left: &[Texel] = bytemuck::cast_slice(records);
        let mut at = first * size_of::<T>() / size_of::<Texel>();
        while !left.is_empty() {
            let (row, column) = (at / Self::WIDTH, at % Self::WIDTH);
            let width = left.len().min(Self::WIDTH - column);
            let rows = if width == Self::WIDTH { left.len() / width } else { 1 };
            let (block, rest) = left.split_at(width * rows);
            let size = UVec2::new(width as u32, rows as u32);
            gpu.write_texture(
                view,
                [column as u32, row as u32, 0],
                size,
                bytemuck::cast_slice(block),
            );
            (left, at) = (rest, at + block.len());
        }
    }
}
