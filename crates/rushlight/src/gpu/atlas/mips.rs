//! The forms in which an image is filtered: premultiplied, and halved again and again.

use std::sync::LazyLock;

use glam::{UVec2, Vec4};
use rushlight_core::{Image, TexelRect, linear_from_srgb, srgb_from_linear};

use super::{Leftover, halvings};

/// Linear light is rounded to this many steps on its way back to a byte.
const ENCODE_STEPS: usize = 1 << 14;

/// A size, and the bytes of that many texels.
type Level = (UVec2, Vec<u8>);

static DECODED: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| linear_from_srgb(byte as f32 / 255.0)));
static ENCODED: LazyLock<Vec<f32>> = LazyLock::new(|| {
    (0..=ENCODE_STEPS).map(|step| srgb_from_linear(step as f32 / ENCODE_STEPS as f32)).collect()
});

/// An sRGB texel in linear light, times its alpha.
#[inline]
pub(crate) fn light_of(texel: [u8; 4]) -> Vec4 {
    let [r, g, b, _] = texel.map(|byte| DECODED[usize::from(byte)]);
    Vec4::new(r, g, b, 1.0) * (f32::from(texel[3]) / 255.0)
}

/// The sRGB value of linear light from 0 to 1, to within a byte.
#[inline]
pub(crate) fn encoded(light: f32) -> f32 {
    ENCODED[((light * ENCODE_STEPS as f32 + 0.5) as usize).min(ENCODE_STEPS)]
}

/// The image's bytes times their alpha, so that clear texels lend no colour to a filter.
pub(super) fn premultiplied(image: &Image) -> Vec<u8> {
    let scale = |value: u8, alpha: u8| ((u32::from(value) * u32::from(alpha) + 127) / 255) as u8;
    let (texels, _) = image.rgba().as_chunks();
    texels.iter().flat_map(|&[r, g, b, a]| [scale(r, a), scale(g, a), scale(b, a), a]).collect()
}

/// Levels 1 and up, premultiplied, each with its size. A texel of level k is the mean, in linear
/// light, of one aligned square of 2^k texels; a leftover row or column is in none.
pub(super) fn smaller_levels(image: &Image) -> Vec<Level> {
    let (texels, _) = image.rgba().as_chunks::<4>();
    means(image.size(), |index| light_of(texels[index]), bytes)
}

/// A normal map's level 0, and its smaller levels. Light is linear in a normal's x and y, so their
/// mean is lit as the texels are on average.
pub(super) fn normal_levels(image: &Image) -> (Vec<u8>, Vec<Level>) {
    let (texels, _) = image.rgba().as_chunks::<4>();
    let normal = |index: usize| {
        let texel = Vec4::from_array(texels[index].map(f32::from));
        Vec4::splat(128.0).lerp(texel, texel.w / 255.0)
    };
    let bytes = |normal: Vec4| (normal + 0.5).as_u8vec4().to_array();
    ((0..texels.len()).map(normal).flat_map(bytes).collect(), means(image.size(), normal, bytes))
}

fn means(
    size: UVec2,
    texel: impl Fn(usize) -> Vec4,
    bytes: impl Fn(Vec4) -> [u8; 4],
) -> Vec<Level> {
    let levels = halvings(size, Leftover::Dropped, texel);
    levels.map(|(size, values)| (size, values.into_iter().flat_map(&bytes).collect())).collect()
}

/// How far right of level 1 a level lies, where they stand side by side.
pub(super) fn level_offset(width: u32, level: u32) -> u32 {
    width - (width >> (level - 1))
}

/// The highest level with a texel that lies wholly in `rect`. Only such texels are sampled, so
/// that nothing bleeds in from the neighbours in a sheet.
pub(crate) fn top_level(rect: TexelRect) -> u32 {
    let level = rect.size.min_element().ilog2();
    let first = (rect.min + ((1 << level) - 1)) >> level;
    let has_texel = first.cmplt((rect.min + rect.size) >> level).all();
    level - u32::from(!has_texel)
}

fn bytes(light: Vec4) -> [u8; 4] {
    let straight = (light / light.w.max(f32::MIN_POSITIVE)).to_array();
    straight.map(|channel| (encoded(channel) * light.w * 255.0 + 0.5) as u8)
}
