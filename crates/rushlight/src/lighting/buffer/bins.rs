//! The memory in which binning leaves its lists and masks. Batches use it in turn, so all light
//! buffers and views share it.

use glam::uvec2;
use wgpu::{BufferUsages, TextureUsages};

use super::batches::Batch;
use crate::gpu::{Gpu, Table, size_of_texture};

/// These two are as in the shaders.
const PAGE: u32 = 8;
const MOST_ENTRIES: u32 = 512;
const ENTRIES_IN_A_ROW: u32 = Table::WIDTH as u32 / 2;
/// Until the device has asked for more, each of a light's cells gets room for this many entries.
const GUESSED_ENTRIES: u32 = 16;
const LEAST_ENTRIES: u32 = 1 << 17;
/// 128 MiB. The cells that find no room take longer, and look the same.
const LARGEST: u32 = 1 << 22;

#[derive(Default)]
pub(super) struct Bins {
    lists: Option<wgpu::TextureView>,
    words: Option<wgpu::Buffer>,
}

impl Bins {
    /// Makes room for some batches, and tells them where it is. `wanted` is the most entries that
    /// a batch has been short of so far.
    pub fn reserve(
        &mut self,
        gpu: &mut Gpu,
        batches: &mut [Batch],
        wanted: u32,
    ) -> (wgpu::TextureView, wgpu::Buffer) {
        let (mut entries, mut words) = (0, 0);
        for batch in &mut *batches {
            let cells = batch.settings.cell_count;
            batch.settings.first_entry = (cells / 2 + 1).next_multiple_of(PAGE);
            let guess = (cells * GUESSED_ENTRIES).max(LEAST_ENTRIES).max(wanted);
            let room = u64::from(guess).min(worst_case(batch)) as u32;
            entries = entries.max(batch.settings.first_entry + room);
            words = words.max(batch.bin_words());
        }
        let most_rows = gpu.limits.max_texture_dimension_2d.min(LARGEST / ENTRIES_IN_A_ROW);
        let rows = entries.div_ceil(ENTRIES_IN_A_ROW).min(most_rows);
        self.lists.take_if(|lists| size_of_texture(lists).y < rows);
        let lists = self.lists.get_or_insert_with(|| {
            let size = uvec2(Table::WIDTH as u32, (rows + rows / 4).min(most_rows));
            let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
            gpu.texture("edges by cell", size, None, Table::FORMAT, usage)
        });
        for batch in batches {
            batch.settings.entry_end = size_of_texture(lists).y * ENTRIES_IN_A_ROW;
        }
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        let words = gpu.buffer_of_at_least(&mut self.words, "lights by tile", 4 * words, usage);
        (lists.clone(), words.clone())
    }
}

/// The most entries that a batch could take.
fn worst_case(batch: &Batch) -> u64 {
    batch.worst_entries + u64::from(batch.settings.cell_count * PAGE)
}

/// Whether binning might leave any cell to `trace_points`. A batch must have its room.
pub(super) fn may_be_crowded(batch: &Batch) -> bool {
    let room = batch.settings.entry_end - batch.settings.first_entry;
    batch.worst_list > MOST_ENTRIES as usize || worst_case(batch) > u64::from(room)
}

crate::gpu::mirrors! {
    super::kernels::BINNING;
    const PAGE, MOST_ENTRIES;
}
