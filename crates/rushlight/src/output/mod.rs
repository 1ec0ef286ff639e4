//! The last pass: exposure, tone map, gamma, and noise against banding.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use rushlight_core::{Frame, Gamma, Output, ToneMap};

use crate::{
    Alpha, Error,
    gpu::{BindingSet, COMMON_WGSL, Gpu, Program, Recorder, RenderState, Scene, Slot},
    screen::Screen,
};

// The features of `output.wgsl`.
const SCENE_IS_ENCODED: u32 = 1;
const GRADED: u32 = 1 << 1;
const TRANSLUCENT: u32 = 1 << 2;
const STRAIGHT_ALPHA: u32 = 1 << 3;
const LINEAR_TARGET: u32 = 1 << 4;
const SRGB_TARGET: u32 = 1 << 5;
const EXPONENT: u32 = 1 << 6;
const NEUTRAL: u32 = 1 << 7;
const AGX: u32 = 1 << 8;
const REINHARD: u32 = 1 << 9;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Settings {
    origin: UVec2,
    pattern_origin: UVec2,
    exposure: f32,
    exponent: f32,
}

/// Where and how the picture is written.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub origin: UVec2,
    pub format: wgpu::TextureFormat,
    pub alpha: Alpha,
}

pub(crate) struct OutputPass {
    layout: wgpu::BindGroupLayout,
    program: Program,
}

#[derive(Default)]
pub(crate) struct ViewOutput {
    settings: Option<wgpu::Buffer>,
    bindings: BindingSet,
    draw: Option<Draw>,
}

struct Draw {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    origin: UVec2,
    size: UVec2,
}

impl OutputPass {
    pub fn new(gpu: &Gpu) -> Self {
        let slots = [Slot::Uniform, Slot::Texture];
        let layout = Slot::layout(gpu, "output", wgpu::ShaderStages::FRAGMENT, &slots);
        let sources = &[COMMON_WGSL, include_str!("tone_map.wgsl"), include_str!("output.wgsl")];
        Self { program: Program::new(gpu, "output", sources, &[&layout]), layout }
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
        let settings = Settings {
            origin: target.origin,
            pattern_origin: screen.pattern_origin(),
            exposure: frame.output.exposure,
            exponent: if let Gamma::Exponent(exponent) = frame.output.gamma {
                exponent
            } else {
                1.0
            },
        };
        let settings = gpu.uniform(&mut view.settings, "output settings", &[settings]);
        let group = view.bindings.bind(
            gpu,
            "output",
            &self.layout,
            &[settings.into(), (&scene.texture).into()],
        );
        let state = RenderState {
            vertex: "cover",
            fragment: "finish",
            target: target.format.into(),
            stencil: None,
        };
        let pipeline = self.program.render(gpu, state, features(frame, scene, target));
        view.draw =
            Some(Draw { pipeline, group, origin: target.origin, size: screen.upscale.size });
        Ok(())
    }
}

fn features(frame: &Frame, scene: &Scene, target: Target) -> u32 {
    use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    let is_linear = matches!(target.format, Rgba16Float | Rgba32Float | Rg11b10Ufloat);
    let is_encoded = scene.is_encoded;
    let tone_map = match frame.output.tone_map {
        ToneMap::None => 0,
        ToneMap::Neutral => NEUTRAL,
        ToneMap::Agx => AGX,
        ToneMap::Reinhard => REINHARD,
    };
    let when = |condition: bool, feature: u32| if condition { feature } else { 0 };
    tone_map
        | when(is_encoded, SCENE_IS_ENCODED)
        | when(!is_encoded || is_linear || frame.output != Output::default(), GRADED)
        | when(frame.background.a < 1.0, TRANSLUCENT)
        | when(target.alpha == Alpha::Straight, STRAIGHT_ALPHA)
        | when(is_linear, LINEAR_TARGET)
        | when(target.format.is_srgb(), SRGB_TARGET)
        | when(frame.output.gamma != Gamma::Srgb, EXPONENT)
}

impl ViewOutput {
    /// Whether the prepared rectangle lies within a target of this size.
    pub fn check(&self, room: UVec2) -> Result<(), Error> {
        match &self.draw {
            Some(Draw { origin, size, .. }) if origin.saturating_add(*size).cmpgt(room).any() => {
                Err(Error::Target(format!(
                    "it is {}×{} at ({}, {}), which does not fit its {}×{} target",
                    size.x, size.y, origin.x, origin.y, room.x, room.y
                )))
            }
            _ => Ok(()),
        }
    }

    pub fn record(&self, recorder: &mut Recorder, target: &wgpu::TextureView) {
        let Some(Draw { pipeline, group, origin, size }) = &self.draw else { return };
        let (mut pass, stats) = recorder.render_pass("output", target, wgpu::LoadOp::Load, None);
        pass.set_scissor_rect(origin.x, origin.y, size.x, size.y);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, group, &[]);
        pass.draw(0..3, 0..1);
        stats.draws += 1;
        stats.vertices += 3;
    }
}
