//! Reads a map's custom properties as the tables of a scene file.

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, de::DeserializeOwned};
use toml::de::DeValue;

use crate::{
    Error,
    document::{self, Document, Fault},
    error::{Place, Result},
    format::{LayerNames, MovingBlocking, with_blocking_keys},
    tiled::{Marks, Property},
};

/// A property, with the key that it stands for.
pub(super) type Entry<'a> = (String, &'a Property);

/// Those of the properties that hold and have a value. Keys are in lower case.
pub(super) fn entries<'a>(properties: impl IntoIterator<Item = &'a Property>) -> Vec<Entry<'a>> {
    let mut entries: Vec<_> =
        properties.into_iter().map(|it| (it.name.to_lowercase(), it)).collect();
    let (mut later, mut tables) = (FxHashSet::default(), FxHashSet::default());
    entries.reverse();
    entries.retain(|(key, property)| {
        // A class's plain `falloff` gives way to a `falloff.steps`.
        let gives_way = property.is_default && tables.contains(key);
        let holds = later.insert(key.clone()) && !gives_way && !property.value.is_empty();
        tables.extend(key.split_once('.').filter(|_| holds).map(|(table, _)| table.to_owned()));
        holds
    });
    entries.reverse();
    entries
}

/// Reads the entries as the table called `name`, and hands it to `finish`. A fault is blamed on
/// the property that has it, or else on `place`.
pub(super) fn read<T: DeserializeOwned, U>(
    name: &str,
    entries: &[Entry],
    place: &Place,
    finish: impl FnOnce(T) -> Result<U, Fault>,
) -> Result<U> {
    let mut document = Document::empty();
    let mut sources = Vec::new();
    for (key, Property { value, place, .. }) in entries {
        let value = value_of(key, value).map_err(|error| {
            let cause = format!("`{key}` is not valid TOML: {}", error.message());
            place.error(cause).help("write it as in a scene file")
        })?;
        sources.push((document.set(key, value).map_err(|it| explain(name, it, place))?, place));
    }
    document.read().and_then(finish).map_err(|fault| {
        let shares = |path: &[String]| path.iter().zip(fault.path()).all(|(a, b)| a == b);
        let source = sources.iter().rfind(|(path, _)| shares(path));
        explain(name, fault, source.map_or(place, |(_, place)| place))
    })
}

fn value_of<'a>(key: &str, text: &'a str) -> Result<DeValue<'a>, toml::de::Error> {
    match key.rsplit('.').next() {
        Some("image" | "normal_map" | "specular_map" | "emissive_map" | "file" | "layer")
            if !text.starts_with(['"', '\'', '{']) =>
        {
            Ok(DeValue::String(text.into()))
        }
        // An enum's values often start with a capital.
        Some("blend" | "falloff" | "normal_green") if text.starts_with(char::is_alphabetic) => {
            Ok(DeValue::String(text.to_lowercase().into()))
        }
        // Tiled writes an enum with several values as `a,b`.
        Some("layers" | "lights" | "shadowed_by" | "except")
            if !text.contains(['{', '"', '\'']) =>
        {
            let names = text.trim_matches(['[', ']']).split(',').map(str::trim);
            let names = names.filter(|name| !name.is_empty());
            Ok(document::list(names.map(|name| DeValue::String(name.into()))))
        }
        _ => document::value(text),
    }
}

pub(super) fn explain(table: &str, fault: Fault, place: &Place) -> Error {
    let fault = fault.under(table);
    fault.add_way_out(place.error(&fault))
}

with_blocking_keys! {
    #[derive(Deserialize, JsonSchema)]
    #[serde(deny_unknown_fields)]
    struct OccluderProperties {}
}

/// What the properties `occluder.height` and so on say. A bare `height` is the game's or a light's.
pub(super) fn blocking(marks: &Marks, names: &mut LayerNames) -> Result<MovingBlocking> {
    let own = entries(&marks.properties)
        .into_iter()
        .filter_map(|(key, property)| Some((key.strip_prefix("occluder.")?.to_owned(), property)));
    let own: Vec<Entry> = own.collect();
    let Some((_, first)) = own.first() else { return Ok(MovingBlocking::default()) };
    read("occluder", &own, &first.place, |table: OccluderProperties| table.blocking(names))
}
