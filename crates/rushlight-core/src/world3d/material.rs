use std::sync::Arc;

use super::Texture;
use crate::Color;

/// What a surface is made of, in glTF's metallic-roughness terms. The default is matte white.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Multiplies the vertex colours and the colour map.
    pub color: Color,
    /// What alpha means.
    pub alpha: AlphaMode,
    /// Shows its own colour, whatever the light.
    pub unlit: bool,
    /// Adds this many times its own colour.
    pub emissive: f32,
    /// Light that it gives off besides, times the emission map. Alpha is ignored.
    pub emission: Color,
    /// How strongly a non-metal reflects, from 0 to 1. 0 is matte, and 0.5 is glTF's 4%.
    pub specular: f32,
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// Whether its back faces are drawn.
    pub double_sided: bool,
    /// Its textures. Share one `Arc` among meshes that should be drawn together.
    pub maps: Option<Arc<Maps>>,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            alpha: AlphaMode::default(),
            unlit: false,
            emissive: 0.0,
            emission: Color::BLACK,
            specular: 0.0,
            metallic: 0.0,
            roughness: 0.5,
            double_sided: false,
            maps: None,
        }
    }
}

/// What a surface's alpha means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    /// [`Blend`](Self::Blend) if the colour or a vertex has alpha below 1, or if much of the colour
    /// map is partly clear. [`Cutout`](Self::Cutout) at one half if the map only has holes.
    /// Otherwise [`Opaque`](Self::Opaque).
    #[default]
    Auto,
    /// Nothing.
    Opaque,
    /// The surface exists where alpha is at least this.
    Cutout(f32),
    /// It covers what is behind by its alpha.
    Blend,
    /// It adds colour × alpha, and casts no shadow.
    Add,
}

/// A material's textures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Maps {
    /// sRGB colour and alpha.
    pub color: Option<Texture>,
    /// sRGB light that multiplies the material's `emission`.
    pub emission: Option<Texture>,
    /// Green multiplies roughness, and blue metallic.
    pub metallic_roughness: Option<Texture>,
    /// Red multiplies ambient light and reflections of the sky.
    pub occlusion: Option<Texture>,
    /// A tangent-space normal map. Green is up in the image.
    pub normal: Option<Texture>,
    /// Multiplies the normal map's slopes.
    pub normal_strength: f32,
    /// Red is a height.
    pub bump: Option<Texture>,
    /// The height in world units between a bump map's black and its white.
    pub bump_height: f32,
}

impl Default for Maps {
    fn default() -> Self {
        Self {
            color: None,
            emission: None,
            metallic_roughness: None,
            occlusion: None,
            normal: None,
            normal_strength: 1.0,
            bump: None,
            bump_height: 0.02,
        }
    }
}

impl Maps {
    /// The textures in the order of the fields.
    pub fn all(&self) -> [Option<&Texture>; 6] {
        [
            &self.color,
            &self.emission,
            &self.metallic_roughness,
            &self.occlusion,
            &self.normal,
            &self.bump,
        ]
        .map(Option::as_ref)
    }
}
