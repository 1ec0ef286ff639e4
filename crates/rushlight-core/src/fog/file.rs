//! The saved form of a [`FogMemory`]. All numbers are little-endian.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8 | `RUSHFOG\n` |
//! | 4 | the format's version, 1 |
//! | the rest | a zlib stream, whose checksum guards what follows |
//!
//! The stream holds the side of a cell as an `f32`, then each block in reading order: its
//! column and row as `i32`s, and its 16×16 cells row by row, a byte each.

use glam::IVec2;
use miniz_oxide::{
    DataFormat, MZFlush, MZStatus,
    deflate::compress_to_vec_zlib,
    inflate::stream::{InflateState, inflate},
};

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
        let mut stream = Unpacker::new(stream);
        let cell = stream.next().ok().flatten().ok_or_else(damaged)?;
        let (mut memory, mut last) = (Self::new(f32::from_le_bytes(cell))?, None);
        while let Some(record) = stream.next::<RECORD>().map_err(|()| damaged())? {
            let [x0, x1, x2, x3, y0, y1, y2, y3, cells @ ..] = record;
            let key = IVec2::from([[x0, x1, x2, x3], [y0, y1, y2, y3]].map(i32::from_le_bytes));
            let is_far = key.min_element() < -FURTHEST_BLOCK || key.max_element() > FURTHEST_BLOCK;
            if is_far || last.replace((key.y, key.x)) >= Some((key.y, key.x)) {
                return Err(damaged());
            }
            if stream.unpacked / RECORD as u64 > Self::MAX_CELLS / BLOCK_CELLS as u64 {
                return Err(refusal(&format!("hold over {} cells", Self::MAX_CELLS)));
            }
            memory.store(key, cells);
        }
        Ok(memory)
    }
}

/// Unpacks a zlib stream a little at a time, so that damage is found before memory is spent.
struct Unpacker<'a> {
    state: Box<InflateState>,
    rest: &'a [u8],
    unpacked: u64,
}

impl<'a> Unpacker<'a> {
    fn new(stream: &'a [u8]) -> Self {
        Self { state: InflateState::new_boxed(DataFormat::Zlib), rest: stream, unpacked: 0 }
    }

    /// The next bytes, or `None` at a sound end.
    fn next<const N: usize>(&mut self) -> Result<Option<[u8; N]>, ()> {
        let (mut bytes, mut filled) = ([0; N], 0);
        while filled < N {
            let step = inflate(&mut self.state, self.rest, &mut bytes[filled..], MZFlush::None);
            self.rest = &self.rest[step.bytes_consumed..];
            filled += step.bytes_written;
            match step.status {
                Ok(MZStatus::StreamEnd) if filled == 0 => return Ok(None),
                Ok(_) if step.bytes_consumed + step.bytes_written > 0 => {}
                // The stream reports that it needs input while it still has bytes to give.
                Err(miniz_oxide::MZError::Buf) if step.bytes_written > 0 => {}
                _ => return Err(()),
            }
        }
        self.unpacked += N as u64;
        Ok(Some(bytes))
    }
}
