//! The device's copies of textures, their samplers, and the bind groups that hold them.

use glam::UVec2;
use rushlight_core::{Image, TexelRect, TextureFilter, WeakIdentity, Wrap};
use rustc_hash::FxHashMap;
use wgpu::TextureViewDimension::{Cube, D2};

use super::mips::{self, Meaning};
use crate::{
    Error,
    gpu::{Binding, BindingSet, Gpu, Slot},
};

/// One image or the six of a cube, a rectangle of each, and what their bytes mean.
type TextureKey = (Vec<u64>, TexelRect, Meaning);

pub(in crate::draw::meshes) struct TextureStore {
    pub layout: wgpu::BindGroupLayout,
    textures: FxHashMap<TextureKey, (Vec<WeakIdentity>, wgpu::TextureView)>,
    samplers: FxHashMap<(TextureFilter, [Wrap; 2]), wgpu::Sampler>,
    groups: FxHashMap<Vec<Binding>, BindingSet>,
    black: Image,
}

impl TextureStore {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let slots = [[Slot::FilteredTexture, Slot::Sampler]; 6];
        Ok(Self {
            layout: Slot::layout(
                gpu,
                "material",
                wgpu::ShaderStages::FRAGMENT,
                slots.as_flattened(),
            ),
            textures: FxHashMap::default(),
            samplers: FxHashMap::default(),
            groups: FxHashMap::default(),
            black: Image::new(1, 1, vec![0; 4])?,
        })
    }

    /// Frees the copies of images that no longer exist.
    pub fn sweep(&mut self) {
        for (_, (_, view)) in
            self.textures.extract_if(|_, (images, _)| !images.iter().all(WeakIdentity::is_alive))
        {
            let freed = Binding::Texture(view);
            self.groups.retain(|bindings, _| !bindings.contains(&freed));
        }
    }

    /// The six faces as a cube map, or a black one.
    pub fn cube(
        &mut self,
        gpu: &mut Gpu,
        faces: Option<[&Image; 6]>,
    ) -> Result<wgpu::TextureView, Error> {
        let faces = faces.unwrap_or([&self.black; 6]);
        texture(&mut self.textures, gpu, &faces, faces[0].whole(), Meaning::Color)
    }

    pub(super) fn flat(
        &mut self,
        gpu: &mut Gpu,
        image: &Image,
        rect: Option<TexelRect>,
        meaning: Meaning,
    ) -> Result<wgpu::TextureView, Error> {
        texture(&mut self.textures, gpu, &[image], rect.unwrap_or(image.whole()), meaning)
    }

    pub fn sampler(&mut self, gpu: &Gpu, filter: TextureFilter, wrap: [Wrap; 2]) -> wgpu::Sampler {
        let sampler = self.samplers.entry((filter, wrap)).or_insert_with(|| {
            let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
                Wrap::Repeat => wgpu::AddressMode::Repeat,
                Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
                // A border of any colour is not in wgpu's core, so the shader adds it.
                Wrap::Clamp | Wrap::Border => wgpu::AddressMode::ClampToEdge,
            });
            let smooth = if filter == TextureFilter::Nearest {
                wgpu::FilterMode::Nearest
            } else {
                wgpu::FilterMode::Linear
            };
            let has_mips = matches!(filter, TextureFilter::Trilinear | TextureFilter::Anisotropic);
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("material"),
                address_mode_u,
                address_mode_v,
                mag_filter: smooth,
                min_filter: smooth,
                mipmap_filter: if has_mips {
                    wgpu::MipmapFilterMode::Linear
                } else {
                    wgpu::MipmapFilterMode::Nearest
                },
                lod_max_clamp: if has_mips { 32.0 } else { 0.0 },
                anisotropy_clamp: if filter == TextureFilter::Anisotropic && !gpu.is_software {
                    16
                } else {
                    1
                },
                ..Default::default()
            })
        });
        sampler.clone()
    }

    pub(super) fn group(&mut self, gpu: &mut Gpu, bindings: &[Binding]) -> wgpu::BindGroup {
        self.groups.entry(bindings.to_vec()).or_default().bind(
            gpu,
            "material",
            &self.layout,
            bindings,
        )
    }
}

fn texture(
    textures: &mut FxHashMap<TextureKey, (Vec<WeakIdentity>, wgpu::TextureView)>,
    gpu: &mut Gpu,
    images: &[&Image],
    rect: TexelRect,
    meaning: Meaning,
) -> Result<wgpu::TextureView, Error> {
    let key = (images.iter().map(|image| image.identity().number()).collect(), rect, meaning);
    if let Some((_, view)) = textures.get(&key) {
        return Ok(view.clone());
    }
    let UVec2 { x: width, y: height } = rect.size;
    Error::check_size(
        "an image's longer side",
        width.max(height).into(),
        gpu.limits.max_texture_dimension_2d.into(),
    )?;
    let descriptor = wgpu::TextureDescriptor {
        size: wgpu::Extent3d { width, height, depth_or_array_layers: images.len() as u32 },
        mip_level_count: mips::level_count(rect.size),
        ..Gpu::describe("material", rect.size, meaning.format(), Gpu::UPLOADED)
    };
    let view = gpu.custom_texture(&descriptor, if images.len() == 6 { Cube } else { D2 });
    for (layer, image) in (0..).zip(images) {
        let mut levels = 0..;
        mips::build(image, rect, meaning, |size, bytes| {
            gpu.write_level(&view, levels.next().unwrap_or(0), [0, 0, layer], size, bytes);
        });
    }
    textures
        .insert(key, (images.iter().map(|image| image.identity().watch()).collect(), view.clone()));
    Ok(view)
}
