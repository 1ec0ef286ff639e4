//! The tables that shape how light falls on sprites.

use std::path::Path;

use rushlight_core::{Darkness, Dither, Pattern};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    document::Fault,
    error::{excerpt, suggestion},
    files::Files,
    moving::{
        Moment, Moving,
        kinds::{Color, Levels, Ratio, Share},
    },
};

/// Covers what no light reaches.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DarknessTable {
    /// What the unlit is covered with. Alpha is ignored.
    color: Moving<Color>,
    /// Mixes from the unlit art (0) to the lit pixel (1).
    opacity: Moving<Share>,
}

impl Default for DarknessTable {
    fn default() -> Self {
        let Darkness { color, opacity } = Darkness::default();
        Self { color: Moving::color(color), opacity: Moving::splat(opacity) }
    }
}

impl DarknessTable {
    pub fn at(&self, moment: &Moment) -> Darkness {
        Darkness { color: self.color.at(moment), opacity: self.opacity.at(moment) }
    }
}

/// Rounds the lights to a few levels, through a pattern that is fixed to the world.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DitherTable {
    /// How many values there are from 0 to 1.
    levels: Moving<Levels>,
    /// The name of a built-in pattern, or an image file.
    #[schemars(extend("default" = "bayer4", "examples" = PATTERNS.map(|(name, _)| name)))]
    pattern: Option<String>,
    /// The side of one dot of the pattern, in world units.
    dot: Moving<Ratio>,
    /// What `pattern` means, once loaded.
    #[serde(skip)]
    loaded: Pattern,
}

const PATTERNS: [(&str, Pattern); 5] = [
    ("bayer2", Pattern::Bayer2),
    ("bayer4", Pattern::Bayer4),
    ("bayer8", Pattern::Bayer8),
    ("blue-noise", Pattern::BlueNoise),
    ("none", Pattern::None),
];

impl Default for DitherTable {
    fn default() -> Self {
        let Dither { levels, pattern, dot } = Dither::default();
        let (levels, dot) = (Moving::splat(levels as f32), Moving::splat(dot));
        Self { levels, pattern: None, dot, loaded: pattern }
    }
}

impl DitherTable {
    pub fn load(&mut self, folder: &Path, files: &mut Files) -> Result<(), Fault> {
        if let Some(levels) = self.levels.signal().still().filter(|levels| levels.x.fract() != 0.0)
        {
            return Err(Fault::new(format!("is {}, but must be whole", levels.x)).under("levels"));
        }
        if let Some(name) = &self.pattern {
            self.loaded = pattern(name, folder, files).map_err(|fault| fault.under("pattern"))?;
        }
        Ok(())
    }

    pub fn at(&self, moment: &Moment) -> Dither {
        Dither { levels: self.levels.at(moment), pattern: self.loaded, dot: self.dot.at(moment) }
    }
}

fn pattern(name: &str, folder: &Path, files: &mut Files) -> Result<Pattern, Fault> {
    if let Some(&(_, pattern)) = PATTERNS.iter().find(|(known, _)| *known == name) {
        return Ok(pattern);
    }
    if Path::new(name).extension().is_none() {
        let problem = format!("is {:?}, which is neither a pattern nor an image", excerpt(name));
        return Err(Fault::new(problem).help(suggestion(name, PATTERNS.map(|(name, _)| name))));
    }
    let image = files.image(folder, name)?;
    let (texels, most) = (files.assets.images[image].size().element_product(), Pattern::MAX_DOTS);
    if texels > most {
        return Err(Fault::new(format!("has {texels} texels, but the limit is {most}"))
            .help("crop it to one repeat of the pattern"));
    }
    Ok(Pattern::Image(image))
}
