//! Which colours stand in for each colour as its light falls and rises.

use glam::Vec2;

use super::oklab::Oklab;

// A ramp would rather skip a lightness than fill it with a grey or another hue.
const CHROMA_WEIGHT: f32 = 3.0;
const HUE_WEIGHT: f32 = 6.0;
/// With less chroma than this, a colour is partly grey.
const CHROMA_OF_A_HUE: f32 = 0.03;
/// At how many lightnesses a ramp's shades are sought.
const SOUGHT_SHADES: u16 = 64;
/// A darkest colour with less chroma than this is the palette's black, and ends every ramp.
const MOST_CHROMA_OF_BLACK: f32 = 0.05;

pub(super) struct Ramp {
    /// Indices of colours, from dark to light. Never empty.
    shades: Vec<usize>,
    pub is_given: bool,
}

impl Ramp {
    /// The first of the `given` ramps that holds colour `own`, or else one found from its hue.
    pub fn through(own: usize, colors: &[Oklab], given: &[Vec<u8>]) -> Self {
        let given = given.iter().find(|ramp| ramp.contains(&(own as u8)));
        let mut shades: Vec<usize> = match given {
            Some(ramp) => ramp.iter().copied().map(usize::from).chain(black(colors)).collect(),
            None => shades_by_hue(colors[own], colors).chain([own]).collect(),
        };
        shades.sort_by(|&a, &b| colors[a].lightness.total_cmp(&colors[b].lightness));
        shades.dedup();
        Self { shades, is_given: given.is_some() }
    }

    /// The shades just darker and just lighter. Beyond an end, both are that end.
    pub fn around(&self, lightness: f32, colors: &[Oklab]) -> [usize; 2] {
        let lighter = self.shades.partition_point(|&shade| colors[shade].lightness < lightness);
        [lighter.saturating_sub(1), lighter.min(self.shades.len() - 1)]
            .map(|place| self.shades[place])
    }
}

fn black(colors: &[Oklab]) -> Option<usize> {
    let nothing = Oklab { lightness: 0.0, chroma: Vec2::ZERO };
    let darkest = cheapest(colors.iter().map(|color| color.distance_squared(nothing)));
    (colors[darkest].chroma.length() < MOST_CHROMA_OF_BLACK).then_some(darkest)
}

fn shades_by_hue(own: Oklab, colors: &[Oklab]) -> impl Iterator<Item = usize> {
    let hue = |color: &Oklab| color.chroma / color.chroma.length().max(CHROMA_OF_A_HUE);
    let hue_gaps: Vec<f32> = colors.iter().map(|color| 1.0 - hue(color).dot(hue(&own))).collect();
    (0..=SOUGHT_SHADES).map(move |step| {
        let lightness = f32::from(step) / f32::from(SOUGHT_SHADES);
        let chroma = own.dimmed_to(lightness).chroma;
        cheapest(colors.iter().zip(&hue_gaps).map(|(color, hue_gap)| {
            (color.lightness - lightness).powi(2)
                + CHROMA_WEIGHT * color.chroma.distance_squared(chroma)
                + HUE_WEIGHT * chroma.length_squared() * hue_gap
        }))
    })
}

/// The place of the first of the least.
pub(super) fn cheapest(costs: impl Iterator<Item = f32>) -> usize {
    let keep_less =
        |best: (usize, f32), next: (usize, f32)| if next.1 < best.1 { next } else { best };
    costs.enumerate().fold((0, f32::INFINITY), keep_less).0
}
