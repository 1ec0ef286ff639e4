//! A surface is a material's textures: what a draw binds, and the settings of `texture.wgsl`.

mod mips;
mod store;

use std::hash::BuildHasher;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use rushlight_core::{
    AlphaMode, Assets, Maps, Projector, TexelRect, Texture, TextureFilter, TextureValue, Wrap,
};
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::mips::Meaning;
pub(super) use self::store::TextureStore;
use super::features::*;
use crate::{
    Error,
    gpu::{Binding, Gpu},
};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct MapSettings {
    matrix: [f32; 4],
    offset: Vec2,
    projector: u32,
    /// The feature bit of its value. Above 16 bits: two bits of wrap for u and for v, then the
    /// most anisotropic taps.
    value: u32,
    border: [f32; 4],
    /// What 0 and 1 are remapped to.
    low: [f32; 4],
    high: [f32; 4],
}

/// Padded to the alignment of a uniform's offset.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Settings {
    maps: [MapSettings; 6],
    normal_strength: f32,
    bump_height: f32,
    padding: [f32; 6],
}

struct Surface {
    maps: Maps,
    /// The part of the colour map's image that is used.
    rect: Option<TexelRect>,
    color: Meaning,
    features: u32,
    group: Option<wgpu::BindGroup>,
}

type Images = ([Option<TextureValue>; 6], Option<TexelRect>);

/// The distinct surfaces of a frame.
#[derive(Default)]
pub(super) struct Surfaces {
    list: Vec<Surface>,
    pub settings: Vec<Settings>,
    /// Equal surfaces have equal images, so only those with the same are compared.
    by_images: FxHashMap<Images, Vec<usize>>,
}

impl Surfaces {
    /// How many surfaces with the same images are searched for an equal one. Any more would only
    /// save draws.
    const SEARCHED: usize = 8;

    pub fn clear(&mut self) {
        self.list.clear();
        self.settings.clear();
        self.by_images.clear();
        self.push(Maps::default(), None, Meaning::Color);
    }

    /// Returns the surface's index and the features that it needs.
    pub fn add(
        &mut self,
        maps: Option<&Maps>,
        rect: Option<TexelRect>,
        alpha: AlphaMode,
    ) -> (usize, u32) {
        let Some(maps) = maps else { return (0, 0) };
        let color = match alpha {
            AlphaMode::Auto | AlphaMode::Opaque => Meaning::Color,
            AlphaMode::Cutout(cutoff) => Meaning::Cutout((cutoff * 255.0).ceil() as u8),
            AlphaMode::Blend | AlphaMode::Add => Meaning::Translucent,
        };
        let images = maps.all().map(|texture| texture.map(|texture| texture.value));
        let alike = self.by_images.entry((images, rect)).or_default();
        let is_equal =
            |&index: &usize| self.list[index].color == color && self.list[index].maps == *maps;
        let index = alike
            .iter()
            .copied()
            .rev()
            .take(Self::SEARCHED)
            .find(is_equal)
            .unwrap_or(self.list.len());
        if index == self.list.len() {
            alike.push(index);
            self.push(*maps, rect, color);
        }
        (index, self.list[index].features)
    }

    /// A hash of all that a surface's alpha depends on, which holds from frame to frame.
    pub fn alpha_fingerprint(&self, index: usize, assets: &Assets) -> u64 {
        let Surface { maps, rect, color, .. } = &self.list[index];
        let texture = maps.color.as_ref().map(|texture| match texture.value {
            TextureValue::Image(image) => {
                Some((assets.images[image].identity().number(), texture.filter))
            }
            _ => None,
        });
        FxBuildHasher.hash_one((
            texture,
            rect,
            color,
            bytemuck::bytes_of(&self.settings[index].maps[0]),
        ))
    }

    /// Uploads the surface's images if need be, and binds them.
    pub fn bind(
        &mut self,
        gpu: &mut Gpu,
        store: &mut TextureStore,
        assets: &Assets,
        index: usize,
    ) -> Result<wgpu::BindGroup, Error> {
        let surface = &mut self.list[index];
        if let Some(group) = &surface.group {
            return Ok(group.clone());
        }
        let meanings = [surface.color, Meaning::Color].into_iter().chain([Meaning::Data; 4]);
        let mut bindings = Vec::new();
        for (texture, meaning) in surface.maps.all().into_iter().zip(meanings) {
            if let Some(&Texture { value: TextureValue::Image(image), filter, wrap, .. }) = texture
            {
                bindings
                    .push(store.flat(gpu, &assets.images[image], surface.rect, meaning)?.into());
                bindings.push(Binding::Sampler(store.sampler(gpu, filter, wrap)));
            } else {
                bindings.extend([gpu.or_black(None), Binding::Sampler(gpu.bilinear.clone())]);
            }
        }
        Ok(surface.group.insert(store.group(gpu, &bindings)).clone())
    }

    fn push(&mut self, maps: Maps, rect: Option<TexelRect>, color: Meaning) {
        let present = MAPS
            .into_iter()
            .zip(maps.all())
            .filter_map(|(map, texture)| Some(map | features(texture?)));
        let features = present.fold(0, |all, features| all | features);
        self.settings.push(Settings {
            maps: maps.all().map(|texture| texture.map_or(MapSettings::zeroed(), settings)),
            normal_strength: maps.normal_strength,
            bump_height: maps.bump_height,
            padding: [0.0; 6],
        });
        self.list.push(Surface { maps, rect, color, features, group: None });
    }
}

fn value_feature(texture: &Texture) -> u32 {
    match texture.value {
        TextureValue::Image(_) => IMAGES,
        TextureValue::Checker => CHECKER,
        TextureValue::Noise => NOISE,
    }
}

fn features(texture: &Texture) -> u32 {
    value_feature(texture)
        | when(!matches!(texture.projector, Projector::Uv | Projector::SecondUv), PROJECTED)
        | when(texture.projector == Projector::Triplanar, TRIPLANAR)
        | when(texture.wrap.contains(&Wrap::Border), BORDER)
}

fn settings(texture: &Texture) -> MapSettings {
    let taps = if texture.filter == TextureFilter::Anisotropic { 16 } else { 1 };
    MapSettings {
        matrix: texture.matrix.matrix2.to_cols_array(),
        offset: texture.matrix.translation,
        projector: texture.projector as u32,
        value: value_feature(texture)
            | (texture.wrap[0] as u32) << 16
            | (texture.wrap[1] as u32) << 18
            | taps << 20,
        border: texture.border.to_array(),
        low: texture.remap[0].to_array(),
        high: texture.remap[1].to_array(),
    }
}

crate::gpu::mirrors! {
    super::programs::LISTED;
    struct MapSettings as Map { matrix, offset, projector, value, border, low, high }
    struct Settings as Surface { maps, normal_strength, bump_height }
    const SECOND_UV = Projector::SecondUv as u32, PLANAR = Projector::Planar as u32,
        CYLINDRICAL = Projector::Cylindrical as u32, SPHERICAL = Projector::Spherical as u32,
        THREE_PLANES = Projector::Triplanar as u32,
        MIRROR = Wrap::Mirror as u32, TO_BORDER = Wrap::Border as u32;
}
