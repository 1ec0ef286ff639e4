//! Decodes the cells of a tile layer.

use std::io::{self, Read};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2};
use ruzstd::decoding::StreamingDecoder;

use super::node::{Node, SAVE_AGAIN};
use crate::{
    error::{Place, Result, excerpt},
    limits,
};

/// A rectangle of cells: a whole layer, or one chunk of an infinite one.
#[derive(Debug)]
pub(crate) struct Block {
    pub place: Place,
    origin: IVec2,
    width: usize,
    gids: Vec<u32>,
}

impl Block {
    /// Each cell that holds a tile, with that tile's global id and flags.
    pub fn filled(&self) -> impl Iterator<Item = (IVec2, u32)> {
        self.gids.chunks(self.width.max(1)).zip(0..).flat_map(move |(row, y)| {
            let cells = row.iter().zip(0..).filter(|(gid, _)| **gid & super::ID_BITS != 0);
            cells.map(move |(gid, x)| (self.origin + IVec2::new(x, y), *gid))
        })
    }
}

#[derive(Clone, Copy)]
enum Compression {
    Zlib,
    Gzip,
    Zstd,
}

/// Reads a layer's blocks, and adds their cells to `cells_read`.
pub(super) fn read(layer: &Node, map_size: UVec2, cells_read: &mut u64) -> Result<Vec<Block>> {
    let Some(data) = layer.child("data") else { return Err(layer.lacks("data")) };
    let is_base64 = data.choice("encoding", &[("csv", false), ("base64", true)])? == Some(true);
    let compressions =
        [("zlib", Compression::Zlib), ("gzip", Compression::Gzip), ("zstd", Compression::Zstd)];
    let compression = data.choice("compression", &compressions)?;
    let mut block = |extent: &Node, cells: &Node, origin: IVec2| {
        let width = extent.count("width")?.unwrap_or(map_size.x);
        let height = extent.count("height")?.unwrap_or(map_size.y);
        let count = u64::from(width) * u64::from(height);
        *cells_read = cells_read.saturating_add(count);
        if *cells_read > limits::CELLS {
            let most = limits::CELLS;
            let cause = format!("with these {width}×{height}, the layers hold over {most} cells");
            return Err(extent.place.error(cause).help("make the map smaller, or merge layers"));
        }
        let count = count as usize;
        let gids = match is_base64 {
            true => from_base64(&cells.content, compression, count),
            false => from_csv(&cells.content, count),
        };
        let name = excerpt(layer.text("name"));
        let cause = match gids {
            Ok(gids) if gids.len() == count => {
                let place = cells.place.clone();
                return Ok(Block { place, origin, width: width as usize, gids });
            }
            Ok(gids) if gids.len() > count => format!("are more than its {width}×{height}"),
            Ok(gids) => format!("number {}, but it is {width}×{height}", gids.len()),
            Err(error) => format!("cannot be decoded: {error}"),
        };
        Err(cells.place.error(format!("the cells of layer `{name}` {cause}")).help(SAVE_AGAIN))
    };
    let origin = |node: &Node| node.pair(["x", "y"], 0.0).map(|origin| origin.as_ivec2());
    let layer_origin = origin(layer)?;
    if data.child("chunk").is_none() && !data.content.trim().is_empty() {
        return Ok(vec![block(layer, data, layer_origin)?]);
    }
    data.all("chunk").map(|chunk| block(chunk, chunk, layer_origin + origin(chunk)?)).collect()
}

/// Stops one past `count`, which is enough to tell that there are too many.
fn from_csv(text: &str, count: usize) -> io::Result<Vec<u32>> {
    let fields = text.split([',', '\n']).map(str::trim_ascii).filter(|field| !field.is_empty());
    let invalid = |field| io::Error::other(format!("{:?} is not a tile's id", excerpt(field)));
    fields.take(count + 1).map(|field| gid(field).ok_or_else(|| invalid(field))).collect()
}

/// A script that rewrites a JSON map may leave `7` as `7.0` or `"7"`.
fn gid(field: &str) -> Option<u32> {
    field.trim_matches('"').trim_end_matches(".0").parse().ok()
}

fn from_base64(text: &str, compression: Option<Compression>, count: usize) -> io::Result<Vec<u32>> {
    let digits = text.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    let packed = STANDARD_NO_PAD.decode(digits.collect::<Vec<u8>>()).map_err(io::Error::other)?;
    let packed = packed.as_slice();
    let stream: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some(Compression::Zlib) => Box::new(ZlibDecoder::new(packed)),
        Some(Compression::Gzip) => Box::new(GzDecoder::new(packed)),
        Some(Compression::Zstd) => {
            Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?)
        }
    };
    let mut bytes = Vec::new();
    stream.take(4 * (count as u64 + 1)).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
