//! What a frame's drawings are placed against, and what that makes of each.

use glam::Vec2;
use rushlight_core::{
    Assets, Blend, Blending, Color, Darkness, DebugView, Filter, Frame, PlacedTiles, Shading,
    Style, TexelRect,
};

use super::{Host, StandingLight, features::*};
use crate::{
    draw::{Target, Values, dither::ViewDither},
    gpu::{Gpu, HDR_FORMAT, atlas::Atlas},
    lighting::LightBuffers,
    screen::Screen,
};

pub(crate) struct SpriteContext<'a> {
    pub gpu: &'a mut Gpu,
    pub atlas: &'a mut Atlas,
    pub screen: &'a Screen,
    pub assets: &'a Assets,
    pub frame: &'a Frame,
    pub buffers: LightBuffers<'a>,
    pub veil: Option<&'a wgpu::TextureView>,
    pub standing: Option<StandingLight<'a>>,
    pub dither: &'a ViewDither,
    /// The `z` of each flare, rising. No run spans one.
    pub flare_depths: &'a [f32],
    pub host: Option<Host>,
    /// The target, if no pass has to come between the drawings and it.
    pub bare_target: Option<Target>,
    /// Whether the drawings go over something other than the frame's background.
    pub is_over_a_picture: bool,
    /// Whether all drawings take the light on the ground behind them, even if they stand.
    pub lies_flat: bool,
}

impl<'a> SpriteContext<'a> {
    /// For a scene of its own, with no fog, flares or host.
    pub fn new(
        gpu: &'a mut Gpu,
        atlas: &'a mut Atlas,
        screen: &'a Screen,
        (assets, frame): (&'a Assets, &'a Frame),
        buffers: LightBuffers<'a>,
        dither: &'a ViewDither,
    ) -> Self {
        Self {
            gpu,
            atlas,
            screen,
            assets,
            frame,
            buffers,
            veil: None,
            standing: None,
            dither,
            flare_depths: &[],
            host: None,
            bare_target: None,
            is_over_a_picture: false,
            lies_flat: false,
        }
    }

    /// The features that all draws have.
    pub(super) fn frame_features(&self) -> u32 {
        let Self { frame, host, bare_target, .. } = *self;
        let values = bare_target.map(|target| target.values);
        let is_rounded = values.is_some_and(|values| values != Values::Light);
        let hosted = |host: Host| {
            HOSTED
                | when(host.is_encoded, PICTURE_IS_ENCODED)
                | when(frame.background.a < 1.0, TRANSLUCENT)
                | when(is_rounded && frame.dither.is_none(), FINISHES)
        };
        when(frame.effective_blending() == Blending::Linear, LINEAR_BLENDING)
            | when(frame.darkness != Darkness::default(), DARKNESS)
            | when(frame.dither.is_some(), DITHERS)
            | when(frame.debug == Some(DebugView::Light), SHOWS_LIGHT)
            | when(frame.debug == Some(DebugView::Normals), SHOWS_NORMALS)
            | when(self.veil.is_some() && frame.debug != Some(DebugView::Light), FOG)
            | when(values == Some(Values::Encoded), ENCODES)
            | host.map_or(when(is_rounded, FINISHES), hosted)
    }

    /// The format of what the drawings are painted into.
    pub(super) fn format(&self) -> wgpu::TextureFormat {
        self.bare_target.map_or(HDR_FORMAT, |target| target.format)
    }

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

    /// Whether a layer's tiles are sorted or lit one by one.
    pub(super) fn takes_tiles_singly(&self, tiles: &PlacedTiles) -> bool {
        let is_lit = self.veil.is_some() || self.buffer_for(&tiles.style, true).is_some();
        let stands =
            is_lit && !self.lies_flat && self.assets.tile_layers[tiles.layer].has_stances();
        (tiles.sort_by_y || stands) && !tiles.style.overlay
    }

    /// The light buffer that lights a drawing, if any does.
    #[inline]
    pub(super) fn buffer_for(&self, style: &Style, stands: bool) -> Option<usize> {
        if self.frame.lights.is_empty() && self.frame.gi.is_none() {
            return None;
        }
        let buffer = match self.frame.depth_of(style) > 0.0 {
            true => self.buffers.required().distant_buffer_of(style.layers),
            false => self.buffers.required().buffer_of(style.layers),
        };
        // Light may reach feet that are out of view and nothing else.
        let is_reached = |buffer| stands || !self.buffers.planes(buffer).is_empty();
        buffer.filter(|&buffer| is_reached(buffer) && self.frame.shines_on(style))
    }

    /// Where all lights are 3D ones, ambient light alone would often black a drawing out.
    #[inline]
    fn is_left_unlit(&self, style: &Style) -> bool {
        let Frame { world3d, lights, gi, .. } = self.frame;
        let has_3d_lights = world3d.as_ref().is_some_and(|world| !world.lights.is_empty());
        has_3d_lights && lights.is_empty() && gi.is_none() && style.shading == Shading::Auto
    }

    #[inline]
    pub(super) fn style_features(&self, style: &Style, buffer: Option<usize>) -> u32 {
        let takes_ambient = style.takes_ambient() && !self.is_left_unlit(style);
        let ambient = self.frame.ambient.with_alpha(1.0);
        when(matches!(style.blend, Blend::Add | Blend::Subtract), ADDS)
            | when(style.blend == Blend::ScreenDoor, SCREEN_DOOR)
            | when(takes_ambient && ambient != Color::WHITE, AMBIENT)
            | when(buffer.is_some(), LIGHTS)
            | when(self.frame.depth_of(style) > 0.0, DISTANT)
            | when(style.emissive > 0.0, EMISSIVE)
            | when(style.hide_in_fog && self.veil.is_some(), HIDES)
    }
}
