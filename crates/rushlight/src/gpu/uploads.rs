//! What a frame sends to the device for itself alone.
//!
//! A write through the queue takes effect before the whole of the next submit, so it would change
//! a frame that was recorded earlier. These go to new buffers that way, and are copied from there in
//! the host's encoder, in their turn. Mapping those buffers would panic on a lost device.

use std::num::NonZero;

use glam::UVec2;
use wgpu::BufferUsages;

use super::{Gpu, texture::extent};

/// Small uploads share buffers of this many bytes.
const CHUNK: u64 = 1 << 18;
/// DirectX copies to a texture only from such offsets.
const ALIGNMENT: u64 = 512;

#[derive(Default)]
pub(crate) struct Uploads {
    /// The bytes that are taken of the last copy's source.
    used: u64,
    copies: Vec<(wgpu::Buffer, u64, Destination)>,
}

enum Destination {
    Buffer { buffer: wgpu::Buffer, size: u64 },
    Texture { texture: wgpu::Texture, first_row: u32, size: UVec2, stride: u32 },
}

impl Gpu {
    /// Replaces the start of a buffer, for the frame that is being prepared.
    pub fn stage_buffer(&mut self, buffer: &wgpu::Buffer, bytes: &[u8]) {
        let size = bytes.len() as u64;
        let destination = Destination::Buffer { buffer: buffer.clone(), size };
        self.stage(bytes, [bytes.len(); 2], destination);
    }

    /// The same for the start of some rows of a texture, from tightly packed rows.
    pub fn stage_rows(
        &mut self,
        view: &wgpu::TextureView,
        first_row: u32,
        size: UVec2,
        bytes: &[u8],
    ) {
        let row = bytes.len() / size.y.max(1) as usize;
        let stride = (row as u32).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let destination =
            Destination::Texture { texture: view.texture().clone(), first_row, size, stride };
        self.stage(bytes, [row, stride as usize], destination);
    }

    /// All that has been staged since the last call.
    pub fn take_uploads(&mut self) -> Uploads {
        std::mem::take(&mut self.uploads)
    }

    fn stage(&mut self, bytes: &[u8], [row, stride]: [usize; 2], destination: Destination) {
        if bytes.is_empty() {
            return;
        }
        self.stats.uploaded_bytes += bytes.len() as u64;
        let Uploads { used, copies } = &mut self.uploads;
        let size = ((bytes.len() / row * stride) as u64).next_multiple_of(ALIGNMENT);
        let chunk = match copies.last().filter(|(chunk, ..)| *used + size <= chunk.size()) {
            Some((chunk, ..)) => chunk.clone(),
            None => {
                *used = 0;
                self.device.create_buffer(&wgpu::BufferDescriptor {
                    label: Some("uploads"),
                    size: size.max(CHUNK),
                    usage: BufferUsages::COPY_DST | BufferUsages::COPY_SRC,
                    mapped_at_creation: false,
                })
            }
        };
        let room =
            NonZero::new(size).and_then(|it| self.queue.write_buffer_with(&chunk, *used, it));
        if let Some(mut room) = room {
            for (bytes, start) in bytes.chunks(row).zip((0..).step_by(stride)) {
                room.slice(start..start + row).copy_from_slice(bytes);
            }
        }
        copies.push((chunk, *used, destination));
        *used += size;
    }
}

impl Uploads {
    pub fn record(&self, encoder: &mut wgpu::CommandEncoder) {
        for &(ref source, offset, ref destination) in &self.copies {
            match *destination {
                Destination::Buffer { ref buffer, size } => {
                    encoder.copy_buffer_to_buffer(source, offset, buffer, 0, size);
                }
                Destination::Texture { ref texture, first_row, size, stride } => {
                    let (bytes_per_row, rows_per_image) = (Some(stride), None);
                    let layout =
                        wgpu::TexelCopyBufferLayout { offset, bytes_per_row, rows_per_image };
                    let origin = wgpu::Origin3d { y: first_row, ..wgpu::Origin3d::ZERO };
                    encoder.copy_buffer_to_texture(
                        wgpu::TexelCopyBufferInfo { buffer: source, layout },
                        wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                        extent(size),
                    );
                }
            }
        }
    }
}
