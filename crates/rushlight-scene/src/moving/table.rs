//! Reads the table that says how a value moves, such as `{ base = 1, sine = 0.2, period = 3 }`.

use std::fmt;

use glam::{Vec2, Vec4};
use rushlight_core::MAX_COORDINATE;
use serde::{
    Deserialize,
    de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use smallvec::SmallVec;

use super::{
    Signal,
    kinds::{Form, Kind, Offset, Rule, TINY},
    read::{Amplitude, Channels, Plain, Seed, Written},
    signal::Motion,
};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Key {
    Base,
    Sine,
    Orbit,
    Period,
    Phase,
    Flicker,
    Rate,
    Seed,
    Keys,
    Loop,
    Follow,
    Offset,
    Linear,
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "`{}`", format!("{self:?}").to_lowercase())
    }
}

/// Each way to move: the key that picks it, the keys that it needs, and those that it allows.
const WAYS: [(Key, &[Key], &[Key]); 6] = [
    (Key::Sine, &[Key::Base, Key::Period], &[Key::Phase]),
    (Key::Orbit, &[Key::Base, Key::Period], &[Key::Phase]),
    (Key::Flicker, &[Key::Base, Key::Rate], &[Key::Seed]),
    (Key::Keys, &[], &[Key::Loop]),
    (Key::Follow, &[], &[Key::Offset]),
    (Key::Linear, &[], &[]),
];

#[derive(Default)]
pub(super) struct Table {
    given: SmallVec<[Key; 8]>,
    /// `base`, `offset` or `linear`: what the motion is added to.
    base: Option<Signal>,
    amplitude: Vec4,
    radius: f32,
    period: f64,
    phase: f32,
    rate: f64,
    seed: u64,
    keys: Vec<(f64, Signal)>,
    looped: bool,
    leader: String,
}

impl Table {
    pub fn read<'de, A: MapAccess<'de>>(rule: Rule, mut entries: A) -> Result<Self, A::Error> {
        let at_least = |least| Plain(Rule::number(least, MAX_COORDINATE));
        let mut table = Self::default();
        while let Some(key) = entries.next_key::<Key>()? {
            let only_for = match key {
                Key::Linear if rule.form != Form::Color => Some("a colour"),
                Key::Follow if !matches!(rule.form, Form::Position | Form::Place) => {
                    Some("a position")
                }
                Key::Orbit if rule.form == Form::Number || rule.form == Form::Color => {
                    Some("a vector")
                }
                _ => None,
            };
            if let Some(form) = only_for {
                return Err(Error::custom(format!("has {key}, which only {form} can have")));
            }
            table.given.push(key);
            match key {
                Key::Base => table.base = Some(entries.next_value_seed(Seed(Written(rule)))?),
                Key::Linear => table.base = Some(entries.next_value_seed(Seed(Channels(rule)))?),
                Key::Offset => {
                    table.base = Some(entries.next_value_seed(Seed(Written(Offset::RULE)))?);
                }
                Key::Sine | Key::Flicker => {
                    table.amplitude = entries.next_value_seed(Seed(Amplitude(rule.form)))?;
                }
                Key::Orbit => table.radius = entries.next_value_seed(Plain::ANY)? as f32,
                Key::Period => table.period = entries.next_value_seed(Period)?,
                Key::Phase => table.phase = entries.next_value_seed(Plain::ANY)?.fract() as f32,
                Key::Rate => table.rate = entries.next_value_seed(at_least(0.0))?,
                Key::Seed => table.seed = entries.next_value::<f64>()?.to_bits(),
                Key::Keys => table.keys = entries.next_value_seed(Seed(Keys(rule)))?,
                Key::Loop => table.looped = entries.next_value()?,
                Key::Follow => table.leader = entries.next_value()?,
            }
        }
        Ok(table)
    }

