//! Dither patterns as tables: for each dot, a bit for each of 256 levels at which it is lit.

pub(crate) mod blue_noise;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, uvec2};
use rushlight_core::{Assets, Dither, Image, Pattern, WeakIdentity};
use rustc_hash::FxHashMap;

use crate::{
    Error,
    gpu::{Gpu, Table},
    screen::Screen,
};

pub(crate) const DITHER_WGSL: &str = include_str!("dither.wgsl");

const LEVELS: usize = 256;

type Dot = [u32; LEVELS / 32];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct DitherSettings {
    dots_from_pixel: [f32; 4],
    first_dot: Vec2,
    size: Vec2,
    steps: f32,
    padding: [f32; 3],
}

/// What a view's shaders need to dither. It is blank in a frame that does not.
pub(crate) struct ViewDither {
    pub settings: DitherSettings,
    pub pattern: wgpu::TextureView,
}

impl ViewDither {
    pub fn blank(gpu: &Gpu) -> Self {
        Self { settings: DitherSettings::zeroed(), pattern: gpu.empty_table.clone() }
    }
}

/// A pattern on the device.
#[derive(Clone)]
struct PatternTable {
    size: UVec2,
    dots: wgpu::TextureView,
}

/// Keeps each pattern that has been used, for as long as its image lives.
#[derive(Default)]
pub(crate) struct Patterns(FxHashMap<(Pattern, u64), (Option<WeakIdentity>, PatternTable)>);

impl Patterns {
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        screen: &Screen,
        assets: &Assets,
        dither: Option<Dither>,
    ) -> Result<ViewDither, Error> {
        let Some(dither) = dither else { return Ok(ViewDither::blank(gpu)) };
        let PatternTable { size, dots } = self.get(gpu, assets, dither.pattern)?;
        let dot = dither.dot.max(1.0 / screen.camera.zoom);
        let settings = DitherSettings {
            dots_from_pixel: (screen.world_from_view() / dot).to_cols_array(),
            first_dot: (screen.top_left() / f64::from(dot)).rem_euclid(size.as_dvec2()).as_vec2(),
            size: size.as_vec2(),
            steps: (dither.levels - 1) as f32,
            padding: [0.0; 3],
        };
        Ok(ViewDither { settings, pattern: dots })
    }

    fn get(
        &mut self,
        gpu: &mut Gpu,
        assets: &Assets,
        pattern: Pattern,
    ) -> Result<PatternTable, Error> {
        self.0.retain(|_, (image, _)| image.as_ref().is_none_or(WeakIdentity::is_alive));
        let image = if let Pattern::Image(id) = pattern {
            Some(assets.images[id].identity())
        } else {
            None
        };
        let key = (pattern, image.map_or(0, |image| image.number()));
        if let Some((_, table)) = self.0.get(&key) {
            return Ok(table.clone());
        }
        let (size, dots) = match pattern {
            Pattern::None => ranked(1, &[0]),
            Pattern::Bayer2 => ranked(2, &bayer(2)),
            Pattern::Bayer4 => ranked(4, &bayer(4)),
            Pattern::Bayer8 => ranked(8, &bayer(8)),
            Pattern::BlueNoise => ranked(blue_noise::SIDE as u32, &blue_noise::ranks()),
            Pattern::Image(id) => from_image(&assets.images[id]),
        };
        let table =
            PatternTable { size, dots: Table::constant(gpu, "a dither pattern's dots", &dots)? };
        self.0.insert(key, (image.map(|image| image.watch()), table.clone()));
        Ok(table)
    }
}

fn dot(is_lit: impl Fn(usize) -> bool) -> Dot {
    std::array::from_fn(|word| (0..32).map(|bit| u32::from(is_lit(word * 32 + bit)) << bit).sum())
}

fn lit_from(threshold: f32) -> Dot {
    dot(|level| level as f32 >= threshold * LEVELS as f32)
}

/// A square whose dots light up in the order of their ranks.
fn ranked(side: u32, ranks: &[u32]) -> (UVec2, Vec<Dot>) {
    let dots = ranks.iter().map(|&rank| lit_from((rank as f32 + 0.5) / ranks.len() as f32));
    (UVec2::splat(side), dots.collect())
}

fn bayer(side: u32) -> Vec<u32> {
    let rank = |x: u32, y: u32| {
        (0..side.ilog2()).fold(0, |rank, bit| rank << 2 | ((x ^ y) >> bit & 1) << 1 | y >> bit & 1)
    };
    (0..side * side).map(|index| rank(index % side, index / side)).collect()
}

fn from_image(image: &Image) -> (UVec2, Vec<Dot>) {
    let brightness =
        |&[r, g, b, a]: &[u8; 4]| (u32::from(r.max(g).max(b)) * u32::from(a) / 255) as u8;
    let texels: Vec<u8> = image.rgba().as_chunks().0.iter().map(brightness).collect();
    let UVec2 { x: width, y: side } = image.size();
    let is_strip =
        width > side && width % side == 0 && texels.iter().all(|&texel| texel == 0 || texel == 255);
    if !is_strip {
        let dots = texels.iter().map(|&texel| lit_from((f32::from(texel) + 0.5) / LEVELS as f32));
        return (image.size(), dots.collect());
    }

    let places = || (0..side).flat_map(|y| (0..side).map(move |x| uvec2(x, y)));
    let sprite = |first: u32| -> Vec<bool> {
        places().map(|place| texels[(place.y * width + first + place.x) as usize] != 0).collect()
    };
    let count = (side * side) as usize;
    let own = (0..width).step_by(side as usize).map(sprite);
    let sprites: Vec<Vec<bool>> =
        [vec![false; count], vec![true; count]].into_iter().chain(own).collect();
    let lit: Vec<usize> =
        sprites.iter().map(|sprite| sprite.iter().filter(|&&lit| lit).count()).collect();
    let nearest: [usize; LEVELS] = std::array::from_fn(|level| {
        (0..sprites.len())
            .min_by_key(|&sprite| (lit[sprite] * LEVELS).abs_diff(level * count))
            .unwrap_or(0)
    });
    (
        UVec2::splat(side),
        (0..count).map(|place| dot(|level| sprites[nearest[level]][place])).collect(),
    )
}

crate::gpu::mirrors! {
    [Table::WGSL, DITHER_WGSL];
    struct DitherSettings as Dither { dots_from_pixel, first_dot, size, steps }
}
