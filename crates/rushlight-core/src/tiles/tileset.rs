use glam::{Affine2, IVec2, Mat2, Vec2, Vec2Swizzles, vec2};

use crate::{Grid, ImageId, SurfaceId, TexelRect, Tile, camera::rotation};

/// The kinds of tile that a layer chooses from. They may come from any number of images.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    /// A [`Tile`](crate::Tile) names one of these by its index.
    pub kinds: Vec<TileKind>,
}

impl Tileset {
    /// The kind whose picture stands for `kind` at this time in seconds.
    pub fn shown_at<'a>(&'a self, kind: &'a TileKind, time: f64) -> &'a TileKind {
        // Keeps a time that falls on a frame's start from rounding into the frame before.
        const SLACK: f64 = 1e-9;
        let period: f64 = kind.animation.iter().map(|frame| frame.seconds).sum();
        let mut left = if period > 0.0 { (time + SLACK).rem_euclid(period) } else { -1.0 };
        let frame = kind.animation.iter().find(|frame| {
            left -= frame.seconds;
            left < 0.0
        });
        frame.and_then(|frame| self.kinds.get(frame.kind as usize)).unwrap_or(kind)
    }
}

/// One picture that cells can hold. Its bottom left corner sits on that of the cell's box.
#[derive(Clone, Debug, PartialEq)]
pub struct TileKind {
    /// The image that holds it.
    pub image: ImageId,
    /// Its place in the image.
    pub rect: TexelRect,
    /// The maps that go with that image.
    pub surface: Option<SurfaceId>,
    /// Its size in the world, which may be larger than a cell.
    pub size: Vec2,
    /// Shifts it from the cell's corner.
    pub offset: Vec2,
    /// Kinds that are shown in its place, in a loop. Empty for a still tile.
    pub animation: Vec<TileFrame>,
}

impl TileKind {
    /// A still tile, one world unit to a texel.
    pub fn new(image: ImageId, rect: TexelRect) -> Self {
        let (size, offset) = (rect.size.as_vec2(), Vec2::ZERO);
        Self { image, rect, surface: None, size, offset, animation: Vec::new() }
    }

    /// Where its texels are drawn in a layer, when `tile` shows it in `cell`. This places its
    /// [`silhouette`](crate::Image::silhouette), for [`Walls::insert_traced`](crate::Walls::insert_traced).
    pub fn layer_from_texel(&self, grid: &Grid, cell: IVec2, tile: Tile) -> Affine2 {
        let [.., foot] = grid.cell_bounds(cell).corners();
        let (axes, corner) = self.placement(tile, foot);
        Affine2::from_mat2_translation(
            axes * Mat2::from_diagonal(self.rect.size.as_vec2().recip()),
            corner,
        )
    }

    /// How far it can reach from its cell's corner. If it is turned about its centre, that is a
    /// little beyond its longer side.
    #[doc(hidden)]
    pub fn reach(&self) -> f32 {
        self.size.max_element() * 1.25 + self.offset.abs().max_element()
    }

    /// The top and the left side of its picture, and where they meet, in a cell whose box has its
    /// bottom left corner at `foot`.
    pub(crate) fn placement(&self, tile: Tile, foot: Vec2) -> (Mat2, Vec2) {
        let (footprint, swap) = match tile.transpose {
            true => (self.size.yx(), Mat2::from_cols(Vec2::Y, Vec2::X)),
            false => (self.size, Mat2::IDENTITY),
        };
        let mirrored = Vec2::select([tile.flip_x, tile.flip_y].into(), -footprint, footprint);
        let turn = rotation(60.0 * f32::from(tile.sixth_turns));
        let axes = turn * Mat2::from_diagonal(mirrored) * swap;
        let middle = foot + self.offset + footprint * vec2(0.5, -0.5);
        (axes, middle - axes * Vec2::splat(0.5))
    }
}

/// One step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileFrame {
    /// The kind to show.
    pub kind: u32,
    /// For how long.
    pub seconds: f64,
}
