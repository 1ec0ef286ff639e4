//! The veil: how much of each pixel is seen now, in red, and how much is recalled, in green.

use bytemuck::{Pod, Zeroable};
use glam::{Mat2, UVec2, Vec2};
use rushlight_core::{Assets, FogMemory, FogWindow, Frame, Rect};

use crate::{
    gpu::{
        Binding, Chain, FullScreenShader, GENERAL_WGSL, Gpu, Recorder, Slot, Step, Table,
        size_of_texture, when,
    },
    lighting::{
        LightBuffers,
        standing::{ONE_LANE_WGSL, PANEL_WGSL},
    },
    screen::Screen,
};

const SOURCES: &[&str] = &[
    GENERAL_WGSL,
    FEATURES_WGSL,
    Table::WGSL,
    ONE_LANE_WGSL,
    PANEL_WGSL,
    include_str!("veil.wgsl"),
];
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg16Float;

crate::gpu::features! {
    MEMORY = 0;
    NEEDS_LIGHT = 1;
    /// The pixels are those of the standing atlas.
    STANDING = 2;
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Settings {
    ambient: [f32; 4],
    memory_from_pixel: [f32; 4],
    memory_origin: Vec2,
    remembered: f32,
    needs_light: f32,
    features: u32,
    padding: [u32; 3],
}

pub(crate) struct VeilPass(FullScreenShader);

#[derive(Default)]
pub(crate) struct ViewVeil {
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

impl VeilPass {
    pub fn new(gpu: &Gpu) -> Self {
        let inputs = [Slot::Texture, Slot::Texture, Slot::Atlas, Slot::Sampler, Slot::Table];
        Self(FullScreenShader::new(gpu, "veil", SOURCES, &inputs))
    }

    pub fn warm_up(&mut self, gpu: &mut Gpu) {
        self.0.warm_up(gpu, "veil", FORMAT);
    }

    /// There is no veil without fog. It has a texel for each one of the buffers.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        view: &mut ViewVeil,
        screen: &Screen,
        (assets, frame): (&Assets, &Frame),
        buffers: LightBuffers,
    ) -> Option<wgpu::TextureView> {
        view.chain.restart();
        let fog = frame.fog?;
        let mut settings = Settings {
            ambient: frame.ambient.to_array(),
            remembered: fog.remembered_under(frame.ambient),
            needs_light: fog.needs_light.max(1e-30),
            ..Settings::zeroed()
        };
        let memory = fog
            .memory
            .map(|id| view.memory.show(gpu, screen, &assets.fog_memories[id], &mut settings));
        let panels = buffers.required().panels.as_ref();
        let features = when(memory.is_some(), MEMORY)
            | when(fog.needs_light > 0.0, NEEDS_LIGHT)
            | when(panels.is_some(), STANDING);
        settings.features = features;
        let inputs = &[
            gpu.or_black(buffers.sight),
            gpu.or_black(buffers.light),
            Binding::Texture(memory.unwrap_or_else(|| gpu.black_array.clone())),
            Binding::Sampler(gpu.bilinear.clone()),
            panels.map_or(&gpu.empty_table, |panels| &panels.table).into(),
        ];
        let (label, shader, format) = ("veil", &mut self.0, FORMAT);
        let step = Step { label, shader, fragment: "veil", features, format, settings, inputs };
        Some(view.chain.push(gpu, panels.map_or(screen.size, |panels| panels.size), step))
    }
}

impl MemoryInView {
    /// Uploads it, and notes in `settings` where it lies.
    fn show(
        &mut self,
        gpu: &mut Gpu,
        screen: &Screen,
        memory: &FogMemory,
        settings: &mut Settings,
    ) -> wgpu::TextureView {
        let longest = gpu.limits.max_texture_dimension_2d;
        let source = Some((memory.revision(), screen.visible));
        if std::mem::replace(&mut self.source, source) != source {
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
        gpu.stage_rows(texture, 0, size, levels);
        let per_unit = (size_of_texture(texture).as_vec2() * texel).recip();
        settings.memory_from_pixel =
            (Mat2::from_diagonal(per_unit) * screen.world_from_view()).to_cols_array();
        settings.memory_origin = (screen.top_left() - origin).as_vec2() * per_unit;
        texture.clone()
    }
}

impl ViewVeil {
    pub fn record(&self, recorder: &mut Recorder) {
        self.chain.record(recorder);
    }
}

crate::gpu::mirrors! {
    SOURCES;
    struct Settings { ambient, memory_from_pixel, memory_origin, remembered, needs_light, features }
}
