//! Draws sprites and tile layers, lit as they blend, into the view's HDR scene.

mod atlas;
mod batch;
mod cells;
mod features;
mod mips;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use rushlight_core::{Assets, Blend, Blending, Frame};

use self::{
    atlas::Atlas,
    batch::{Batch, Run, Stage},
    cells::CellStore,
};
use crate::{
    Error,
    gpu::{
        Binding, BindingSet, COMMON_WGSL, Gpu, HDR_FORMAT, Program, Quads, Recorder, RenderState,
        Scene, Slot, Table,
    },
    screen::Screen,
};

const SOURCES: &[&str] =
    &[COMMON_WGSL, Table::WGSL, include_str!("vertex.wgsl"), include_str!("fragment.wgsl")];

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Settings {
    ambient: [f32; 4],
    view_size: Vec2,
    pattern_origin: UVec2,
}

pub(crate) struct SpritePass {
    layout: wgpu::BindGroupLayout,
    sprite_program: Program,
    tile_program: Program,
    sampler: wgpu::Sampler,
    no_light: wgpu::TextureView,
    atlas: Atlas,
    cells: CellStore,
}

#[derive(Default)]
pub(crate) struct ViewSprites {
    batch: Batch,
    settings: Option<wgpu::Buffer>,
    quads: Table,
    sources: Table,
    strips: Table,
    bindings: BindingSet,
    scene: Option<wgpu::TextureView>,
    group: Option<wgpu::BindGroup>,
    background: wgpu::Color,
    draws: Vec<Draw>,
}

#[derive(Clone)]
struct Draw {
    pipeline: wgpu::RenderPipeline,
    atlas: wgpu::BindGroup,
    cells: Option<wgpu::BindGroup>,
    quads: Range<u32>,
}

impl SpritePass {
    pub fn new(gpu: &mut Gpu) -> Self {
        let slots =
            [Slot::Uniform, Slot::Table, Slot::Table, Slot::Table, Slot::Sampler, Slot::Texture];
        let layout = Slot::layout(gpu, "sprites", wgpu::ShaderStages::VERTEX_FRAGMENT, &slots);
        let (atlas, cells) = (Atlas::new(gpu), CellStore::new(gpu));
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("atlas"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let usage = wgpu::TextureUsages::TEXTURE_BINDING;
        Self {
            sprite_program: Program::new(gpu, "sprites", SOURCES, &[&layout, &atlas.layout]),
            tile_program: Program::new(
                gpu,
                "tiles",
                SOURCES,
                &[&layout, &atlas.layout, &cells.layout],
            ),
            no_light: gpu.texture("no light", UVec2::ONE, None, HDR_FORMAT, usage),
            layout,
            sampler,
            atlas,
            cells,
        }
    }

    /// Returns the texture that will hold the scene.
    pub fn prepare(
        &mut self,
        gpu: &mut Gpu,
        view: &mut ViewSprites,
        screen: &Screen,
        assets: &Assets,
        frame: &Frame,
        field: Option<&wgpu::TextureView>,
    ) -> Result<Scene, Error> {
        self.atlas.sweep();
        self.cells.sweep();
        let (batch, atlas) = (&mut view.batch, &mut self.atlas);
        batch.fill(&mut Stage {
            gpu,
            atlas,
            screen,
            assets,
            frame,
            has_lights: field.is_some(),
        })?;
        for &(image, form) in &batch.images {
            atlas.upload(gpu, &assets.images[image], form);
        }

        let settings = Settings {
            ambient: frame.ambient.to_array(),
            view_size: screen.size.as_vec2(),
            pattern_origin: screen.pattern_origin(),
        };
        let bindings = [
            gpu.uniform(&mut view.settings, "sprite settings", &[settings]).into(),
            (&view.quads.fill(gpu, "the number of sprites in view", &batch.quads)?).into(),
            (&view.sources.fill(gpu, "the number of source rectangles", &batch.sources)?).into(),
            (&view.strips.fill(gpu, "the number of 16-tile strips in view", &batch.strips)?).into(),
            Binding::Sampler(self.sampler.clone()),
            field.unwrap_or(&self.no_light).into(),
        ];
        view.group = Some(view.bindings.bind(gpu, "sprites", &self.layout, &bindings));
        view.background = background(frame);
        view.draws.clear();
        for run in &batch.runs {
            let cells = run.layer.map(|layer| {
                let strips = &batch.strips[run.items.start as usize..run.items.end as usize];
                let visible = strips.iter().map(|strip| strip.strip as usize);
                self.cells.bind(gpu, &assets.tile_layers[layer], visible)
            });
            let draw = Draw {
                pipeline: self.pipeline(gpu, run, "paint", blend_state(run.blend)),
                atlas: self.atlas.bind(gpu, run.page),
                cells: cells.transpose()?,
                quads: run.quads(),
            };
            // Float targets do not clamp, so what went below black is raised to it.
            let floor = (run.blend == Blend::Subtract).then(|| Draw {
                pipeline: self.pipeline(gpu, run, "black", RenderState::BRIGHTEST),
                ..draw.clone()
            });
            view.draws.extend([draw].into_iter().chain(floor));
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let texture = gpu.texture_of_size(&mut view.scene, "scene", screen.size, HDR_FORMAT, usage);
        Ok(Scene { texture: texture.clone(), is_encoded: frame.blending == Blending::Srgb })
    }

    fn pipeline(
        &mut self,
        gpu: &mut Gpu,
        run: &Run,
        fragment: &'static str,
        blend: wgpu::BlendState,
    ) -> wgpu::RenderPipeline {
        let (program, vertex) = match run.layer {
            Some(_) => (&mut self.tile_program, "place_tile"),
            None => (&mut self.sprite_program, "place_sprite"),
        };
        let target = wgpu::ColorTargetState { blend: Some(blend), ..HDR_FORMAT.into() };
        program.render(gpu, RenderState { vertex, fragment, target, stencil: None }, run.features)
    }
}

fn blend_state(blend: Blend) -> wgpu::BlendState {
    use wgpu::{BlendComponent, BlendFactor::*, BlendOperation::*};
    let (src_factor, dst_factor, operation) = match blend {
        Blend::Subtract => (One, One, ReverseSubtract),
        Blend::Multiply => (Dst, OneMinusSrcAlpha, Add),
        Blend::Over | Blend::Add | Blend::ScreenDoor => {
            return wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        }
    };
    wgpu::BlendState {
        color: BlendComponent { src_factor, dst_factor, operation },
        alpha: BlendComponent { src_factor: Zero, dst_factor: One, operation: Add },
    }
}

fn background(frame: &Frame) -> wgpu::Color {
    let color = match frame.blending {
        Blending::Srgb => frame.background.to_srgb(),
        Blending::Linear => frame.background.to_array(),
    };
    let [r, g, b, a] = color.map(f64::from);
    wgpu::Color { r: r * a, g: g * a, b: b * a, a }
}

impl ViewSprites {
    pub fn record(&self, recorder: &mut Recorder, quads: &Quads) {
        let Some(scene) = &self.scene else { return };
        let (mut pass, stats) =
            recorder.render_pass("sprites", scene, wgpu::LoadOp::Clear(self.background), None);
        pass.set_bind_group(0, &self.group, &[]);
        for draw in &self.draws {
            pass.set_pipeline(&draw.pipeline);
            pass.set_bind_group(1, &draw.atlas, &[]);
            if let Some(cells) = &draw.cells {
                pass.set_bind_group(2, cells, &[]);
            }
            quads.draw(&mut pass, stats, draw.quads.clone());
        }
    }
}
