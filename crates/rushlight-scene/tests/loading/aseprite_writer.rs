//! Writes Aseprite files for tests, chunk by chunk.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};

pub const VISIBLE: u16 = 1;
pub const IMAGE: u16 = 0;
pub const GROUP: u16 = 1;
pub const TILEMAP: u16 = 2;

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn text(name: &str) -> Vec<u8> {
    [&words(&[name.len() as u16]), name.as_bytes()].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn block(mark: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 6]), words(&[mark]), body].concat()
}

/// Groups have their own opacity, and index 0 is transparent.
pub fn file([width, height]: [u16; 2], bits: u16, frames: &[Vec<u8>]) -> Vec<u8> {
    let header = words(&[frames.len() as u16, width, height, bits, 3]);
    block(0xa5e0, &[&header, &[0; 112], &frames.concat()])
}

pub fn frame(milliseconds: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    block(0xf1fa, &[&words(&[chunks.len() as u16, milliseconds, 0, 0, 0]), &chunks.concat()])
}

pub fn layer(name: &str, [flags, kind, level, mode, opacity]: [u16; 5]) -> Vec<u8> {
    block(0x2004, &[&words(&[flags, kind, level, 0, 0, mode, opacity, 0]), &text(name), &[0; 4]])
}

pub fn plain_layer() -> Vec<u8> {
    layer("art", [VISIBLE, IMAGE, 0, 0, 255])
}

fn any_cel(layer: u16, [x, z]: [i16; 2], kind: u16, body: &[&[u8]]) -> Vec<u8> {
    let (place, kind) = (words(&[layer, x as u16, 0]), words(&[kind, z as u16]));
    block(0x2005, &[&place, &[255], &kind, &[0; 5], &body.concat()])
}

pub fn cel(layer: u16, x_and_z: [i16; 2], size: [u16; 2], pixels: &[u8]) -> Vec<u8> {
    any_cel(layer, x_and_z, 2, &[&words(&size), &packed(pixels)])
}

pub fn link(layer: u16, frame: u16) -> Vec<u8> {
    any_cel(layer, [0, 0], 1, &[&words(&[frame])])
}

/// One row of tiles. Bits 8, 9 and 10 flip x, y and the diagonal.
pub fn tilemap(layer: u16, tiles: &[u32]) -> Vec<u8> {
    let (size, masks) = (words(&[tiles.len() as u16, 1, 32]), dwords(&[255, 256, 512, 1024]));
    any_cel(layer, [0, 0], 3, &[&size, &masks, &[0; 10], &packed(&dwords(tiles))])
}

pub fn tileset(count: u32, size: [u16; 2], pixels: &[u8]) -> Vec<u8> {
    let pixels = packed(pixels);
    let length = dwords(&[pixels.len() as u32]);
    block(0x2023, &[&dwords(&[0, 6, count]), &words(&size), &[0; 18], &length, &pixels])
}

pub fn palette(colors: &[[u8; 4]]) -> Vec<u8> {
    let entries: Vec<_> = colors.iter().map(|color| [&[0, 0], &color[..]].concat()).collect();
    let count = colors.len() as u32;
    block(0x2019, &[&dwords(&[count, 0, count - 1, 0, 0]), &entries.concat()])
}

pub fn tag(name: &str, frames: [u16; 2], direction: u8, repeat: u16) -> Vec<u8> {
    let (start, repeat) = (words(&[1, 0, 0, 0, 0, frames[0], frames[1]]), words(&[repeat]));
    block(0x2018, &[&start, &[direction], &repeat, &[0; 10], &text(name)])
}
