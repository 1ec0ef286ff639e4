//! Damages files in ways that mostly keep their structure, so that the damage reaches deep.

use std::{
    io::{Read, Write},
    ops::Range,
};

use fastrand::Rng;
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

const NUMBERS: &str = "0 -1 1 2 3 0.5 1e-30 1e-6 1e30 1e999 nan inf 255 16384 65536 9999999 \
                       999999999 2147483647 -2147483648 4294967295 18446744073709551615";
const VALUES: [&str; 8] = ["[]", "{}", "null", "true", "\"\"", "\"é€\"", "[[]]", "[0, 0]"];

pub fn damaged(whole: &[u8], random: &mut Rng) -> Vec<u8> {
    match whole {
        [b'R', b'U', b'S', b'H', b'F', b'O', b'G', ..] if random.u8(..8) > 0 => fog(whole, random),
        [b'g', b'l', b'T', b'F', ..] if random.bool() => glb(whole, random),
        [_, _, _, _, 0xe0, 0xa5, ..] if random.u8(..8) > 0 => aseprite(whole, random),
        _ if str::from_utf8(whole).is_ok() => repeatedly(whole, text, random),
        _ => repeatedly(whole, binary, random),
    }
}

fn repeatedly(whole: &[u8], damage: fn(&mut Vec<u8>, &mut Rng), random: &mut Rng) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for _ in 0..random.u8(..6).saturating_sub(2).max(1) {
        if !bytes.is_empty() {
            damage(&mut bytes, random);
        }
    }
    bytes
}

fn binary(bytes: &mut Vec<u8>, random: &mut Rng) {
    // Headers come first, and say the most.
    let end = if random.bool() { bytes.len() } else { bytes.len().min(48) };
    let at = random.usize(..end);
    let stretch = at..bytes.len().min(at + random.usize(1..20));
    match random.u8(..12) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(stretch)),
        2 => bytes[at] = random.u8(..),
        _ => {
            let numbers = [0, 1, 2, 3, 127, 255, 0x7fff, 0x8000, 0x7f80_0000, 0x7fff_ffff, !0_u32];
            let number = random.choice(numbers).unwrap().to_le_bytes();
            let width = 1 << random.u8(..3);
            bytes[at..].iter_mut().zip(&number[..width]).for_each(|(byte, new)| *byte = *new);
        }
    }
}

/// XML, JSON, TOML or lines.
fn text(bytes: &mut Vec<u8>, random: &mut Rng) {
    let numbers = runs(bytes, |byte| byte.is_ascii_digit() || byte == b'.');
    let words = runs(bytes, |byte| byte.is_ascii_alphabetic() || byte == b'_');
    let (parts, mut lines) = (parts(bytes), runs(bytes, |byte| byte != b'\n'));
    lines.iter_mut().for_each(|line| line.end = bytes.len().min(line.end + 1));
    // The cells of a large map would otherwise take nearly all of the damage.
    let is_cell = |number: &&Range<usize>| bytes[..number.start].ends_with(b",");
    let named: Vec<_> = numbers.iter().filter(|it| !is_cell(it)).cloned().collect();
    let lists = [&numbers, &named, &named, &named, &words, &parts, &parts, &lines];
    let list = random.usize(..lists.len());
    let mut pick = || random.choice(lists[list]).cloned();
    let (Some(place), Some(other)) = (pick(), pick()) else { return binary(bytes, random) };
    let new = match (list, random.u8(..8)) {
        (_, 0) => return binary(bytes, random),
        (..4, 1) | (4.., 1 | 2) => bytes[other].to_vec(),
        (..4, _) => random.choice(NUMBERS.split(' ').collect::<Vec<_>>()).unwrap().into(),
        (4, _) => bytes[other].to_vec(),
        (_, 3) => bytes[place.clone()].repeat(2),
        (_, 4) => [&bytes[place.clone()], b",", &bytes[place.clone()]].concat(),
        (_, 5) => Vec::new(),
        _ => random.choice(VALUES).unwrap().into(),
    };
    bytes.splice(place, new);
}

