//! Converts specular-glossiness materials to metallic-roughness, by solving for the metalness that
//! gives the same diffuse and specular brightness.

use std::borrow::Cow;

use glam::{DVec3, UVec2, Vec3, Vec4, Vec4Swizzles};
use gltf::json::texture::Info;
use image::{ImageBuffer, Rgba, imageops};
use rushlight_core::{
    Color, Image, ImageId, Maps, Material, Texture, TextureFilter, TextureValue, linear_from_srgb,
    srgb_from_linear,
};
use serde::Deserialize;
use serde_json::Value;

use super::{Importer, Result};

pub(super) const EXTENSION: &str = "KHR_materials_pbrSpecularGlossiness";

/// What a non-metal reflects head on, in glTF.
const DIELECTRIC: f32 = 0.04;
/// The same for a [`Material`] whose `specular` is 1.
const FULL_SPECULAR: f32 = 0.08;

#[derive(Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Source {
    diffuse_factor: [f32; 4],
    diffuse_texture: Option<Info>,
    specular_factor: [f32; 3],
    glossiness_factor: f32,
    specular_glossiness_texture: Option<Info>,
}

impl Default for Source {
    fn default() -> Self {
        Self {
            diffuse_factor: [1.0; 4],
            diffuse_texture: None,
            specular_factor: [1.0; 3],
            glossiness_factor: 1.0,
            specular_glossiness_texture: None,
        }
    }
}

/// The diffuse colour with its alpha, or the specular colour with the glossiness.
#[derive(Clone, Copy, Debug)]
struct Input {
    factor: Vec4,
    texture: Option<Texture>,
}

/// A colour map, a metallic-roughness map, and the reflectance of their non-metal.
pub(super) type Baked = ([ImageId; 2], f32);

impl Importer<'_> {
    /// Sets the colour, metalness and roughness of a material from the extension's value.
    pub(super) fn specular_glossiness(
        &mut self,
        value: &Value,
        material: &mut Material,
        maps: &mut Maps,
    ) -> Result<()> {
        let source = serde_path_to_error::deserialize(value);
        let source: Source = source.map_err(|error| format!("in {EXTENSION}: {error}"))?;
        let mut input = |factor: Vec4, info| {
            Result::<_>::Ok(Input {
                factor: factor.clamp(Vec4::ZERO, Vec4::ONE),
                texture: self.map(info)?,
            })
        };
        let diffuse = input(source.diffuse_factor.into(), &source.diffuse_texture)?;
        let shine = Vec3::from(source.specular_factor).extend(source.glossiness_factor);
        let shine = input(shine, &source.specular_glossiness_texture)?;

        // What can be no metal scales its diffuse colour evenly, so its texture serves as it is.
        let is_dull = brightness(shine.factor.xyz()) <= DIELECTRIC;
        if let Some(either) = diffuse.texture.filter(|_| !is_dull).or(shine.texture) {
            // The material has the alpha's factor, so the map must not.
            let opaque = Input { factor: diffuse.factor.with_w(1.0), ..diffuse };
            let ([color, finish], reflectance) = self.baked(opaque, shine)?;
            let showing = |image, like: Option<Texture>| {
                Some(Texture { value: TextureValue::Image(image), ..like.unwrap_or(either) })
            };
            maps.color = showing(color, diffuse.texture);
            maps.metallic_roughness = showing(finish, shine.texture);
            (material.color, material.metallic, material.roughness) = (Color::WHITE, 1.0, 1.0);
            material.specular = reflectance / FULL_SPECULAR;
        } else {
            let reflectance = shine.factor.xyz().max_element().min(DIELECTRIC);
            let (base, metallic) = solve(diffuse.factor.xyz(), shine.factor.xyz(), reflectance);
            maps.color = diffuse.texture;
            material.color = Color::linear(base.x, base.y, base.z);
            (material.metallic, material.roughness) = (metallic, 1.0 - shine.factor.w);
            material.specular = reflectance / FULL_SPECULAR;
        }
        material.color.a = diffuse.factor.w;
        Ok(())
    }

    /// Materials that are alike share their maps.
    fn baked(&mut self, diffuse: Input, shine: Input) -> Result<Baked> {
        let key = format!("{diffuse:?} {shine:?}");
        if let Some(&baked) = self.baked.get(&key) {
            return Ok(baked);
        }
        let lie = |it: Texture| (it.projector, it.matrix);
        let are_apart = diffuse.texture.zip(shine.texture).is_some_and(|(a, b)| lie(a) != lie(b));
        if are_apart {
            self.warn(
                "a material's diffuse and specular textures lie differently, so each is converted \
                 with the other's mean",
            );
        }
        let sizes = [diffuse, shine].map(|it| Some(self.files.assets.images[it.image()?].size()));
        let size = sizes.into_iter().flatten().fold(UVec2::ONE, UVec2::max);
        (0..2).try_for_each(|_| self.files.count_texels(size.x, size.y))?;

        let images = &self.files.assets.images;
        let [diffuse, shine] =
            [diffuse, shine].map(|it| Texels::new(it, it.image().map(|it| &images[it]), size));
        let most = shine.iter().map(|it| it.xyz().max_element()).fold(0.0, f32::max);
        let reflectance = most.min(DIELECTRIC);
        let means = are_apart.then(|| (diffuse.mean(), shine.mean()));
        let byte = |share: f32| (share * 255.0).round() as u8;
        let (mut color, mut finish) = (Vec::new(), Vec::new());
        for (diffuse, shine) in diffuse.iter().zip(shine.iter()) {
            let (mut base, mut metallic) = solve(diffuse.xyz(), shine.xyz(), reflectance);
            if let Some((mean_diffuse, mean_shine)) = means {
                base = solve(diffuse.xyz(), mean_shine, reflectance).0;
                metallic = solve(mean_diffuse, shine.xyz(), reflectance).1;
            }
            color.extend(base.map(srgb_from_linear).extend(diffuse.w).to_array().map(byte));
            finish.extend([1.0, 1.0 - shine.w, metallic, 1.0].map(byte));
        }
        let images = [color, finish].map(|rgba| {
            let image = Image::new(size.x, size.y, rgba).expect("it has the size of a source");
            self.files.assets.images.insert(image)
        });
        self.baked.insert(key, (images, reflectance));
        Ok((images, reflectance))
    }
}

