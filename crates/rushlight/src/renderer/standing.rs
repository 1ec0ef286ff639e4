//! The light and the veil of a view's standing drawings, in the [standing
//! atlas](crate::lighting::standing).

use crate::{
    Error,
    draw::sprites::{SpriteContext, StandingLight, ViewSprites},
    gpu::{Quads, Recorder},
    lighting::{LightPass, ViewLight, standing::StandingAtlas},
    post::fog::{VeilPass, ViewVeil},
};

#[derive(Default)]
pub(crate) struct ViewStanding {
    atlas: StandingAtlas,
    light: ViewLight,
    veil: ViewVeil,
    is_in_use: bool,
}

impl ViewStanding {
    /// Follows [`ViewSprites::gather`]. There is nothing to light unless something stands in view.
    pub fn prepare(
        &mut self,
        (light, veil): (&mut LightPass, &mut VeilPass),
        sprites: &mut ViewSprites,
        context: &mut SpriteContext,
    ) -> Result<Option<StandingLight<'_>>, Error> {
        let laid_out = sprites.stand_up(light, &mut self.atlas, context)?;
        self.is_in_use = laid_out.is_some();
        let Some((panels, ground)) = laid_out else { return Ok(None) };
        let SpriteContext { ref mut gpu, ref mut atlas, assets, frame, buffers, .. } = *context;
        let (size, scale) = (panels.size, panels.scale);
        let required = &buffers.required().for_panels(panels);
        light.prepare(gpu, atlas, &mut self.light, &ground, (assets, frame), required)?;
        let buffers = self.light.buffers();
        let veil = veil.prepare(gpu, &mut self.veil, &ground, (assets, frame), buffers);
        Ok(Some(StandingLight { buffers, veil, size, scale }))
    }

    pub fn record(&self, recorder: &mut Recorder, quads: &Quads) {
        if self.is_in_use {
            self.light.record(recorder, quads);
            self.veil.record(recorder);
        }
    }
}
