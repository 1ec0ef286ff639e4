//! Parses a model's JSON. The `gltf` crate refuses some of what glTF allows, so that is mended or
//! taken out first.

use std::fmt;

use gltf::json::Root;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value, json};

use super::{Flaw, Result, specular_glossiness};
use crate::{error::excerpt, limits};

pub(super) const EXTENSIONS: [&str; 7] = [
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    specular_glossiness::EXTENSION,
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

pub(super) fn parse(text: &[u8]) -> Result<Root> {
    // A comma or a bracket comes before every value. Those in strings count too, but are few.
    let values = text.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    Flaw::check_limit(values as u64, limits::FILE_ITEMS, "values in its JSON")?;
    let not_gltf = |error: &dyn fmt::Display| format!("it is not valid glTF: {error}");
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let mut reader = serde_json::Deserializer::from_slice(text);
    let json = Part::Root.deserialize(&mut reader).and_then(|json| reader.end().map(|()| json));
    let mut json = json.map_err(|error| not_gltf(&error))?;
    if let Some(version) = json["asset"]["version"].as_str().filter(|it| !it.starts_with("2.")) {
        return Err(Flaw::new(format!("it is glTF {}", excerpt(version)), "export it as glTF 2.0"));
    }
    let required = json["extensionsRequired"].as_array().into_iter().flatten();
    if let Some(name) = required.filter_map(Value::as_str).find(|it| !EXTENSIONS.contains(it)) {
        return Err(Flaw::new(
            format!("it requires the extension {}, which is not supported", excerpt(name)),
            "export it without that extension: with no compression, and with PNG or JPEG images",
        ));
    }
    // An empty scene may leave out `nodes`.
    let scenes = json.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
    for scene in scenes.filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    Ok(serde_path_to_error::deserialize(json).map_err(|error| not_gltf(&error))?)
}

/// Reads one value, with `3.0` as `3` and without what is never used.
#[derive(Clone, Copy)]
enum Part {
    Root,
    Extensions,
    Other,
}

impl Part {
    /// What lies under a key, unless it is passed over. It may then be any JSON, of any depth.
    fn under(self, key: &str) -> Option<Self> {
        match (self, key) {
            (Self::Extensions, name) => EXTENSIONS.contains(&name).then_some(Self::Other),
            (Self::Root, "animations") | (_, "extras" | "name") => None,
            (_, "extensions") => Some(Self::Extensions),
            _ => Some(Self::Other),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Part {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Value, D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Part {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        let whole = number as u64;
        Ok(if whole as f64 == number { whole.into() } else { number.into() })
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element_seed(Self::Other).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            match self.under(&key) {
                Some(part) => _ = object.insert(key, entries.next_value_seed(part)?),
                None => _ = entries.next_value::<IgnoredAny>()?,
            }
        }
        Ok(object.into())
    }
}
