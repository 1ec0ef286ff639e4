//! The haze of lights that fall on some layers only.
//!
//! It shows over the drawings that take its light, and over the background if the first layer does.
//! That is the light on white drawings, so the sprite pass paints it as it does that debug view.

use rushlight_core::{
    Blend, Blending, Color, DebugView, Drawing, Frame, Layers, Light, LightBlend, MAX_COORDINATE,
    Shading, Sprite, Style,
};

use crate::{
    Error,
    draw::{
        dither::ViewDither,
        sprites::{SpriteContext, SpritePass, ViewSprites},
    },
    gpu::{Quads, Recorder},
    lighting::{LightPass, RequiredBuffers, ViewLight},
};

#[derive(Default)]
pub(crate) struct LayeredHaze {
    light: ViewLight,
    sprites: ViewSprites,
}

fn hazy_lights(frame: &Frame) -> impl Iterator<Item = &Light> {
    frame.lights.iter().filter(|light| light.haze > 0.0 && light.blend != LightBlend::Subtract)
}

fn covers(style: &Style) -> bool {
    matches!(style.blend, Blend::Over | Blend::ScreenDoor) && !style.overlay
}

impl LayeredHaze {
    /// Whether some haze must be kept off something. Otherwise one light buffer holds it all.
    pub fn is_needed(frame: &Frame) -> bool {
        let choosy = hazy_lights(frame).map(|light| light.lights).filter(|&it| it != Layers::ALL);
        let mut choosy: Vec<_> = choosy.collect();
        choosy.sort_unstable();
        choosy.dedup();
        choosy.into_iter().any(|lit| {
            let styles = frame.drawings.iter().map(Drawing::style).filter(|style| covers(style));
            styles.map(|style| style.layers).chain([Layers::FIRST]).any(|it| !it.meets(lit))
        })
    }

    /// Returns the haze at each pixel of the context's frame.
    pub fn prepare(
        &mut self,
        light: &mut LightPass,
        sprites: &mut SpritePass,
        context: &mut SpriteContext,
    ) -> Result<Option<wgpu::TextureView>, Error> {
        let SpriteContext { ref mut gpu, ref mut atlas, screen, assets, veil, .. } = *context;
        let area = screen.visible.grown(1.0);
        let frame = &in_the_air(context.frame, Sprite::solid(Color::WHITE, area.min, area.size()));
        let mut required = RequiredBuffers::of(frame);
        required.skips_walls = true;
        light.prepare(gpu, atlas, &mut self.light, screen, (assets, frame), &required)?;
        let dither = &ViewDither::blank(gpu);
        let buffers = self.light.buffers();
        let mut context = SpriteContext {
            veil,
            lies_flat: true,
            ..SpriteContext::new(gpu, atlas, screen, (assets, frame), buffers, dither)
        };
        self.sprites.gather(&mut context)?;
        Ok(sprites.prepare(&mut self.sprites, context)?.map(|scene| scene.texture))
    }

    pub fn record(&self, recorder: &mut Recorder, quads: &Quads) {
        self.light.record(recorder, quads);
        self.sprites.record(recorder, quads, None);
    }
}

/// The frame whose picture is the haze of another.
fn in_the_air(frame: &Frame, mut background: Sprite) -> Frame {
    let haze = |light: &Light| Light {
        intensity: light.intensity * light.haze,
        haze: 0.0,
        ..light.clone()
    };
    background.style.z = -MAX_COORDINATE;
    let covering = frame.drawings.iter().copied().filter(|drawing| covers(drawing.style()));
    let drawings = std::iter::once(background.into()).chain(covering).map(|mut drawing| {
        if let Drawing::Sprite(sprite) = &mut drawing {
            sprite.surface = None;
        }
        let style = drawing.style_mut();
        (style.shading, style.emissive, style.depth) = (Shading::Lit, 0.0, None);
        drawing
    });
    Frame {
        ambient: Color::BLACK,
        blending: Blending::Linear,
        debug: Some(DebugView::Light),
        drawings: drawings.collect(),
        lights: hazy_lights(frame).map(haze).collect(),
        // The light pass has the listed occluders already.
        occluder_sets: frame.occluder_sets.clone(),
        walls: frame.walls.clone(),
        viewers: frame.viewers.clone(),
        fog: frame.fog,
        time: frame.time,
        parallax_origin: frame.parallax_origin,
        foreshortening: frame.foreshortening,
        pixel_art: frame.pixel_art,
        ..Frame::default()
    }
}
