//! The tables for what happens to the picture once it is drawn.

use std::{path::Path, sync::Arc};

use glam::{UVec2, Vec2};
use rushlight_core::{Bloom, Camera, CustomPass, Pinhole};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    document::Fault,
    files::Files,
    moving::{
        Leader, Moment, Moving, in_range,
        kinds::{Amount, Color, Number, Position, Share},
    },
};

/// A wide, round halo around what is bright.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct BloomTable {
    /// Only linear light above this blooms. At 0, the blur is mixed in, which conserves energy.
    threshold: Moving<Amount>,
    /// Multiplies the blur.
    strength: Moving<Amount>,
    /// How gently blooming starts, as a share of the threshold.
    knee: Moving<Share>,
}

impl Default for BloomTable {
    fn default() -> Self {
        let Bloom { threshold, knee, strength } = Bloom::default();
        Self {
            threshold: Moving::splat(threshold),
            strength: Moving::splat(strength),
            knee: Moving::splat(knee),
        }
    }
}

impl BloomTable {
    pub fn at(&self, moment: &Moment) -> Bloom {
        Bloom {
            threshold: self.threshold.at(moment),
            knee: self.knee.at(moment),
            strength: self.strength.at(moment),
        }
    }
}

/// Your own shader, run on linear light after bloom.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PassTable {
    /// A WGSL file.
    file: String,
    /// Numbers for the shader. Those left out are 0.
    #[serde(default)]
    #[schemars(length(max = PASS_VALUES))]
    values: Vec<Moving<Number>>,
}

const PASS_VALUES: usize = 8;

/// A pass whose file has been read.
#[derive(Debug)]
pub(crate) struct Pass {
    name: Arc<str>,
    wgsl: Arc<str>,
    values: Vec<Moving<Number>>,
}

impl PassTable {
    pub fn load(self, folder: &Path, files: &mut Files) -> Result<Pass, Fault> {
        let count = self.values.len();
        if count > PASS_VALUES {
            let problem = format!("has {count} numbers, but a pass takes at most {PASS_VALUES}");
            return Err(Fault::new(problem)
                .help("make the rest constants in the shader")
                .under("values"));
        }
        let source = files.text_in(folder, &self.file);
        let source = source.map_err(|error| Fault::from(error).under("file"))?;
        let name = source.path.display().to_string().into();
        Ok(Pass { name, wgsl: source.text.as_str().into(), values: self.values })
    }
}

impl Pass {
    pub fn at(&self, moment: &Moment) -> CustomPass {
        let value = |index: usize| self.values.get(index).map_or(0.0, |value| value.at(moment));
        let values: [f32; PASS_VALUES] = std::array::from_fn(value);
        CustomPass { name: self.name.clone(), wgsl: self.wgsl.clone(), values }
    }
}

/// Covers everything outside a circle.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PinholeTable {
    /// In output pixels, or where a sprite that it follows is seen. Default: the view's middle.
    pub center: Option<Moving<Position>>,
    /// In output pixels.
    radius: Moving<Amount>,
    /// What covers the rest.
    #[serde(default = "black")]
    color: Moving<Color>,
}

fn black() -> Moving<Color> {
    Moving::color(rushlight_core::Color::BLACK)
}

impl PinholeTable {
    pub fn at(&self, moment: &Moment, camera: &Camera, size: UVec2) -> Pinhole {
        let pixel_at = |world: Vec2| in_range(camera.pixel_at(world, size));
        let center = self.center.as_ref().map_or(size.as_vec2() / 2.0, |center| {
            let on_screen = |leader: &Leader| Leader { place: pixel_at(leader.place), ..*leader };
            let leaders = moment.leaders.into_iter().flatten();
            let leaders = leaders.map(|(&name, leader)| (name, on_screen(leader))).collect();
            let pointer = pixel_at(moment.pointer);
            center.at(&Moment { pointer, leaders: Some(&leaders), ..*moment })
        });
        Pinhole { center, radius: self.radius.at(moment), color: self.color.at(moment) }
    }
}
