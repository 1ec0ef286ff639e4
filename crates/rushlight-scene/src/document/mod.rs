//! A tree of TOML values: parsed, changed key by key, and read into Rust types.

mod fault;
mod reader;

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeArray, DeTable, DeValue},
};

pub(crate) use self::fault::{Failure, Fault, each, optional};
use self::reader::Reader;
use crate::limits;

/// The span of a value that is in no file.
const NOWHERE: Range<usize> = 0..0;

pub(crate) struct Document<'a>(DeValue<'a>);

impl<'a> Document<'a> {
    pub fn empty() -> Self {
        Self(DeValue::Table(DeTable::new()))
    }

    pub fn parse(text: &'a str) -> Result<Self, toml::de::Error> {
        Ok(Self(DeValue::Table(DeTable::parse(text)?.into_inner())))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        T::deserialize(Reader(&self.0))
    }

    /// Reads the value of one top-level key.
    pub fn read_key<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Fault> {
        let value = self.0.get(key).map(|value| T::deserialize(Reader(value.get_ref())));
        value.transpose().map_err(|fault| fault.under(key))
    }

    /// The unknown key of a fault, if it is in a top-level table and would do well above that.
    pub fn misplaced_key<'f, T: DeserializeOwned>(&self, fault: &'f Fault) -> Option<&'f str> {
        let (table, key) = match fault.path() {
            [table, key] => (self.0.get(table.as_str())?, key),
            [list, at, key] => {
                (self.0.get(list.as_str())?.get_ref().get(at.parse::<usize>().ok()?)?, key)
            }
            _ => return None,
        };
        let mut lifted = Self::empty();
        lifted.set(key, table.get_ref().get(key.as_str())?.get_ref().clone()).ok()?;
        (fault.is_unknown_key() && lifted.read::<T>().is_ok()).then_some(key)
    }

    /// Whether a table at any depth has one of these keys.
    pub fn has_key(&self, keys: &[&str]) -> bool {
        fn holds(value: &DeValue, keys: &[&str]) -> bool {
            match value {
                DeValue::Table(table) => table.iter().any(|(key, value)| {
                    keys.contains(&key.get_ref().as_ref()) || holds(value.get_ref(), keys)
                }),
                DeValue::Array(items) => items.iter().any(|item| holds(item.get_ref(), keys)),
                _ => false,
            }
        }
        holds(&self.0, keys)
    }

    /// Puts a value under a dotted key such as `light.0.reach` or `light[0].reach`, and returns
    /// the steps that lead to it. An index one past the end of a list adds an item.
    pub fn set(&mut self, key: &str, value: DeValue<'a>) -> Result<Vec<String>, Fault> {
        let steps = steps(key)?;
        let mut path = Vec::new();
        let mut node = &mut self.0;
        for (depth, step) in steps.iter().enumerate() {
            let holds_a_list = steps.get(depth + 1).is_some_and(|next| next == "0");
            let fresh = || match holds_a_list {
                true => Spanned::new(NOWHERE, DeValue::Array(DeArray::new())),
                false => Spanned::new(NOWHERE, DeValue::Table(DeTable::new())),
            };
            let fault = |problem: String, path: &[String]| {
                path.iter().rev().fold(Fault::new(problem), Fault::under)
            };
            node = match node {
                DeValue::Table(table) => {
                    let key = Spanned::new(NOWHERE, step.clone().into());
                    table.entry(key).or_insert_with(fresh).get_mut()
                }
                DeValue::Array(items) => {
                    let length = items.len();
                    let Some(index) = step.parse::<usize>().ok().filter(|&index| index <= length)
                    else {
                        let problem = format!("is a list of {length}, which has no `{step}`");
                        return Err(fault(problem, &path).help("name an item by its index, from 0"));
                    };
                    if index == length {
                        items.push(fresh());
                    }
                    let items: &mut [_] = items.as_mut();
                    items[index].get_mut()
                }
                _ => {
                    let problem = format!("is a plain value, which has no `{step}`");
                    return Err(fault(problem, &path).help("set the whole value"));
                }
            };
            path.push(step.clone());
        }
        *node = value;
        Ok(path)
    }

    /// Where the fault lies in the parsed text, as nearly as it is written there.
    pub fn span_of(&self, fault: &Fault) -> Option<Range<usize>> {
        let (mut node, mut span) = (&self.0, None);
        for (depth, step) in fault.path().iter().enumerate() {
            let entry = match node {
                DeValue::Table(table) => {
                    table.get_key_value(step.as_str()).map(|(key, value)| (key.span(), value))
                }
                _ => {
                    step.parse::<usize>().ok().and_then(|at| node.get(at)).map(|it| (it.span(), it))
                }
            };
            let Some((key_span, value)) = entry else { break };
            let blames_key = fault.is_unknown_key() && depth + 1 == fault.path().len();
            span = Some(if blames_key { key_span } else { value.span() });
            node = value.get_ref();
        }
        span.filter(|span| *span != NOWHERE)
    }
}

/// Reads text as a TOML value, or else as a bare string. What opens a list or table must be one.
pub(crate) fn value(text: &str) -> Result<DeValue<'_>, toml::de::Error> {
    let text = text.trim();
    match DeValue::parse(text) {
        Ok(value) if !text.starts_with('#') => Ok(value.into_inner()),
        Err(error) if text.starts_with(['[', '{']) => Err(error),
        _ => Ok(DeValue::String(text.into())),
    }
}

/// A list that is in no file.
pub(crate) fn list<'a>(items: impl Iterator<Item = DeValue<'a>>) -> DeValue<'a> {
    DeValue::Array(items.map(|item| Spanned::new(NOWHERE, item)).collect())
}

/// Splits a dotted key. A part in quotes may hold dots and brackets.
fn steps(key: &str) -> Result<Vec<String>, Fault> {
    let mut steps = Vec::new();
    for (index, run) in key.split('"').enumerate() {
        if index % 2 == 1 {
            steps.push(run.to_owned());
        } else {
            let parts = run.split(['.', '[', ']']).map(str::trim).filter(|part| !part.is_empty());
            steps.extend(parts.map(str::to_owned));
        }
    }
    if !(1..=limits::NESTING).contains(&steps.len()) {
        let problem = format!("is not a key of 1 to {} parts", limits::NESTING);
        return Err(Fault::new(problem).under(key));
    }
    Ok(steps)
}
