//! A key that takes either a word or a richer value.

use std::{fmt, marker::PhantomData};

use schemars::JsonSchema;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{
        Error, IntoDeserializer, MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};

/// A string read as `W`, or anything else read as `V`.
// Serde's own `untagged` would hide why neither fits.
#[derive(Clone, Debug, JsonSchema, Serialize)]
#[serde(untagged)]
#[schemars(inline)]
pub(crate) enum WordOr<W, V> {
    Word(W),
    Value(V),
}

impl<'de, W: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for WordOr<W, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Chooser(PhantomData))
    }
}

struct Chooser<W, V>(PhantomData<(W, V)>);

impl<'de, W: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Chooser<W, V> {
    type Value = WordOr<W, V>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a name in quotes, a number, a list or a table")
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<Self::Value, E> {
        W::deserialize(word.into_deserializer()).map(WordOr::Word)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
        V::deserialize(number.into_deserializer()).map(WordOr::Value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        V::deserialize(SeqAccessDeserializer::new(items)).map(WordOr::Value)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        V::deserialize(MapAccessDeserializer::new(entries)).map(WordOr::Value)
    }
}
