//! Exact transparency: every fragment goes into its pixel's list, and each list is then sorted.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use rushlight_core::Rect;
use wgpu::BufferUsages;

use super::{Shared, cover};
use crate::{
    draw::meshes::{
        draws::{Drawer, Draws},
        recording::Prepared,
    },
    gpu::{
        Binding, BindingSet, HDR_FORMAT, Recorder, Region, RenderPipeline, RenderState, Slot,
        draw_whole_view,
    },
};

const NODE_BYTES: u64 = 20;
const STRIP_ROWS: u32 = 8;
const SHARES: u32 = 8;
const COUNTER_WORDS: usize = 16;

const BAND_BYTES: u64 = SHARES as u64 * COUNTER_WORDS as u64 * 4;
const MAX_BANDS: u32 = 1024;
/// Before any frame has been measured, a pixel gets room for at most this many fragments.
const GUESSED_DEPTH: u64 = 8;

pub(super) const SLOTS: &[Slot] =
    &[Slot::Texture, Slot::Uniform, Slot::Storage, Slot::Storage, Slot::Storage];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Pool {
    /// The nodes in a share.
    capacity: u32,
    width: u32,
    band_height: u32,
}

/// What the device reports of a frame, whenever the host's polling gets to it.
#[derive(Default)]
struct Feedback {
    /// The nodes that the fullest share asked for, times the number of shares in all bands.
    demand: AtomicU64,
    overflow: AtomicU64,
}

#[derive(Default)]
pub(super) struct Lists {
    settings: Option<wgpu::Buffer>,
    heads: Option<wgpu::Buffer>,
    nodes: Option<wgpu::Buffer>,
    demands: Option<wgpu::Buffer>,
    download: Option<wgpu::Buffer>,
    sorted: Option<wgpu::TextureView>,
    bindings: BindingSet,
    sorted_bindings: BindingSet,
    feedback: Arc<Feedback>,
}

pub(super) struct Work {
    draws: Draws,
    group: wgpu::BindGroup,
    resolve: RenderPipeline,
    /// Sorting spends the lists, so it must run once for a pixel, which multisampling does not
    /// promise. It has this texture to itself, which is then laid over the picture.
    sorted: wgpu::TextureView,
    lay_over: (RenderPipeline, wgpu::BindGroup),
    /// The heads, the demands, and where the demands are read back.
    buffers: [wgpu::Buffer; 3],
    height: u32,
    pool: Pool,
}

impl Lists {
    /// `rects` has the pixels that each object may cover.
    pub fn prepare(
        &mut self,
        Drawer { gpu, programs, .. }: &mut Drawer,
        shared: &mut Shared,
        size: UVec2,
        opaque_depths: Binding,
        draws: Draws,
        rects: &[Rect],
    ) -> Work {
        let pixels = u64::from(size.x) * u64::from(size.y);
        // The shares are equal, so the fullest sets the size of all.
        let room = |size: UVec2| {
            u64::from(size.x) * u64::from(size.y.next_multiple_of(STRIP_ROWS * SHARES))
        };
        let estimate: u64 = rects.iter().map(|rect| room(rect.size().ceil().as_uvec2())).sum();
        let demand =
            self.feedback.demand.load(Relaxed).max(estimate.min(room(size) * GUESSED_DEPTH));
        let most_bytes = gpu.limits.max_storage_buffer_binding_size.min(gpu.limits.max_buffer_size);
        let bands =
            (demand * NODE_BYTES).max(pixels * 8).div_ceil(most_bytes).min(MAX_BANDS.into()) as u32;
        let band_height = size.y.div_ceil(bands);
        let node_bytes = (demand.div_ceil(bands.into()) * NODE_BYTES).min(most_bytes);

        let (head_bytes, demand_bytes) =
            (u64::from(size.x * band_height) * 4, u64::from(bands) * BAND_BYTES);
        let storage = BufferUsages::STORAGE;
        let [heads, nodes, demands, download] = [
            (&mut self.heads, "transparent lists", head_bytes, storage),
            (&mut self.nodes, "transparent fragments", node_bytes, storage),
            (&mut self.demands, "fragment counts", demand_bytes, storage | BufferUsages::COPY_SRC),
            (&mut self.download, "fragment counts", demand_bytes, BufferUsages::MAP_READ),
        ]
        .map(|(slot, label, bytes, usage)| {
            gpu.buffer_of_at_least(slot, label, bytes, usage).clone()
        });
        let capacity = (nodes.size() / NODE_BYTES) as u32 / SHARES;
        let pool = Pool { capacity, width: size.x, band_height };
        let settings = gpu.uniform(&mut self.settings, "fragment pool", &[pool]).into();
        let bindings =
            [opaque_depths, settings, (&heads).into(), (&nodes).into(), (&demands).into()];

        let state = |fragment| RenderState::whole_view(fragment, HDR_FORMAT);
        let sorted = gpu.canvas(&mut self.sorted, "sorted fragments", size, HDR_FORMAT);
        let (copy_layout, copy) = &mut shared.copiers[0];
        let sorted_group =
            self.sorted_bindings.bind(gpu, "sorted fragments", copy_layout, &[(&sorted).into()]);
        Work {
            draws,
            group: self.bindings.bind(gpu, "transparent lists", &shared.list_layout, &bindings),
            resolve: programs.listed.render(gpu, state("resolve"), 0),
            sorted,
            lay_over: (
                copy.render(gpu, state("picture").blended(RenderState::OVER), 0),
                sorted_group,
            ),
            buffers: [heads, demands, download],
            height: size.y,
            pool,
        }
    }

