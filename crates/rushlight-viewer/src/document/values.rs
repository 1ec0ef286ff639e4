//! A document's values as JSON, which the schema describes and which is easy to change.

use serde_json::{Map, Value as Json};
use toml_edit::{DocumentMut, InlineTable, Value};

/// The keys that say what a thing is and where, and so lead its table. The rest are alphabetical.
const LEADING_KEYS: &[&str] = &[
    "name",
    "kind",
    "file",
    "image",
    "shape",
    "base",
    "follow",
    "tileset",
    "int_grid",
    "position",
    "center",
    "eye",
    "target",
    "size",
    "ambient",
    "background",
    "color",
    "intensity",
    "reach",
    "radius",
    "sine",
    "flicker",
    "orbit",
    "period",
    "rate",
    "occluders",
];

/// Null if the text is not TOML.
pub(super) fn parse(text: &str) -> Json {
    let table = text.parse::<DocumentMut>().map(|toml| toml.into_table().into_inline_table());
    table.map_or(Json::Null, |table| to_json(&table.into()))
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::String(text) => text.value().as_str().into(),
        Value::Integer(number) => (*number.value()).into(),
        Value::Float(number) => (*number.value()).into(),
        Value::Boolean(flag) => (*flag.value()).into(),
        Value::Datetime(_) => Json::Null,
        Value::Array(items) => items.iter().map(to_json).collect(),
        Value::InlineTable(table) => table.iter().map(|(key, it)| (key, to_json(it))).collect(),
    }
}

pub(super) fn to_toml(value: &Json) -> Value {
    match value {
        Json::Null => f64::NAN.into(),
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            None => number.as_f64().unwrap_or_default().into(),
        },
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(to_toml).collect(),
        Json::Object(table) => {
            let entries = in_reading_order(table).map(|(key, value)| (key, to_toml(value)));
            entries.collect::<InlineTable>().into()
        }
    }
}

pub fn in_reading_order(table: &Map<String, Json>) -> impl Iterator<Item = (&str, &Json)> {
    let mut entries: Vec<_> = table.iter().map(|(key, value)| (key.as_str(), value)).collect();
    // A light's image only masks it.
    let leads = |key| key != "image" || !table.contains_key("intensity");
    let rank =
        |key| LEADING_KEYS.iter().position(|&it| it == key && leads(it)).unwrap_or(usize::MAX);
    entries.sort_by_key(|&(key, _)| (rank(key), key));
    entries.into_iter()
}

/// A number as a person would write it: with at most four decimals, and none if it is whole.
pub fn number(value: impl Into<f64>) -> Json {
    let value = (value.into() * 1e4).round() / 1e4;
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}

pub fn numbers(values: &[f32]) -> Json {
    values.iter().map(|&value| number(value)).collect()
}
