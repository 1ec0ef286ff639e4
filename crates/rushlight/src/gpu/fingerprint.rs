//! Tells whether what a kept texture was made from has changed.

use std::hash::{BuildHasher, Hash};

use bytemuck::Pod;
use rustc_hash::FxBuildHasher;

/// A hash of something, and of the very bits of some numbers.
pub(crate) fn fingerprint<T: Pod>(thing: impl Hash, numbers: &[T]) -> u64 {
    FxBuildHasher.hash_one((thing, bytemuck::cast_slice::<T, u8>(numbers)))
}
