use glam::Affine2;

use crate::{Color, ImageId};

/// A texture in four steps: a projector gives coordinates, a matrix and wrapping move them, a
/// value is looked up there, and that value is remapped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Texture {
    /// Turns a point on the surface into (u, v), with (0, 0) at the top left of the image.
    pub projector: Projector,
    /// Moves (u, v). A scale of n repeats the texture n times across a shape.
    pub matrix: Affine2,
    /// What lies outside 0 to 1, along u and along v.
    pub wrap: [Wrap; 2],
    /// The value outside under [`Wrap::Border`].
    pub border: Color,
    /// What is looked up.
    pub value: TextureValue,
    /// How an image is sampled.
    pub filter: TextureFilter,
    /// What 0 and 1 in each channel become. A tint is `[Color::TRANSPARENT, tint]`.
    pub remap: [Color; 2],
}

impl Texture {
    /// The value on the mesh's own UVs, repeating, with anisotropic filtering.
    pub fn new(value: TextureValue) -> Self {
        Self {
            projector: Projector::Uv,
            matrix: Affine2::IDENTITY,
            wrap: [Wrap::Repeat; 2],
            border: Color::TRANSPARENT,
            value,
            filter: TextureFilter::Anisotropic,
            remap: [Color::TRANSPARENT, Color::WHITE],
        }
    }
}

/// Turns a point on a surface into texture coordinates. All but the first two work on the mesh's
/// own coordinates, and span its bounding box once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "schema", serde(rename_all = "kebab-case"))]
pub enum Projector {
    /// The mesh's UVs.
    #[default]
    Uv,
    /// The mesh's second set of UVs.
    SecondUv,
    /// Along the mesh's thinnest axis, or along z if they are equal.
    Planar,
    /// Around the y axis.
    Cylindrical,
    /// By longitude and latitude.
    Spherical,
    /// Along all three axes, mixed by the normal.
    Triplanar,
}

/// What lies outside a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "schema", serde(rename_all = "kebab-case"))]
pub enum Wrap {
    /// Copies of it.
    #[default]
    Repeat,
    /// Copies, every other one mirrored.
    Mirror,
    /// Its edge, drawn out.
    Clamp,
    /// The border colour.
    Border,
}

/// What a texture looks up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureValue {
    /// An image.
    Image(ImageId),
    /// Two by two opaque squares of 1 and 0, with 1 at the top left.
    Checker,
    /// Opaque, cloudy noise between 0 and 1 that tiles.
    Noise,
}

/// How an image on a surface is sampled. Mipmaps are built in linear light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "schema", serde(rename_all = "kebab-case"))]
pub enum TextureFilter {
    /// The nearest texel, without mipmaps.
    Nearest,
    /// The four nearest texels, without mipmaps.
    Linear,
    /// Linear, between the two nearest mipmaps.
    Trilinear,
    /// Trilinear, up to 16 times along the direction in which the surface slants.
    #[default]
    Anisotropic,
}
