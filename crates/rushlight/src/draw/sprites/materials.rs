//! Draws what a frame's drawings emit and reflect, for global illumination.

use wgpu::{TextureFormat, TextureView};

use super::{
    SpriteContext, SpritePass, ViewSprites,
    draws::{
        Draw,
        Entry::{self, Plain, Surface},
        blended,
    },
    features::*,
};
use crate::{
    Error,
    gpu::{HDR_FORMAT, Quads, Recorder, RenderState},
};

const LABEL: &str = "gi materials";
/// Each picture's fragment entry point, without and with an emissive map, and its format.
const PICTURES: [([Entry; 2], TextureFormat); 3] = [
    ([Plain("emission"), Surface("mapped_emission")], HDR_FORMAT),
    ([Plain("coverage"), Surface("mapped_coverage")], TextureFormat::R16Float),
    ([Plain("albedo"); 2], TextureFormat::Rgba8UnormSrgb),
];

#[derive(Default)]
pub(crate) struct ViewMaterials {
    sprites: ViewSprites,
    /// These two are in the order of [`PICTURES`].
    textures: [Option<TextureView>; 3],
    draws: [Vec<Draw>; 3],
}

impl SpritePass {
    /// The context's drawings must be unlit, and must cover or add.
    pub fn prepare_materials(
        &mut self,
        view: &mut ViewMaterials,
        mut context: SpriteContext,
        wants_albedo: bool,
    ) -> Result<(), Error> {
        let ViewMaterials { sprites, textures, draws } = view;
        sprites.batch.fill(&mut context)?;
        draws.iter_mut().for_each(Vec::clear);
        let mut has_emitters = false;
        self.make_draws(sprites, &mut context, |run, draw| {
            // What lies beneath the first emitter has nothing to cover.
            has_emitters |= run.features & EMISSIVE != 0;
            let wanted = [has_emitters, has_emitters, wants_albedo];
            for ((draws, (entries, format)), _) in
                draws.iter_mut().zip(PICTURES).zip(wanted).filter(|(_, is_wanted)| *is_wanted)
            {
                let entry = entries[usize::from(run.features & GLOWS != 0)];
                draws.push(draw(entry, blended(format, RenderState::OVER)));
            }
        })?;
        for ((slot, draws), (_, format)) in textures.iter_mut().zip(draws).zip(PICTURES) {
            if !draws.is_empty() {
                context.gpu.canvas(slot, LABEL, context.screen.size, format);
            }
        }
        Ok(())
    }
}

impl ViewMaterials {
    /// Emission, the share of a ray that emitters stop, and albedo, where anything is drawn.
    pub fn pictures(&self) -> [Option<&TextureView>; 3] {
        [0, 1, 2].map(|it| self.textures[it].as_ref().filter(|_| !self.draws[it].is_empty()))
    }

    pub fn record(&self, recorder: &mut Recorder, quads: &Quads) {
        for (picture, draws) in self.pictures().into_iter().zip(&self.draws) {
            let Some(picture) = picture else { continue };
            let load = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
            let (mut pass, stats) = recorder.render_pass(LABEL, picture, load);
            self.sprites.draw(&mut pass, stats, quads, draws);
        }
    }
}
