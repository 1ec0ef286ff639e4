//! When values that are sampled at a fixed rate stop showing anything new.

use super::{Signal, signal::Motion};

/// From step `settles` on, every step repeats the one that came `period` steps before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rhythm {
    pub settles: u64,
    /// 0 for what stands still, between steps too, and `u64::MAX` for what never repeats.
    pub period: u64,
}

impl Rhythm {
    /// Steps in a second.
    pub const RATE: f64 = 60.0;
    const ENDLESS: Self = Self { settles: 0, period: u64::MAX };

    /// `leader` gives the rhythm of a sprite by its name, or of the pointer.
    pub fn of(signal: &Signal, leader: &dyn Fn(Option<&str>) -> Self) -> Self {
        let motion = match signal {
            Signal::Still(_) => return Self::default(),
            Signal::Orbit { period, .. } => return Self::every(*period),
            Signal::Other(motion) => motion,
        };
        match &**motion {
            Motion::Sine { period, .. } => Self::every(*period),
            Motion::Flicker { .. } => Self::ENDLESS,
            Motion::Keys { keys, looped } => {
                let (first, last) = (keys[0].0, keys[keys.len() - 1].0);
                let own = match looped & (last > first) {
                    true => Self::every(last - first),
                    false => Self::until(last),
                };
                own.and(Self::of_all(keys.iter().map(|(_, key)| key), leader))
            }
            Motion::Channels(parts) => Self::of_all(parts, leader),
            Motion::Sum(terms) => Self::of_all(terms, leader),
            Motion::Pointer => leader(None),
            Motion::Follow(name) => leader(Some(name)),
        }
    }

    pub fn of_all<'a>(
        signals: impl IntoIterator<Item = &'a Signal>,
        leader: &dyn Fn(Option<&str>) -> Self,
    ) -> Self {
        signals.into_iter().map(|signal| Self::of(signal, leader)).fold(Self::default(), Self::and)
    }

    /// The last step that can show something new to one who starts to watch at step `from`.
    pub fn last_new_step(self, from: u64) -> u64 {
        self.settles.max(from).saturating_add(self.period)
    }

    /// Of what stands still from this time on.
    pub fn until(seconds: f64) -> Self {
        // A step later, so that rounding cannot leave it short of that time.
        Self { settles: (seconds * Self::RATE + 2.0) as u64, period: 0 }
    }

    pub fn and(self, other: Self) -> Self {
        let period = match (self.period, other.period) {
            (0, period) | (period, 0) => period,
            (first, second) => (first / common_divisor(first, second)).saturating_mul(second),
        };
        Self { settles: self.settles.max(other.settles), period }
    }

    /// Finds the fewest turns that take a whole number of steps.
    pub fn every(seconds: f64) -> Self {
        // Enough for any period that is written to a thousandth of a second.
        const MOST_TURNS: u32 = 50;
        let mut spans = (1..=MOST_TURNS).map(|turns| f64::from(turns) * seconds.abs() * Self::RATE);
        let whole = spans.find(|steps| (steps - steps.round()).abs() <= steps * 1e-13);
        whole.map_or(Self::ENDLESS, |steps| Self { settles: 0, period: steps.round() as u64 })
    }
}

fn common_divisor(first: u64, second: u64) -> u64 {
    if second == 0 { first } else { common_divisor(second, first % second) }
}
