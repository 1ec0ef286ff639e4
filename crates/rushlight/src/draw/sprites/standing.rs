//! Gives each standing sprite in view its panel in the standing atlas.

use glam::{UVec2, Vec2};
use rushlight_core::{Drawing, ImageId, Rect, Sprite, Stand, TexelRect};

use super::{SpriteContext, ViewSprites, records::Quad};
use crate::{
    Error,
    lighting::{
        LightBuffers, LightPass,
        standing::{Panels, StandingAtlas, Upright},
    },
    screen::Screen,
};

/// What standing drawings take in place of the view's light buffers and veil.
#[derive(Clone)]
pub(crate) struct StandingLight<'a> {
    pub buffers: LightBuffers<'a>,
    pub veil: Option<wgpu::TextureView>,
    /// These two are as in [`Panels`].
    pub size: UVec2,
    pub scale: f32,
}

/// A sprite's place among the frame's drawings, or among the batch's tiles.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Drawing(u32),
    Tile(u32),
}

/// A sprite in a batch that needs a panel.
pub(super) struct Standing {
    pub origin: Origin,
    /// Its place among the batch's quads.
    pub quad: u32,
    /// Its position in pixels.
    pub pivot: Vec2,
}

impl ViewSprites {
    /// Follows [`gather`](Self::gather). Returns what [`StandingAtlas::lay_out`] does.
    pub fn stand_up(
        &mut self,
        light: &LightPass,
        atlas: &mut StandingAtlas,
        context: &mut SpriteContext,
    ) -> Result<Option<(Panels, Screen)>, Error> {
        let (SpriteContext { screen, assets, frame, .. }, batch) = (&*context, &mut self.batch);
        if batch.standing.is_empty() {
            return Ok(None);
        }
        let mut casters = light.casters(frame, assets, screen);
        atlas.uprights.clear();
        let shift_of = |sprite: &Sprite| screen.parallax_shift(frame, sprite.style.parallax);
        for &Standing { origin, quad, pivot } in &batch.standing {
            let (sprite, stand) = match origin {
                Origin::Drawing(index) => {
                    let Drawing::Sprite(it) = &frame.drawings[index as usize] else {
                        unreachable!()
                    };
                    (it, Stand::of(it, assets, shift_of(it), &mut casters))
                }
                Origin::Tile(index) => {
                    let tile = &batch.tiles[index as usize];
                    (&tile.sprite, Stand::of_tile(tile, shift_of(&tile.sprite), &mut casters))
                }
            };
            let picture = sprite.picture_and_size(assets).0;
            atlas.uprights.push(Upright {
                drawn_foot: pivot + screen.view_from_world * stand.foot,
                foot: sprite.position - screen.camera.center + shift_of(sprite) + stand.foot,
                area: area_of(&batch.quads[quad as usize], picture, context),
                stand,
            });
        }
        let laid_out = atlas.lay_out(context.gpu, context.screen, context.frame.foreshortening)?;
        for (standing, place) in batch.standing.iter().zip(&atlas.places) {
            let extra = &mut batch.extras[standing.quad as usize];
            extra.corner = place.corner.as_u16vec2().to_array();
            extra.last = (place.size - 1).as_u16vec2().to_array();
            extra.first_tile = place.first_tile;
        }
        Ok(laid_out)
    }
}

/// The pixels where a quad is not clear. What a filter smears further takes the nearest one's light.
fn area_of(quad: &Quad, picture: Option<(ImageId, TexelRect)>, context: &SpriteContext) -> Rect {
    let shares = picture.map_or(Rect::new(0.0, 0.0, 1.0, 1.0), |(image, rect)| {
        let (part, size) = (context.assets.images[image].visible_part(rect), rect.size.as_vec2());
        Rect { min: part.min / size, max: part.max / size }
    });
    Rect::around(shares.corners().map(|at| quad.corner + quad.across * at.x + quad.down * at.y))
}
