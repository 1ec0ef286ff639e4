//! Hands parsed TOML to serde, with errors that name the key and use a scene author's words.

use serde::{
    Deserializer,
    de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Unexpected, Visitor},
    forward_to_deserialize_any,
};
use toml::{
    Spanned,
    de::{DeString, DeValue},
};

use super::{Fault, fault::NotTable};

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(pub &'a DeValue<'a>);

impl Reader<'_> {
    fn number(self) -> Result<f64, Fault> {
        let (text, value) = match self.0 {
            DeValue::Float(float) => (float.as_str(), float.as_str().parse().ok()),
            DeValue::Integer(whole) => {
                let value = i128::from_str_radix(whole.as_str(), whole.radix());
                (whole.as_str(), value.ok().map(|value| value as f64))
            }
            _ => return Err(self.is_not("a number")),
        };
        let finite = value.filter(|value: &f64| value.is_finite());
        finite.ok_or_else(|| Fault::new(format!("is {text}, but must be a finite number")))
    }

    fn is_not(self, expected: &str) -> Fault {
        let given = match self.0 {
            DeValue::String(text) => Unexpected::Str(text),
            DeValue::Boolean(value) => Unexpected::Bool(*value),
            DeValue::Array(_) => Unexpected::Seq,
            DeValue::Table(_) => Unexpected::Map,
            DeValue::Datetime(_) => Unexpected::Other("a date"),
            DeValue::Integer(_) | DeValue::Float(_) => match self.number() {
                Ok(value) => Unexpected::Float(value),
                Err(fault) => return fault,
            },
        };
        Fault::invalid_type(given, &expected)
    }
}

impl<'a> Deserializer<'a> for Reader<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            DeValue::String(text) => visitor.visit_borrowed_str(text),
            DeValue::Integer(_) | DeValue::Float(_) => visitor.visit_f64(self.number()?),
            DeValue::Boolean(value) => visitor.visit_bool(*value),
            DeValue::Datetime(_) => Err(Fault::invalid_type(Unexpected::Other("a date"), &visitor)),
            DeValue::Array(items) => visitor.visit_seq(Items(items.iter().enumerate())),
            DeValue::Table(table) => visitor.visit_map(Entries { rest: table.iter(), last: None }),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_bool(self.0.as_bool().ok_or_else(|| self.is_not("true or false"))?)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        let number = self.number()?;
        if f64::from(number as u32) != number {
            return Err(self.is_not("a whole number that is not negative and fits 32 bits"));
        }
        visitor.visit_u32(number as u32)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            DeValue::Array(_) => self.deserialize_any(visitor),
            DeValue::Table(_) => {
                Err(self.is_not("a list").help("put it in [ ]; a heading needs two pairs, [[ ]]"))
            }
            _ => Err(self.is_not("a list").help("put it in [ ]")),
        }
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, len: usize, visitor: V) -> Result<V::Value, Fault> {
        let expected = format!("a list of {len}");
        match self.0.as_array() {
            Some(items) if items.len() == len => self.deserialize_any(visitor),
            Some(items) => Err(Fault::invalid_length(items.len(), &expected.as_str())),
            None => Err(self.is_not(&expected)),
        }
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let written = match self.0 {
            DeValue::Table(_) => return self.deserialize_any(visitor),
            DeValue::Array(items) if items.iter().any(|it| it.get_ref().is_table()) => {
                NotTable::Listed
            }
            _ => NotTable::Plain(keys),
        };
        Err(self.is_not("a table").because(written))
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _name: &'static str,
        values: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        match self.0.as_str() {
            Some(text) => visitor.visit_enum(text.into_deserializer()),
            None => Err(self.is_not(&format!("\"{}\"", values.join("\" or \"")))),
        }
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        i8 i16 i32 i64 u8 u16 u64 f32 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple_struct map identifier ignored_any
    }
}

struct Items<I>(I);

impl<'a, I: Iterator<Item = (usize, &'a Spanned<DeValue<'a>>)>> SeqAccess<'a> for Items<I> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Reader(item.get_ref())).map(Some).map_err(|fault| fault.under(index))
    }

    fn size_hint(&self) -> Option<usize> {
        self.0.size_hint().1
    }
}

type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>);

struct Entries<'a, I> {
    rest: I,
    last: Option<Entry<'a>>,
}

impl<'a, I: Iterator<Item = Entry<'a>>> MapAccess<'a> for Entries<'a, I> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        self.last = self.rest.next();
        let Some((key, _)) = self.last else { return Ok(None) };
        let key: &'a str = key.get_ref();
        let name = serde::de::value::BorrowedStrDeserializer::<Fault>::new(key);
        seed.deserialize(name).map(Some).map_err(|fault| fault.under(key))
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        let (key, value) = self.last.take().ok_or_else(|| Fault::new("has a value with no key"))?;
        seed.deserialize(Reader(value.get_ref())).map_err(|fault| fault.under(key.get_ref()))
    }
}
