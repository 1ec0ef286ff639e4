//! A view that shows one rectangle of a larger picture.

use glam::UVec2;
use rushlight_core::Frame;

use crate::Error;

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
        let effects = [
            ("bloom", frame.bloom.is_some_and(|bloom| bloom.strength > 0.0)),
            ("a lens flare", !frame.flares.is_empty()),
            ("a custom pass", !frame.custom_passes.is_empty()),
            ("global illumination", frame.gi.is_some()),
            ("a debug view", frame.debug.is_some()),
            // Shadow maps are fitted to what is in view.
            ("a 3D world", frame.world3d.is_some()),
        ];
        let used = effects.into_iter().find(|&(_, is_used)| is_used);
        used.map_or(Ok(()), |(effect, _)| Err(Error::NeedsWholeFrame { effect, size }))
    }
}
