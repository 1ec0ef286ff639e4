//! The light at feet that are out of view. It is the light of a second view that lies over them,
//! on the first one's grid of pixels, so a sprite looks the same wherever the frame cuts it.

use glam::{UVec2, Vec2};
use rushlight_core::Rect;

use super::SpriteContext;
use crate::{
    Error,
    gpu::{Quads, Recorder},
    lighting::{LightPass, ViewLight},
};

/// Its sides are multiples of this, so that feet that move seldom need new textures.
const STEP: u32 = 32;
/// It may be this many pixels larger than the view. Feet that are further apart share pixels.
const MOST_OVER: u32 = 1024;

#[derive(Default)]
pub(super) struct OffScreenBuffer {
    light: ViewLight,
    size: UVec2,
    /// Its corner in the view's pixels, and its pixels to one of those. `None` while unused.
    placement: Option<(Vec2, f32)>,
}

impl OffScreenBuffer {
    /// Lights a box of the view's pixels, which may be empty.
    pub fn prepare(
        &mut self,
        pass: &mut LightPass,
        context: &mut SpriteContext,
        feet: Rect,
    ) -> Result<(), Error> {
        self.placement = None;
        if feet.is_empty() {
            return Ok(());
        }
        let SpriteContext { ref mut gpu, ref mut atlas, screen, assets, frame, buffers, .. } =
            *context;
        let corner = feet.min.floor() - 1.0;
        // Far away, rounding can leave nothing between the two.
        let span = (feet.max.ceil() + 1.0 - corner).max(Vec2::ONE);
        let most = (screen.size + MOST_OVER).min(UVec2::splat(gpu.limits.max_texture_dimension_2d));
        let scale = (most.as_vec2() / span).min_element().min(1.0);
        let needed = (span * scale).ceil().as_uvec2().map(|side| side.next_multiple_of(STEP));
        let kept = self.size.max(needed);
        let area = UVec2::element_product;
        let is_wasteful = area(kept) > (4 * area(needed)).max(area(screen.size) / 2);
        self.size = if is_wasteful { needed } else { kept }.min(most);
        self.placement = Some((corner, scale));
        let screen = &screen.part(corner, self.size, scale);
        let mut required = buffers.required().clone();
        required.skips_haze = true;
        pass.prepare(gpu, atlas, &mut self.light, screen, (assets, frame), &required)
    }

    /// As `beyond` in the shaders' settings.
    pub fn settings(&self) -> [f32; 4] {
        self.placement.map_or([0.0; 4], |(corner, scale)| [corner.x, corner.y, scale, 0.0])
    }

    pub fn planes(&self, buffer: usize) -> &[wgpu::TextureView] {
        self.placement.map_or(&[], |_| self.light.buffers().planes(buffer))
    }

    pub fn record(&self, recorder: &mut Recorder, quads: &Quads) {
        if self.placement.is_some() {
            self.light.record(recorder, quads);
        }
    }
}
