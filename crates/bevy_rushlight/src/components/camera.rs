//! What goes on a camera.

use bevy::prelude::*;

use crate::{
    axes,
    complaints::Fault,
    gather::{CameraFrame, Mirror},
};

/// Lights all that this camera draws, its clear colour included, but not the UI.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Camera2d, CameraFrame)]
pub struct Lighting2d {
    /// Light that reaches everywhere. White shows the art as it is. Default: a dark grey.
    pub ambient: Color,
    /// Covers what no light reaches.
    pub darkness: Color,
    /// Mixes from the unlit picture (0) to the lit one (1).
    pub darkness_opacity: f32,
    /// Gives each square world unit one colour, light included. It acts while a unit is a whole
    /// number of pixels wide.
    pub pixel_art: bool,
    /// Lengths along y on the ground are drawn this much shorter, from 0.1 to 1. It is 0.5 for most
    /// isometric art. Reach, radius, cone widths, circles and shadows are then squashed to match.
    pub foreshortening: f32,
}

impl Default for Lighting2d {
    fn default() -> Self {
        let ambient = Color::srgb(0.2, 0.2, 0.2);
        Self {
            ambient,
            darkness: Color::BLACK,
            darkness_opacity: 1.0,
            pixel_art: false,
            foreshortening: 1.0,
        }
    }
}

impl Lighting2d {
    /// With this ambient light.
    pub fn ambient(ambient: impl Into<Color>) -> Self {
        Self { ambient: ambient.into(), ..default() }
    }

    pub(crate) fn darkness(&self) -> rushlight::Darkness {
        rushlight::Darkness { color: axes::color(self.darkness), opacity: self.darkness_opacity }
    }
}

/// On a lit camera, what a surface takes at a [`depth`](crate::Surface2d::depth) of 1. Nearer ones lie
/// evenly between that and the world's plane.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct DepthFade {
    /// Its share of the lights, from 0 to 1.
    pub light: f32,
    /// The colour that it fades to once it is lit, as far as alpha says.
    pub tint: Color,
}

impl Default for DepthFade {
    fn default() -> Self {
        Self { light: rushlight::Depth::default().light, tint: Color::NONE }
    }
}

impl DepthFade {
    pub(crate) fn convert(&self) -> Result<rushlight::Depth, Fault> {
        let depth = rushlight::Depth { light: self.light, tint: axes::color(self.tint) };
        depth.validate()?;
        Ok(depth)
    }
}

/// On a lit camera, rounds the lights to a few levels through a pattern that is fixed to the world.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct LightDither {
    /// How many values there are from 0 to 1, from 2 to 256.
    pub levels: u32,
    /// Which pixels round up.
    pub pattern: DitherPattern,
    /// The side of one dot of the pattern in world units.
    pub dot: f32,
}

/// An ordered pattern for dithering.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default)]
pub enum DitherPattern {
    /// Plain rounding.
    None,
    /// A 2×2 Bayer matrix.
    Bayer2,
    /// A 4×4 Bayer matrix.
    #[default]
    Bayer4,
    /// An 8×8 Bayer matrix.
    Bayer8,
    /// 64×64 dots with no visible order.
    BlueNoise,
    /// Your own, as in [`rushlight::Pattern::Image`].
    Image(Handle<Image>),
}

impl Default for LightDither {
    fn default() -> Self {
        let rushlight::Dither { levels, dot, .. } = default();
        Self { levels, pattern: default(), dot }
    }
}

impl LightDither {
    pub(crate) fn convert(&self, mirror: &mut Mirror) -> Result<rushlight::Dither, Fault> {
        use rushlight::Pattern;
        let pattern = match &self.pattern {
            DitherPattern::None => Pattern::None,
            DitherPattern::Bayer2 => Pattern::Bayer2,
            DitherPattern::Bayer4 => Pattern::Bayer4,
            DitherPattern::Bayer8 => Pattern::Bayer8,
            DitherPattern::BlueNoise => Pattern::BlueNoise,
            DitherPattern::Image(image) => Pattern::Image(mirror.image("pattern", image)?),
        };
        let dither = rushlight::Dither { levels: self.levels, pattern, dot: self.dot };
        dither.validate(mirror.assets())?;
        Ok(dither)
    }
}

/// On a lit camera, makes every pixel one of a few colours.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct ColorPalette {
    /// From 1 to 256 colours. Alpha is ignored.
    pub colors: Vec<Color>,
    /// Runs of indices into `colors` along which a colour is shaded. A colour that is in none gets
    /// a ramp found from hues.
    pub ramps: Vec<Vec<u8>>,
    /// Mixes neighbours on a ramp through an ordered pattern, in place of taking the nearest.
    pub dither: bool,
}

impl ColorPalette {
    pub(crate) fn convert(&self) -> Result<rushlight::Palette, Fault> {
        let colors = self.colors.iter().map(|color| color.to_srgba().to_u8_array_no_alpha());
        let ramps = self.ramps.as_slice().into();
        let palette = rushlight::Palette { colors: colors.collect(), ramps, dither: self.dither };
        palette.validate()?;
        Ok(palette)
    }
}

/// On a lit camera, a halo around what is bright. It needs no `Hdr`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct LightBloom {
    /// Only linear light above this blooms.
    pub threshold: f32,
    /// Blooming eases in from the threshold up to this share above it, from 0 to 1.
    pub knee: f32,
    /// Multiplies the blur. Must not be negative.
    pub strength: f32,
}

impl Default for LightBloom {
    fn default() -> Self {
        let rushlight::Bloom { threshold, knee, strength } = default();
        Self { threshold, knee, strength }
    }
}

impl LightBloom {
    pub(crate) fn convert(&self) -> Result<rushlight::Bloom, Fault> {
        let Self { threshold, knee, strength } = *self;
        let bloom = rushlight::Bloom { threshold, knee, strength };
        bloom.validate()?;
        Ok(bloom)
    }
}

/// On a lit camera, lets emissive sprites light the scene, and light bounce off what blocks it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct GlobalIllumination {
    /// How often light bounces, up to 8. 0 counts emitters alone.
    pub bounces: u32,
    /// The most cells along the view's longer side, from 16 to 2,048.
    pub resolution: u32,
    /// How far beyond the view things count, from 0 to 1, as a share of its longer side.
    pub margin: f32,
}

impl Default for GlobalIllumination {
    fn default() -> Self {
        let rushlight::Gi { bounces, resolution, margin } = default();
        Self { bounces, resolution, margin }
    }
}

impl GlobalIllumination {
    pub(crate) fn convert(&self) -> Result<rushlight::Gi, Fault> {
        let Self { bounces, resolution, margin } = *self;
        let gi = rushlight::Gi { bounces, resolution, margin };
        gi.validate()?;
        Ok(gi)
    }
}
