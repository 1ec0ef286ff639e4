//! Options for what happens to the picture once it is drawn.

use std::sync::Arc;

use glam::Vec2;

use crate::Color;

/// A wide, round halo around what is bright.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bloom {
    /// Only linear light above this blooms. At 0, the blur is mixed in instead of added, which
    /// conserves energy.
    pub threshold: f32,
    /// Blooming eases in from the threshold up to this share above it, from 0 to 1.
    pub knee: f32,
    /// Multiplies the blur. Must not be negative. A mix takes at most 1.
    pub strength: f32,
}

impl Default for Bloom {
    fn default() -> Self {
        Self { threshold: 1.0, knee: 0.5, strength: 0.1 }
    }
}

/// Your own WGSL, run on linear light after bloom and before the tone map.
///
/// The text defines `fn effect(pixel: vec2f) -> vec4f`, which is given the centre of a pixel and
/// returns its premultiplied colour. It may call:
///
/// | Function | Gives |
/// |---|---|
/// | `picture(pixel: vec2f) -> vec4f` | The picture so far, filtered between pixels |
/// | `picture_nearest(pixel: vec2f) -> vec4f` | The same, unfiltered |
/// | `picture_size() -> vec2f` | Its size in pixels |
/// | `frame_time() -> f32` | The frame's time in seconds |
/// | `pass_value(index: i32) -> f32` | One of `values` |
#[derive(Clone, Debug, PartialEq)]
pub struct CustomPass {
    /// What errors call it, such as its file's name.
    pub name: Arc<str>,
    /// The shader's text.
    pub wgsl: Arc<str>,
    /// Numbers for the shader, which may change every frame.
    pub values: [f32; 8],
}

/// Covers everything outside a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pinhole {
    /// In output pixels from the view's top left corner.
    pub center: Vec2,
    /// In output pixels. Must not be negative.
    pub radius: f32,
    /// What replaces the rest, alpha included. Exposure and the tone map do not change it.
    pub color: Color,
}

/// Makes every output pixel one of a few colours. A colour that is in it already stays exact.
///
/// It follows the tone map, so a float target, which gets linear light, is left without it.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    /// From 1 to 256 colours, as sRGB bytes.
    pub colors: Arc<[[u8; 3]]>,
    /// Runs of indices into `colors` along which a colour is shaded as light falls and rises.
    /// A colour follows the first that holds it; one that is in none gets a ramp found from hues.
    pub ramps: Arc<[Vec<u8>]>,
    /// Mixes neighbours on a ramp through an ordered pattern, in place of taking the nearest.
    pub dither: bool,
}

impl Palette {
    /// A palette that finds its own ramps and does not dither.
    pub fn new(colors: impl Into<Arc<[[u8; 3]]>>) -> Self {
        Self { colors: colors.into(), ramps: Arc::default(), dither: false }
    }
}
