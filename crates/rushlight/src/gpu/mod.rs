//! What every pass needs from wgpu, with the labels and the counting done once.

mod bindings;
mod cover;
mod features;
mod fingerprint;
mod program;
mod recent;
mod recorder;
mod table;

use bytemuck::Pod;
use glam::UVec2;

pub(crate) use self::{
    bindings::{Binding, BindingSet, Slot},
    cover::{Chain, Cover, CoverShader, Step},
    features::{features, when},
    fingerprint::fingerprint,
    program::{Program, Raster, RenderState},
    recent::Recent,
    recorder::{ColorTarget, Quads, Recorder, draw_whole_view},
    table::{Table, Texel},
};
pub use recorder::PassTimer;

/// The work that a view's latest frame asked of the device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Render and compute passes.
    pub passes: u64,
    /// Draw and dispatch calls.
    pub draws: u64,
    /// Vertices drawn.
    pub vertices: u64,
    /// Bytes written to buffers and textures.
    pub uploaded_bytes: u64,
    /// Buffers, textures, bind groups and pipelines made. 0 in a steady frame.
    pub created_resources: u64,
}

pub(crate) const COMMON_WGSL: &str =
    concat!(include_str!("common.wgsl"), include_str!("cover.wgsl"));
pub(crate) const QUICK_SRGB_WGSL: &str = include_str!("quick_srgb.wgsl");

/// Linear or encoded colour between passes, with premultiplied alpha.
pub(crate) const HDR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

/// The picture so far, in [`HDR_FORMAT`].
#[derive(Clone)]
pub(crate) struct Scene {
    pub texture: wgpu::TextureView,
    /// Whether its colour was sRGB-encoded before it was multiplied by alpha.
    pub is_encoded: bool,
}

/// The host's device and queue.
pub(crate) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub limits: wgpu::Limits,
    pub is_software: bool,
    pub stats: Stats,
    pub bilinear: wgpu::Sampler,
    /// One black texel, bound where a shader's input is absent.
    black: wgpu::TextureView,
    pub black_array: wgpu::TextureView,
    pub empty_table: wgpu::TextureView,
}

impl Gpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let (device, queue) = (device.clone(), queue.clone());
        let bilinear = device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("bilinear"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let (format, usage) =
            (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
        let [black, black_array] = [None, Some(1)]
            .map(|layers| texture(&device, "black", UVec2::ONE, layers, format, usage));
        let empty_table = texture(&device, "no table", UVec2::ONE, None, Table::FORMAT, usage);
        Self {
            empty_table,
            limits: device.limits(),
            is_software: device.adapter_info().device_type == wgpu::DeviceType::Cpu,
            device,
            queue,
            stats: Stats::default(),
            bilinear,
            black,
            black_array,
        }
    }

    pub fn or_black(&self, texture: Option<&wgpu::TextureView>) -> Binding {
        texture.unwrap_or(&self.black).into()
    }

    pub fn buffer(&mut self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.stats.created_resources += 1;
        let descriptor =
            wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    /// The buffer in `slot`, made anew with room to grow if it holds fewer than `size` bytes.
    pub fn buffer_of_at_least<'a>(
        &mut self,
        slot: &'a mut Option<wgpu::Buffer>,
        label: &str,
        size: u64,
        usage: wgpu::BufferUsages,
    ) -> &'a wgpu::Buffer {
        slot.take_if(|buffer| buffer.size() < size);
        let most = self.limits.max_storage_buffer_binding_size.min(self.limits.max_buffer_size);
        let roomy = (size + size / 2).next_multiple_of(256).min(most).max(size).max(256);
        slot.get_or_insert_with(|| self.buffer(label, roomy, usage | wgpu::BufferUsages::COPY_DST))
    }

    /// Writes `values` to the uniform buffer in `slot`, which is made if need be.
    pub fn uniform<'a, T: Pod>(
        &mut self,
        slot: &'a mut Option<wgpu::Buffer>,
        label: &str,
        values: &[T],
    ) -> &'a wgpu::Buffer {
        let size = size_of_val(values) as u64;
        let buffer = self.buffer_of_at_least(slot, label, size, wgpu::BufferUsages::UNIFORM);
        self.write_buffer(buffer, values);
        buffer
    }

    pub fn write_buffer<T: Pod>(&mut self, buffer: &wgpu::Buffer, values: &[T]) {
        self.stats.uploaded_bytes += size_of_val(values) as u64;
        self.queue.write_buffer(buffer, 0, bytemuck::cast_slice(values));
    }

    /// A 2D texture, or an array of them if `layers` is given.
    pub fn texture(
        &mut self,
        label: &str,
        size: UVec2,
        layers: Option<u32>,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        self.stats.created_resources += 1;
        texture(&self.device, label, size, layers, format, usage)
    }

    /// One layer, level and sample of a 2D texture.
    pub fn describe(
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureDescriptor<'_> {
        wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size, 1),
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
        dimension: Option<wgpu::TextureViewDimension>,
    ) -> wgpu::TextureView {
        self.stats.created_resources += 1;
        self.device
            .create_texture(descriptor)
            .create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }

    /// The texture in `slot`, made anew unless it has this size.
    pub fn texture_of_size<'a>(
        &mut self,
        slot: &'a mut Option<wgpu::TextureView>,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> &'a wgpu::TextureView {
        slot.take_if(|view| size_of_texture(view) != size);
        slot.get_or_insert_with(|| self.texture(label, size, None, format, usage))
    }

    /// Fills a rectangle of one layer from tightly packed rows.
    pub fn write_texture(
        &mut self,
        target: &wgpu::TextureView,
        corner: [u32; 3],
        size: UVec2,
        bytes: &[u8],
    ) {
        self.write_level(target, 0, corner, size, bytes);
    }

    /// The same for any mip level.
    pub fn write_level(
        &mut self,
        target: &wgpu::TextureView,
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
        self.queue.write_texture(place, bytes, layout, extent(size, 1));
    }
}

pub(crate) fn size_of_texture(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

fn texture(
    device: &wgpu::Device,
    label: &str,
    size: UVec2,
    layers: Option<u32>,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let size = extent(size, layers.unwrap_or(1));
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        size,
        ..Gpu::describe(label, UVec2::ONE, format, usage)
    });
    let dimension = layers.map(|_| wgpu::TextureViewDimension::D2Array);
    texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
}

fn extent(size: UVec2, layers: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers }
}
