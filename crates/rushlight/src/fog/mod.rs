//! Lays haze and fog over the scene. The result is in linear light, which flares need as well, so the
//! pass also runs for them alone.

use bytemuck::{Pod, Zeroable};
use glam::{Mat2, UVec2, Vec2};
use rushlight_core::{Assets, FogMemory, FogWindow, Frame, Rect};

use crate::{
    dither::{DITHER_WGSL, DitherSettings, ViewDither},
    gpu::{
        Binding, COMMON_WGSL, Chain, CoverShader, Gpu, HDR_FORMAT, QUICK_SRGB_WGSL, Recorder,
        Scene, Slot, Step, Table, size_of_texture, when,
    },
    light::Fields,
    screen::Screen,
};

pub(crate) const SIGHT_WGSL: &str = include_str!("sight.wgsl");

const SOURCES: &[&str] = &[
    COMMON_WGSL,
    FEATURES_WGSL,
    QUICK_SRGB_WGSL,
    Table::WGSL,
    DITHER_WGSL,
    SIGHT_WGSL,
    include_str!("fog.wgsl"),
];

crate::gpu::features! {
    SCENE_IS_ENCODED = 0;
    TRANSLUCENT = 1;
    FOG = 2;
    MEMORY = 3;
    DESATURATES = 4;
    NEEDS_LIGHT = 5;
    HAZE = 6;
    DITHERS = 7;
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Settings {
    ambient: [f32; 4],
    memory_from_pixel: [f32; 4],
    memory_origin: Vec2,
    remembered: f32,
    desaturate: f32,
    needs_light: f32,
    padding: [f32; 3],
    dither: DitherSettings,
}

pub(crate) struct FogPass(CoverShader);

#[derive(Default)]
pub(crate) struct ViewFog {
    memory: MemoryInView,
    chain: Chain,
}

/// The part of a fog memory that a view shows.
#[derive(Default)]
struct MemoryInView {
    window: FogWindow,
    /// The revision and the area that `window` was filled from.
    source: Option<(u64, Rect)>,
    texture: Option<wgpu::TextureView>,
}

impl FogPass {
    pub fn new(gpu: &Gpu) -> Self {
        use Slot::{Atlas, Sampler, Texture};
        let inputs = [Texture, Texture, Texture, Atlas, Sampler, Texture, Slot::Table];
        Self(CoverShader::new(gpu, "fog", SOURCES, &inputs))
    }

    /// Returns the scene as it is after this pass, in linear light.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        view: &mut ViewFog,
        screen: &Screen,
        (assets, frame): (&Assets, &Frame),
        (fields, dither): (Fields, &ViewDither),
        scene: &Scene,
    ) -> Scene {
        let fog = frame.fog.unwrap_or_default();
        let mut settings = Settings {
            ambient: frame.ambient.to_array(),
            remembered: fog.remembered,
            desaturate: fog.desaturate,
            needs_light: fog.needs_light,
            dither: dither.settings,
            ..Settings::zeroed()
        };
        let memory = fog
            .memory
            .map(|id| view.memory.show(gpu, screen, &assets.fog_memories[id], &mut settings));
        let features = when(scene.is_encoded, SCENE_IS_ENCODED)
            | when(frame.background.a < 1.0, TRANSLUCENT)
            | when(frame.fog.is_some(), FOG)
            | when(memory.is_some(), MEMORY)
            | when(fog.desaturate > 0.0, DESATURATES)
            | when(fog.needs_light > 0.0, NEEDS_LIGHT)
            | when(fields.haze.is_some(), HAZE)
            | when(fields.haze.is_some() && frame.dither.is_some(), DITHERS);
        let inputs = &[
            (&scene.texture).into(),
            gpu.or_black(fields.sight),
            gpu.or_black(fields.light),
            Binding::Texture(memory.unwrap_or_else(|| gpu.black_array.clone())),
            Binding::Sampler(gpu.bilinear.clone()),
            gpu.or_black(fields.haze),
            (&dither.pattern).into(),
        ];
        let (label, shader, format) = ("fog", &mut self.0, HDR_FORMAT);
        let step = Step { label, shader, fragment: "veil", features, format, settings, inputs };
        view.chain.restart();
        Scene { texture: view.chain.push(gpu, screen.size, step), is_encoded: false }
    }
}

impl MemoryInView {
    /// Uploads what has changed, and notes in `settings` where it lies.
    fn show(
        &mut self,
        gpu: &mut Gpu,
        screen: &Screen,
        memory: &FogMemory,
        settings: &mut Settings,
    ) -> wgpu::TextureView {
        let longest = gpu.limits.max_texture_dimension_2d;
        let source = Some((memory.revision(), screen.visible));
        let is_stale = std::mem::replace(&mut self.source, source) != source;
        if is_stale {
            let finest = screen.visible.size().max_element() / (longest - 14) as f32;
            memory.fill_window(
                screen.visible,
                finest.max(1.0 / screen.camera.zoom),
                &mut self.window,
            );
        }
        let FogWindow { origin, texel, size, ref levels } = self.window;
        self.texture.take_if(|texture| size_of_texture(texture).cmplt(size).any());
        let texture = self.texture.get_or_insert_with(|| {
            let room = (size + size / 4 + 4).min(UVec2::splat(longest));
            gpu.texture("fog memory", room, Some(1), wgpu::TextureFormat::R8Unorm, Gpu::UPLOADED)
        });
        if is_stale {
            gpu.write_texture(texture, [0; 3], size, levels);
        }
        let per_unit = (size_of_texture(texture).as_vec2() * texel).recip();
        settings.memory_from_pixel =
            (Mat2::from_diagonal(per_unit) * screen.world_from_view()).to_cols_array();
        settings.memory_origin = (screen.top_left() - origin).as_vec2() * per_unit;
        texture.clone()
    }
}

impl ViewFog {
    /// Leaves the pass out of this frame.
    pub fn skip(&mut self) {
        self.chain.restart();
    }

    pub fn record(&self, recorder: &mut Recorder) {
        self.chain.record(recorder);
    }
}

crate::gpu::mirrors! {
    SOURCES;
    struct Settings {
        ambient, memory_from_pixel, memory_origin, remembered, desaturate, needs_light, dither,
    }
}
