//! A view that shows one rectangle of a larger picture.

use glam::UVec2;
use rushlight_core::Frame;

use crate::{Error, effects};

/// Where a [`View`](crate::View) lies in a picture that is drawn piece by piece.
///
/// The view's camera, parallax and the pinhole are those of the whole picture. Pieces of one size
/// meet with no seam, and the last ones may hang over the picture's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The size of the whole picture.
    pub whole: UVec2,
    /// The view's top left pixel in it.
    pub corner: UVec2,
}

impl Piece {
    /// Refuses, by name, what in a frame cannot be drawn piece by piece.
    pub(crate) fn check(frame: &Frame, size: UVec2) -> Result<(), Error> {
        let whole = effects::of(frame).find(|effect| effect.needs_whole_frame);
        whole.map_or(Ok(()), |effect| Err(Error::NeedsWholeFrame { effect: effect.name, size }))
    }
}
