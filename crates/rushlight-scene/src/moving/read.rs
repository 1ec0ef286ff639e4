//! Reads moving values from a document.

use std::fmt;

use glam::Vec4;
use rushlight_core::Color;
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, Error, MapAccess, SeqAccess, Unexpected, Visitor},
};

use super::{
    Moving, Signal,
    kinds::{Form, Kind, Rule},
    signal::{Motion, gather},
    table::Table,
};
use crate::error::{excerpt, nearest};

impl<'de, K: Kind> Deserialize<'de> for Moving<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Written(K::RULE)).map(Self::new)
    }
}

/// Reads a nested value of any type with a visitor.
pub(super) struct Seed<V>(pub V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Seed<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        deserializer.deserialize_any(self.0)
    }
}

/// Reads one value under a rule.
#[derive(Clone, Copy)]
pub(super) struct Written(pub Rule);

impl<'de> Visitor<'de> for Written {
    type Value = Signal;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.0.form.description())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Signal, E> {
        if !matches!(self.0.form, Form::Number | Form::Factors | Form::Factors3) {
            return Err(E::invalid_type(Unexpected::Float(value), &self));
        }
        Ok(Signal::Still([Plain(self.0).checked(value)? as f32; 4]))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Signal, E> {
        match self.0.form {
            Form::Position | Form::Place if text == "pointer" => Ok(Motion::Pointer.into()),
            Form::Color => css_color(text).map(|color| Signal::Still(color.to_array())),
            _ => Err(E::invalid_type(Unexpected::Str(text), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Signal, A::Error> {
        if matches!(self.0.form, Form::Number | Form::Color) {
            return Err(Error::invalid_type(Unexpected::Seq, &self));
        }
        Channels(self.0).visit_seq(items)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Signal, A::Error> {
        let signal = Table::read(self.0, entries)?.into_signal(self.0).map_err(Error::custom)?;
        if self.0.form == Form::Place && signal.range().map(|bound| bound.w) == [0.0, 1.0] {
            return Err(Error::custom("mixes [x, y] with [x, y, z]; use one of them throughout"));
        }
        if self.0.strict {
            for extreme in signal.range().map(|bound| bound.x) {
                if let Some(rule) = self.0.broken_by(extreme) {
                    return Err(Error::custom(format!("can reach {extreme}, but {rule}")));
                }
            }
        }
        Ok(signal)
    }
}

fn css_color<E: Error>(text: &str) -> Result<Color, E> {
    let parsed = color::parse_color(text.trim()).ok();
    let channels = parsed.map(|color| color.to_alpha_color::<color::Srgb>().components);
    let Some(channels) = channels.filter(|channels| channels.iter().all(|one| one.abs() < 1e3))
    else {
        let hashed = format!("#{}", text.trim());
        let hint = match nearest(text, COMMON_COLORS) {
            Some(name) => format!("did you mean \"{name}\"?"),
            None if color::parse_color(&hashed).is_ok() => format!("did you mean \"{hashed}\"?"),
            None => format!("it must be {}", Form::Color.description()),
        };
        return Err(E::custom(format!("is {:?}, which is not a colour; {hint}", excerpt(text))));
    };
    let [r, g, b, alpha] = channels.map(|channel| channel.max(0.0));
    Ok(Color::srgb(r, g, b).with_alpha(alpha.min(1.0)))
}

#[rustfmt::skip]
const COMMON_COLORS: [&str; 16] = [
    "white", "black", "gray", "red", "orange", "yellow", "green", "cyan", "blue", "purple",
    "magenta", "pink", "brown", "gold", "silver", "transparent",
];

/// Reads a list of numbers, each of which may move. A colour's alpha may be left out.
pub(super) struct Channels(pub Rule);

impl<'de> Visitor<'de> for Channels {
    type Value = Signal;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self.0.form {
            Form::Color => "[r, g, b] or [r, g, b, alpha]",
            form => form.description(),
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Signal, A::Error> {
        let mut parts = Vec::new();
        while let Some(part) =
            items.next_element_seed(Seed(Written(self.0.channel(parts.len()))))?
        {
            parts.push(part);
        }
        if matches!(self.0.form, Form::Color | Form::Place) && parts.len() == 3 {
            parts.push(Signal::Still([1.0; 4]));
        } else if parts.len() != self.0.form.channels() {
            return Err(Error::invalid_length(parts.len(), &self));
        }
        if parts.iter().any(|part| part.still().is_none()) {
            return Ok(Motion::Channels(parts).into());
        }
        Ok(Signal::Still(gather(&parts, |part| part.still().unwrap_or_default()).into()))
    }
}

/// Reads a number that cannot move.
pub(super) struct Plain(pub Rule);

impl Plain {
    pub const ANY: Self = Self(Rule::of(Form::Number));

    fn checked<E: Error>(self, value: f64) -> Result<f64, E> {
        match self.0.broken_by(value as f32) {
            Some(rule) if value.abs() < 1e15 => Err(E::custom(format!("is {value}, but {rule}"))),
            Some(rule) => Err(E::custom(format!("is {value:e}, but {rule}"))),
            None => Ok(value),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Plain {
    type Value = f64;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<f64, D::Error> {
        self.checked(f64::deserialize(deserializer)?)
    }
}

/// Reads how far a value swings: one number for all channels, or a value of its own form.
pub(super) struct Amplitude(pub Form);

impl Amplitude {
    /// A colour's alpha takes no part in a swing, nor does the mark of a 3D place.
    fn of<E: Error>(&self, signal: Signal) -> Result<Vec4, E> {
        let amplitude = signal.still().ok_or_else(|| E::custom("cannot move itself"))?;
        Ok(if matches!(self.0, Form::Color | Form::Place) {
            amplitude.with_w(0.0)
        } else {
            amplitude
        })
    }
}

impl<'de> Visitor<'de> for Amplitude {
    type Value = Vec4;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a number, or a value like `base`")
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Vec4, E> {
        self.of(Written(Plain::ANY.0).visit_f64(value)?)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Vec4, E> {
        self.of(Written(Rule::of(self.0)).visit_str(text)?)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec4, A::Error> {
        self.of(Channels(Rule::of(self.0)).visit_seq(items)?)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Vec4, A::Error> {
        self.of(Written(Rule::of(self.0)).visit_map(entries)?)
    }
}
