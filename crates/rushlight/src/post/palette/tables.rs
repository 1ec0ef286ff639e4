//! What `palette.wgsl` looks up, worked out once for a palette.
//!
//! White light changes a colour's lightness but not its tint, which is its chroma over its
//! lightness. So a pixel's tint tells which of the palette's colours it was before it was lit, its
//! source, and its lightness tells how far along that colour's ramp it has come.

use glam::{Vec2, vec2};
use rushlight_core::Palette;

use super::{
    oklab::Oklab,
    ramps::{Ramp, cheapest},
};
use crate::gpu::Texel;

// The cells hold every tint of sRGB, with grey in the middle of one.
const TINT_CELLS: usize = 128;
const CELLS_PER_TINT: f32 = 128.0;
/// As in `palette.wgsl`.
const GREY_CELL: Vec2 = vec2(54.0, 94.0);
const LIGHTNESS_CELLS: usize = 32;
const RAMP_CELLS: usize = 256;

/// Among sources of nearly the pixel's tint, this favours one with a shade near the pixel.
const SHADE_WEIGHT: f32 = 0.02;

pub(super) struct Tables {
    /// One bit for each 24-bit colour, set if the palette has it.
    pub members: Vec<u8>,
    /// By lightness, b and a: the source's index.
    pub sources: Vec<u8>,
    /// By source and lightness: the darker and the lighter shade, then the lightness of each.
    pub steps: Vec<Texel>,
}

impl Tables {
    pub fn new(palette: &Palette) -> Self {
        let colors: Vec<Oklab> = palette.colors.iter().copied().map(Oklab::new).collect();
        let ramp = |own| Ramp::through(own, &colors, &palette.ramps);
        let ramps: Vec<Ramp> = (0..colors.len()).map(ramp).collect();
        let word = |&[r, g, b]: &[u8; 3]| u32::from_le_bytes([r, g, b, 0]);
        let words: Vec<u32> = palette.colors.iter().map(word).collect();

        let mut members = vec![0; 1 << 21];
        for word in &words {
            members[*word as usize >> 3] |= 1 << (word & 7);
        }
        let mut sources = vec![0; LIGHTNESS_CELLS * TINT_CELLS * TINT_CELLS];
        let slices = sources.chunks_mut(TINT_CELLS * TINT_CELLS);
        for (slice, lightness) in slices.zip(middles(LIGHTNESS_CELLS)) {
            fill_slice(slice, lightness, &colors, &ramps);
        }
        let step = |ramp: &Ramp, lightness| {
            let shades = ramp.around(lightness, &colors);
            let [low, high] = shades.map(|shade| colors[shade].lightness.to_bits());
            [words[shades[0]], words[shades[1]], low, high]
        };
        let steps_of = |ramp| middles(RAMP_CELLS).map(move |lightness| step(ramp, lightness));
        Self { members, sources, steps: ramps.iter().flat_map(steps_of).collect() }
    }
}

fn middles(cells: usize) -> impl Iterator<Item = f32> {
    (0..cells).map(move |cell| (cell as f32 + 0.5) / cells as f32)
}

/// A source's claim to the cells of one lightness. Its cost at a cell is `floor` plus the square
/// of the distance from `center`, all measured in cells.
struct Claim {
    source: u8,
    center: Vec2,
    floor: f32,
}

fn fill_slice(slice: &mut [u8], lightness: f32, colors: &[Oklab], ramps: &[Ramp]) {
    let cells_per_unit = CELLS_PER_TINT / lightness;
    let claim = |(source, (color, ramp)): (u8, (&Oklab, &Ramp))| {
        let shades = ramp.around(lightness, colors).map(|shade| colors[shade]);
        let mut shade =
            shades[cheapest(shades.iter().map(|shade| (shade.lightness - lightness).abs()))];
        let lit = color.dimmed_to(lightness);
        if ramp.is_given {
            // Its shifts of hue are meant, so they do not count against it.
            shade.chroma = lit.chroma;
        }
        // A weighted sum of squared distances is a squared distance from the mean, plus a constant.
        let chroma = lit.chroma.lerp(shade.chroma, SHADE_WEIGHT);
        let mean = Oklab { lightness, chroma };
        let floor = (1.0 - SHADE_WEIGHT) * lit.distance_squared(mean)
            + SHADE_WEIGHT * shade.distance_squared(mean);
        let center = chroma * cells_per_unit + GREY_CELL;
        Claim { source, center, floor: floor * cells_per_unit.powi(2) }
    };
    let mut claims: Vec<Claim> = (0..=u8::MAX).zip(colors.iter().zip(ramps)).map(claim).collect();
    claims.sort_by(|a, b| a.center.x.total_cmp(&b.center.x));
    for (y, row) in slice.chunks_mut(TINT_CELLS).enumerate() {
        fill_row(row, vec2(0.0, y as f32), &claims);
    }
}

/// Winners come in the order of their centres along a row, so the middle cell's splits the claims.
fn fill_row(row: &mut [u8], start: Vec2, claims: &[Claim]) {
    if row.is_empty() || claims.len() == 1 {
        return row.fill(claims[0].source);
    }
    let middle = row.len() / 2;
    let cell = start + vec2(middle as f32, 0.0);
    let cost = |claim: &Claim| claim.floor + claim.center.distance_squared(cell);
    let winner = cheapest(claims.iter().map(cost));
    row[middle] = claims[winner].source;
    fill_row(&mut row[..middle], start, &claims[..=winner]);
    fill_row(&mut row[middle + 1..], cell + Vec2::X, &claims[winner..]);
}

crate::gpu::mirrors! {
    crate::post::output::SOURCES;
    const TINT_CELLS, CELLS_PER_TINT, LIGHTNESS_CELLS, RAMP_CELLS;
}
