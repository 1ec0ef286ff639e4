//! A value of up to four channels as a function of time.

use glam::{Vec2, Vec4};
use rushlight_core::{flicker, orbit, pulse, seed_for_copy};
use rustc_hash::FxHashMap;

/// All that a moving value can depend on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moment<'a> {
    pub time: f64,
    pub pointer: Vec2,
    /// The sprites that are followed, by name.
    pub leaders: Option<&'a FxHashMap<&'a str, Leader>>,
    /// Varies flicker between copies of one value, so that torches do not flicker in step.
    pub salt: u64,
}

impl Moment<'_> {
    pub fn leader(&self, name: &str) -> Leader {
        self.leaders.and_then(|leaders| leaders.get(name)).copied().unwrap_or_default()
    }
}

/// A sprite that is followed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leader {
    pub place: Vec2,
    /// Whether it, or a sprite that it follows, hides in fog.
    pub is_hidden: bool,
    /// The middle of its base line, if it stands.
    pub foot: Option<Vec2>,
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
    /// Stands for something that repeats after this many seconds.
    pub fn cycle(period: f64) -> Self {
        Self::Orbit { base: Vec2::ZERO, radius: 0.0, phase: 0.0, period }
    }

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
                let around = orbit(moment.time, *period, *phase);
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

    /// Whether a place was written with three values.
    pub fn is_3d_place(&self) -> bool {
        self.range()[0].w == 1.0
    }

    /// Whether one of its [leaders](Self::visit_leaders) passes the test.
    #[inline]
    pub fn follows(&self, test: impl Fn(Option<&str>) -> bool) -> bool {
        let mut passes = false;
        if matches!(self, Self::Other(_)) {
            self.visit_leaders(&mut |name| passes |= test(name));
        }
        passes
    }

    /// The sprite that it follows at all times, give or take an offset.
    #[inline]
    pub fn tie(&self) -> Option<&str> {
        let Self::Other(motion) = self else { return None };
        match &**motion {
            Motion::Follow(name) => Some(name),
            Motion::Sum(terms) => terms.iter().find_map(Self::tie),
            _ => None,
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
                amplitude * pulse(moment.time, *period, *phase)
            }
            Self::Flicker { amplitude, rate, seed, in_step } => {
                let seed = seed_for_copy(*seed, moment.salt);
                let channel = |index| flicker(moment.time, *rate, seed.wrapping_add(index));
                match in_step {
                    true => amplitude * channel(0),
                    false => amplitude * Vec4::from([0, 1, 2, 3].map(channel)),
                }
            }
            Self::Keys { keys, looped } => between_keys(keys, *looped, moment),
            Self::Channels(parts) => gather(parts, |part| part.at(moment)),
            Self::Sum([first, second]) => first.at(moment) + second.at(moment),
            Self::Pointer => point(moment.pointer),
            Self::Follow(name) => point(moment.leader(name).place),
        }
    }
}

/// A vector of the first channel of each part.
pub(super) fn gather(parts: &[Signal], value: impl Fn(&Signal) -> Vec4) -> Vec4 {
    Vec4::from(std::array::from_fn(|index| parts.get(index).map_or(0.0, |part| value(part).x)))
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
