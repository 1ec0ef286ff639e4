//! Arrays for shaders to read, kept in textures.
//!
//! A texture load is about as quick as a buffer load on a GPU, is several times faster on software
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

    /// Replaces the contents, for the frame that is being prepared. `what` names the records for an error.
    pub fn fill<T: Pod>(
        &mut self,
        gpu: &mut Gpu,
        what: &'static str,
        records: &[T],
    ) -> Result<wgpu::TextureView, Error> {
        let (view, _) = self.reserve::<T>(gpu, what, records.len())?;
        self.stage(gpu, 0, records);
        Ok(view)
    }

    /// The same for several arrays, one after another. Also returns the texel that each starts at.
    pub fn fill_with<const N: usize>(
        &mut self,
        gpu: &mut Gpu,
        what: &'static str,
        arrays: [&[Texel]; N],
    ) -> Result<(wgpu::TextureView, [u32; N]), Error> {
        let mut end = 0_usize;
        let starts = arrays.map(|array| {
            let start = end.next_multiple_of(Self::WIDTH);
            end = start + array.len();
            start
        });
        let (view, _) = self.reserve::<Texel>(gpu, what, end)?;
        starts.into_iter().zip(arrays).for_each(|(start, array)| self.stage(gpu, start, array));
        Ok((view, starts.map(|start| start as u32)))
    }

    /// Replaces records within what was reserved, from one that starts a row.
    pub fn stage<T: Pod>(&self, gpu: &mut Gpu, first: usize, records: &[T]) {
        let Some(view) = &self.0 else { return };
        for (corner, size, bytes) in blocks(first, records) {
            gpu.stage_rows(view, corner.y, size, bytes);
        }
    }

    /// A table that never changes.
    pub fn constant<T: Pod>(
        gpu: &mut Gpu,
        what: &'static str,
        records: &[T],
    ) -> Result<wgpu::TextureView, Error> {
        let mut table = Self::default();
        let (view, _) = table.reserve::<T>(gpu, what, records.len())?;
        table.write(gpu, 0, records);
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

    /// Overwrites records from index `first` on, within what was reserved, for all frames to come.
    pub fn write<T: Pod>(&self, gpu: &mut Gpu, first: usize, records: &[T]) {
        let Some(view) = &self.0 else { return };
        for (corner, size, bytes) in blocks(first, records) {
            gpu.write_texture(view, corner.extend(0).into(), size, bytes);
        }
    }
}

/// The corner, size and bytes of each rectangle that records from index `first` on lie in.
fn blocks<T: Pod>(first: usize, records: &[T]) -> impl Iterator<Item = (UVec2, UVec2, &[u8])> {
    let mut left: &[Texel] = bytemuck::cast_slice(records);
    let mut at = first * size_of::<T>() / size_of::<Texel>();
    std::iter::from_fn(move || {
        let (row, column) = (at / Table::WIDTH, at % Table::WIDTH);
        let width = left.len().min(Table::WIDTH - column);
        let rows = if width == Table::WIDTH { left.len() / width } else { 1 };
        let block = left.split_off(..width * rows).filter(|block| !block.is_empty())?;
        at += block.len();
        let [corner, size] = [[column, row], [width, rows]].map(|[x, y]| uvec2(x as u32, y as u32));
        Some((corner, size, bytemuck::cast_slice(block)))
    })
}
