//! What a frame's drawings are placed against, and what that makes of each.

use glam::Vec2;
use rushlight_core::{Assets, Blend, Color, Filter, Frame, Shading, Style, TexelRect};

use super::features::*;
use crate::{atlas::Atlas, dither::ViewDither, gpu::Gpu, light::Fields, screen::Screen};

pub(crate) struct Stage<'a> {
    pub gpu: &'a mut Gpu,
    pub atlas: &'a mut Atlas,
    pub screen: &'a Screen,
    pub assets: &'a Assets,
    pub frame: &'a Frame,
    pub fields: Fields<'a>,
    pub dither: Option<&'a ViewDither>,
    /// The `z` of each flare, rising. No run spans one.
    pub flare_depths: &'a [f32],
}

impl Stage<'_> {
    /// How `rect` is sampled when it is drawn this many pixels large.
    #[inline]
    pub(super) fn sampling(
        &self,
        rect: TexelRect,
        pixels: Vec2,
        filter: Filter,
        is_turned: bool,
    ) -> u32 {
        let shrinkage = (rect.size.as_vec2() / pixels).max_element();
        let is_shrunk = shrinkage > 1.001;
        if filter == Filter::Nearest && (self.frame.pixel_art || !is_shrunk && !is_turned) {
            return EXACT;
        }
        let halves_evenly = shrinkage.to_bits() & 0x7f_ffff == 0;
        let is_past_the_levels = shrinkage >= rect.size.min_element() as f32;
        FILTERED
            | when(filter == Filter::Nearest, SHARP)
            | when(is_shrunk, SHRUNK)
            | when(is_shrunk && !halves_evenly && !is_past_the_levels, BETWEEN_LEVELS)
    }

    #[inline]
    pub(super) fn flare_behind(&self, style: &Style) -> f32 {
        let behind = self.flare_depths.partition_point(|&z| z < style.z);
        self.flare_depths[..behind].last().copied().unwrap_or(f32::NEG_INFINITY)
    }

    #[inline]
    pub(super) fn style_features(&self, style: &Style) -> u32 {
        // Over meshes a drawing is an overlay, which their ambient light would often black out.
        let is_overlay = self.frame.world3d.is_some() && style.shading == Shading::Auto;
        let style = &if is_overlay { Style { shading: Shading::Unlit, ..*style } } else { *style };
        let ambient = self.frame.ambient.with_alpha(1.0);
        when(matches!(style.blend, Blend::Add | Blend::Subtract), ADDS)
            | when(style.blend == Blend::ScreenDoor, SCREEN_DOOR)
            | when(style.takes_ambient() && ambient != Color::WHITE, AMBIENT)
            | when(self.fields.field_of(style.layers).is_some() && style.takes_lights(), LIGHTS)
            | when(style.emissive > 0.0, EMISSIVE)
            | when(style.hide_in_fog && self.frame.fog.is_some(), HIDES)
    }
}
