//! Brings textures and buffers back from the device.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use bytemuck::Pod;
use glam::UVec2;
use wgpu::BufferUsages;

use super::{Headless, Picture, device_error};
use crate::Error;

/// A buffer on its way into memory. Once this is dropped, the buffer can be filled again.
pub(super) struct Download {
    pub buffer: wgpu::Buffer,
    submission: wgpu::SubmissionIndex,
    outcome: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl Drop for Download {
    fn drop(&mut self) {
        if !matches!(self.outcome.get(), Some(Err(_))) {
            self.buffer.unmap();
        }
    }
}

/// How the rows of a texture lie in a buffer.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    length: u32,
    pub stride: u32,
}

impl Rows {
    /// `T` is the type of one of the texture's four channels.
    pub fn of<T>(texture: &wgpu::Texture) -> Self {
        let length = texture.width() * size_of::<[T; 4]>() as u32;
        Self { length, stride: length.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT) }
    }

    pub fn copy(
        self,
        encoder: &mut wgpu::CommandEncoder,
        texture: &wgpu::Texture,
        rows: Range<u32>,
        buffer: &wgpu::Buffer,
    ) {
        let origin = wgpu::Origin3d { y: rows.start, ..Default::default() };
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.stride), ..Default::default() };
        encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
            wgpu::TexelCopyBufferInfo { buffer, layout },
            wgpu::Extent3d { height: rows.end - rows.start, ..texture.size() },
        );
    }

    pub fn within<T: Pod>(self, bytes: &[u8], count: u32) -> impl Iterator<Item = &[[T; 4]]> {
        let rows = bytes.chunks(self.stride as usize).take(count as usize);
        rows.map(move |row| bytemuck::cast_slice(&row[..self.length as usize]))
    }
}

/// Fills `pixels` from the top with the rows that it is given.
pub(super) fn rows_into<T: Copy>(pixels: &mut [T]) -> impl FnMut(&[T]) {
    let mut filled = 0;
    move |row| {
        pixels[filled..][..row.len()].copy_from_slice(row);
        filled += row.len();
    }
}

impl Headless {
    /// Copies a texture of this device to memory. `T` is the type of one of its four channels.
    pub fn read<T: Pod>(&mut self, texture: &wgpu::Texture) -> Result<Picture<T>, Error> {
        let size = UVec2::new(texture.width(), texture.height());
        let mut pixels = Vec::with_capacity(size.x as usize * size.y as usize);
        self.read_rows(texture, |row| pixels.extend_from_slice(row))?;
        Ok(Picture { size, pixels })
    }

    pub(super) fn read_rows<T: Pod>(
        &mut self,
        texture: &wgpu::Texture,
        mut take: impl FnMut(&[[T; 4]]),
    ) -> Result<(), Error> {
        /// Large pictures come in bands, since a buffer may hold less than a texture.
        const BAND_BYTES: u32 = 1 << 26;
        let (rows, height) = (Rows::of::<T>(texture), texture.height());
        let band_rows = (BAND_BYTES / rows.stride).min(height);
        for y in (0..height).step_by(band_rows as usize) {
            let count = band_rows.min(height - y);
            let buffer = self.download_buffer((rows.stride * band_rows).into());
            let mut encoder = self.encoder();
            rows.copy(&mut encoder, texture, y..y + count, &buffer);
            let download = self.start_download(encoder, buffer);
            self.look(&download, |bytes| rows.within(bytes, count).for_each(&mut take))?;
        }
        Ok(())
    }

    pub(super) fn download_buffer(&mut self, size: u64) -> wgpu::Buffer {
        self.gpu
            .buffer_of_at_least(&mut self.download, "download", size, BufferUsages::MAP_READ)
            .clone()
    }

    /// Submits the commands that fill `buffer`, and does not wait.
    pub(super) fn start_download(
        &self,
        encoder: wgpu::CommandEncoder,
        buffer: wgpu::Buffer,
    ) -> Download {
        let submission = self.gpu.queue.submit([encoder.finish()]);
        let outcome = Arc::new(OnceLock::new());
        let report = Arc::clone(&outcome);
        buffer.map_async(wgpu::MapMode::Read, .., move |mapped| {
            report.get_or_init(|| mapped);
        });
        Download { buffer, submission, outcome }
    }

    /// Waits for a download, though not for any later work, and shows `look` its bytes.
    pub(super) fn look<R>(
        &self,
        download: &Download,
        look: impl FnOnce(&[u8]) -> R,
    ) -> Result<R, Error> {
        self.wait_for(download.submission.clone())?;
        download.outcome.wait().as_ref().map_err(device_error)?;
        Ok(look(&download.buffer.get_mapped_range(..)))
    }
}
