//! Chooses a few colours to stand for many. Distances are measured in CIELAB.

use quantette::{
    PaletteSize,
    deps::palette::{FromColor, Lab, Srgb},
    kmeans::{Kmeans, KmeansOptions},
    wu::{BinnerF32x3, WuF32x3},
};

use super::census::Census;

/// At least one colour, and at most `most`, which must be over 100.
pub fn quantize(census: &Census, most: usize) -> Vec<[u8; 3]> {
    // A flat area, such as a background, stays exact and so free of dither.
    let pixels: u64 = census.colors().map(|(_, count)| u64::from(count)).sum();
    let is_common = |&(_, count): &([u8; 3], u32)| u64::from(count) * 100 > pixels;
    let mut colors: Vec<_> = census.colors().filter(is_common).map(|(color, _)| color).collect();

    let samples = samples(|| census.colors().filter(|color| !is_common(color)));
    let bins = BinnerF32x3::<160, 48, 48>::new([(0.0, 100.0), (-110.0, 110.0), (-110.0, 110.0)]);
    let boxes = WuF32x3::run_slice(&samples, bins).expect("the samples are few");
    let first_guess = boxes.palette(PaletteSize::from_usize_clamped(most - colors.len()));
    let refined = Kmeans::run_slice(&samples, first_guess, KmeansOptions::new());
    let refined = refined.expect("the samples are few").into_palette();
    colors.extend(refined.iter().map(|&lab| <[u8; 3]>::from(Srgb::from_color(lab).into_format())));
    colors
}

pub fn lab(color: [u8; 3]) -> Lab {
    Lab::from_color(Srgb::from(color).into_linear::<f32>())
}

/// Picks colours by the square root of their counts, so that a small thing keeps its own.
fn samples<I: Iterator<Item = ([u8; 3], u32)>>(colors: impl Fn() -> I) -> Vec<Lab> {
    const SAMPLES: f64 = 250_000.0;
    let weight = |count: u32| f64::from(count).sqrt();
    let scale = SAMPLES / colors().map(|(_, count)| weight(count)).sum::<f64>();
    let (mut samples, mut due) = (Vec::new(), 0.0);
    for (color, count) in colors() {
        due += weight(count) * scale;
        if due as usize > samples.len() {
            samples.resize(due as usize, lab(color));
        }
    }
    samples
}
