//! Turns pixels into indices. The index depends only on a pixel's colour and its place, so what
//! stands still cannot flicker.

use quantette::{
    PaletteBuf,
    color_map::{IndexedColorMap, NearestNeighborColorMap},
    deps::palette::Lab,
};
use rushlight::{Picture, glam::Vec3};

use super::{
    census::{ALL_COLORS, Census, key},
    quantize::{lab, quantize},
};

const SLOTS: usize = 256;
const CLEAR: u8 = 0;
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Two indices, and how many pixels in 16 take the second, then 1. All zero until worked out.
type Mix = [u8; 4];

/// The colours of all frames.
pub struct SharedPalette {
    /// The first is the transparent one, if any pixel is.
    colors: Vec<[u8; 3]>,
    has_clear: bool,
    /// `None` if every colour is there.
    nearest: Option<NearestNeighborColorMap<Lab, f32, 3>>,
    mixes: Vec<Mix>,
}

impl SharedPalette {
    pub fn new(census: Census) -> Self {
        let has_clear = census.has_clear;
        let mut opaque: Vec<_> = census.colors().map(|(color, _)| color).take(SLOTS + 1).collect();
        let mut nearest = None;
        if opaque.len() + usize::from(has_clear) > SLOTS {
            // A free slot lets a frame leave pixels as they were.
            opaque = quantize(&census, SLOTS - 1);
            let labs = PaletteBuf::new(opaque.iter().copied().map(lab).collect());
            nearest = Some(NearestNeighborColorMap::new(labs.expect("it has 1 to 255 colours")));
        }
        drop(census);
        let mut colors = vec![[0; 3]; has_clear.into()];
        let mut mixes = vec![[0; 4]; ALL_COLORS];
        for [r, g, b] in opaque {
            if let Some(key) = key([r, g, b, u8::MAX]) {
                mixes[key] = [colors.len() as u8, 0, 0, 1];
            }
            colors.push([r, g, b]);
        }
        colors.resize(SLOTS, [0; 3]);
        Self { colors, has_clear, nearest, mixes }
    }

    pub fn bytes(&self) -> &[u8] {
        self.colors.as_flattened()
    }

    /// The index of transparent pixels, if there are any.
    pub fn clear(&self) -> Option<u8> {
        self.has_clear.then_some(CLEAR)
    }

    pub fn index(&mut self, picture: &Picture<u8>) -> Vec<u8> {
        let mut indices = Vec::with_capacity(picture.pixels.len());
        for (y, row) in picture.pixels.chunks(picture.size.x as usize).enumerate() {
            indices.extend(row.iter().enumerate().map(|(x, &pixel)| {
                let Some(key) = key(pixel) else { return CLEAR };
                if self.mixes[key] == [0; 4] {
                    self.mixes[key] = self.mix(pixel);
                }
                let [first, second, share, _] = self.mixes[key];
                if BAYER[y % 4][x % 4] < share { second } else { first }
            }));
        }
        indices
    }

    /// The nearest colour, and the next one that lies beyond the pixel's own.
    #[cold]
    fn mix(&self, [r, g, b, _]: [u8; 4]) -> Mix {
        let Some(nearest) = &self.nearest else { return [0; 4] };
        let point = |lab: Lab| Vec3::new(lab.l, lab.a, lab.b);
        let find = |Vec3 { x, y, z }| nearest.palette_index(&Lab::new(x, y, z));
        let wanted = point(lab([r, g, b]));
        let first = find(wanted);
        let from = point(nearest.palette()[first]);
        let mut beyond =
            [2.0, 4.0, 8.0, 16.0].into_iter().map(|reach| find(from.lerp(wanted, reach)));
        let second = beyond.find(|&index| index != first).unwrap_or(first);
        let step = point(nearest.palette()[second]) - from;
        let share = (wanted - from).dot(step) / step.length_squared().max(f32::EPSILON);
        let skipped = u8::from(self.has_clear);
        [first + skipped, second + skipped, (share * 16.0).round() as u8, 1]
    }
}
