use std::{fmt, path::Path, sync::Arc};

use rushlight_core::Palette;
use schemars::JsonSchema;
use serde::{
    Deserialize, Deserializer,
    de::{Error, IntoDeserializer, MapAccess, Visitor, value::MapAccessDeserializer},
};

use crate::{
    document::{Failure, Fault},
    files::Files,
    moving::{Moment, Moving, kinds::Color},
    palette_file::{self, MOST_COLORS},
};

/// Makes every output pixel one of a few colours, from `file` or `colors`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PaletteTable {
    /// A .gpl, .hex, JASC .pal, paint.net .txt or PNG file.
    file: Option<String>,
    /// The colours. Alpha is ignored.
    #[schemars(length(min = 1, max = MOST_COLORS))]
    colors: Option<Vec<Moving<Color>>>,
    /// Runs of colours, or of indices from 0, to shade along. Default: found from the hues.
    ramps: Vec<Vec<RampEntry>>,
    /// Mixes neighbours on a ramp through an ordered pattern, in place of taking the nearest.
    dither: bool,
}

/// One of the palette's colours, or its index from 0.
#[derive(Debug, JsonSchema)]
#[schemars(untagged)]
enum RampEntry {
    Index(#[schemars(with = "u8")] f64),
    Color(Moving<Color>),
}

impl<'de> Deserialize<'de> for RampEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntryReader)
    }
}

struct EntryReader;

impl<'de> Visitor<'de> for EntryReader {
    type Value = RampEntry;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a colour or an index")
    }

    fn visit_f64<E: Error>(self, index: f64) -> Result<RampEntry, E> {
        Ok(RampEntry::Index(index))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<RampEntry, E> {
        Moving::deserialize(text.into_deserializer()).map(RampEntry::Color)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<RampEntry, A::Error> {
        Moving::deserialize(MapAccessDeserializer::new(entries)).map(RampEntry::Color)
    }
}

/// A palette whose file has been read and whose ramps are known to be sound.
#[derive(Debug)]
pub(crate) struct LoadedPalette {
    at_start: Palette,
    /// All of its colours, if any of them moves.
    moving: Option<Vec<Moving<Color>>>,
}

impl PaletteTable {
    pub fn load(self, folder: &Path, files: &mut Files) -> Result<LoadedPalette, Failure> {
        let colors = match (&self.file, &self.colors) {
            (Some(name), None) => {
                let path = files.store.locate(folder, name);
                files.note(&path).map_err(|error| Fault::from(error).under("file"))?;
                palette_file::read(&path, files)?.into()
            }
            (None, Some(colors)) if (1..=MOST_COLORS).contains(&colors.len()) => {
                all_bytes(colors, &Moment::default())
            }
            (None, Some(colors)) => {
                let problem =
                    format!("has {}, but must have from 1 to {MOST_COLORS}", colors.len());
                return Err(Fault::new(problem).under("colors").into());
            }
            _ => {
                let fault = Fault::new("must have one of `file` and `colors`");
                return Err(fault.help("name a palette file, or list the colours").into());
            }
        };
        let ramps = self.ramps.iter().enumerate().map(|(ramp, entries)| {
            let blame = |fault: Fault| fault.under(ramp).under("ramps");
            if entries.is_empty() {
                return Err(blame(Fault::new("is empty").help("list its colours, or remove it")));
            }
            let find =
                |(place, entry)| index_of(entry, &colors).map_err(|it| blame(it.under(place)));
            entries.iter().enumerate().map(find).collect()
        });
        let ramps = ramps.collect::<Result<_, Fault>>()?;
        let moving = self.colors.filter(|colors| !colors.iter().all(Moving::is_still));
        Ok(LoadedPalette { at_start: Palette { colors, ramps, dither: self.dither }, moving })
    }
}

impl LoadedPalette {
    pub fn at(&self, moment: &Moment) -> Palette {
        match &self.moving {
            Some(colors) => Palette { colors: all_bytes(colors, moment), ..self.at_start.clone() },
            None => self.at_start.clone(),
        }
    }
}

fn index_of(entry: &RampEntry, colors: &[[u8; 3]]) -> Result<u8, Fault> {
    match *entry {
        RampEntry::Index(index)
            if index.fract() == 0.0 && (0.0..colors.len() as f64).contains(&index) =>
        {
            Ok(index as u8)
        }
        RampEntry::Index(index) => Err(Fault::new(format!("is {index}, which is not an index"))
            .help(format!("give a whole number from 0 to {}, or a colour", colors.len() - 1))),
        RampEntry::Color(ref color) => {
            let wanted = bytes(color, &Moment::default());
            let distance = |index: &usize| -> u32 {
                colors[*index]
                    .iter()
                    .zip(wanted)
                    .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                    .sum()
            };
            let nearest = (0..colors.len()).min_by_key(distance).unwrap_or_default();
            if colors[nearest] == wanted {
                return Ok(nearest as u8);
            }
            let [r, g, b] = colors[nearest];
            Err(Fault::new("is a colour that the palette lacks")
                .help(format!("did you mean \"#{r:02x}{g:02x}{b:02x}\"?")))
        }
    }
}

fn all_bytes(colors: &[Moving<Color>], moment: &Moment) -> Arc<[[u8; 3]]> {
    colors.iter().map(|color| bytes(color, moment)).collect()
}

fn bytes(color: &Moving<Color>, moment: &Moment) -> [u8; 3] {
    let [r, g, b, _] = color.at(moment).to_srgb();
    [r, g, b].map(|channel| (channel * 255.0).round() as u8)
}
