//! Makes and fills textures.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView, TextureViewDimension};

use super::{Gpu, is_opengl};

impl Gpu {
    /// What a texture needs that one pass draws and another reads.
    pub const CANVAS: TextureUsages =
        TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::TEXTURE_BINDING);
    /// What one needs that is uploaded and then read.
    pub const UPLOADED: TextureUsages =
        TextureUsages::COPY_DST.union(TextureUsages::TEXTURE_BINDING);

    /// One layer, level and sample of a 2D texture.
    pub fn describe(
        label: &str,
        size: UVec2,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::TextureDescriptor<'_> {
        wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        }
    }

    pub fn custom_texture(
        &mut self,
        descriptor: &wgpu::TextureDescriptor,
        dimension: TextureViewDimension,
    ) -> TextureView {
        self.stats.created_resources += 1;
        create(&self.device, descriptor, dimension)
    }

    /// A 2D texture, or an array of them if `layers` is given.
    pub fn texture(
        &mut self,
        label: &str,
        size: UVec2,
        layers: Option<u32>,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> TextureView {
        let mut descriptor = Self::describe(label, size, format, usage);
        descriptor.size.depth_or_array_layers = layers.unwrap_or(1);
        let dimension = layers.map_or(TextureViewDimension::D2, |_| TextureViewDimension::D2Array);
        self.custom_texture(&descriptor, dimension)
    }

    /// The texture in `slot`, made anew unless it has this size and format.
    pub fn texture_of_size<'a>(
        &mut self,
        slot: &'a mut Option<TextureView>,
        label: &str,
        size: UVec2,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> &'a TextureView {
        slot.take_if(|view| size_of_texture(view) != size || view.texture().format() != format);
        slot.get_or_insert_with(|| self.texture(label, size, None, format, usage))
    }

    /// The same for a [canvas](Self::CANVAS).
    pub fn canvas(
        &mut self,
        slot: &mut Option<TextureView>,
        label: &str,
        size: UVec2,
        format: TextureFormat,
    ) -> TextureView {
        self.texture_of_size(slot, label, size, format, Self::CANVAS).clone()
    }

    /// Fills a rectangle of one layer from tightly packed rows, with what outlasts the frame.
    pub fn write_texture(
        &mut self,
        target: &TextureView,
        corner: [u32; 3],
        size: UVec2,
        bytes: &[u8],
    ) {
        self.write_level(target, 0, corner, size, bytes);
    }

    /// The same for any mip level.
    pub fn write_level(
        &mut self,
        target: &TextureView,
        mip_level: u32,
        [x, y, z]: [u32; 3],
        size: UVec2,
        bytes: &[u8],
    ) {
        self.stats.uploaded_bytes += bytes.len() as u64;
        let origin = wgpu::Origin3d { x, y, z };
        let place =
            wgpu::TexelCopyTextureInfo { origin, mip_level, ..target.texture().as_image_copy() };
        let bytes_per_row = Some((bytes.len() / size.y as usize) as u32);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        self.queue.write_texture(place, bytes, layout, extent(size));
    }
}

pub(crate) fn size_of_texture(view: &TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

pub(super) fn create(
    device: &wgpu::Device,
    descriptor: &wgpu::TextureDescriptor,
    dimension: TextureViewDimension,
) -> TextureView {
    let mut descriptor = descriptor.clone();
    // wgpu guesses an OpenGL texture's type from its layers: one is no array, and six are a cube.
    let layers = &mut descriptor.size.depth_or_array_layers;
    let is_mistaken =
        dimension == TextureViewDimension::D2Array && (*layers == 1 || layers.is_multiple_of(6));
    *layers += u32::from(is_mistaken && is_opengl(device));
    let view = wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() };
    device.create_texture(&descriptor).create_view(&view)
}

pub(super) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
