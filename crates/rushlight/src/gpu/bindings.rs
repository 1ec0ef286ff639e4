//! Bind group layouts from a short list, and bind groups that last until a resource changes.

use std::num::NonZeroU64;

use super::Gpu;

/// What a shader expects at one binding.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Uniform,
    /// A uniform of this size, at an offset that each dispatch chooses.
    UniformWindow(u64),
    /// A uniform that both the vertex and the fragment stage read.
    SharedUniform,
    Storage,
    ReadStorage,
    Table,
    /// A table that only the vertex stage reads, which leaves the fragment stage more textures.
    VertexTable,
    /// A float texture that is read texel by texel.
    Texture,
    TextureArray,
    FilteredTexture,
    Atlas,
    Cube,
    DepthArray,
    Multisampled,
    Comparison,
    NearestSampler,
    Sampler,
    StorageTexture(wgpu::TextureFormat),
    StorageArray(wgpu::TextureFormat),
}

impl Slot {
    /// A layout whose bindings are numbered in the order of `slots`.
    pub fn layout(
        gpu: &Gpu,
        label: &str,
        visibility: wgpu::ShaderStages,
        slots: &[Self],
    ) -> wgpu::BindGroupLayout {
        let entry = |(slot, binding): (&Self, u32)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: match slot {
                Self::VertexTable => wgpu::ShaderStages::VERTEX,
                Self::SharedUniform => wgpu::ShaderStages::VERTEX_FRAGMENT,
                _ => visibility,
            },
            ty: slot.binding_type(),
            count: None,
        };
        let entries: Vec<_> = slots.iter().zip(0..).map(entry).collect();
        let descriptor = wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries };
        gpu.device.create_bind_group_layout(&descriptor)
    }

    fn binding_type(self) -> wgpu::BindingType {
        use wgpu::{BufferBindingType as Buffer, TextureSampleType as Sample};
        use wgpu::{TextureViewDimension::D2, TextureViewDimension::D2Array};
        let buffer = |ty, window: u64| wgpu::BindingType::Buffer {
            ty,
            has_dynamic_offset: window > 0,
            min_binding_size: NonZeroU64::new(window),
        };
        let texture = |sample_type, view_dimension| wgpu::BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let storage = |format, view_dimension| wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format,
            view_dimension,
        };
        match self {
            Self::Uniform | Self::SharedUniform => buffer(Buffer::Uniform, 0),
            Self::UniformWindow(size) => buffer(Buffer::Uniform, size),
            Self::Storage => buffer(Buffer::Storage { read_only: false }, 0),
            Self::ReadStorage => buffer(Buffer::Storage { read_only: true }, 0),
            Self::Table | Self::VertexTable => texture(Sample::Uint, D2),
            Self::Texture => texture(Sample::Float { filterable: false }, D2),
            Self::TextureArray => texture(Sample::Float { filterable: false }, D2Array),
            Self::FilteredTexture => texture(Sample::Float { filterable: true }, D2),
            Self::Atlas => texture(Sample::Float { filterable: true }, D2Array),
            Self::Cube => {
                texture(Sample::Float { filterable: true }, wgpu::TextureViewDimension::Cube)
            }
            Self::DepthArray => texture(Sample::Depth, D2Array),
            Self::Multisampled => wgpu::BindingType::Texture {
                sample_type: Sample::Float { filterable: false },
                view_dimension: D2,
                multisampled: true,
            },
            Self::Comparison => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
            Self::NearestSampler => {
                wgpu::BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering)
            }
            Self::Sampler => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            Self::StorageTexture(format) => storage(format, D2),
            Self::StorageArray(format) => storage(format, D2Array),
        }
    }
}

/// What is bound at one binding.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Binding {
    Buffer(wgpu::Buffer),
    /// This many bytes of a buffer.
    Window(wgpu::Buffer, u64),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl From<&wgpu::Buffer> for Binding {
    fn from(buffer: &wgpu::Buffer) -> Self {
        Self::Buffer(buffer.clone())
    }
}

impl From<&wgpu::TextureView> for Binding {
    fn from(view: &wgpu::TextureView) -> Self {
        Self::Texture(view.clone())
    }
}

impl From<wgpu::TextureView> for Binding {
    fn from(view: wgpu::TextureView) -> Self {
        Self::Texture(view)
    }
}

impl Binding {
    /// One record of a buffer, for a [`Slot::UniformWindow`].
    pub fn window<T>(buffer: &wgpu::Buffer) -> Self {
        Self::Window(buffer.clone(), size_of::<T>() as u64)
    }

    fn resource(&self) -> wgpu::BindingResource<'_> {
        match self {
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Window(buffer, size) => wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer,
                offset: 0,
                size: NonZeroU64::new(*size),
            }),
            Self::Texture(view) => wgpu::BindingResource::TextureView(view),
            Self::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
        }
    }
}

/// A bind group that is made again only when what it binds has changed.
#[derive(Default)]
pub(crate) struct BindingSet(Option<(Vec<Binding>, wgpu::BindGroup)>);

impl BindingSet {
    pub fn bind(
        &mut self,
        gpu: &mut Gpu,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        bindings: &[Binding],
    ) -> wgpu::BindGroup {
        self.0.take_if(|(bound, _)| bound != bindings);
        let (_, group) = self.0.get_or_insert_with(|| {
            let entries: Vec<_> = (0..)
                .zip(bindings)
                .map(|(binding, bound)| wgpu::BindGroupEntry {
                    binding,
                    resource: bound.resource(),
                })
                .collect();
            gpu.stats.created_resources += 1;
            let descriptor =
                wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries };
            (bindings.to_vec(), gpu.device.create_bind_group(&descriptor))
        });
        group.clone()
    }
}
