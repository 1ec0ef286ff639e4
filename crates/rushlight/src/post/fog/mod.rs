//! Fog and haze.
//!
//! The [veil] is made before the drawings, which each dim themselves by it. The pass here then
//! adds haze where there is sight. Its result is in linear light,
//! which flares need as well, so it also runs for them alone.

mod haze;
mod veil;

use bytemuck::{Pod, Zeroable};
use rushlight_core::Frame;

pub(crate) use self::{
    haze::LayeredHaze,
    veil::{VeilPass, ViewVeil},
};
use crate::{
    draw::dither::{DITHER_WGSL, DitherSettings, ViewDither},
    gpu::{
        Chain, FullScreenShader, GENERAL_WGSL, Gpu, HDR_FORMAT, QUICK_SRGB_WGSL, Recorder, Scene,
        Slot, Step, Table, size_of_texture, when,
    },
};

const SOURCES: &[&str] = &[
    GENERAL_WGSL,
    FEATURES_WGSL,
    QUICK_SRGB_WGSL,
    Table::WGSL,
    DITHER_WGSL,
    include_str!("fog.wgsl"),
];

crate::gpu::features! {
    SCENE_IS_ENCODED = 0;
    TRANSLUCENT = 1;
    FOG = 2;
    HAZE = 3;
    DITHERS = 4;
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Settings {
    dither: DitherSettings,
    features: u32,
    padding: [f32; 3],
}

pub(crate) struct FogPass(FullScreenShader);

#[derive(Default)]
pub(crate) struct ViewFog(Chain);

impl FogPass {
    pub fn new(gpu: &Gpu) -> Self {
        let inputs = [Slot::Texture, Slot::Texture, Slot::Texture, Slot::Table];
        Self(FullScreenShader::new(gpu, "fog", SOURCES, &inputs))
    }

    pub fn warm_up(&mut self, gpu: &mut Gpu) {
        self.0.warm_up(gpu, "fog", HDR_FORMAT);
    }

    /// Returns the scene as it is after this pass, in linear light.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        view: &mut ViewFog,
        frame: &Frame,
        [veil, haze]: [Option<&wgpu::TextureView>; 2],
        dither: &ViewDither,
        scene: &Scene,
    ) -> Scene {
        let features = when(scene.is_encoded, SCENE_IS_ENCODED)
            | when(frame.background.a < 1.0, TRANSLUCENT)
            | when(veil.and(haze).is_some(), FOG)
            | when(haze.is_some(), HAZE)
            | when(haze.is_some() && frame.dither.is_some(), DITHERS);
        let settings = Settings { dither: dither.settings, features, padding: [0.0; 3] };
        let (scene, pattern) = (&scene.texture, &dither.pattern);
        let inputs = &[scene.into(), gpu.or_black(veil), gpu.or_black(haze), pattern.into()];
        let (label, shader, format) = ("fog", &mut self.0, HDR_FORMAT);
        let step = Step { label, shader, fragment: "fog", features, format, settings, inputs };
        view.0.restart();
        Scene { texture: view.0.push(gpu, size_of_texture(scene), step), is_encoded: false }
    }
}

impl ViewFog {
    /// Leaves the pass out of this frame.
    pub fn skip(&mut self) {
        self.0.restart();
    }

    pub fn record(&self, recorder: &mut Recorder) {
        self.0.record(recorder);
    }
}

crate::gpu::mirrors! {
    SOURCES;
    struct Settings { dither, features }
}
