//! Draws sprites and tile layers, lit as they blend, into the view's HDR scene.

mod batch;
mod beyond;
mod cells;
mod direct;
mod features;
mod feet;
mod hosted;
mod inputs;
mod materials;
mod recording;
mod records;
mod sources;
mod stage;
mod upload;

use std::ops::Range;

use rushlight_core::{Blend, Blending, Darkness, DebugView, Frame};

use self::{
    batch::{Batch, Run},
    beyond::Beyond,
    cells::CellStore,
    direct::Direct,
    features::*,
    hosted::Hosted,
    inputs::Inputs,
};
pub(crate) use self::{hosted::Host, materials::ViewMaterials, stage::Stage};
use crate::{
    Error,
    atlas::Atlas,
    dither::DITHER_WGSL,
    fog::SIGHT_WGSL,
    gpu::{
        BindingSet, COMMON_WGSL, Gpu, HDR_FORMAT, Program, QUICK_SRGB_WGSL, RenderState, Scene,
        Slot, Table,
    },
    light::LightPass,
    output::{ROUND_WGSL, Target},
};

/// The format of the texture that [`ViewSprites::draw_covers`] draws into.
pub(crate) const COVER_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R16Float;

const SOURCES: &[&str] = &[
    COMMON_WGSL,
    FEATURES_WGSL,
    Table::WGSL,
    QUICK_SRGB_WGSL,
    DITHER_WGSL,
    SIGHT_WGSL,
    ROUND_WGSL,
    include_str!("vertex.wgsl"),
    include_str!("fragment.wgsl"),
    include_str!("surface.wgsl"),
    include_str!("materials.wgsl"),
    include_str!("hosted.wgsl"),
];

pub(crate) struct SpritePass {
    layout: wgpu::BindGroupLayout,
    input_layout: wgpu::BindGroupLayout,
    sprite_program: Program,
    tile_program: Program,
    backdrop: Program,
    cells: CellStore,
}

#[derive(Default)]
pub(crate) struct ViewSprites {
    /// The target, if nothing comes between the drawings and it.
    pub bare_target: Option<Target>,
    direct: Option<Direct>,
    batch: Batch,
    settings: Option<wgpu::Buffer>,
    quads: Table,
    sources: Table,
    strips: Table,
    extras: Table,
    beyond: Beyond,
    inputs: Inputs,
    hosted: Hosted,
    bindings: BindingSet,
    scene: Option<wgpu::TextureView>,
    group: Option<wgpu::BindGroup>,
    /// `None` over meshes.
    background: Option<wgpu::Color>,
    draws: Vec<Draw>,
    /// The draws that hide flares, each with the greatest `z` of a flare that it hides.
    covers: Vec<(f32, Draw)>,
}

#[derive(Clone)]
struct Draw {
    pipeline: wgpu::RenderPipeline,
    atlas: wgpu::BindGroup,
    inputs: wgpu::BindGroup,
    cells: Option<wgpu::BindGroup>,
    quads: Range<u32>,
}

/// Takes a fragment entry point, and the target's format and blend state.
type MakeDraw<'a> = dyn FnMut(&'static str, wgpu::TextureFormat, wgpu::BlendState) -> Draw + 'a;

impl SpritePass {
    pub fn new(gpu: &Gpu, atlas: &Atlas) -> Self {
        use Slot::{Sampler, Table, Texture, Uniform, VertexTable};
        let slots = [
            Uniform,
            VertexTable,
            VertexTable,
            VertexTable,
            Sampler,
            Texture,
            Texture,
            Table,
            VertexTable,
            Texture,
            Texture,
        ];
        let layout = Slot::layout(gpu, "sprites", wgpu::ShaderStages::VERTEX_FRAGMENT, &slots);
        let (cells, input_layout) = (CellStore::new(gpu), Inputs::layout(gpu));
        let layouts = [&layout, &atlas.layout, &input_layout, &cells.layout];
        Self {
            sprite_program: Program::new(gpu, "sprites", SOURCES, &layouts[..3]),
            tile_program: Program::new(gpu, "tiles", SOURCES, &layouts),
            backdrop: Program::new(
                gpu,
                "backdrop",
                &[COMMON_WGSL, include_str!("backdrop.wgsl")],
                &[],
            ),
            layout,
            input_layout,
            cells,
        }
    }