    pub fn into_signal(self, rule: Rule) -> Result<Signal, String> {
        let way = self.way(rule)?;
        let Self { base, amplitude, radius, period, phase, rate, seed, keys, looped, .. } = self;
        let base = base.unwrap_or(Signal::Still([0.0; 4]));
        let in_step =
            matches!(rule.form, Form::Number | Form::Factors | Form::Factors3 | Form::Color);
        let is_3d = match rule.form {
            Form::Place => base.is_3d_place(),
            form => matches!(form, Form::Vector | Form::Factors3),
        };
        Ok(match way {
            Key::Sine => base.plus(Motion::Sine { amplitude, phase, period }.into()),
            // Round y: a cosine in x and a sine in z.
            Key::Orbit if is_3d => {
                let swing =
                    |axis: Vec4, phase| Motion::Sine { amplitude: axis * radius, phase, period };
                base.plus(swing(Vec4::X, phase + 0.25).into()).plus(swing(Vec4::Z, phase).into())
            }
            Key::Orbit if rule.form.channels() == 2 => {
                base.plus(Signal::Orbit { base: Vec2::ZERO, radius, phase, period })
            }
            // A box or a disc keeps its size as it goes round.
            Key::Orbit => {
                Motion::Sum([base, Signal::Orbit { base: Vec2::ZERO, radius, phase, period }])
                    .into()
            }
            Key::Flicker => base.plus(Motion::Flicker { amplitude, rate, seed, in_step }.into()),
            Key::Keys => Motion::Keys { keys, looped }.into(),
            Key::Follow => base.plus(Motion::Follow(self.leader).into()),
            _ => base,
        })
    }

    fn way(&self, rule: Rule) -> Result<Key, String> {
        let Some(&(way, needed, allowed)) = WAYS.iter().find(|(way, ..)| self.given.contains(way))
        else {
            let still = rule.form.description();
            return Err(format!(
                "does not say how it moves; give `sine`, `orbit`, `flicker`, `keys` or `follow`, \
                 or write {still}"
            ));
        };
        let belongs = |key: &&Key| **key == way || needed.contains(key) || allowed.contains(key);
        if let Some(stray) = self.given.iter().find(|key| !belongs(key)) {
            return Err(format!("has {stray}, which does not go with {way}; remove one of them"));
        }
        match needed.iter().find(|key| !self.given.contains(key)) {
            Some(missing) => Err(format!("has {way}, which needs {missing} beside it")),
            None => Ok(way),
        }
    }
}

/// Reads seconds per turn. A negative period runs backwards.
struct Period;

impl<'de> serde::de::DeserializeSeed<'de> for Period {
    type Value = f64;

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<f64, D::Error> {
        let period = f64::deserialize(deserializer)?;
        if period.abs() < f64::from(TINY) {
            return Err(Error::custom(format!("is {period}, but must be at least {TINY} seconds")));
        }
        Ok(period)
    }
}

/// Reads `[[time, value], …]`.
struct Keys(Rule);

impl<'de> Visitor<'de> for Keys {
    type Value = Vec<(f64, Signal)>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of at least one [time, value]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut keys: Self::Value = Vec::new();
        loop {
            let after = keys.last().map_or(f64::MIN, |(time, _)| *time);
            match items.next_element_seed(Seed(KeyFrame { rule: self.0, after }))? {
                Some(key) => keys.push(key),
                None if keys.is_empty() => return Err(Error::invalid_length(0, &self)),
                None => return Ok(keys),
            }
        }
    }
}

struct KeyFrame {
    rule: Rule,
    after: f64,
}

impl<'de> Visitor<'de> for KeyFrame {
    type Value = (f64, Signal);

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("[time, value]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let length = items.size_hint().unwrap_or(0);
        let time = items.next_element_seed(Plain::ANY)?;
        let value = items.next_element_seed(Seed(Written(self.rule)))?;
        match (time, value, items.next_element::<IgnoredAny>()?) {
            (Some(time), Some(_), None) if time < self.after => Err(Error::custom(format!(
                "is at {time} s, before the key at {} s; put the keys in order of time",
                self.after
            ))),
            (Some(time), Some(value), None) => Ok((time, value)),
            _ => Err(Error::invalid_length(length, &self)),
        }
    }
}
