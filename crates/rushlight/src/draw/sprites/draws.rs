//! Turns a batch's runs into draws, for any picture that is made of them.

use std::ops::Range;

use rushlight_core::Blend;

use super::{
    Backdrop, Host, SpriteContext, SpritePass, ViewSprites,
    batch::Run,
    features::{FOG, OF_SURFACES, when},
};
use crate::{
    Error,
    draw::Target,
    gpu::{Gpu, HDR_FORMAT, Program, RenderPipeline, RenderState},
};

pub(super) struct Draw {
    pub pipeline: RenderPipeline,
    pub atlas: wgpu::BindGroup,
    pub inputs: wgpu::BindGroup,
    pub cells: Option<wgpu::BindGroup>,
    pub quads: Range<u32>,
}

/// A fragment entry point, by whether it takes `Varyings` or `SurfaceVaryings`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Entry {
    Plain(&'static str),
    Surface(&'static str),
}

impl Entry {
    const PAINT: Self = Self::Plain("paint");
    const PAINT_SURFACE: Self = Self::Surface("paint_surface");
    pub const BLACK: Self = Self::Plain("black");

    pub fn painting(run: &Run) -> Self {
        match run.features & OF_SURFACES {
            0 => Self::PAINT,
            _ => Self::PAINT_SURFACE,
        }
    }

    /// What paints surfaces can paint plain quads too, which halves the general pipelines.
    fn general(self) -> Self {
        if self == Self::PAINT { Self::PAINT_SURFACE } else { self }
    }

    fn state(
        self,
        [plain, on_surface]: [&'static str; 2],
        target: wgpu::ColorTargetState,
    ) -> RenderState {
        match self {
            Self::Plain(fragment) => RenderState { vertex: plain, fragment, target },
            Self::Surface(fragment) => RenderState { vertex: on_surface, fragment, target },
        }
    }
}

impl SpritePass {
    /// Compiles what it takes to paint any drawing, into the scene or straight onto `target`.
    pub fn warm_up(&mut self, gpu: &mut Gpu, target: Target, host: Option<Host>) {
        let paint =
            |format, blend, is_hosted| (Entry::PAINT_SURFACE, painted(format, blend, is_hosted));
        // Haze is painted this way for a host too.
        let mut ways = vec![paint(HDR_FORMAT, Blend::Over, false)];
        if let Some(host) = host {
            for format in
                target.is_blendable().then_some(target.format).into_iter().chain([HDR_FORMAT])
            {
                ways.push(paint(format, Blend::Over, true));
                self.for_grounds(Some(host)).general_render(gpu, host.ground_state(format));
            }
        } else {
            ways.extend([Blend::Multiply, Blend::Subtract].map(|it| paint(HDR_FORMAT, it, false)));
            ways.push((Entry::BLACK, blended(HDR_FORMAT, RenderState::BRIGHTEST)));
            self.programs[0].0.general_render(gpu, veiled_backdrop());
            if target.holds_bytes() {
                ways.push(paint(target.format, Blend::Over, false));
                Backdrop::pipeline(gpu, &mut self.backdrop, target.format);
            }
        }
        for (entry, target) in ways {
            for (program, vertices) in &mut self.programs {
                program.general_render(gpu, entry.state(*vertices, target.clone()));
            }
        }
    }

    fn for_grounds(&mut self, host: Option<Host>) -> &mut Program {
        match host.and_then(|host| host.surface_layers) {
            Some(_) => &mut self.by_surfaces.0,
            None => &mut self.programs[0].0,
        }
    }

    /// Adds a triangle that covers the view. Its vertices start at three times `index`.
    pub(super) fn add_ground(
        &mut self,
        view: &mut ViewSprites,
        context: &mut SpriteContext,
        state: RenderState,
        (buffer, features): (Option<usize>, u32),
        index: u32,
    ) {
        view.grounds.push(Draw {
            pipeline: self.for_grounds(context.host).render(context.gpu, state, features),
            inputs: view.inputs.bind(context, &self.input_layout, (buffer, [None; 3], features)),
            atlas: context.atlas.bind(context.gpu, None),
            cells: None,
            quads: index..index + 1,
        });
    }

    /// Lays fog over the background or the meshes, and says whether there is any.
    pub(super) fn prepare_veiled_backdrop(
        &mut self,
        view: &mut ViewSprites,
        context: &mut SpriteContext,
    ) -> bool {
        let features = context.frame_features();
        let is_veiled = features & FOG != 0 && context.host.is_none();
        if is_veiled {
            self.add_ground(view, context, veiled_backdrop(), (None, features), 0);
        }
        is_veiled
    }

    /// Uploads the batch, and hands over each run with a way to make its draws.
    pub(super) fn make_draws(
        &mut self,
        view: &mut ViewSprites,
        context: &mut SpriteContext,
        mut take: impl FnMut(&Run, &mut dyn FnMut(Entry, wgpu::ColorTargetState) -> Draw),
    ) -> Result<(), Error> {
        self.upload(view, context)?;
        view.inputs.restart();
        let (frame_features, assets) = (context.frame_features(), context.assets);
        for run in &view.batch.runs {
            let cells = run.layer.map(|layer| {
                let strips = &view.batch.strips[run.items.start as usize..run.items.end as usize];
                let visible = strips.iter().map(|strip| strip.strip as usize);
                self.cells.bind(context.gpu, &assets.tile_layers[layer], visible)
            });
            // What is multiplied has been dimmed already.
            let features = run.features | frame_features & !when(run.blend == Blend::Multiply, FOG);
            let key = (run.buffer, run.maps, features);
            let inputs = view.inputs.bind(context, &self.input_layout, key);
            let (cells, atlas) = (cells.transpose()?, context.atlas.bind(context.gpu, run.page));
            let (program, vertices) = &mut self.programs[usize::from(run.layer.is_some())];
            take(run, &mut |entry, target| {
                let specialised = entry.state(*vertices, target.clone());
                let pipeline = program
                    .specialised_render(context.gpu, specialised, features)
                    .unwrap_or_else(|| {
                        program
                            .general_render(context.gpu, entry.general().state(*vertices, target))
                    });
                let (atlas, inputs, cells) = (atlas.clone(), inputs.clone(), cells.clone());
                Draw { pipeline, atlas, inputs, cells, quads: run.quads() }
            });
        }
        Ok(())
    }
}

fn veiled_backdrop() -> RenderState {
    RenderState::whole_view("veil_backdrop", HDR_FORMAT).blended(RenderState::OVER)
}

pub(super) fn blended(
    format: wgpu::TextureFormat,
    blend: wgpu::BlendState,
) -> wgpu::ColorTargetState {
    wgpu::ColorTargetState { blend: Some(blend), ..format.into() }
}

pub(super) fn painted(
    format: wgpu::TextureFormat,
    blend: Blend,
    is_hosted: bool,
) -> wgpu::ColorTargetState {
    match is_hosted {
        // A drawing changes the light, and leaves the picture's alpha.
        true => wgpu::ColorTargetState {
            write_mask: wgpu::ColorWrites::COLOR,
            ..blended(format, RenderState::OVER)
        },
        false => blended(format, blend_state(blend)),
    }
}

fn blend_state(blend: Blend) -> wgpu::BlendState {
    use wgpu::{BlendComponent, BlendFactor::*, BlendOperation::*};
    let (src_factor, dst_factor, operation) = match blend {
        Blend::Subtract => (One, One, ReverseSubtract),
        Blend::Multiply => (Dst, OneMinusSrcAlpha, Add),
        Blend::Over | Blend::Add | Blend::ScreenDoor => return RenderState::OVER,
    };
    wgpu::BlendState {
        color: BlendComponent { src_factor, dst_factor, operation },
        alpha: BlendComponent { src_factor: Zero, dst_factor: One, operation: Add },
    }
}
