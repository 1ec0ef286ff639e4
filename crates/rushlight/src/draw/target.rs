//! Where and how the picture is written.

use std::task::{Context, Poll, Waker};

use bytemuck::{Pod, Zeroable};
use glam::{BVec2, UVec2, Vec2};
use rushlight_core::{Blending, Frame};
use wgpu::TextureUsages;

use crate::{
    Error, Stats,
    effects::{self, Stage},
    gpu::{Recorder, Region, size_of_texture},
    screen::Screen,
};

/// How colour relates to alpha in a target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alpha {
    /// Colour is multiplied by alpha, as compositors expect.
    #[default]
    Premultiplied,
    /// Colour stands alone, as in a PNG.
    Straight,
}

/// A view's rectangle of a texture.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub region: Region,
    pub format: wgpu::TextureFormat,
    pub values: Values,
    pub alpha: Alpha,
    pub is_mirrored: BVec2,
}

/// What a shader writes to a target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Values {
    /// Linear light, before the tone map.
    Light,
    /// The finished picture's bytes.
    Encoded,
    /// The linear light of those bytes.
    Decoded,
}

/// From a position in the target to one on the screen: a shift, and then a scale.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Enlargement {
    pub shift: Vec2,
    pub scale: Vec2,
}

impl Values {
    pub fn of(format: wgpu::TextureFormat) -> Self {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        match format {
            Rgba16Float | Rgba32Float | Rg11b10Ufloat => Self::Light,
            _ if format.is_srgb() => Self::Decoded,
            _ => Self::Encoded,
        }
    }
}

impl Target {
    pub fn is_linear(self) -> bool {
        self.values == Values::Light
    }

    pub fn is_blendable(self) -> bool {
        let features = self.format.guaranteed_format_features(wgpu::Features::empty());
        features.flags.contains(wgpu::TextureFormatFeatureFlags::BLENDABLE)
    }

    pub fn holds_bytes(self) -> bool {
        use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        matches!(self.format.remove_srgb_suffix(), Rgba8Unorm | Bgra8Unorm)
    }

    /// Whether its pixels are not the screen's, one for one.
    pub fn is_resampled(self, screen: &Screen) -> bool {
        screen.upscale.factor > 1
            || screen.upscale.size != self.region.size
            || self.is_mirrored.any()
    }

    /// Whether the output pass would do no more than encode a host's picture, once that is lit.
    pub fn takes_lit_picture(self, screen: &Screen, frame: &Frame) -> bool {
        self.is_blendable()
            && !self.is_resampled(screen)
            && only_encodes(frame)
            && (self.alpha == Alpha::Premultiplied || frame.background.a == 1.0)
    }

    /// Whether the output pass would do no more than round the drawings' encoded values to bytes.
    pub fn takes_scene_as_it_is(self, screen: &Screen, frame: &Frame) -> bool {
        self.holds_bytes()
            && !self.is_resampled(screen)
            && only_encodes(frame)
            && frame.effective_blending() == Blending::Srgb
            && frame.background.a == 1.0
            && frame.debug.is_none()
    }

    pub fn enlargement(self, screen: &Screen) -> Enlargement {
        let (size, upscale) = (self.region.size.as_vec2(), screen.upscale);
        let scale = upscale.size.as_vec2() / Vec2::select(self.is_mirrored, -size, size);
        let start = self.region.corner.as_vec2() + Vec2::select(self.is_mirrored, size, Vec2::ZERO);
        Enlargement {
            shift: upscale.offset.as_vec2() / scale - start,
            scale: scale / upscale.factor as f32,
        }
    }

    /// Whether it can be drawn into this texture.
    pub fn check_texture(
        self,
        device: &wgpu::Device,
        view: &wgpu::TextureView,
    ) -> Result<(), Error> {
        let (texture, format) = (view.texture(), self.format);
        self.check("target", size_of_texture(view))?;
        if texture.sample_count() > 1 || !texture.usage().contains(TextureUsages::RENDER_ATTACHMENT)
        {
            return Err(Error::Target(
                "its target needs one sample and `RENDER_ATTACHMENT`".into(),
            ));
        }
        let found = texture.format();
        let may_be_recast = found.remove_srgb_suffix() == format.remove_srgb_suffix();
        if found == format || may_be_recast && has_format(device, view, format) {
            return Ok(());
        }
        Err(Error::Target(format!(
            "its `format` is {format:?}, but its target is {found:?}; set `format` before `prepare`"
        )))
    }

    /// Whether it lies within a texture of this size.
    pub fn check(self, texture: &str, room: UVec2) -> Result<(), Error> {
        let Region { corner: origin, size } = self.region;
        if origin.saturating_add(size).cmpgt(room).any() {
            return Err(Error::Target(format!(
                "it is {}×{} at ({}, {}), which does not fit its {}×{} {texture}",
                size.x, size.y, origin.x, origin.y, room.x, room.y
            )));
        }
        Ok(())
    }
}

/// Whether the frame asks no more of the output pass than to encode its light.
fn only_encodes(frame: &Frame) -> bool {
    effects::of(frame).all(|effect| effect.stage != Stage::Output)
}

/// A view may add sRGB to its texture's format or take it away, and wgpu does not tell which it has.
/// It does refuse an empty bundle of the wrong format.
fn has_format(
    device: &wgpu::Device,
    view: &wgpu::TextureView,
    format: wgpu::TextureFormat,
) -> bool {
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let bundle = device.create_render_bundle_encoder(&wgpu::RenderBundleEncoderDescriptor {
        color_formats: &[Some(format)],
        sample_count: 1,
        ..Default::default()
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut recorder =
        Recorder { encoder: &mut encoder, timer: None, stats: &mut Stats::default() };
    let (mut pass, _) = recorder.render_pass("format", view, wgpu::LoadOp::Load);
    pass.execute_bundles([&bundle.finish(&Default::default())]);
    drop(pass);
    encoder.finish();
    let verdict = std::pin::pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()));
    !matches!(verdict, Poll::Ready(Some(_)))
}
