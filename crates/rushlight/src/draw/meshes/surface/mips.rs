//! Mip chains of any size, averaged in linear light.

use glam::{UVec2, Vec4};
use rushlight_core::{Image, TexelRect};

use crate::gpu::atlas::{Leftover, encoded, halvings, light_of};

/// How an image's bytes are understood.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Meaning {
    /// Linear numbers, such as normals.
    Data,
    /// sRGB colour. Alpha is ignored.
    Color,
    /// sRGB colour, stored times its alpha so that clear texels lend no colour to a filter.
    Translucent,
    /// The same, with each level's alpha scaled so that as much of it lies above this cut-off.
    Cutout(u8),
}

impl Meaning {
    pub fn format(self) -> wgpu::TextureFormat {
        if self == Self::Data {
            wgpu::TextureFormat::Rgba8Unorm
        } else {
            wgpu::TextureFormat::Rgba8UnormSrgb
        }
    }

    fn value(self, [r, g, b, a]: [u8; 4]) -> Vec4 {
        match self {
            Self::Data => Vec4::from([r, g, b, a].map(f32::from)) / 255.0,
            Self::Color => light_of([r, g, b, 255]),
            Self::Translucent | Self::Cutout(_) => light_of([r, g, b, a]),
        }
    }

    fn bytes(self, value: Vec4) -> [u8; 4] {
        let stored = if self == Self::Data { value } else { value.map(encoded).with_w(value.w) };
        (stored * 255.0 + 0.5).to_array().map(|channel| channel as u8)
    }
}

pub(super) fn level_count(size: UVec2) -> u32 {
    size.max_element().ilog2() + 1
}

/// Gives `store` the size and bytes of each level, from the largest down to one texel.
pub(super) fn build(
    image: &Image,
    rect: TexelRect,
    meaning: Meaning,
    mut store: impl FnMut(UVec2, &[u8]),
) {
    let rows = image.rgba().as_chunks::<4>().0.chunks(image.size().x as usize);
    let rows = rows.skip(rect.min.y as usize).take(rect.size.y as usize);
    let texels: Vec<[u8; 4]> =
        rows.flat_map(|row| &row[rect.min.x as usize..][..rect.size.x as usize]).copied().collect();
    if matches!(meaning, Meaning::Data | Meaning::Color) {
        store(rect.size, texels.as_flattened());
    } else {
        let weighted = |&texel: &[u8; 4]| {
            if texel[3] == 255 { texel } else { meaning.bytes(meaning.value(texel)) }
        };
        store(rect.size, texels.iter().map(weighted).collect::<Vec<_>>().as_flattened());
    }

    let cutout = if let Meaning::Cutout(cutoff) = meaning {
        let kept = texels.iter().filter(|texel| texel[3] >= cutoff).count();
        Some((f32::from(cutoff) / 255.0, kept as f32 / texels.len() as f32))
    } else {
        None
    };
    for (size, level) in halvings(rect.size, Leftover::Shared, |index| meaning.value(texels[index]))
    {
        let kept = cutout.map(|(cutoff, coverage)| with_coverage(&level, cutoff, coverage));
        let bytes: Vec<_> =
            kept.as_ref().unwrap_or(&level).iter().map(|&value| meaning.bytes(value)).collect();
        store(size, bytes.as_flattened());
    }
}

/// The level with its alpha scaled so that `coverage` of it lies above `cutoff` (Castaño 2010).
fn with_coverage(level: &[Vec4], cutoff: f32, coverage: f32) -> Vec<Vec4> {
    // A regular pattern gives many texels one alpha. A little scatter lets just enough of them stay.
    let scatter =
        |index: u32| 1.0 + f32::from((index.wrapping_mul(0x9e37_79b9) >> 24) as u8) / 4096.0;
    let scattered: Vec<Vec4> =
        (0..).zip(level).map(|(index, value)| *value * scatter(index)).collect();
    let mut alphas: Vec<f32> = scattered.iter().map(|value| value.w).collect();
    let kept = ((coverage * alphas.len() as f32).round() as usize).max(1);
    let faintest = *alphas.select_nth_unstable_by(kept - 1, |a, b| b.total_cmp(a)).1;
    if coverage == 0.0 || level.iter().filter(|value| value.w >= cutoff).count() == kept {
        return level.to_vec();
    }
    let gain = cutoff / faintest.max(1e-3);
    scattered.into_iter().map(|value| value * gain.min(1.0 / value.w.max(1e-9))).collect()
}