    /// The fragments that had no room in the latest frame that the device has reported on.
    pub fn overflow(&self) -> u64 {
        self.feedback.overflow.load(Relaxed)
    }

    pub fn record(&self, recorder: &mut Recorder, frame: &Prepared, work: &Work, region: Region) {
        let Work { draws, group, resolve, sorted, lay_over, buffers, .. } = work;
        let ([heads, demands, download], Pool { capacity, width, band_height }) =
            (buffers, work.pool);
        recorder.encoder.clear_buffer(demands, 0, None);
        let (first, end) = (region.corner.y, region.corner.y + region.size.y);
        for top in (first - first % band_height..end).step_by(band_height as usize) {
            let (start, stop) = (top.max(first), (top + band_height).min(end));
            let band = Region {
                corner: region.corner.with_y(start),
                size: region.size.with_y(stop - start),
            };
            let [skipped, cleared] =
                [start - top, stop - start].map(|rows| u64::from(width * rows) * 4);
            recorder.encoder.clear_buffer(heads, skipped, Some(cleared));
            let color = frame.color(wgpu::LoadOp::Load, stop == end);
            let (mut pass, stats) = recorder.pass("list fragments", Some(color), None);
            band.confine(&mut pass);
            frame.bind(&mut pass, group);
            draws.record(&mut pass, stats, &frame.shared);
            drop(pass);

            let (mut pass, stats) =
                recorder.render_pass("sort fragments", sorted, wgpu::LoadOp::Load);
            band.confine(&mut pass);
            frame.bind(&mut pass, group);
            draw_whole_view(&mut pass, stats, resolve);
        }
        cover(recorder, "sort fragments", (&frame.scene, region), lay_over);

        // The last report is on its way until its callback has run, or was dropped with its encoder.
        if Arc::strong_count(&self.feedback) > 1 {
            return;
        }
        let bytes = u64::from(work.height.div_ceil(band_height)) * BAND_BYTES;
        recorder.encoder.copy_buffer_to_buffer(demands, 0, download, 0, bytes);
        let (feedback, mapped) = (Arc::clone(&self.feedback), download.clone());
        let report = move |outcome: Result<(), _>| {
            if outcome.is_ok() {
                feedback.take(bytemuck::cast_slice(&mapped.get_mapped_range(..bytes)), capacity);
                mapped.unmap();
            }
        };
        recorder.encoder.map_buffer_on_submit(download, wgpu::MapMode::Read, ..bytes, report);
    }
}

impl Feedback {
    fn take(&self, counters: &[u32], capacity: u32) {
        let demands = counters.iter().step_by(COUNTER_WORDS);
        let fullest = demands.clone().copied().fold(0, u32::max);
        if fullest > capacity {
            self.demand.fetch_max(u64::from(fullest) * demands.len() as u64 * 5 / 4, Relaxed);
        }
        self.overflow
            .store(demands.map(|demand| u64::from(demand.saturating_sub(capacity))).sum(), Relaxed);
    }
}

crate::gpu::mirrors! {
    crate::draw::meshes::programs::LISTED;
    struct Pool { capacity, width, band_height }
    const NODE_WORDS = NODE_BYTES / 4, STRIP_ROWS, SHARES, COUNTER_WORDS;
}
