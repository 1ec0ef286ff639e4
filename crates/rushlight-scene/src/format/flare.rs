use std::path::Path;

use rushlight_core::{Flare, FlarePreset, Ghost, GhostShape};
use schemars::JsonSchema;
use serde::Deserialize;

use super::image_file::ImageFile;
use crate::{
    document::Fault,
    files::Files,
    moving::{
        Moment, Moving,
        kinds::{Amount, Color, Factors, Number, Place, Sides},
    },
};

/// A lens flare: a glow and a chain of ghosts, added over all sprites.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FlareTable {
    /// Where its source is. With three values it is in the 3D scene, and its sizes are pixels.
    pub position: Moving<Place>,
    /// Sprites and layers nearer than this hide it.
    z: Moving<Number>,
    /// The share of the camera's movement by which it scrolls: 1 is the world, 0 stands still.
    parallax: Moving<Factors>,
    /// The side of the square around `position` that is tested.
    probe: Moving<Amount>,
    /// Its strength is this times the share of the probe that is uncovered, up to 1.
    boost: Moving<Amount>,
    /// Also fades it to nothing as its very centre is covered.
    hide_at_center: bool,
    /// Shows it only while it is in sight. Default: if it follows a sprite that hides in fog.
    hide_in_fog: Option<bool>,
    /// Multiplies the glow and every ghost. Alpha is ignored.
    color: Moving<Color>,
    /// Multiplies the colour.
    intensity: Moving<Amount>,
    /// The width of the glow. Default: five times `probe`.
    glow: Option<Moving<Amount>>,
    /// A built-in chain of ghosts.
    preset: FlarePreset,
    /// Ghosts in place of the preset's.
    ghosts: Option<Vec<GhostTable>>,
}

/// One reflection in the lens.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct GhostTable {
    /// Its place on the line: 0 is the flare, 1 the view's centre, 2 as far again.
    at: Moving<Number>,
    /// Its width and height, or one number for both.
    size: Moving<Sides>,
    /// Its light, times its alpha.
    color: Moving<Color>,
    /// Degrees clockwise.
    rotation: Moving<Number>,
    /// What it looks like without an image.
    shape: GhostShape,
    /// Its picture, in place of the shape.
    image: Option<ImageFile>,
}

impl Default for FlareTable {
    fn default() -> Self {
        let flare = Flare::default();
        Self {
            position: Moving::splat(0.0),
            z: Moving::splat(flare.z),
            parallax: Moving::splat(1.0),
            probe: Moving::splat(flare.probe),
            boost: Moving::splat(flare.boost),
            hide_at_center: flare.hide_at_center,
            hide_in_fog: None,
            color: Moving::color(flare.color),
            intensity: Moving::splat(flare.intensity),
            glow: None,
            preset: flare.preset,
            ghosts: None,
        }
    }
}

impl Default for GhostTable {
    fn default() -> Self {
        let ghost = Ghost::default();
        Self {
            at: Moving::splat(ghost.at),
            size: Moving::splat(ghost.size.x),
            color: Moving::color(ghost.color),
            rotation: Moving::splat(ghost.rotation),
            shape: ghost.shape,
            image: None,
        }
    }
}

impl FlareTable {
    pub fn load(&mut self, folder: &Path, files: &mut Files) -> Result<(), Fault> {
        for (index, ghost) in self.ghosts.iter_mut().flatten().enumerate() {
            if let Some(image) = &mut ghost.image {
                let blame = |fault: Fault| fault.under("image").under(index).under("ghosts");
                image.load(folder, files).map_err(blame)?;
            }
        }
        Ok(())
    }

    pub fn is_3d(&self) -> bool {
        self.position.signal().is_3d_place()
    }

    pub fn at(&self, moment: &Moment) -> Flare {
        let ghost = |ghost: &GhostTable| Ghost {
            at: ghost.at.at(moment),
            size: ghost.size.at(moment),
            rotation: ghost.rotation.at(moment),
            color: ghost.color.at(moment),
            shape: ghost.shape,
            image: ghost.image.as_ref().and_then(|file| file.image),
        };
        let position = self.position.at(moment);
        Flare {
            position3d: self.is_3d().then_some(position),
            position: position.truncate(),
            z: self.z.at(moment),
            parallax: self.parallax.at(moment),
            probe: self.probe.at(moment),
            boost: self.boost.at(moment),
            hide_at_center: self.hide_at_center,
            hide_in_fog: self.hide_in_fog.unwrap_or_else(|| self.position.follows_hidden(moment)),
            color: self.color.at(moment),
            intensity: self.intensity.at(moment),
            glow: self.glow.as_ref().map(|glow| glow.at(moment)),
            preset: self.preset,
            ghosts: self.ghosts.as_ref().map(|ghosts| ghosts.iter().map(ghost).collect()),
        }
    }
}
