//! Aseprite's blend modes, in its own 8-bit arithmetic, so that pictures match its exports.

use std::array::from_fn;

use glam::{DVec3, IVec3};

use super::Rgba;

/// How a layer's colour mixes with what is below. Each function takes that first.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    EachChannel(fn(i32, i32) -> i32),
    WholeColor(fn(DVec3, DVec3) -> DVec3),
}

impl Mode {
    pub fn numbered(number: u16) -> Option<Self> {
        use Mode::{EachChannel, Normal, WholeColor};
        Some(match number {
            0 => Normal,
            1 => EachChannel(multiply),
            2 => EachChannel(screen),
            3 => EachChannel(|below, above| hard_light(above, below)),
            4 => EachChannel(i32::min),
            5 => EachChannel(i32::max),
            6 => EachChannel(|below, above| divide(below, 255 - above)),
            7 => EachChannel(|below, above| 255 - divide(255 - below, above)),
            8 => EachChannel(hard_light),
            9 => EachChannel(soft_light),
            10 => EachChannel(|below, above| (below - above).abs()),
            11 => EachChannel(|below, above| below + above - 2 * multiply(below, above)),
            12 => WholeColor(|below, above| with_luma(with_spread(above, below), below)),
            13 => WholeColor(|below, above| with_luma(with_spread(below, above), below)),
            14 => WholeColor(|below, above| with_luma(above, below)),
            15 => WholeColor(with_luma),
            16 => EachChannel(|below, above| (below + above).min(255)),
            17 => EachChannel(|below, above| (below - above).max(0)),
            18 => EachChannel(divide),
            _ => return None,
        })
    }

    pub fn blend(self, below: Rgba, above: Rgba, opacity: u8) -> Rgba {
        let alpha = multiply(above[3].into(), opacity.into());
        if alpha == 0 {
            return below;
        }
        let [back, front] = [below, above].map(|it| IVec3::from(from_fn(|at| it[at].into())));
        let cover = i32::from(below[3]);
        let total = alpha + cover - multiply(cover, alpha);
        let over = |color: IVec3| back + (color - back) * alpha / total;
        let mixed = match self {
            Self::EachChannel(mix) if cover > 0 => from_fn(|at| mix(back[at], front[at])).into(),
            Self::WholeColor(mix) if cover > 0 => {
                (mix(back.as_dvec3() / 255.0, front.as_dvec3() / 255.0) * 255.0).as_ivec3()
            }
            _ => return pack(over(front), total),
        };
        // The mode counts only as far as there is something below to mix with.
        let mixed = over(mixed);
        let toward = |from: IVec3, share| from + (mixed - from).map(|gap| multiply(gap, share));
        pack(toward(toward(over(front), cover), multiply(cover, alpha)), total)
    }
}

fn pack(color: IVec3, alpha: i32) -> Rgba {
    color.extend(alpha).to_array().map(|value| value.clamp(0, 255) as u8)
}

/// The rounded product, where 255 stands for 1.
pub(super) fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    ((product >> 8) + product) >> 8
}

fn divide(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - multiply(below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { multiply(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let [b, a] = [below, above].map(|value| f64::from(value) / 255.0);
    let lifted = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
    let room = if a <= 0.5 { b * (1.0 - b) } else { lifted - b };
    ((b + (2.0 * a - 1.0) * room) * 255.0).round() as i32
}

/// `color` at the brightness of `model`, paled as far as it takes to stay in range.
fn with_luma(color: DVec3, model: DVec3) -> DVec3 {
    const WEIGHTS: DVec3 = DVec3::new(0.3, 0.59, 0.11);
    let luma = model.dot(WEIGHTS);
    let tint = color - color.dot(WEIGHTS);
    let fit = |room: f64, reach: f64| if reach > room.max(0.0) { room / reach } else { 1.0 };
    luma + tint * fit(luma, -tint.min_element()).min(fit(1.0 - luma, tint.max_element()))
}

/// `color` with the saturation of `model`.
fn with_spread(color: DVec3, model: DVec3) -> DVec3 {
    let [own, wanted] = [color, model].map(|it| it.max_element() - it.min_element());
    if own > 0.0 { (color - color.min_element()) * wanted / own } else { DVec3::ZERO }
}
