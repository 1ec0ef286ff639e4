//! A value of up to four channels as a function of time.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};
use rustc_hash::FxHashMap;

/// All that a moving value can depend on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moment<'a> {
    pub time: f64,
    pub pointer: Vec2,
    /// Where the sprites that are followed stand, by name.
    pub leaders: Option<&'a FxHashMap<&'a str, Vec2>>,
    /// Varies flicker between copies of one value, so that torches do not flicker in step.
    pub salt: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Signal {
    Still([f32; 4]),
    /// The commonest motion in a crowd, so it needs no memory of its own.
    Orbit {
        base: Vec2,
        radius: f32,
        phase: f32,
        period: f64,
    },
    Other(Box<Motion>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Motion {
    Sine {
        amplitude: Vec4,
        phase: f32,
        period: f64,
    },
    Flicker {
        amplitude: Vec4,
        rate: f64,
        seed: u64,
        /// Whether all channels share one noise, which keeps a colour's hue.
        in_step: bool,
    },
    /// At least one key, in order of time.
    Keys {
        keys: Vec<(f64, Signal)>,
        looped: bool,
    },
    /// One number for each channel.
    Channels(Vec<Signal>),
    Sum([Signal; 2]),
    Pointer,
    Follow(String),
}

impl From<Motion> for Signal {
    fn from(motion: Motion) -> Self {
        Self::Other(Box::new(motion))
    }
}

impl Signal {
    pub fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Still([x, y, ..]), Self::Orbit { base, radius, phase, period }) => {
                Self::Orbit { base: base + Vec2::new(x, y), radius, phase, period }
            }
            (first, second) => Motion::Sum([first, second]).into(),
        }
    }

    pub fn still(&self) -> Option<Vec4> {
        match self {
            Self::Still(value) => Some(Vec4::from(*value)),
            _ => None,
        }
    }

    #[inline]
    pub fn at(&self, moment: &Moment) -> Vec4 {
        match self {
            Self::Still(value) => Vec4::from(*value),
            Self::Orbit { base, radius, phase, period } => {
                let around = Vec2::from_angle(angle(moment.time, *period, *phase));
                (base + around * radius).extend(0.0).extend(0.0)
            }
            Self::Other(motion) => motion.at(moment),
        }
    }

    /// Bounds that hold it at all times.
    pub fn range(&self) -> [Vec4; 2] {
        let motion = match self {
            Self::Still(value) => return [Vec4::from(*value); 2],
            Self::Orbit { base, radius, .. } => {
                return [-1.0, 1.0]
                    .map(|side| (base + side * radius.abs()).extend(0.0).extend(0.0));
            }
            Self::Other(motion) => motion,
        };
        match &**motion {
            Motion::Sine { amplitude, .. } | Motion::Flicker { amplitude, .. } => {
                [-amplitude.abs(), amplitude.abs()]
            }
            Motion::Keys { keys, .. } => keys
                .iter()
                .map(|(_, key)| key.range())
                .fold([Vec4::INFINITY, Vec4::NEG_INFINITY], |[least, most], [low, high]| {
                    [least.min(low), most.max(high)]
                }),
            Motion::Channels(parts) => [0, 1].map(|side| gather(parts, |part| part.range()[side])),
            Motion::Sum([first, second]) => {
                let (first, second) = (first.range(), second.range());
                [first[0] + second[0], first[1] + second[1]]
            }
            Motion::Pointer | Motion::Follow(_) => [Vec4::NEG_INFINITY, Vec4::INFINITY],
        }
    }

    /// Visits each thing that it follows: a sprite's name, or `None` for the pointer.
    pub fn visit_leaders<'a>(&'a self, visit: &mut dyn FnMut(Option<&'a str>)) {
        let Self::Other(motion) = self else { return };
        match &**motion {
            Motion::Pointer => visit(None),
            Motion::Follow(name) => visit(Some(name)),
            Motion::Keys { keys, .. } => keys.iter().for_each(|(_, key)| key.visit_leaders(visit)),
            Motion::Sum(terms) => terms.iter().for_each(|term| term.visit_leaders(visit)),
            Motion::Sine { .. } | Motion::Flicker { .. } | Motion::Channels(_) => {}
        }
    }
}

impl Motion {
    fn at(&self, moment: &Moment) -> Vec4 {
        let point = |point: Vec2| point.extend(0.0).extend(0.0);
        match self {
            Self::Sine { amplitude, phase, period } => {
                amplitude * angle(moment.time, *period, *phase).sin()
            }
            Self::Flicker { amplitude, rate, seed, in_step } => {
                let seed = scramble(scramble(*seed) ^ moment.salt);
                let channel = |index| noise(moment.time * rate, seed.wrapping_add(index));
                match in_step {
                    true => amplitude * channel(0),
                    false => amplitude * Vec4::from([0, 1, 2, 3].map(channel)),
                }
            }
            Self::Keys { keys, looped } => between_keys(keys, *looped, moment),
            Self::Channels(parts) => gather(parts, |part| part.at(moment)),
            Self::Sum([first, second]) => first.at(moment) + second.at(moment),
            Self::Pointer => point(moment.pointer),
            Self::Follow(name) => {
                let place = moment.leaders.and_then(|leaders| leaders.get(name.as_str()));
                point(place.copied().unwrap_or_default())
            }
        }
    }
}

/// A vector of the first channel of each part.
pub(super) fn gather(parts: &[Signal], value: impl Fn(&Signal) -> Vec4) -> Vec4 {
    Vec4::from(std::array::from_fn(|index| parts.get(index).map_or(0.0, |part| value(part).x)))
}

/// Whole turns are dropped in 64 bits, so that motion stays smooth after days.
#[inline]
fn angle(time: f64, period: f64, phase: f32) -> f32 {
    // Adding this rounds away the fraction, without the call that `floor` is on most targets.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let turns = time / period + f64::from(phase);
    (turns - (turns + ROUNDER - ROUNDER)) as f32 * TAU
}

fn between_keys(keys: &[(f64, Signal)], looped: bool, moment: &Moment) -> Vec4 {
    let (first, last) = (keys[0].0, keys[keys.len() - 1].0);
    let time = match looped && last > first {
        true => first + (moment.time - first).rem_euclid(last - first),
        false => moment.time,
    };
    let passed = keys.partition_point(|(start, _)| *start <= time);
    let (start, from) = &keys[passed.saturating_sub(1)];
    match keys.get(passed) {
        Some((end, to)) if passed > 0 => {
            let from = from.at(moment);
            from + (to.at(moment) - from) * ((time - start) / (end - start)) as f32
        }
        _ => from.at(moment),
    }
}

/// Glides between random values in ±1, one at each whole `position`.
fn noise(position: f64, seed: u64) -> f32 {
    let (whole, share) = (position.floor() as i64, position.rem_euclid(1.0) as f32);
    let [from, to] = [whole, whole.wrapping_add(1)].map(|index| {
        let bits = scramble(scramble(seed).wrapping_add_signed(index));
        (bits >> 40) as f32 / (1 << 23) as f32 - 1.0
    });
    from + (to - from) * share * share * (3.0 - 2.0 * share)
}

/// The SplitMix64 mixing function. It is spelled out so that no update changes a scene's flicker.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
