//! How a tile's picture lies on the map. Its sprite, its walls and its lights all follow from this.

use glam::{Affine2, Mat2, Vec2, vec2};
use rushlight_core::{Sprite, Tile};

use crate::tiled::{Tileset, turn};

#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    /// The picture's size in texels.
    pub texels: Vec2,
    pub center: Vec2,
    /// Negative where it is flipped.
    pub scale: Vec2,
    /// Degrees, applied after `scale`.
    pub rotation: f32,
}

impl Pose {
    /// A picture drawn into a box of `size`, whose bottom left corner is at the origin.
    pub fn in_box(texels: Vec2, size: Vec2, tile: Tile, tileset: &Tileset) -> Self {
        let mut scale = size / texels;
        if tileset.keeps_aspect {
            scale = Vec2::splat(scale.min_element());
        }
        let mut center = size * vec2(0.5, -0.5) + tileset.offset * scale;
        let mut rotation = 60.0 * f32::from(tile.sixth_turns);
        let mut flips = [tile.flip_x, tile.flip_y];
        if tile.transpose {
            // A quarter turn of the mirror image, which keeps its bottom left corner.
            rotation += 90.0;
            flips = [tile.flip_y, !tile.flip_x];
            center += (size.y - size.x) / 2.0;
        }
        Self { texels, center, scale: Vec2::select(flips.into(), -scale, scale), rotation }
    }

    pub fn moved(self, step: Vec2) -> Self {
        Self { center: self.center + step, ..self }
    }

    /// Turns it about the origin.
    pub fn turned(self, degrees: f32) -> Self {
        Self { center: turn(degrees) * self.center, rotation: self.rotation + degrees, ..self }
    }

    pub fn map_from_texel(&self) -> Affine2 {
        let matrix = turn(self.rotation) * Mat2::from_diagonal(self.scale);
        Affine2::from_mat2_translation(matrix, self.center - matrix * self.texels / 2.0)
    }

    /// Tiled rounds an edge that lies halfway between pixels up, and a GPU rounds it down.
    pub fn past_halfway(self) -> Self {
        const TIE_BREAKER: f32 = 1.0 / 64.0;
        let is_halfway = self.map_from_texel().translation.fract_gl().cmpeq(Vec2::splat(0.5));
        self.moved(Vec2::from(is_halfway) * TIE_BREAKER)
    }

    pub fn sprite(&self) -> Sprite {
        Sprite {
            size: Some(self.texels),
            position: self.center,
            origin: self.texels / 2.0,
            scale: self.scale,
            rotation: self.rotation,
            ..Sprite::default()
        }
    }
}
