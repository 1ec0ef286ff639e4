//! Finishes the frame. Bloom's sum, exposure, tone map, gamma, pinhole, palette and the noise
//! against banding share one pass; the passes that it needs come before, and enlargement after.

mod pinhole;

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use rushlight_core::{DebugView, Frame, Gamma, Output, ToneMap};

use self::pinhole::PlacedPinhole;
use crate::{
    Alpha, Error,
    draw::{ROUND_WGSL, Target, Values},
    gpu::{
        Binding, COMMON_WGSL, Chain, FullScreenPass, FullScreenShader, GENERAL_WGSL, Gpu,
        HDR_FORMAT, QUICK_SRGB_WGSL, Recorder, Region, Scene, Slot, Step, Table, when,
    },
    post::{
        bloom::{BloomPass, Halo, HaloMix},
        custom::CustomPasses,
        palette::Palettes,
    },
    screen::Screen,
};

const ENLARGE_SOURCES: &[&str] = &[COMMON_WGSL, include_str!("enlarge.wgsl")];

pub(crate) const SOURCES: &[&str] = &[
    GENERAL_WGSL,
    FEATURES_WGSL,
    QUICK_SRGB_WGSL,
    Table::WGSL,
    Palettes::WGSL,
    ROUND_WGSL,
    include_str!("scene.wgsl"),
    include_str!("tone_map.wgsl"),
    include_str!("pinhole.wgsl"),
    include_str!("output.wgsl"),
];

crate::gpu::features! {
    SCENE_IS_ENCODED = 0;
    /// Without this, the scene's encoded values are already the picture.
    GRADED = 1;
    TRANSLUCENT = 2;
    STRAIGHT_ALPHA = 3;
    LINEAR_TARGET = 4;
    SRGB_TARGET = 5;
    EXPONENT = 6;
    NEUTRAL = 7;
    AGX = 8;
    REINHARD = 9;
    BLOOM = 10;
    PINHOLE = 11;
    HARD_EDGE = 12;
    PALETTE = 13;
    PALETTE_DITHER = 14;
    DITHERS = 15;
}
/// Those that `scene.wgsl` heeds.
const SCENE_FEATURES: u32 = SCENE_IS_ENCODED | TRANSLUCENT | LINEAR_TARGET | BLOOM;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Settings {
    pinhole: PlacedPinhole,
    halo: HaloMix,
    origin: UVec2,
    pattern_origin: UVec2,
    exposure: f32,
    exponent: f32,
    features: u32,
    padding: f32,
}

pub(crate) struct OutputPass {
    finish: FullScreenShader,
    enlarge: FullScreenShader,
    bloom: BloomPass,
    custom_passes: CustomPasses,
    palettes: Palettes,
}

#[derive(Default)]
pub(crate) struct ViewOutput {
    chain: Chain,
    last: FullScreenPass,
    region: Option<Region>,
}

impl OutputPass {
    pub fn new(gpu: &Gpu) -> Self {
        let scene_slots = [Slot::Texture, Slot::FilteredTexture, Slot::Sampler];
        Self {
            finish: FullScreenShader::new(
                gpu,
                "output",
                SOURCES,
                &[scene_slots, [Slot::Table; 3]].concat(),
            ),
            enlarge: FullScreenShader::new(gpu, "enlarge", ENLARGE_SOURCES, &[Slot::Texture]),
            bloom: BloomPass::new(gpu),
            custom_passes: CustomPasses::default(),
            palettes: Palettes::default(),
        }
    }

