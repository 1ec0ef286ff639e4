//! Reads a map's custom properties as the tables of a scene file.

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

/// Those of the properties that have a value. Keys are in lower case.
pub(super) fn entries<'a>(
    properties: impl IntoIterator<Item = &'a Property>,
) -> impl Iterator<Item = Entry<'a>> {
    let given = properties.into_iter().filter(|property| !property.value.is_empty());
    given.map(|property| (property.name.to_lowercase(), property))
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
        // Tiled writes a list as `[a, b]`, and an enum with several values as `a,b`.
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
        .filter_map(|(key, property)| Some((key.strip_prefix("occluder.")?.to_owned(), property)));
    let own: Vec<Entry> = own.collect();
    let Some((_, first)) = own.first() else { return Ok(MovingBlocking::default()) };
    read("occluder", &own, &first.place, |table: OccluderProperties| table.blocking(names))
}
