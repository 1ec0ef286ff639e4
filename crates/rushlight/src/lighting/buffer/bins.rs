//! The memory in which binning leaves its lists and masks. Batches use it in turn, so all light
//! buffers and views share it.

use glam::uvec2;
use wgpu::{BufferUsages, TextureUsages};

use super::{
    batches::{Batch, PAGE},
    features::{CARDS, GROUPS, SWEEPS},
};
use crate::gpu::{Gpu, Table, size_of_texture};

/// These two are as in `batch.wgsl`.
const MOST_PAGES: u32 = 32;
const INDEX_TEXELS: u32 = 4;
/// Until the device has asked for more, each of a light's cells gets a page, and a batch this many.
const LEAST_PAGES: u32 = 1 << 13;
/// 128 MiB. The cells that find no room take longer, and look the same.
const MOST_TEXELS: u32 = 1 << 23;
const WIDTH: u32 = Table::WIDTH as u32;

#[derive(Default)]
pub(super) struct Bins {
    lists: Option<wgpu::TextureView>,
    words: Option<wgpu::Buffer>,
}

impl Bins {
    /// Makes room for some batches, and tells them where it is. `wanted` is the most texels that
    /// a batch has asked for in vain.
    pub fn reserve(
        &mut self,
        gpu: &mut Gpu,
        batches: &mut [Batch],
        wanted: u32,
    ) -> (wgpu::TextureView, wgpu::Buffer) {
        let (mut texels, mut words) = (0, 0);
        for batch in &mut *batches {
            let cells = batch.cell_count;
            batch.settings.pool_start = INDEX_TEXELS * cells;
            let guess = (cells.max(LEAST_PAGES) * page_texels(batch)).max(wanted);
            let pool = u64::from(guess).min(worst_case(batch)) as u32;
            texels = texels.max(batch.settings.pool_start + pool);
            words = words.max(batch.bin_words());
        }
        let most_rows = gpu.limits.max_texture_dimension_2d.min(MOST_TEXELS / WIDTH);
        let rows = (texels / WIDTH + 1).min(most_rows);
        self.lists.take_if(|lists| size_of_texture(lists).y < rows);
        let lists = self.lists.get_or_insert_with(|| {
            let size = uvec2(WIDTH, (rows + rows / 4).min(most_rows));
            let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
            gpu.texture("edges by cell", size, None, Table::FORMAT, usage)
        });
        for batch in batches {
            batch.settings.pool_end = size_of_texture(lists).y * WIDTH;
        }
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        let words = gpu.buffer_of_at_least(&mut self.words, "lights by tile", 4 * words, usage);
        (lists.clone(), words.clone())
    }
}

/// As in `bin.wgsl`.
fn page_texels(batch: &Batch) -> u32 {
    INDEX_TEXELS
        + if batch.settings.features & (GROUPS | SWEEPS | CARDS) == 0 { PAGE } else { 2 * PAGE }
}

/// The most texels that a batch's pages could take.
fn worst_case(batch: &Batch) -> u64 {
    batch.worst_pages * u64::from(page_texels(batch))
}

/// Whether binning might leave any cell to `trace_points`. A batch must have its room.
pub(super) fn may_be_crowded(batch: &Batch) -> bool {
    let pool = batch.settings.pool_end - batch.settings.pool_start;
    batch.worst_list >= (MOST_PAGES * PAGE) as usize || worst_case(batch) > u64::from(pool)
}

crate::gpu::mirrors! {
    super::sources::BINNING;
    const MOST_PAGES, INDEX_TEXELS;
}