impl Input {
    fn image(&self) -> Option<ImageId> {
        match self.texture?.value {
            TextureValue::Image(image) => Some(image),
            _ => None,
        }
    }
}

/// An input's linear values over an image of a given size.
struct Texels<'a> {
    /// `None` is white all over.
    rgba: Option<Cow<'a, [u8]>>,
    count: usize,
    factor: Vec4,
    linear: [f32; 256],
}

impl<'a> Texels<'a> {
    fn new(input: Input, image: Option<&'a Image>, size: UVec2) -> Self {
        let filter = match input.texture.map(|texture| texture.filter) {
            Some(TextureFilter::Nearest) => imageops::Nearest,
            _ => imageops::Triangle,
        };
        let resized = |image: &'a Image| {
            if image.size() == size {
                return Cow::Borrowed(image.rgba());
            }
            let view =
                ImageBuffer::<Rgba<u8>, _>::from_raw(image.size().x, image.size().y, image.rgba());
            let view = view.expect("an image has all its texels");
            Cow::Owned(imageops::resize(&view, size.x, size.y, filter).into_raw())
        };
        let linear = std::array::from_fn(|byte| linear_from_srgb(byte as f32 / 255.0));
        let count = size.element_product() as usize;
        Self { rgba: image.map(resized), count, factor: input.factor, linear }
    }

    fn iter(&self) -> impl Iterator<Item = Vec4> {
        (0..self.count).map(|index| {
            let [r, g, b, a] = self.rgba.as_ref().map_or([255; 4], |it| it.as_chunks().0[index]);
            let color = Vec3::from([r, g, b].map(|byte| self.linear[usize::from(byte)]));
            color.extend(f32::from(a) / 255.0) * self.factor
        })
    }

    fn mean(&self) -> Vec3 {
        (self.iter().map(|it| it.xyz().as_dvec3()).sum::<DVec3>() / self.count as f64).as_vec3()
    }
}

/// The base colour and the metalness that reflect as these colours do.
fn solve(diffuse: Vec3, specular: Vec3, reflectance: f32) -> (Vec3, f32) {
    // With base colour c and metalness m, `scattered` = c·(1 − m), and `specular` is
    // reflectance·(1 − m) + c·m. Taking out c leaves a quadratic in m.
    let scattered = diffuse * (1.0 - specular.max_element()) / (1.0 - reflectance);
    let shine = brightness(specular);
    if shine <= DIELECTRIC {
        return (scattered.min(Vec3::ONE), 0.0);
    }
    let (a, b, c) =
        (reflectance, brightness(scattered) + shine - 2.0 * reflectance, reflectance - shine);
    let metallic = (-2.0 * c / (b + (b * b - 4.0 * a * c).sqrt())).clamp(0.0, 1.0);
    // Each equation gives a colour, and each is trusted where it does not divide by nearly 0.
    let as_dielectric = scattered / (1.0 - metallic).max(1e-6);
    let as_metal = (specular - reflectance * (1.0 - metallic)) / metallic.max(1e-6);
    let base = as_dielectric.lerp(as_metal, metallic * metallic);
    (base.clamp(Vec3::ZERO, Vec3::ONE), metallic)
}

/// How bright a linear colour looks.
fn brightness(color: Vec3) -> f32 {
    (color * color).dot(Vec3::new(0.299, 0.587, 0.114)).sqrt()
}
