//! Pictures that are too large to be drawn at once.

use glam::{UVec2, uvec2};
use rushlight_core::{Assets, Camera, Frame};

use super::{Channel, Headless, Picture};
use crate::{Error, Piece};

/// A picture of more pixels is drawn in pieces if it can be.
const MOST_BY_CHOICE: u64 = 1 << 24;
/// One of more would take several GiB on the device.
const MOST_AT_ONCE: u64 = 1 << 27;
const LARGEST_PIECE: UVec2 = uvec2(4096, 1024);

impl Headless {
    /// The size of piece to give [`render_bands`](Self::render_bands). It is `size` itself if the
    /// picture is small, or if it needs to be drawn at once and can be.
    pub fn piece_size(&self, frame: &Frame, size: UVec2) -> UVec2 {
        let most = if Piece::check(frame, size).is_ok() { MOST_BY_CHOICE } else { MOST_AT_ONCE };
        let longest = self.gpu.limits.max_texture_dimension_2d;
        if size.max_element() <= longest && size.as_u64vec2().element_product() <= most {
            return size;
        }
        let even = |side: u32, most: u32| side.div_ceil(side.div_ceil(most).max(1));
        uvec2(even(size.x, LARGEST_PIECE.x), even(size.y, LARGEST_PIECE.y))
    }

    /// A picture of any size as bands of whole rows, from the top. Each band is drawn when it is
    /// asked for, in [pieces](Piece) of the size `piece`.
    pub fn render_bands<T: Channel>(
        &mut self,
        assets: &Assets,
        frame: &Frame,
        camera: &Camera,
        size: UVec2,
        piece: UVec2,
    ) -> impl Iterator<Item = Result<Picture<T>, Error>> {
        let piece = piece.min(size);
        // What has no size is drawn once, which refuses it.
        let starts = move |axis| (0..size[axis].max(1)).step_by(piece[axis].max(1) as usize);
        starts(1).map(move |top| {
            let band = size.with_y(piece.y.min(size.y - top));
            let mut pixels = vec![[T::zeroed(); 4]; band.as_usizevec2().element_product()];
            for left in starts(0) {
                let place = Piece { whole: size, corner: uvec2(left, top) };
                self.view.piece = (piece != size).then_some(place);
                let target = self.finish::<T>(assets, frame, camera, piece);
                self.view.piece = None;
                let (target, width) = (target?, piece.x.min(size.x - left) as usize);
                let mut rows = pixels.chunks_mut(size.x as usize);
                self.read_rows(&target, |drawn| {
                    if let Some(row) = rows.next() {
                        row[left as usize..][..width].copy_from_slice(&drawn[..width]);
                    }
                })?;
            }
            Ok(Picture { size: band, pixels })
        })
    }
}
