//! Draws the HUD over the finished picture.
//!
//! It is a frame of its own, whose background is that picture. Opaque art goes straight onto the
//! target. Anything else is mixed with the picture in half floats, and then finished a second time.

use glam::UVec2;
use rushlight_core::{Blending, Camera, Color, Frame, Palette, Shading};

use crate::{
    Alpha, Error,
    draw::{
        Target, Values,
        dither::ViewDither,
        sprites::{SpriteContext, SpritePass, ViewSprites},
    },
    gpu::{HDR_FORMAT, Quads, Recorder, Region},
    lighting::ViewLight,
    post::output::{OutputPass, ViewOutput},
    screen::{Screen, Upscale},
};

#[derive(Default)]
pub(crate) struct ViewOverlay {
    sprites: ViewSprites,
    output: ViewOutput,
    /// Where the picture beneath goes, unless that is the target.
    pub canvas: Option<wgpu::TextureView>,
}

impl ViewOverlay {
    /// Takes those of the context's drawings that have these indices, and returns where the rest of
    /// the frame must be drawn.
    pub fn prepare(
        &mut self,
        (sprites, output): (&mut SpritePass, &mut OutputPass),
        context: &mut SpriteContext,
        indices: &[u32],
        target: Target,
    ) -> Result<Target, Error> {
        let SpriteContext { ref mut gpu, ref mut atlas, assets, frame: beneath, .. } = *context;
        let Upscale { corner, size, .. } = context.screen.upscale;
        let zoom = beneath.overlay_scale;
        let center = (corner.as_vec2() + size.as_vec2() / 2.0) / zoom;
        let frame = &Frame { parallax_origin: center, ..overlay_of(beneath, indices, target) };
        let screen = &Screen::new(Camera { center, zoom, rotation: 0.0 }, size, None, frame);
        let (unlit, dither) = (ViewLight::default(), &ViewDither::blank(gpu));
        let mut context = SpriteContext {
            bare_target: target.takes_scene_as_it_is(screen, frame).then_some(target),
            is_over_a_picture: true,
            ..SpriteContext::new(gpu, atlas, screen, (assets, frame), unlit.buffers(), dither)
        };
        self.sprites.gather(&mut context)?;
        let scene = sprites.prepare(&mut self.sprites, context)?;
        self.canvas = scene.as_ref().map(|scene| scene.texture.clone());
        let Some(scene) = scene else {
            self.output.skip();
            return Ok(target);
        };
        output.prepare(gpu, &mut self.output, screen, frame, &scene, target)?;
        Ok(Target {
            region: Region { corner: UVec2::ZERO, size },
            format: HDR_FORMAT,
            values: if target.is_linear() { Values::Light } else { Values::Encoded },
            alpha: Alpha::Premultiplied,
            ..target
        })
    }

    pub fn record(&self, recorder: &mut Recorder, quads: &Quads, target: &wgpu::TextureView) {
        self.sprites.record(recorder, quads, Some(target));
        self.output.record(recorder, target);
    }
}

fn overlay_of(frame: &Frame, indices: &[u32], target: Target) -> Frame {
    let drawings = indices.iter().map(|&index| {
        let mut drawing = frame.drawings[index as usize];
        let style = drawing.style_mut();
        (style.overlay, style.shading) = (false, Shading::Unlit);
        drawing
    });
    let is_opaque = frame.background.a == 1.0 && frame.pinhole.is_none_or(|it| it.color.a == 1.0);
    Frame {
        background: if is_opaque { Color::BLACK } else { Color::TRANSPARENT },
        blending: if target.is_linear() { Blending::Linear } else { Blending::Srgb },
        drawings: drawings.collect(),
        changed_surfaces: frame.changed_surfaces.clone(),
        time: frame.time,
        // The picture beneath has the palette's colours already, and keeps them.
        palette: frame.palette.clone().map(|palette| Palette { dither: false, ..palette }),
        ..Frame::default()
    }
}
