//! The [`DebugView`]s. Most are a simpler frame, drawn by the usual passes. Two then cover the
//! scene with what those passes left on the device.

mod simplify;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use rushlight_core::{Color, DebugView, Frame};

pub(crate) use self::simplify::simplified;
use crate::{
    gpu::{COMMON_WGSL, Chain, FullScreenShader, Gpu, HDR_FORMAT, Recorder, Scene, Slot, Step},
    screen::Screen,
};

const DEPTHS_SOURCES: &[&str] = &[COMMON_WGSL, include_str!("depths.wgsl")];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Sheet {
    view_size: Vec2,
    layers: f32,
    columns: f32,
}

pub(crate) struct DebugPass {
    heat: FullScreenShader,
    depths: FullScreenShader,
}

#[derive(Default)]
pub(crate) struct ViewDebug {
    /// That of the latest frame.
    pub shown: Option<DebugView>,
    chain: Chain,
}

/// What a debug view may show.
pub(crate) struct Insides<'a> {
    pub light: Option<&'a wgpu::TextureView>,
    /// The texture, and how many of its layers are in use.
    pub shadow_maps: Option<(&'a wgpu::TextureView, usize)>,
}

impl DebugPass {
    pub fn new(gpu: &Gpu) -> Self {
        let heat = &[COMMON_WGSL, include_str!("heat.wgsl")];
        Self {
            heat: FullScreenShader::new(gpu, "tile costs", heat, &[Slot::Texture; 2]),
            depths: FullScreenShader::new(
                gpu,
                "shadow maps shown",
                DEPTHS_SOURCES,
                &[Slot::DepthArray],
            ),
        }
    }

    /// Returns the scene as it is after this pass, which most frames do not have.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        view: &mut ViewDebug,
        (screen, frame): (&Screen, &Frame),
        insides: Insides,
        scene: Scene,
    ) -> Scene {
        let (label, features, format) = ("debug view", 0, HDR_FORMAT);
        view.chain.restart();
        let texture = match (frame.debug, insides.shadow_maps) {
            (Some(DebugView::TileCost), _) => {
                let settings =
                    DebugView::COST_COLORS.map(|[r, g, b]| Color::srgb8(r, g, b).to_array());
                let inputs = &[(&scene.texture).into(), gpu.or_black(insides.light)];
                let (shader, fragment) = (&mut self.heat, "heat");
                let step = Step { label, shader, fragment, features, format, settings, inputs };
                view.chain.push(gpu, screen.size, step)
            }
            (Some(DebugView::ShadowMaps), Some((atlas, layers))) => {
                let (view_size, layers) = (screen.size.as_vec2(), layers as f32);
                let settings = Sheet { view_size, layers, columns: layers.sqrt().ceil().max(1.0) };
                let (shader, fragment, inputs) = (&mut self.depths, "depths", &[atlas.into()]);
                let step = Step { label, shader, fragment, features, format, settings, inputs };
                view.chain.push(gpu, screen.size, step)
            }
            _ => return scene,
        };
        Scene { texture, is_encoded: false }
    }
}

impl ViewDebug {
    pub fn record(&self, recorder: &mut Recorder) {
        self.chain.record(recorder);
    }
}

crate::gpu::mirrors! {
    DEPTHS_SOURCES;
    struct Sheet as Settings { view_size, layers, columns }
}
