//! What the light kernels tell the CPU, whenever the host's polling gets to it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
};

use glam::UVec2;
use wgpu::{BufferUsages, TextureUsages};

use crate::{
    Error,
    gpu::{Gpu, Table, Texel},
};

const BYTES: u64 = size_of::<Texel>() as u64;

/// As `Report` in `batch.wgsl`. Each is the greatest since it was last taken.
#[derive(Default)]
struct Words {
    /// The lights in a batch whose loops the driver has cut short.
    cut_short: AtomicU32,
    /// The texels that a batch's lists wanted, if they had no room.
    texels_wanted: AtomicU32,
    /// 1 if a cell was crowded.
    crowded: AtomicU32,
}

pub(crate) struct Report {
    pub buffer: wgpu::Buffer,
    /// In its place, for a software driver that cannot write to a buffer.
    pub texel: Option<wgpu::TextureView>,
    download: wgpu::Buffer,
    words: Arc<Words>,
    /// The most lights that a batch may have, if the driver has limited that.
    pub most_lights: Option<u32>,
    /// How many frames may have been wrong.
    pub faults: u64,
    pub texels_wanted: u32,
    /// Whether the frame at hand is drawn again if it has a fault.
    pub is_checked: bool,
    has_seen_crowds: bool,
    /// Whether any kernel has been planned since the last report was asked for.
    pub is_due: AtomicBool,
}

impl Report {
    pub fn new(gpu: &mut Gpu) -> Self {
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let mapped = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        let drawn =
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let is_drawn = gpu.is_software && !gpu.has_compute;
        Self {
            texel: is_drawn
                .then(|| gpu.texture("light report", UVec2::ONE, None, Table::FORMAT, drawn)),
            buffer: gpu.buffer("light report", BYTES, usage),
            download: gpu.buffer("light report", BYTES, mapped),
            words: Arc::default(),
            most_lights: None,
            faults: 0,
            texels_wanted: 0,
            is_checked: false,
            has_seen_crowds: false,
            is_due: false.into(),
        }
    }

    /// Few scenes have crowded cells, so a checked frame does not compile their kernel on suspicion.
    pub fn must_allow_for_crowds(&self) -> bool {
        self.has_seen_crowds || !self.is_checked
    }

    /// Whether a checked frame has gone wrong since the last [`heed`](Self::heed).
    #[cfg(feature = "headless")]
    pub fn has_fault(&self) -> bool {
        self.words.cut_short.load(Relaxed) > 0 || self.is_first_crowd()
    }

    fn is_first_crowd(&self) -> bool {
        !self.has_seen_crowds && self.words.crowded.load(Relaxed) > 0
    }

    /// Adapts to what has been reported. Fails if even one light is too much for the driver.
    pub fn heed(&mut self) -> Result<(), Error> {
        self.texels_wanted = self.texels_wanted.max(self.words.texels_wanted.load(Relaxed));
        if self.is_first_crowd() {
            (self.has_seen_crowds, self.faults) = (true, self.faults + 1);
        }
        let lights = self.words.cut_short.swap(0, Relaxed);
        if lights > 0 {
            self.faults += 1;
            self.most_lights = (lights > 1).then(|| lights.div_ceil(4));
        }
        if lights == 1 { Err(Error::LoopLimit) } else { Ok(()) }
    }

    /// Asks for all that the kernels have reported so far.
    pub fn record(&self, encoder: &mut wgpu::CommandEncoder) {
        // The last one is on its way until its callback has run, or was dropped with its encoder.
        if Arc::strong_count(&self.words) > 1 || !self.is_due.swap(false, Relaxed) {
            return;
        }
        if let Some(texture) = self.texel.as_ref().map(wgpu::TextureView::texture) {
            let all_of = |buffer| wgpu::TexelCopyBufferInfo { buffer, layout: Default::default() };
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                all_of(&self.download),
                texture.size(),
            );
            // That buffer stays blank.
            encoder.copy_buffer_to_texture(
                all_of(&self.buffer),
                texture.as_image_copy(),
                texture.size(),
            );
        } else {
            encoder.copy_buffer_to_buffer(&self.buffer, 0, &self.download, 0, BYTES);
            encoder.clear_buffer(&self.buffer, 0, None);
        }
        let (words, mapped) = (Arc::clone(&self.words), self.download.clone());
        encoder.map_buffer_on_submit(&self.download, wgpu::MapMode::Read, .., move |outcome| {
            if outcome.is_ok() {
                let [cut_short, wanted, crowded, _] =
                    bytemuck::pod_read_unaligned(&mapped.get_mapped_range(..));
                words.cut_short.fetch_max(cut_short, Relaxed);
                words.texels_wanted.fetch_max(wanted, Relaxed);
                words.crowded.fetch_max(crowded, Relaxed);
                mapped.unmap();
            }
        });
    }
}
