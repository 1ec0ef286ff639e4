//! The pixels in which a picture differs from the one before. All later work is on these alone.

use std::{io, iter};

use lz4_flex::block::{compress_prepend_size, decompress_size_prepended};

/// Each block of pixels has one word that marks those that changed.
const BLOCK: usize = u64::BITS as usize;

/// For each block in turn, its word and then the marked pixels.
pub struct Changes(Vec<u8>);

impl Changes {
    pub fn between(shown: &[[u8; 4]], next: &[[u8; 4]]) -> Self {
        let mut bytes = Vec::with_capacity(size_of_val(next) + next.len() / 8 + 8);
        for (shown, next) in shown.chunks(BLOCK).zip(next.chunks(BLOCK)) {
            let (mut marks, mut changed, mut count) = (0_u64, [[0; 4]; BLOCK], 0);
            if shown != next {
                // Which pixels change is too random for a branch.
                for (bit, (old, new)) in shown.iter().zip(next).enumerate() {
                    changed[count % BLOCK] = *new;
                    count += usize::from(old != new);
                    marks |= u64::from(old != new) << bit;
                }
            }
            bytes.extend(marks.to_le_bytes());
            bytes.extend(changed[..count].as_flattened());
        }
        Self(bytes)
    }

    /// Visits the index and the new value of each pixel, in rising order.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize, [u8; 4])) {
        let (mut rest, mut first) = (&self.0[..], 0);
        while let Some((marks, after)) = rest.split_first_chunk() {
            let marks = u64::from_le_bytes(*marks);
            let (pixels, after) = after.split_at(4 * marks.count_ones() as usize);
            let unvisited =
                iter::successors(Some(marks), |marks| Some(marks & marks.wrapping_sub(1)));
            for (&pixel, marks) in pixels.as_chunks().0.iter().zip(unvisited) {
                visit(first + marks.trailing_zeros() as usize, pixel);
            }
            (rest, first) = (after, first + BLOCK);
        }
    }

    pub fn pack(self) -> Vec<u8> {
        compress_prepend_size(&self.0)
    }

    pub fn unpack(packed: &[u8]) -> io::Result<Self> {
        decompress_size_prepended(packed).map(Self).map_err(io::Error::other)
    }
}
