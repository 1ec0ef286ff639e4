use bevy::prelude::*;

use crate::{
    axes::{self, Place},
    complaints::Fault,
    gather::{Kept, Mirror},
};

/// A glow and a chain of ghosts. Sprites and tiles with a greater z hide it. Sizes are in world
/// units.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform, Visibility, Kept<rushlight::Flare>)]
pub struct Flare2d {
    /// Multiplies the glow and every ghost. Alpha is ignored.
    pub color: Color,
    /// Multiplies the colour. Must not be negative.
    pub intensity: f32,
    /// The side of the square around it that is tested for cover.
    pub probe: f32,
    /// Above 1, it stays at full strength while part of the probe is covered.
    pub boost: f32,
    /// Also fades it to nothing as its very centre is covered.
    pub hide_at_center: bool,
    /// Shows it only while its position is in sight.
    pub hide_in_fog: bool,
    /// The width of the glow. Default: five probes.
    pub glow: Option<f32>,
    /// Its reflections in the lens.
    pub ghosts: FlareGhosts,
}

/// A flare's reflections in the lens.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default)]
pub enum FlareGhosts {
    /// Rays, and tinted discs, hexagons and a halo across the view.
    #[default]
    Camera,
    /// A long blue streak and a few flattened ghosts.
    Anamorphic,
    /// Rays alone, for a lamp or a gem.
    Star,
    /// Your own.
    Custom(Vec<FlareGhost>),
}

/// One reflection in the lens.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default)]
pub struct FlareGhost {
    /// Its place on the line: 0 is the flare, 1 the view's centre, 2 as far again.
    pub at: f32,
    /// Its width and height.
    pub size: Vec2,
    /// Radians anticlockwise.
    pub rotation: f32,
    /// Its light, times its alpha.
    pub color: Color,
    /// What it looks like.
    pub shape: GhostShape,
}

/// What a ghost looks like.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default)]
pub enum GhostShape {
    /// A disc with a soft rim.
    #[default]
    Disc,
    /// The same with six sides.
    Hexagon,
    /// A thin halo with a rainbow fringe.
    Ring,
    /// A bright core with a wide, faint skirt.
    Glow,
    /// Rays of uneven length.
    Star,
    /// Your own picture.
    Image(Handle<Image>),
}

impl Default for Flare2d {
    fn default() -> Self {
        let rushlight::Flare { intensity, probe, boost, .. } = default();
        Self {
            color: Color::WHITE,
            intensity,
            probe,
            boost,
            hide_at_center: false,
            hide_in_fog: false,
            glow: None,
            ghosts: default(),
        }
    }
}

impl Default for FlareGhost {
    fn default() -> Self {
        let rushlight::Ghost { at, size, .. } = default();
        Self { at, size, rotation: 0.0, color: Color::WHITE, shape: default() }
    }
}

impl Flare2d {
    pub(crate) fn convert(
        &self,
        transform: &GlobalTransform,
        mirror: &mut Mirror,
    ) -> Result<rushlight::Flare, Fault> {
        use rushlight::FlarePreset;
        let (preset, ghosts) = match &self.ghosts {
            FlareGhosts::Camera => (FlarePreset::Camera, None),
            FlareGhosts::Anamorphic => (FlarePreset::Anamorphic, None),
            FlareGhosts::Star => (FlarePreset::Star, None),
            FlareGhosts::Custom(ghosts) => {
                let ghosts = ghosts.iter().map(|ghost| ghost.convert(mirror));
                (default(), Some(ghosts.collect::<Result<_, _>>()?))
            }
        };
        let flare = rushlight::Flare {
            position: Place::from(transform).position(),
            z: transform.translation().z,
            probe: self.probe,
            boost: self.boost,
            hide_at_center: self.hide_at_center,
            hide_in_fog: self.hide_in_fog,
            color: axes::color(self.color),
            intensity: self.intensity,
            glow: self.glow,
            preset,
            ghosts,
            ..default()
        };
        flare.validate(mirror.assets())?;
        Ok(flare)
    }
}

impl FlareGhost {
    fn convert(&self, mirror: &mut Mirror) -> Result<rushlight::Ghost, Fault> {
        use rushlight::GhostShape::{Disc, Glow, Hexagon, Ring, Star};
        let (shape, image) = match &self.shape {
            GhostShape::Disc => (Disc, None),
            GhostShape::Hexagon => (Hexagon, None),
            GhostShape::Ring => (Ring, None),
            GhostShape::Glow => (Glow, None),
            GhostShape::Star => (Star, None),
            GhostShape::Image(image) => (Disc, Some(mirror.image("ghosts.shape", image)?)),
        };
        let (rotation, color) = (axes::degrees(-self.rotation), axes::color(self.color));
        Ok(rushlight::Ghost { at: self.at, size: self.size, rotation, color, shape, image })
    }
}