    pub fn warm_up(&mut self, gpu: &mut Gpu, target: Target) {
        self.finish.warm_up(gpu, "finish", target.format);
    }

    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        view: &mut ViewOutput,
        screen: &Screen,
        frame: &Frame,
        scene: &Scene,
        target: Target,
    ) -> Result<(), Error> {
        let chain = &mut view.chain;
        view.region = Some(target.region);
        chain.restart();
        let bloom = frame.bloom.filter(|bloom| bloom.strength > 0.0);
        let mut halo = bloom.map(|bloom| self.bloom.prepare(gpu, chain, bloom, scene));
        if let (Some(halo), Some(DebugView::Bloom)) = (&mut halo, frame.debug) {
            halo.mix.scene_share = 0.0;
        }
        let settings = Settings::new(screen, frame, halo.as_ref(), target);
        let palette = frame.palette.as_ref().filter(|_| !target.is_linear());
        let tables = self.palettes.bind(gpu, palette)?;
        let bilinear = Binding::Sampler(gpu.bilinear.clone());
        let inputs = |scene: &Scene, halo: &Option<Halo>| {
            let halo = halo.as_ref().map_or(&scene.texture, |halo| &halo.texture);
            [[(&scene.texture).into(), halo.into(), bilinear.clone()], tables.clone()].concat()
        };

        let mut scene = scene.clone();
        if !frame.custom_passes.is_empty() {
            let features = GRADED | features(frame, &scene, &halo, target) & SCENE_FEATURES;
            let step = Step {
                label: "linear light",
                shader: &mut self.finish,
                fragment: "linear_light",
                features,
                format: HDR_FORMAT,
                settings: Settings { features, ..settings },
                inputs: &inputs(&scene, &halo),
            };
            let light = chain.push(gpu, screen.size, step);
            let texture = self.custom_passes.prepare(gpu, chain, frame, light)?;
            (scene, halo) = (Scene { texture, is_encoded: false }, None);
        }

        let features = features(frame, &scene, &halo, target);
        let finish = Step {
            label: "output",
            shader: &mut self.finish,
            fragment: "finish",
            features,
            format: target.format,
            settings: Settings { features, ..settings },
            inputs: &inputs(&scene, &halo),
        };
        if !target.is_resampled(screen) {
            view.last.prepare(gpu, finish);
            return Ok(());
        }
        let art = chain.push(gpu, screen.size, finish);
        let enlarge = Step {
            label: "enlarge",
            shader: &mut self.enlarge,
            fragment: "enlarge",
            features: 0,
            format: target.format,
            settings: target.enlargement(screen),
            inputs: &[(&art).into()],
        };
        view.last.prepare(gpu, enlarge);
        Ok(())
    }
}

impl Settings {
    fn new(screen: &Screen, frame: &Frame, halo: Option<&Halo>, target: Target) -> Self {
        let place = |pinhole| PlacedPinhole::new(pinhole, screen.upscale, target.is_linear());
        Self {
            pinhole: frame.pinhole.map(place).unwrap_or_default(),
            halo: halo.map(|halo| halo.mix).unwrap_or_default(),
            // Art that will be enlarged is finished in a texture of its own.
            origin: if target.is_resampled(screen) { UVec2::ZERO } else { target.region.corner },
            pattern_origin: screen.pattern_origin(),
            exposure: frame.output.exposure,
            exponent: match frame.output.gamma {
                Gamma::Exponent(exponent) => exponent,
                Gamma::Srgb => 1.0,
            },
            ..Self::zeroed()
        }
    }
}

fn features(frame: &Frame, scene: &Scene, halo: &Option<Halo>, target: Target) -> u32 {
    let (is_linear, is_encoded, blooms) = (target.is_linear(), scene.is_encoded, halo.is_some());
    let tone_map = match frame.output.tone_map {
        ToneMap::None => 0,
        ToneMap::Neutral => NEUTRAL,
        ToneMap::Agx => AGX,
        ToneMap::Reinhard => REINHARD,
    };
    let pinhole = PINHOLE | when(frame.pixel_art || frame.palette.is_some(), HARD_EDGE);
    tone_map
        | when(is_encoded, SCENE_IS_ENCODED)
        | when(!is_encoded || is_linear || blooms || frame.output != Output::default(), GRADED)
        | when(frame.background.a < 1.0, TRANSLUCENT)
        | when(target.alpha == Alpha::Straight, STRAIGHT_ALPHA)
        | when(is_linear, LINEAR_TARGET)
        | when(target.values == Values::Decoded, SRGB_TARGET)
        | when(frame.output.gamma != Gamma::Srgb, EXPONENT)
        | when(blooms, BLOOM)
        | when(frame.dither.is_some(), DITHERS)
        | when(frame.pinhole.is_some(), pinhole)
        | frame.palette.as_ref().map_or(0, |palette| PALETTE | when(palette.dither, PALETTE_DITHER))
}

impl ViewOutput {
    /// Leaves the pass out of this frame.
    pub fn skip(&mut self) {
        self.chain.restart();
        self.last = FullScreenPass::default();
    }

    pub fn record(&self, recorder: &mut Recorder, target: &wgpu::TextureView) {
        self.chain.record(recorder);
        self.last.record(recorder, target, self.region);
    }
}

crate::gpu::mirrors! {
    SOURCES;
    struct Settings { pinhole, halo, origin, pattern_origin, exposure, exponent, features }
    struct HaloMix { uv_from_pixel, scene_share, strength }
}

#[cfg(test)]
mod enlargement {
    use crate::draw::Enlargement;

    crate::gpu::mirrors! {
        super::ENLARGE_SOURCES;
        struct Enlargement { shift, scale }
    }
}
