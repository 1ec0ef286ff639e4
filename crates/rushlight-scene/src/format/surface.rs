//! The keys that give a sprite, a tileset or an image layer its maps.

use std::path::Path;

use rushlight_core::{Image, Relief};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::WordOr;
use crate::{
    document::Fault,
    files::{Files, is_aseprite},
    moving::{
        Moving,
        kinds::{Amount, Kind, Number},
    },
    surfaces::{Dress, MAP_KEYS, MapSource, Strengths},
};

/// A map that is not simply a file.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a file's name or a table")]
pub(crate) struct MapSourceTable {
    /// The Aseprite file that holds `layer`. Default: the picture's own, which then leaves it out.
    file: Option<String>,
    /// The layer or group of an Aseprite file that is the map.
    layer: Option<String>,
    /// Generates normals: the width in texels of a rounded bevel inside the outline.
    outline: Option<Moving<Amount>>,
    /// Generates normals: how many texels white stands above black.
    brightness: Option<Moving<Number>>,
}

/// Which way a normal map's green points in its image.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Green {
    /// As in OpenGL, glTF, Blender, Godot and Unity.
    Up,
    /// As in DirectX and Unreal.
    Down,
}

pub(crate) type MapKey = Box<WordOr<String, MapSourceTable>>;

/// Declares a table that has the surface keys after its own.
macro_rules! with_surface_keys {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident { $($own:tt)* }) => {
        $(#[$attribute])*
        $visibility struct $name {
            $($own)*
            /// A normal map, laid out as the image is.
            pub normal_map: Option<crate::format::MapKey>,
            /// Which way green points in the normal map.
            #[schemars(extend("default" = "up"))]
            pub normal_green: Option<crate::format::Green>,
            /// Multiplies the normals' tilt.
            #[schemars(extend("default" = 1))]
            pub normal_strength: Option<Box<crate::moving::Moving<crate::moving::kinds::Number>>>,
            /// The colour of the highlights, laid out as the image is.
            pub specular_map: Option<crate::format::MapKey>,
            /// Multiplies the highlights. With no `specular_map`, it gives white ones.
            pub specular_strength: Option<Box<crate::moving::Moving<crate::moving::kinds::Amount>>>,
            /// Greater makes highlights smaller.
            #[schemars(extend("default" = 32))]
            pub shininess: Option<Box<crate::moving::Moving<crate::moving::kinds::Ratio>>>,
            /// Colour that is added whatever the light, laid out as the image is.
            pub emissive_map: Option<crate::format::MapKey>,
            /// Multiplies the emissive map.
            #[schemars(extend("default" = 1))]
            pub emissive_strength: Option<Box<crate::moving::Moving<crate::moving::kinds::Amount>>>,
        }

        impl $name {
            pub fn surface_keys(&self) -> crate::format::SurfaceKeys<'_> {
                crate::format::SurfaceKeys {
                    maps: [&self.normal_map, &self.specular_map, &self.emissive_map],
                    green: self.normal_green,
                    strengths: crate::surfaces::Strengths {
                        normal: self.normal_strength.clone(),
                        specular: self.specular_strength.clone(),
                        shininess: self.shininess.clone(),
                        emissive: self.emissive_strength.clone(),
                    },
                }
            }
        }
    };
}
pub(crate) use with_surface_keys;

with_surface_keys! {
    /// The maps of a tileset or an image layer.
    #[derive(Debug, Deserialize, JsonSchema)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct SurfaceTable {}
}

/// The surface keys of any table.
pub(crate) struct SurfaceKeys<'a> {
    pub maps: [&'a Option<MapKey>; 3],
    pub green: Option<Green>,
    pub strengths: Strengths,
}

impl SurfaceKeys<'_> {
    /// Reads the files that they name.
    pub fn load(self, folder: &Path, files: &mut Files) -> Result<Dress, Fault> {
        let mut dress = Dress { green: self.green, strengths: self.strengths, ..Dress::default() };
        for ((source, given), key) in dress.maps.iter_mut().zip(self.maps).zip(MAP_KEYS) {
            let loaded = given.as_deref().map(|given| match given {
                WordOr::Word(name) => from_file(name, None, folder, files),
                WordOr::Value(table) => table.load(key == MAP_KEYS[0], folder, files),
            });
            *source = loaded.transpose().map_err(|fault| fault.under(key))?;
        }
        Ok(dress)
    }
}

impl MapSourceTable {
    fn load(&self, is_normals: bool, folder: &Path, files: &mut Files) -> Result<MapSource, Fault> {
        let outline = still("outline", self.outline.as_ref())?;
        let brightness = still("brightness", self.brightness.as_ref())?;
        let help = "give a `layer`, or for a `normal_map` an `outline`, a `brightness` or both";
        match (&self.file, &self.layer, outline.or(brightness)) {
            (Some(name), layer, None) => from_file(name, layer.clone(), folder, files),
            (None, Some(layer), None) => Ok(MapSource::OwnLayer(layer.clone())),
            (None, None, None) => Err(Fault::new("is empty").help(help)),
            (None, None, Some(_)) if is_normals => {
                let outline = outline.unwrap_or(0.0).min(Image::MAX_SIDE as f32);
                Ok(MapSource::Relief(Relief { outline, brightness: brightness.unwrap_or(0.0) }))
            }
            (None, None, Some(_)) => Err(Fault::new("cannot be generated").help(help)),
            _ => Err(Fault::new("is both read and generated").help(help)),
        }
    }
}

fn from_file(
    name: &str,
    layer: Option<String>,
    folder: &Path,
    files: &mut Files,
) -> Result<MapSource, Fault> {
    if is_aseprite(name) {
        let file = files.aseprite(folder, name)?;
        let layers = layer.map(|name| file.layers_called(&name)).transpose()?;
        return Ok(MapSource::Sister(file, layers));
    }
    if layer.is_some() {
        let fault = Fault::new("needs an Aseprite file as `file`").help("remove it");
        return Err(fault.under("layer"));
    }
    Ok(MapSource::Image(files.image(folder, name)?))
}

fn still<K: Kind<Value = f32>>(key: &str, value: Option<&Moving<K>>) -> Result<Option<f32>, Fault> {
    let moves = || Fault::new("cannot move").help("give a plain number").under(key);
    value.map(|value| value.still().ok_or_else(moves)).transpose()
}
