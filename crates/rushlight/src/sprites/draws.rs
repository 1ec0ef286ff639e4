//! Turns a batch's runs into draws, for any picture that is made of them.

use std::ops::Range;

use rushlight_core::Blend;

use super::{SpritePass, Stage, ViewSprites, batch::Run, features::OF_SURFACES};
use crate::{Error, gpu::RenderState};

pub(super) struct Draw {
    pub pipeline: wgpu::RenderPipeline,
    pub atlas: wgpu::BindGroup,
    pub inputs: wgpu::BindGroup,
    pub cells: Option<wgpu::BindGroup>,
    pub quads: Range<u32>,
}

/// A fragment entry point, by whether it takes `Varyings` or `SurfaceVaryings`.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Plain(&'static str),
    Surface(&'static str),
}

impl Entry {
    pub fn painting(run: &Run) -> Self {
        match run.features & OF_SURFACES {
            0 => Self::Plain("paint"),
            _ => Self::Surface("paint_surface"),
        }
    }
}

impl SpritePass {
    /// Uploads the batch, and hands over each run with a way to make its draws.
    pub(super) fn make_draws(
        &mut self,
        view: &mut ViewSprites,
        stage: &mut Stage,
        mut take: impl FnMut(&Run, &mut dyn FnMut(Entry, wgpu::ColorTargetState) -> Draw),
    ) -> Result<(), Error> {
        self.upload(view, stage)?;
        view.inputs.restart();
        let (frame_features, assets) = (stage.frame_features(), stage.assets);
        for run in &view.batch.runs {
            let cells = run.layer.map(|layer| {
                let strips = &view.batch.strips[run.items.start as usize..run.items.end as usize];
                let visible = strips.iter().map(|strip| strip.strip as usize);
                self.cells.bind(stage.gpu, &assets.tile_layers[layer], visible)
            });
            let key = (run.field, run.maps);
            let inputs = view.inputs.bind(stage, &self.input_layout, key, &view.beyond);
            let (cells, atlas) = (cells.transpose()?, stage.atlas.bind(stage.gpu, run.page));
            let (program, plain, on_surface) = match run.layer {
                Some(_) => (&mut self.tile_program, "place_tile", "place_surface_tile"),
                None => (&mut self.sprite_program, "place_sprite", "place_surface_sprite"),
            };
            take(run, &mut |entry, target| {
                let (vertex, fragment) = match entry {
                    Entry::Plain(fragment) => (plain, fragment),
                    Entry::Surface(fragment) => (on_surface, fragment),
                };
                let state = RenderState { vertex, fragment, target };
                let pipeline = program.render(stage.gpu, state, run.features | frame_features);
                let (atlas, inputs, cells) = (atlas.clone(), inputs.clone(), cells.clone());
                Draw { pipeline, atlas, inputs, cells, quads: run.quads() }
            });
        }
        Ok(())
    }
}

pub(super) fn blended(
    format: wgpu::TextureFormat,
    blend: wgpu::BlendState,
) -> wgpu::ColorTargetState {
    wgpu::ColorTargetState { blend: Some(blend), ..format.into() }
}

pub(super) fn blend_state(blend: Blend) -> wgpu::BlendState {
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
