//! The palette, and the few tools that every tile is painted with.

use crate::canvas::{Canvas, Rgba};

/// The side of a tile in pixels.
pub const TILE: i32 = 16;
pub const CLEAR: Rgba = [0; 4];

/// Colours from dark to light. Shadows lean to violet and highlights to yellow.
#[derive(Clone, Copy)]
pub struct Ramp(pub &'static [u32]);

pub const STONE: Ramp =
    Ramp(&[0x24212e, 0x3b3848, 0x565361, 0x6c6975, 0x7b7882, 0x89868e, 0x9b989c, 0xb8b4b0]);
pub const BRICK: Ramp =
    Ramp(&[0x241e29, 0x40363f, 0x62545a, 0x78686a, 0x897876, 0x998882, 0xad9d92, 0xc8baa8]);
pub const EARTH: Ramp =
    Ramp(&[0x24212e, 0x434152, 0x545366, 0x636376, 0x707184, 0x7d7f91, 0x9094a3]);
pub const WOOD: Ramp = Ramp(&[0x38221f, 0x5c3a2a, 0x835634, 0xa6743f, 0xc79758]);
pub const CLOTH: Ramp = Ramp(&[0x451628, 0x701e30, 0x8f2836, 0xb03c3e]);
pub const GOLD: Ramp = Ramp(&[0x96662c, 0xd4a044, 0xf8dc84]);
pub const MOSS: Ramp = Ramp(&[0x3c5440, 0x55744a, 0x76955a]);
pub const LEAF: Ramp = Ramp(&[0x16302e, 0x1e4838, 0x2c6440, 0x468444, 0x74a848, 0xb0cc5c]);
pub const WATER: Ramp = Ramp(&[0x173458, 0x204c7c, 0x2a6496, 0x4690bc, 0x9ad4ec]);
pub const FLAME: Ramp = Ramp(&[0xd8481c, 0xff8c24, 0xffd058, 0xfff8d0]);
pub const ICE: Ramp = Ramp(&[0x1c5c9c, 0x2ca4dc, 0x78e4f8, 0xe8ffff]);
pub const AMETHYST: Ramp = Ramp(&[0x64289c, 0xb048d8, 0xec90f4, 0xffe8ff]);
pub const VENOM: Ramp = Ramp(&[0x1c7c50, 0x3cc868, 0x9cf488, 0xecffd0]);
const CLOAK: Ramp = Ramp(&[0x24406c, 0x38649c, 0x5890c4]);
pub const SKIN: Ramp = Ramp(&[0xc88c68, 0xf4c49c]);

impl Ramp {
    /// The colour at this step, or at the nearest end.
    pub fn at(self, step: i32) -> Rgba {
        rgb(self.0[(step.max(0) as usize).min(self.0.len() - 1)])
    }
}

pub const fn rgb(color: u32) -> Rgba {
    (color << 8 | 0xff).to_be_bytes()
}

pub fn shadow(alpha: u8) -> Rgba {
    [10, 8, 20, alpha]
}

pub fn tile(paint: impl FnMut(i32, i32) -> Rgba) -> Canvas {
    Canvas::from_fn(TILE, TILE, paint)
}

/// A number below `count` that looks random, and depends only on `keys`.
pub fn pick(count: i32, keys: &[i32]) -> i32 {
    let mix = |hash: u32, key: &i32| {
        let hash = (hash ^ key.cast_unsigned()).wrapping_mul(0x9e37_79b1);
        (hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b).rotate_left(13)
    };
    (keys.iter().fold(0x51ed, mix) >> 8).cast_signed() % count
}

/// Spells a tile in the palette.
pub fn sketch(rows: &str, glow: Ramp) -> Canvas {
    sketch_on([TILE; 2], rows, glow)
}

/// Spells a picture of this size in the palette. Digits are steps of stone, and other runs of
/// letters are steps of the ramps below. `glow` is the ramp for `w` to `z`.
pub fn sketch_on(size: [i32; 2], rows: &str, glow: Ramp) -> Canvas {
    let ramps = [
        ("01234567", STONE),
        ("abcde", WOOD),
        ("fgh", GOLD),
        ("ijk", CLOAK),
        ("mn", SKIN),
        ("pqrs", CLOTH),
        ("wxyz", glow),
        ("WXYZ", FLAME),
    ];
    spell_on(size, rows, |letter| match letter {
        '.' => CLEAR,
        '-' => shadow(90),
        _ => ramps
            .iter()
            .find_map(|(letters, ramp)| Some(ramp.at(letters.find(letter)? as i32)))
            .expect("a sketch uses only the palette's letters"),
    })
}

/// Paints rows of letters, centred on the bottom of a tile.
pub fn spell(rows: &str, color: impl Fn(char) -> Rgba) -> Canvas {
    spell_on([TILE; 2], rows, color)
}

fn spell_on([width, height]: [i32; 2], rows: &str, color: impl Fn(char) -> Rgba) -> Canvas {
    let rows: Vec<&[u8]> = rows.split_whitespace().map(str::as_bytes).collect();
    let letter = |x: i32, y: i32| {
        let row = rows.get(usize::try_from(y - height + rows.len() as i32).ok()?)?;
        row.get(usize::try_from(x - (width - row.len() as i32) / 2).ok()?).map(|&byte| byte as char)
    };
    Canvas::from_fn(width, height, |x, y| letter(x, y).map_or(CLEAR, &color))
}
