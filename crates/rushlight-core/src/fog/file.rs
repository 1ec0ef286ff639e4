//! The saved form of a [`FogMemory`]. All numbers are little-endian.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8 | `RUSHFOG\n` |
//! | 4 | the format's version, 1 |
//! | the rest | a zlib stream, whose checksum guards what follows |
//!
//! The stream holds the side of a cell as an `f32`, then each block: its column and row as `i32`s,
//! and its 16×16 cells row by row, a byte each.

use glam::IVec2;
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};

use super::{FogMemory, memory::BLOCK_CELLS};
use crate::InputError;

const MAGIC: &[u8; 8] = b"RUSHFOG\n";
const VERSION: u32 = 1;
const RECORD: usize = 8 + BLOCK_CELLS;
/// No block lies further out, so that its cells' coordinates fit an `i32`.
const FURTHEST_BLOCK: i32 = 1 << 26;

impl FogMemory {
    /// The memory in a versioned format. Equal memories give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut blocks: Vec<_> = self.blocks.iter().collect();
        blocks.sort_unstable_by_key(|(key, _)| (key.y, key.x));
        let mut body = self.cell().to_le_bytes().to_vec();
        for (key, block) in blocks {
            body.extend(key.to_array().map(i32::to_le_bytes).as_flattened());
            body.extend(block.cells);
        }
        [MAGIC, &VERSION.to_le_bytes()[..], &compress_to_vec_zlib(&body, 3)].concat()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, and refuses anything cut off or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        let refusal = |problem: &str| InputError::new("bytes", problem).about("saved fog");
        let damaged = || refusal("are cut off or damaged");
        let (magic, rest) = bytes.split_first_chunk().ok_or_else(damaged)?;
        if magic != MAGIC {
            return Err(refusal("do not start as saved fog does"));
        }
        let (version, stream) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(refusal(&format!(
                "are in version {version}, but this release reads {VERSION}"
            )));
        }
        let limit = Self::MAX_CELLS as usize / BLOCK_CELLS * RECORD + 4;
        let body = decompress_to_vec_zlib_with_limit(stream, limit).map_err(|_| damaged())?;
        let (cell, records) = body.split_first_chunk().ok_or_else(damaged)?;
        let (records, []) = records.as_chunks::<RECORD>() else { return Err(damaged()) };
        let mut memory = Self::new(f32::from_le_bytes(*cell))?;
        for [x0, x1, x2, x3, y0, y1, y2, y3, cells @ ..] in records.iter().copied() {
            let key = IVec2::from([[x0, x1, x2, x3], [y0, y1, y2, y3]].map(i32::from_le_bytes));
            if key.min_element() < -FURTHEST_BLOCK || key.max_element() > FURTHEST_BLOCK {
                return Err(damaged());
            }
            memory.store(key, cells);
        }
        Ok(memory)
    }
}
