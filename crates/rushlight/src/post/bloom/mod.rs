//! Blurs the light above the threshold through a pyramid. The output pass adds the result.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, Vec2};
use rushlight_core::{Bloom, srgb_from_linear};

use crate::gpu::{
    COMMON_WGSL, Chain, FullScreenShader, Gpu, HDR_FORMAT, QUICK_SRGB_WGSL, Scene, Slot, Step,
    size_of_texture, when,
};

const SOURCES: &[&str] = &[COMMON_WGSL, FEATURES_WGSL, QUICK_SRGB_WGSL, include_str!("bloom.wgsl")];

crate::gpu::features! {
    SCENE_IS_ENCODED = 0;
    /// These add up to how often the scene is halved to make the first level.
    HALVED_ONCE = 1;
    HALVED_TWICE = 2;
}

/// The halo is a sum of blurs, each twice as wide as the last. These are their shares.
const OCTAVE_SHARES: [f32; 6] = [0.24, 0.22, 0.2, 0.17, 0.11, 0.06];
/// The height of the frame, in standard deviations of the narrowest blur.
const NARROWEST_IN_HEIGHT: f32 = 180.0;
/// A texel of the first level stands for at most 2³ × 2³ pixels, which one fragment reads.
const COARSEST_START: usize = 3;
/// Half floats would lose faint light, and a little of all light at each level. These words hold
/// whole floats, since OpenGL may refuse to draw into a texture of those.
const PYRAMID_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct Settings {
    last_texel: IVec2,
    last_coarser_texel: IVec2,
    threshold: f32,
    knee_width: f32,
    share: f32,
    coarser_share: f32,
    /// No value in the scene that is below this can bloom.
    floor: f32,
    padding: f32,
    last_pixel: IVec2,
}

/// The blurred light, and how it joins the scene.
pub(crate) struct Halo {
    pub texture: wgpu::TextureView,
    pub mix: HaloMix,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(crate) struct HaloMix {
    pub uv_from_pixel: Vec2,
    pub scene_share: f32,
    pub strength: f32,
}

pub(crate) struct BloomPass(FullScreenShader);

impl BloomPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self(FullScreenShader::new(
            gpu,
            "bloom",
            SOURCES,
            &[Slot::Texture, Slot::Table, Slot::Table],
        ))
    }

    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        chain: &mut Chain,
        bloom: Bloom,
        scene: &Scene,
    ) -> Halo {
        let scene_size = size_of_texture(&scene.texture);
        let (start, shares) = level_shares(scene_size.y);
        let level_size = |level: usize| scene_size.map(|side| side.div_ceil(1 << (start + level)));
        let no_level = gpu.empty_table.clone();
        let mut push = |(label, fragment, features), size, format, settings, levels: [&_; 2]| {
            let [last_texel, last_coarser_texel] =
                levels.map(|level| size_of_texture(level).as_ivec2() - 1);
            let settings = Settings { last_texel, last_coarser_texel, ..settings };
            let (shader, inputs) =
                (&mut self.0, &[&scene.texture, levels[0], levels[1]].map(Into::into));
            let step = Step { label, shader, fragment, features, format, settings, inputs };
            chain.push(gpu, size, step)
        };

        let Bloom { threshold, knee, strength } = bloom;
        let floor = 0.99 * if scene.is_encoded { srgb_from_linear(threshold) } else { threshold };
        let (knee_width, last_pixel) = (threshold * knee, scene_size.as_ivec2() - 1);
        let settings = Settings { threshold, knee_width, floor, last_pixel, ..Settings::default() };
        let features = when(scene.is_encoded, SCENE_IS_ENCODED)
            | when(start & 1 != 0, HALVED_ONCE)
            | when(start & 2 != 0, HALVED_TWICE);
        let bright = ("bloom bright", "bright", features);
        let mut latest = push(bright, level_size(0), PYRAMID_FORMAT, settings, [&no_level; 2]);
        let mut levels = Vec::new();
        for level in 0..shares.len() {
            let down = ("bloom down", if level == 0 { "spread" } else { "halve" }, 0);
            latest = push(down, level_size(level), PYRAMID_FORMAT, settings, [&latest; 2]);
            levels.push(latest.clone());
        }
        for (level, (own, &share)) in levels.iter().zip(&shares).enumerate().rev() {
            let coarser_share = if level + 1 == levels.len() { 0.0 } else { 1.0 };
            let settings = Settings { share, coarser_share, ..settings };
            // The last is read through a sampler, which words do not allow.
            let (fragment, format) =
                if level == 0 { ("finish", HDR_FORMAT) } else { ("combine", PYRAMID_FORMAT) };
            let up = ("bloom up", fragment, 0);
            latest = push(up, level_size(level), format, settings, [own, &latest]);
        }

        let is_mixed = threshold == 0.0;
        let strength = if is_mixed { strength.min(1.0) } else { strength };
        let covered: UVec2 = level_size(0) << start as u32;
        let mix = HaloMix {
            uv_from_pixel: covered.as_vec2().recip(),
            scene_share: if is_mixed { 1.0 - strength } else { 1.0 },
            strength,
        };
        Halo { texture: latest, mix }
    }
}

/// How often the scene is halved to make the first level, and each level's share of the halo.
///
/// A level blurs by about one of its texels. A blur whose width falls between two levels is shared
/// between them, so that the halo grows smoothly with the frame.
fn level_shares(height: u32) -> (usize, Vec<f32>) {
    let narrowest = (height as f32 / NARROWEST_IN_HEIGHT).log2();
    let start = (narrowest as usize).min(COARSEST_START);
    let mut shares = Vec::new();
    for (octave, share) in OCTAVE_SHARES.into_iter().enumerate() {
        let level = (narrowest + octave as f32 - start as f32).max(0.0);
        shares.resize(level.ceil() as usize + 1, 0.0);
        shares[level.floor() as usize] += share * (1.0 - level.fract());
        shares[level.ceil() as usize] += share * level.fract();
    }
    (start, shares)
}

crate::gpu::mirrors! {
    SOURCES;
    struct Settings {
        last_texel, last_coarser_texel, threshold, knee_width, share, coarser_share, floor,
        last_pixel,
    }
}
