//! Turns pixels into indices. The index depends only on a pixel's colour and its place, so what
//! stands still cannot flicker.

use std::hint::select_unpredictable;

use quantette::{
    PaletteBuf,
    color_map::{IndexedColorMap, NearestNeighborColorMap},
    deps::palette::Lab,
};
use rushlight::Vec3;

use super::{
    census::{ALL_COLORS, Census, key},
    changes::Changes,
    quantize::{lab, quantize},
};

const SLOTS: usize = 256;
pub const CLEAR: u8 = 0;
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Two indices, and how many pixels in 16 take the second, then 1. All zero until worked out.
type Mix = [u8; 4];

/// The colours of all frames.
pub struct SharedPalette {
    /// The first is the transparent one, if any pixel is.
    colors: Vec<[u8; 3]>,
    used: usize,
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
        let used = colors.len();
        colors.resize(SLOTS, [0; 3]);
        Self { colors, used, has_clear, nearest, mixes }
    }

    pub fn bytes(&self) -> &[u8] {
        self.colors.as_flattened()
    }

    /// The index of transparent pixels, if there are any.
    pub fn clear(&self) -> Option<u8> {
        self.has_clear.then_some(CLEAR)
    }

    /// An index that no colour has, if there is one.
    pub fn spare(&self) -> Option<u8> {
        (self.used < SLOTS).then_some(u8::MAX)
    }

    /// Makes the changes to a picture of indices that has this width.
    pub fn apply(&mut self, changes: &Changes, indices: &mut [u8], width: usize) {
        let (mut y, mut row_start) = (0, 0);
        changes.for_each(|at, pixel| {
            while at >= row_start + width {
                (y, row_start) = (y + 1, row_start + width);
            }
            indices[at] = self.index(pixel, BAYER[y % 4][(at - row_start) % 4]);
        });
    }

    #[inline]
    fn index(&mut self, pixel: [u8; 4], threshold: u8) -> u8 {
        let Some(key) = key(pixel) else { return CLEAR };
        if self.mixes[key] == [0; 4] {
            self.mixes[key] = self.mix(pixel);
        }
        let [first, second, share, _] = self.mixes[key];
        select_unpredictable(threshold < share, second, first)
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
