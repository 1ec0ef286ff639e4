//! What `vertex.wgsl` reads from its table.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use rushlight_core::{Frame, Style};

use super::features::packed;

/// A sprite, or what a tile layer's tiles have in common. Lengths are in pixels.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Quad {
    /// For a layer, the step from one slot to the next.
    pub corner: Vec2,
    /// For a layer, one world unit to the right.
    pub across: Vec2,
    /// For a layer, one world unit down.
    pub down: Vec2,
    /// A float, whose lowest byte gives way to its depth.
    pub emissive_and_depth: u32,
    /// Its features, and above them its source: for a layer, that of its tileset's first kind.
    pub features_and_source: u32,
    pub color: [f32; 4],
}

/// What a sprite has besides its quad, if it has maps or stands.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Extra {
    /// Its panel's first pixel in the view, its last texel from there, and its first tile.
    pub corner: [u16; 2],
    pub last: [u16; 2],
    pub first_tile: u32,
    /// Whether it stands, and above that bit one more than the source of its first map.
    pub stance_and_maps: u32,
}

/// A rectangle of an image in the atlas, as `read_source` in `vertex.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Source {
    pub corners: [[u16; 2]; 2],
    pub rect: [[u16; 2]; 2],

    pub layers: [u16; 2],
    pub image_width: u16,
    pub top_level: u8,
    /// As in [`Coverage`](rushlight_core::Coverage).
    pub inner_alpha: u8,
    /// Its features, and above them for a tile one more than the source of its first map.
    pub features_and_maps: u32,
    /// For a tile, which of its layer's draws takes it.
    pub page: u32,

    /// For a tile, its size and offset in the world. For a map, its strength and the shininess.
    pub tile: [Vec2; 2],
}

/// One strip of a tile layer in view.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct StripInView {
    /// The bottom left corner of its first cell, in pixels.
    pub corner: Vec2,
    pub strip: u32,
    /// Its layer's quad, and above 24 bits which of the layer's draws this is.
    pub quad_and_pass: u32,
}

impl Quad {
    pub fn styled(style: &Style, frame: &Frame, features: u32, source: u32) -> Self {
        let depth = (frame.depth_of(style) * 255.0 + 0.5) as u32;
        Self {
            emissive_and_depth: style.emissive.to_bits() & !0xff | depth,
            features_and_source: packed(features, source),
            color: style.color.to_array(),
            ..Self::zeroed()
        }
    }
}
