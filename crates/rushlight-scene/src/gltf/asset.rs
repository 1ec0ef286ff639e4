//! Opens a glTF file: its JSON, its buffers, and what its URIs name.

use std::path::Path;

use base64::{Engine, engine::general_purpose::STANDARD};
use gltf::{
    Glb,
    json::{Index, Root, buffer::View, root::Get, validation::Checked},
};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::{Flaw, Result};
use crate::{
    error::excerpt,
    files::{Files, folder_of, locate},
    limits,
};

const EXTENSIONS: [&str; 6] = [
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// A parsed file. The `gltf` crate's own readers panic on damage, so every index and range is
/// checked here as it is used.
pub(super) struct Asset<'a> {
    pub path: &'a Path,
    pub root: Root,
    buffers: Vec<Vec<u8>>,
}

/// What a URI leads to.
pub(super) enum Resource {
    Embedded(Vec<u8>),
    /// A name relative to the model's folder.
    File(String),
}

impl<'a> Asset<'a> {
    pub fn open(path: &'a Path, files: &mut Files) -> Result<Self> {
        let bytes = files.bytes(path)?;
        let (json, mut chunk) = split(&bytes)?;
        let mut asset = Self { path, root: parse(&json)?, buffers: Vec::new() };
        let used = asset.root.extensions_used.iter();
        files.warnings.extend(used.filter(|name| !EXTENSIONS.contains(&name.as_str())).map(
            |name| {
                format!("{}: the optional extension {} is left out", path.display(), excerpt(name))
            },
        ));
        let mut total = 0;
        for (index, buffer) in asset.root.buffers.iter().enumerate() {
            let bytes = match buffer.uri.as_deref().map(Resource::at).transpose()? {
                Some(Resource::Embedded(bytes)) => bytes,
                Some(Resource::File(name)) => files.bytes(&locate(folder_of(path), &name))?,
                None => chunk.take().ok_or_else(|| format!("buffer {index} has no data"))?,
            };
            if (bytes.len() as u64) < buffer.byte_length.0 {
                let (found, needed) = (bytes.len(), buffer.byte_length.0);
                return Err(format!("buffer {index} holds {found} bytes of {needed}").into());
            }
            total += bytes.len() as u64;
            Flaw::check_limit(total, limits::MODEL_BYTES, "bytes of buffers")?;
            asset.buffers.push(bytes);
        }
        Ok(asset)
    }

    pub fn get<T>(&self, index: Index<T>, noun: &str) -> Result<&T>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| Flaw::missing(noun, index.value()))
    }

    /// A buffer view's bytes and stride.
    pub fn view(&self, index: Index<View>) -> Result<(&[u8], Option<usize>)> {
        let view = self.get(index, "buffer view")?;
        let buffer = view.buffer.value();
        let buffer = self.buffers.get(buffer).ok_or_else(|| Flaw::missing("buffer", buffer))?;
        let bytes = part(buffer, view.byte_offset.unwrap_or_default().0, view.byte_length.0);
        let bytes =
            bytes.ok_or_else(|| format!("buffer view {index} reaches outside its buffer"))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }
}

impl Resource {
    pub fn at(uri: &str) -> Result<Self> {
        if let Some(data) = uri.strip_prefix("data:") {
            let encoded = data.split_once(";base64,").ok_or("a data URI is not base64")?.1;
            let bytes = STANDARD.decode(encoded);
            return Ok(Self::Embedded(bytes.map_err(|error| format!("in a data URI: {error}"))?));
        }
        if uri.contains("://") {
            return Err(Flaw::new(
                format!("it names {}, and only local files are read", excerpt(uri)),
                "save that file beside the model, and name it by a relative path",
            ));
        }
        Ok(Self::File(percent_decode_str(uri).decode_utf8_lossy().into_owned()))
    }
}

/// The value of a key that takes one of a few constants.
pub(super) fn known<T: Copy>(value: &Checked<T>, key: &str) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(format!("a `{key}` has a value that glTF does not define").into()),
    }
}

pub(super) fn part(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(length).ok()?)
}

/// The JSON, and the binary chunk of a `.glb`.
fn split(bytes: &[u8]) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    const HEADER: u32 = 12;
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).to_vec(), None));
    }
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).map(|it| u32::from_le_bytes(*it));
    let whole = length.filter(|&length| length >= HEADER).and_then(|it| part(bytes, 0, it.into()));
    let glb = Glb::from_slice(whole.ok_or("it is not as long as its header says")?);
    let glb = glb.map_err(|error| error.to_string())?;
    Ok((glb.json.into_owned(), glb.bin.map(Vec::from)))
}

fn parse(text: &[u8]) -> Result<Root> {
    // A comma or a bracket comes before every value. Those in strings count too, but are few.
    let values = text.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    Flaw::check_limit(values as u64, limits::FILE_ITEMS, "values in its JSON")?;
    let not_gltf = |error: serde_json::Error| format!("it is not valid glTF: {error}");
    let mut json: Value = serde_json::from_slice(text).map_err(not_gltf)?;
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
    // glTF lets an empty scene leave out `nodes`, but the `gltf` crate does not.
    let scenes = json.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
    let empty = scenes.filter_map(Value::as_object_mut).filter(|it| !it.contains_key("nodes"));
    let root = match empty.map(|scene| scene.insert("nodes".to_owned(), json!([]))).count() {
        0 => Root::from_slice(text),
        _ => Root::from_str(&json.to_string()),
    };
    Ok(root.map_err(not_gltf)?)
}