    /// Returns the texture that will hold the scene, unless this pass writes the target itself.
    pub fn prepare(
        &mut self,
        view: &mut ViewSprites,
        light: &mut LightPass,
        mut stage: Stage,
    ) -> Result<Option<Scene>, Error> {
        self.cells.sweep();
        view.batch.fill(&mut stage)?;
        view.beyond.prepare(light, &mut stage, view.batch.footings.beyond)?;
        let target = view.bare_target.filter(|_| view.batch.is_cut_out(stage.assets));
        view.direct =
            target.map(|target| Direct::new(stage.gpu, &mut self.backdrop, target, stage.frame));
        let format = target.map_or(HDR_FORMAT, |target| target.format);
        let (host, mut draws, mut covers) = (stage.host, Vec::new(), Vec::new());
        self.make_draws(view, &mut stage, |run, draw| {
            draws.push(draw("paint", format, blend_state(run.blend)));
            if run.blend == Blend::Subtract && host.is_none() {
                // Float targets do not clamp, so what went below black is raised to it.
                draws.push(draw("black", HDR_FORMAT, RenderState::BRIGHTEST));
            } else if run.blend == Blend::Over && run.hides_up_to.is_finite() {
                covers.push((run.hides_up_to, draw("cover", COVER_FORMAT, blend_state(run.blend))));
            }
        })?;
        let Stage { gpu, screen, frame, .. } = stage;
        (view.draws, view.covers) = (draws, covers);
        view.background = frame.world3d.is_none().then(|| background(frame));
        if view.direct.is_some() {
            return Ok(None);
        }
        if host.is_some_and(|host| host.is_last) {
            view.scene = None;
            return Ok(None);
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let texture = gpu.texture_of_size(&mut view.scene, "scene", screen.size, HDR_FORMAT, usage);
        let is_encoded = host.is_none() && frame.effective_blending() == Blending::Srgb;
        Ok(Some(Scene { texture: texture.clone(), is_encoded }))
    }

    /// Uploads the batch, and hands over each run with a way to make its draws.
    fn make_draws(
        &mut self,
        view: &mut ViewSprites,
        stage: &mut Stage,
        mut take: impl FnMut(&Run, &mut MakeDraw),
    ) -> Result<(), Error> {
        self.upload(view, stage)?;
        let Stage { frame, host, .. } = *stage;
        let frame_features = when(frame.effective_blending() == Blending::Linear, LINEAR_BLENDING)
            | when(frame.darkness != Darkness::default(), DARKNESS)
            | when(frame.dither.is_some(), DITHERS)
            | when(frame.debug == Some(DebugView::Light), SHOWS_LIGHT)
            | when(frame.debug == Some(DebugView::Normals), SHOWS_NORMALS)
            | when(frame.fog.is_some_and(|fog| fog.needs_light > 0.0), NEEDS_LIGHT)
            | view.direct.as_ref().map_or(0, Direct::features)
            | host.map_or(0, |host| host.features(stage));
        view.inputs.restart();
        self.prepare_grounds(view, stage, frame_features);
        let Stage { ref mut gpu, ref mut atlas, assets, fields, .. } = *stage;
        for run in &view.batch.runs {
            let cells = run.layer.map(|layer| {
                let strips = &view.batch.strips[run.items.start as usize..run.items.end as usize];
                let visible = strips.iter().map(|strip| strip.strip as usize);
                self.cells.bind(gpu, &assets.tile_layers[layer], visible)
            });
            let planes = run.field.map(|field| [fields.planes(field), view.beyond.planes(field)]);
            let inputs = view.inputs.bind(
                gpu,
                atlas,
                &self.input_layout,
                (run.field, run.maps),
                planes.unwrap_or_default(),
            );
            let (cells, atlas) = (cells.transpose()?, atlas.bind(gpu, run.page));
            take(run, &mut |fragment, format, blend| {
                let target = match host {
                    Some(host) if fragment == "paint" => host.paint_target(),
                    _ => wgpu::ColorTargetState { blend: Some(blend), ..format.into() },
                };
                let pipeline = self.pipeline(gpu, run, fragment, target, frame_features);
                let (atlas, inputs, cells) = (atlas.clone(), inputs.clone(), cells.clone());
                Draw { pipeline, atlas, inputs, cells, quads: run.quads() }
            });
        }
        Ok(())
    }

    fn pipeline(
        &mut self,
        gpu: &mut Gpu,
        run: &Run,
        fragment: &'static str,
        target: wgpu::ColorTargetState,
        frame_features: u32,
    ) -> wgpu::RenderPipeline {
        let (program, plain, on_surface) = match run.layer {
            Some(_) => (&mut self.tile_program, "place_tile", "place_surface_tile"),
            None => (&mut self.sprite_program, "place_sprite", "place_surface_sprite"),
        };
        let (vertex, fragment) = match fragment {
            "paint" if run.features & OF_SURFACES != 0 => (on_surface, "paint_surface"),
            "mapped_emission" | "mapped_coverage" => (on_surface, fragment),
            _ => (plain, fragment),
        };
        let state = RenderState { vertex, fragment, target, stencil: None };
        program.render(gpu, state, run.features | frame_features)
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

/// What the scene starts as.
pub(crate) fn background(frame: &Frame) -> wgpu::Color {
    let color = match frame.effective_blending() {
        Blending::Srgb => frame.background.to_srgb(),
        Blending::Linear => frame.background.to_array(),
    };
    let [r, g, b, a] = color.map(f64::from);
    wgpu::Color { r: r * a, g: g * a, b: b * a, a }
}
