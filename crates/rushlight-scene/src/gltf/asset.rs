//! Opens a glTF file: its JSON, its buffers, and what its URIs name.

use std::{fmt::Display, path::Path};

use data_url::DataUrl;
use gltf::json::{Index, Root, buffer::View, root::Get, validation::Checked};
use percent_encoding::percent_decode_str;

use super::{
    Flaw, Result,
    json::{EXTENSIONS, parse},
};
use crate::{
    error::excerpt,
    files::{Files, folder_of},
    limits,
};

/// A parsed file. The `gltf` crate's own readers panic on damage, so every index and range is
/// checked here as it is used.
pub(super) struct Asset<'a> {
    pub path: &'a Path,
    pub root: Root,
    /// `None` for one that only an extension fills.
    buffers: Vec<Option<Vec<u8>>>,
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
        let mut asset = Self { path, root: parse(json)?, buffers: Vec::new() };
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
                Some(Resource::File(name)) => {
                    files.bytes(&files.store.locate(folder_of(path), &name))?
                }
                None if let Some(chunk) = chunk.take() => chunk.to_vec(),
                None => {
                    asset.buffers.push(None);
                    continue;
                }
            };
            if (bytes.len() as u64) < buffer.byte_length.0 {
                let (found, needed) = (bytes.len(), buffer.byte_length.0);
                return Err(format!("buffer {index} holds {found} bytes of {needed}").into());
            }
            total += bytes.len() as u64;
            Flaw::check_limit(total, limits::MODEL_BYTES, "bytes of buffers")?;
            asset.buffers.push(Some(bytes));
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
        let bytes = self.buffers.get(buffer).ok_or_else(|| Flaw::missing("buffer", buffer))?;
        let buffer = bytes.as_ref().ok_or_else(|| format!("buffer {buffer} has no data"))?;
        let bytes = part(buffer, view.byte_offset.unwrap_or_default().0, view.byte_length.0);
        let bytes =
            bytes.ok_or_else(|| format!("buffer view {index} reaches outside its buffer"))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }
}

impl Resource {
    pub fn at(uri: &str) -> Result<Self> {
        if uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            let broken = |error: &dyn Display| format!("in a data URI: {error}");
            let data = DataUrl::process(uri).map_err(|error| broken(&error))?;
            return Ok(Self::Embedded(data.decode_to_vec().map_err(|error| broken(&error))?.0));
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

/// The JSON, and the binary chunk of a `.glb`. Chunks of other types belong to extensions.
fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let word = |bytes: &[u8], at: usize| {
        Some(u64::from(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?)))
    };
    if let Some(version) = word(bytes, 4).filter(|&version| version != 2) {
        return Err(Flaw::new(format!("it is glTF {version}"), "export it as glTF 2.0"));
    }
    let body = word(bytes, 8).and_then(|length| part(bytes, 12, length.checked_sub(12)?));
    let mut rest = body.ok_or("it is not as long as its header says")?;
    let (mut json, mut binary) = (None, None);
    while !rest.is_empty() && binary.is_none() {
        let data = word(rest, 0).and_then(|length| part(rest, 8, length));
        let data = data.ok_or("a chunk is not as long as its header says")?;
        match &rest[4..8] {
            b"JSON" => json = json.or(Some(data)),
            b"BIN\0" => binary = Some(data),
            _ => {}
        }
        rest = &rest[8 + data.len()..];
    }
    Ok((json.ok_or("it does not start with a JSON chunk")?, binary))
}
