//! glTF's materials, textures and images.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use gltf::json::{
    self, Index,
    material::AlphaMode as GltfAlpha,
    texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode},
};
use rushlight_core::{
    AlphaMode, Color, ImageId, MAX_COORDINATE, Maps, Material, Projector, Texture, TextureFilter,
    TextureValue, Wrap,
};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    Importer, Result,
    asset::{Resource, known},
    specular_glossiness,
};
use crate::files::folder_of;

/// The `KHR_texture_transform` of one use of a texture.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Transform {
    offset: [f32; 2],
    rotation: f32,
    scale: Option<[f32; 2]>,
    tex_coord: Option<u32>,
}

impl Importer<'_> {
    /// `None` is glTF's default material.
    pub(super) fn material(&mut self, index: Option<Index<json::Material>>) -> Result<Material> {
        let key = index.map(|index| index.value());
        if let Some(material) = self.materials.get(&key) {
            return Ok(material.clone());
        }
        let material = match index {
            Some(index) => {
                let source = self.asset.get(index, "material")?;
                self.convert(source).map_err(|flaw| flaw.within("material", index.value()))?
            }
            None => self.convert(&json::Material::default())?,
        };
        self.materials.insert(key, material.clone());
        Ok(material)
    }

    fn convert(&mut self, source: &json::Material) -> Result<Material> {
        let (pbr, extensions) = (&source.pbr_metallic_roughness, source.extensions.as_ref());
        let share = |number: f32| number.clamp(0.0, 1.0);
        let alpha = match known(&source.alpha_mode, "alphaMode")? {
            GltfAlpha::Opaque => AlphaMode::Opaque,
            GltfAlpha::Mask => {
                AlphaMode::Cutout(source.alpha_cutoff.unwrap_or_default().0.clamp(0.0, 2.0))
            }
            GltfAlpha::Blend => AlphaMode::Blend,
        };
        let strength = extensions.and_then(|all| all.emissive_strength.as_ref());
        let strength = strength.map_or(1.0, |it| it.emissive_strength.0.clamp(0.0, MAX_COORDINATE));
        let unlit = extensions.is_some_and(|all| all.unlit.is_some());
        // An unlit material's other values are only for viewers that lack the extension.
        let [r, g, b] =
            source.emissive_factor.0.map(|it| if unlit { 0.0 } else { share(it) * strength });
        let mut maps = self.maps(source)?;
        let mut material = Material {
            color: Color::from(pbr.base_color_factor.0.map(share)),
            alpha,
            unlit,
            emissive: 0.0,
            emission: Color::linear(r, g, b),
            specular: 0.5,
            metallic: share(pbr.metallic_factor.0),
            roughness: share(pbr.roughness_factor.0),
            double_sided: source.double_sided,
            maps: None,
        };
        // Beside the extension, the metallic-roughness values are for viewers that lack it.
        match extensions.and_then(|all| all.others.get(specular_glossiness::EXTENSION)) {
            Some(value) if !unlit => self.specular_glossiness(value, &mut material, &mut maps)?,
            _ => {
                maps.color = self.map(&pbr.base_color_texture)?;
                maps.metallic_roughness = self.map(&pbr.metallic_roughness_texture)?;
            }
        }
        if alpha == AlphaMode::Opaque {
            material.color.a = 1.0;
        }
        material.maps = maps.all().iter().any(Option::is_some).then(|| Arc::new(maps));
        Ok(material)
    }

    pub(super) fn map(&mut self, info: &Option<Info>) -> Result<Option<Texture>> {
        let Some(Info { index, tex_coord, extensions, .. }) = info else { return Ok(None) };
        self.texture(*index, *tex_coord, extensions.as_ref().map(|all| &all.others))
    }

    /// The maps that both kinds of material have.
    fn maps(&mut self, source: &json::Material) -> Result<Maps> {
        let mut maps = Maps { emission: self.map(&source.emissive_texture)?, ..Maps::default() };
        if let Some(info) = &source.normal_texture {
            let extensions = info.extensions.as_ref().map(|all| &all.others);
            maps.normal = self.texture(info.index, info.tex_coord, extensions)?;
            maps.normal_strength = info.scale.clamp(-MAX_COORDINATE, MAX_COORDINATE);
        }
        if let Some(info) = &source.occlusion_texture {
            let extensions = info.extensions.as_ref().map(|all| &all.others);
            let least = 1.0 - info.strength.0.clamp(0.0, 1.0);
            let remap = [Color::linear(least, least, least), Color::WHITE];
            let texture = self.texture(info.index, info.tex_coord, extensions)?;
            maps.occlusion = texture.map(|texture| Texture { remap, ..texture });
        }
        Ok(maps)
    }

    /// `None` if its only image belongs to an optional extension that is left out.
    fn texture(
        &mut self,
        index: Index<json::Texture>,
        uv_set: u32,
        extensions: Option<&Map<String, Value>>,
    ) -> Result<Option<Texture>> {
        let source = self.asset.get(index, "texture")?;
        let webp = source.extensions.as_ref().and_then(|all| all.others.get("EXT_texture_webp"));
        let webp = webp.and_then(|webp| Index::deserialize(&webp["source"]).ok());
        // The `gltf` crate marks a missing `source` with the greatest index.
        let usual = Some(source.source).filter(|image| image.value() != u32::MAX as usize);
        let Some(image) = usual.or(webp) else { return Ok(None) };
        let image = self.image(image).map_err(|flaw| flaw.within("image", image.value()))?;

        let transform = extensions.and_then(|all| all.get("KHR_texture_transform"));
        let transform = transform.map(Transform::deserialize).transpose();
        let transform = transform.map_err(|error| format!("in a texture transform: {error}"))?;
        let Transform { offset, rotation, scale, tex_coord } = transform.unwrap_or_default();
        let scale = scale.map_or(Vec2::ONE, Vec2::from);
        let projector = match tex_coord.unwrap_or(uv_set) {
            0 => Projector::Uv,
            1 => Projector::SecondUv,
            set => {
                self.warn(format!("texture {index} uses UV set {set}, and gets set 0 instead"));
                Projector::Uv
            }
        };
        let sampler = source.sampler.map(|index| self.asset.get(index, "sampler")).transpose()?;
        let sampler = sampler.cloned().unwrap_or_default();
        Ok(Some(Texture {
            projector,
            // glTF turns counter-clockwise as seen, and v points down.
            matrix: Affine2::from_scale_angle_translation(scale, -rotation, offset.into()),
            wrap: [wrap(known(&sampler.wrap_s, "wrapS")?), wrap(known(&sampler.wrap_t, "wrapT")?)],
            filter: filter(&sampler)?,
            ..Texture::new(TextureValue::Image(image))
        }))
    }

    fn image(&mut self, index: Index<json::Image>) -> Result<ImageId> {
        if let Some(&image) = self.images.get(&index.value()) {
            return Ok(image);
        }
        let source = self.asset.get(index, "image")?;
        let bytes = match (source.uri.as_deref().map(Resource::at).transpose()?, source.buffer_view)
        {
            (Some(Resource::File(name)), _) => {
                return Ok(self.files.image(folder_of(self.asset.path), &name)?);
            }
            (Some(Resource::Embedded(bytes)), _) => bytes,
            (None, Some(view)) => self.asset.view(view)?.0.to_vec(),
            (None, None) => return Err("it has neither `uri` nor `bufferView`".into()),
        };
        let image = self.files.decode_bytes(self.asset.path, bytes)?;
        let image = self.files.assets.images.insert(image);
        self.images.insert(index.value(), image);
        Ok(image)
    }
}

fn wrap(mode: WrappingMode) -> Wrap {
    match mode {
        WrappingMode::ClampToEdge => Wrap::Clamp,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
        WrappingMode::Repeat => Wrap::Repeat,
    }
}

fn filter(sampler: &Sampler) -> Result<TextureFilter> {
    let enlarged = sampler.mag_filter.as_ref().map(|it| known(it, "magFilter")).transpose()?;
    let shrunk = sampler.min_filter.as_ref().map(|it| known(it, "minFilter")).transpose()?;
    Ok(match (enlarged, shrunk) {
        (Some(MagFilter::Nearest), _) => TextureFilter::Nearest,
        (_, Some(MinFilter::Nearest | MinFilter::Linear)) => TextureFilter::Linear,
        _ => TextureFilter::Anisotropic,
    })
}