fn runs(bytes: &[u8], belongs: fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let chunks = bytes.chunk_by(|&first, &second| belongs(first) == belongs(second));
    let spans = chunks.map(|chunk| {
        end += chunk.len();
        end - chunk.len()..end
    });
    spans.filter(|span| belongs(bytes[span.start])).collect()
}

/// Strings, lists, tables and whole elements.
fn parts(bytes: &[u8]) -> Vec<Range<usize>> {
    let (mut parts, mut open, mut quote) = (Vec::new(), Vec::new(), None);
    for at in 0..bytes.len() {
        let (start, end) = match &bytes[at..] {
            [b'"', ..] if quote.is_some() => (quote.take(), at + 1),
            [b'"', ..] => (quote.replace(at), at),
            _ if quote.is_some() => continue,
            [b']' | b'}', ..] => (open.pop(), at + 1),
            [b'<', b'/', ..] | [b'/' | b'?', b'>', ..] => {
                let length = bytes[at..].iter().position(|&byte| byte == b'>').unwrap_or(0);
                (open.pop(), at + length + 1)
            }
            [b'[' | b'{' | b'<', ..] => {
                open.push(at);
                continue;
            }
            _ => continue,
        };
        parts.extend(start.map(|start| start..end));
    }
    parts
}

fn dword(bytes: &[u8]) -> usize {
    u32::from_le_bytes(*bytes.first_chunk().unwrap()) as usize
}

/// Damages what lies under the checksum.
fn fog(whole: &[u8], random: &mut Rng) -> Vec<u8> {
    let (head, mut body) = (whole[..12].to_vec(), Vec::new());
    ZlibDecoder::new(&whole[12..]).read_to_end(&mut body).unwrap();
    let mut file = ZlibEncoder::new(head, Compression::fast());
    file.write_all(&repeatedly(&body, binary, random)).unwrap();
    file.finish().unwrap()
}

/// Damages the JSON, and keeps the lengths right.
fn glb(whole: &[u8], random: &mut Rng) -> Vec<u8> {
    let (json, rest) = whole[20..].split_at(dword(&whole[12..]));
    let mut json = repeatedly(json, text, random);
    json.resize(json.len().next_multiple_of(4), b' ');
    let lengths = [20 + json.len() + rest.len(), json.len()].map(|it| (it as u32).to_le_bytes());
    [&whole[..8], lengths.as_flattened(), b"JSON", &json, rest].concat()
}

/// Damages, repeats, drops or moves the chunks of one frame, and keeps the lengths right.
fn aseprite(whole: &[u8], random: &mut Rng) -> Vec<u8> {
    let blocks = |mut rest: &[u8]| {
        let next = || rest.split_off(..dword(rest.get(..4)?)).map(|block| block[4..].to_vec());
        std::iter::from_fn(next).collect::<Vec<_>>()
    };
    let joined = |blocks: Vec<Vec<u8>>| {
        let sized = |block: Vec<u8>| [&(block.len() as u32 + 4).to_le_bytes()[..], &block].concat();
        blocks.into_iter().flat_map(sized).collect::<Vec<_>>()
    };
    let mut frames = blocks(&whole[128..]);
    let index = if random.bool() { 0 } else { random.usize(..frames.len()) };
    let frame = &mut frames[index];
    let mut chunks = blocks(&frame[12..]);
    if !chunks.is_empty() {
        let [one, other] = [(); 2].map(|()| random.usize(..chunks.len()));
        match random.u8(..8) {
            0 => drop(chunks.remove(one)),
            1 => chunks.insert(other, chunks[one].clone()),
            2 => chunks.swap(one, other),
            _ => chunks[one] = repeatedly(&chunks[one], binary, random),
        }
    }
    let count = (chunks.len() as u32).to_le_bytes();
    *frame = [&frame[..8], &count, &joined(chunks)].concat();
    [&whole[..128], &joined(frames)].concat()
}
