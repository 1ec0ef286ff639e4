//! Puts a view's batch and settings on the device.

use bytemuck::{Pod, Zeroable, cast_slice};
use glam::{UVec2, Vec2, Vec3};

use super::{SpriteContext, SpritePass, ViewSprites, hosted::HostSettings};
use crate::{Error, draw::dither::DitherSettings, gpu::Binding};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Settings {
    ambient: Vec3,
    remembered: f32,
    darkness: [f32; 4],
    view_size: Vec2,
    pattern_origin: UVec2,
    backdrop: [f32; 4],
    panel_scale: f32,
    panel_columns: u32,
    desaturate: f32,
    far_light: f32,
    far_tint: [f32; 4],
    host: HostSettings,
    dither: DitherSettings,
    origin: [Vec2; 2],
    first_source: u32,
    first_strip: u32,
    first_extra: u32,
    padding: u32,
}

impl SpritePass {
    pub(super) fn upload(
        &self,
        view: &mut ViewSprites,
        context: &mut SpriteContext,
    ) -> Result<(), Error> {
        let host = context.host.map_or(HostSettings::zeroed(), |host| host.settings(context));
        (view.hosted.host, view.hosted.surfaces) = (context.host, None);
        let origin = context.bare_target.map_or(UVec2::ZERO, |target| target.region.corner);
        let SpriteContext {
            ref mut gpu,
            ref mut atlas,
            screen,
            assets,
            frame,
            veil,
            ref standing,
            dither,
            ..
        } = *context;
        let batch = &view.batch;
        for &(image, form) in &batch.sources.images {
            atlas.upload(gpu, &assets.images[image], form);
        }
        let arrays = [
            cast_slice(&batch.quads),
            cast_slice(&batch.sources.list),
            cast_slice(&batch.strips),
            cast_slice(&batch.extras),
        ];
        let what = "the size of the sprites and tiles in view, at 3 or 4 to a sprite,";
        let (records, [_, first_source, first_strip, first_extra]) =
            view.records.fill_with(gpu, what, arrays)?;
        let depth = frame.depth.unwrap_or_default();
        let settings = Settings {
            ambient: frame.ambient.rgb(),
            remembered: frame.fog.map_or(0.0, |fog| fog.remembered_under(frame.ambient)),
            darkness: frame.darkness.color.with_alpha(frame.darkness.opacity).to_array(),
            view_size: screen.size.as_vec2(),
            pattern_origin: screen.pattern_origin(),
            backdrop: if frame.world3d.is_some() { [0.0; 4] } else { frame.background.to_array() },
            panel_scale: standing.as_ref().map_or(1.0, |it| it.scale),
            panel_columns: standing.as_ref().map_or(1, |it| it.size.x / 8),
            desaturate: frame.fog.map_or(0.0, |fog| fog.desaturate),
            far_light: depth.light,
            far_tint: depth.tint.to_array(),
            host,
            dither: dither.settings,
            origin: [origin.as_vec2(), Vec2::ZERO],
            first_source,
            first_strip,
            first_extra,
            padding: 0,
        };
        let bindings = [
            gpu.uniform(&mut view.settings, "sprite settings", &[settings]).into(),
            records.into(),
            Binding::Sampler(gpu.bilinear.clone()),
            gpu.or_black(veil),
            (&dither.pattern).into(),
        ];
        // A host's picture is not known yet.
        let bound = [&bindings[..], &[gpu.or_black(None)]].concat();
        view.group = Some(view.bindings.bind(gpu, "sprites", &self.layout, &bound));
        view.hosted.bindings = bindings.into();
        Ok(())
    }
}

crate::gpu::mirrors! {
    super::SOURCES;
    struct Settings {
        ambient, remembered, darkness, view_size, pattern_origin, backdrop, panel_scale,
        panel_columns, desaturate, far_light, far_tint, host, dither, origin, first_source,
        first_strip, first_extra,
    }
}
