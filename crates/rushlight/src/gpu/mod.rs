//! What every pass needs from wgpu, with the labels and the counting done once.

pub(crate) mod atlas;
mod bindings;
mod compiler;
mod features;
mod fingerprint;
mod full_screen;
mod mirror;
mod pipelines;
#[cfg(test)]
mod portability;
mod program;
mod quads;
mod recent;
mod recorder;
mod region;
mod table;
mod texture;
mod timer;
mod uploads;

use bytemuck::Pod;
use glam::UVec2;
use wgpu::TextureViewDimension::{D2, D2Array};

pub(crate) use self::{
    bindings::{Binding, BindingSet, Slot},
    compiler::{Compiler, Strategy},
    features::{features, when},
    fingerprint::fingerprint,
    full_screen::{Chain, FullScreenPass, FullScreenShader, Step},
    mirror::mirrors,
    pipelines::{ComputePipeline, RenderPipeline},
    program::{Program, Raster, RenderState},
    quads::Quads,
    recent::Recent,
    recorder::{ColorTarget, Recorder, draw_whole_view},
    region::Region,
    table::{Table, Texel},
    texture::size_of_texture,
    uploads::Uploads,
};
#[cfg(test)]
pub(crate) use mirror::members;
pub use timer::PassTimer;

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

pub(crate) const COMMON_WGSL: &str = concat!(
    include_str!("common.wgsl"),
    include_str!("full_screen.wgsl"),
    include_str!("fixed_features.wgsl")
);
/// In place of [`COMMON_WGSL`], for a shader with general pipelines.
pub(crate) const GENERAL_WGSL: &str = concat!(
    include_str!("common.wgsl"),
    include_str!("full_screen.wgsl"),
    include_str!("general_features.wgsl")
);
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
    /// Picks between ways to the same picture that suit a software driver or a GPU.
    pub is_software: bool,
    /// Whether it has compute shaders, and the storage that goes with them.
    pub has_compute: bool,
    pub compiler: Compiler,
    pub stats: Stats,
    uploads: Uploads,
    pub bilinear: wgpu::Sampler,
    /// One black texel, bound where a shader's input is absent.
    black: wgpu::TextureView,
    pub black_array: wgpu::TextureView,
    pub empty_table: wgpu::TextureView,
}

pub(crate) fn is_opengl(device: &wgpu::Device) -> bool {
    device.adapter_info().backend == wgpu::Backend::Gl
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
        let blank = |dimension, format| {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING;
            texture::create(&device, &Self::describe("blank", UVec2::ONE, format, usage), dimension)
        };
        let limits = device.limits();
        Self {
            has_compute: limits.max_compute_workgroups_per_dimension > 0
                && limits.max_storage_textures_per_shader_stage >= 4
                && limits.max_storage_buffers_per_shader_stage >= 3,
            // One thread at a time has an OpenGL context, so a frame would wait for the others.
            compiler: Compiler::new(!is_opengl(&device) && !cfg!(target_family = "wasm")),
            black: blank(D2, wgpu::TextureFormat::Rgba8Unorm),
            black_array: blank(D2Array, wgpu::TextureFormat::Rgba8Unorm),
            empty_table: blank(D2, Table::FORMAT),
            limits,
            is_software: device.adapter_info().device_type == wgpu::DeviceType::Cpu,
            device,
            queue,
            stats: Stats::default(),
            uploads: Uploads::default(),
            bilinear,
        }
    }

    /// The variable that holds a tuning.
    pub const TUNING: &str = "RUSHLIGHT_TUNE_FOR";
    /// The tuning for a device with no more than WebGL2 has.
    pub const WEBGL2: &str = "webgl2";

    pub fn words_of(tuning: Option<&str>) -> impl Iterator<Item = &str> {
        tuning.into_iter().flat_map(|tuning| tuning.split(','))
    }

    /// Takes the paths of another kind of device, for tests.
    pub fn tune(&mut self, tuning: Option<&str>) -> Result<(), String> {
        for word in Self::words_of(tuning) {
            match word {
                "gpu" => self.is_software = false,
                "general" => {
                    (self.is_software, self.compiler.strategy) = (false, Strategy::Ahead(None));
                }
                "software" => self.is_software = true,
                Self::WEBGL2 => self.has_compute = false,
                other => {
                    let name = Self::TUNING;
                    return Err(format!(
                        "{name} is `{other}`, not `gpu`, `general`, `software` or `webgl2`"
                    ));
                }
            }
        }
        Ok(())
    }

    /// How a pass starts that writes every pixel of its target. A tile-based GPU would fetch the
    /// old ones first unless they are cleared, and a software driver would spend time on clearing.
    pub fn load_to_overwrite(&self) -> wgpu::LoadOp<wgpu::Color> {
        if self.is_software {
            wgpu::LoadOp::Load
        } else {
            wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT)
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

    /// Stages `values` for the uniform buffer in `slot`, which is made if need be.
    pub fn uniform<'a, T: Pod>(
        &mut self,
        slot: &'a mut Option<wgpu::Buffer>,
        label: &str,
        values: &[T],
    ) -> &'a wgpu::Buffer {
        let size = size_of_val(values) as u64;
        let buffer = self.buffer_of_at_least(slot, label, size, wgpu::BufferUsages::UNIFORM);
        self.stage_buffer(buffer, bytemuck::cast_slice(values));
        buffer
    }

    /// The same for a storage buffer. `what` names the values for an error.
    pub fn storage<'a, T: Pod>(
        &mut self,
        slot: &'a mut Option<wgpu::Buffer>,
        what: &'static str,
        values: &[T],
    ) -> Result<&'a wgpu::Buffer, crate::Error> {
        let most = self.limits.max_storage_buffer_binding_size / size_of::<T>() as u64;
        crate::Error::check_size(what, values.len() as u64, most)?;
        let size = size_of_val(values) as u64;
        let buffer = self.buffer_of_at_least(slot, what, size, wgpu::BufferUsages::STORAGE);
        self.stage_buffer(buffer, bytemuck::cast_slice(values));
        Ok(buffer)
    }

    /// For what outlasts the frame.
    pub fn write_buffer<T: Pod>(&mut self, buffer: &wgpu::Buffer, values: &[T]) {
        self.stats.uploaded_bytes += size_of_val(values) as u64;
        self.queue.write_buffer(buffer, 0, bytemuck::cast_slice(values));
    }
}
