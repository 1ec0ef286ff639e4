use glam::{Vec2, Vec3, vec2};

use crate::{Color, ImageId};

/// A glow and a chain of ghosts, added over all drawings. Sizes are in world units.
///
/// Its strength is `min(1, boost · the share of its probe that nearer drawings leave uncovered)`,
/// and it fades out as it leaves the view.
#[derive(Clone, Debug, PartialEq)]
pub struct Flare {
    /// Where its source is.
    pub position: Vec2,
    /// Puts its source among the frame's meshes instead, where nearer surfaces hide or dim it.
    /// Its sizes are then in output pixels.
    pub position3d: Option<Vec3>,
    /// Drawings with a greater `z` hide it.
    pub z: f32,
    /// The share of the camera's movement by which it scrolls, as for a sprite.
    pub parallax: Vec2,
    /// The side of the square around `position` that is tested.
    pub probe: f32,
    /// Above 1, it stays at full strength while part of the probe is covered, so that the glow
    /// bleeds over an edge before it fades.
    pub boost: f32,
    /// Also fades it to nothing as its very centre is covered.
    pub hide_at_center: bool,
    /// Shows it only while its position is in sight.
    pub hide_in_fog: bool,
    /// Multiplies the glow and every ghost. Alpha is ignored.
    pub color: Color,
    /// Multiplies the colour. Must not be negative.
    pub intensity: f32,
    /// The width of the glow. Default: [`GLOW_PER_PROBE`](Self::GLOW_PER_PROBE) probes.
    pub glow: Option<f32>,
    /// The ghosts that it has unless `ghosts` says otherwise.
    pub preset: FlarePreset,
    /// Ghosts in place of the preset's.
    pub ghosts: Option<Vec<Ghost>>,
}

impl Default for Flare {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            position3d: None,
            z: 0.0,
            parallax: Vec2::ONE,
            probe: 80.0,
            boost: 2.0,
            hide_at_center: false,
            hide_in_fog: false,
            color: Color::WHITE,
            intensity: 1.0,
            glow: None,
            preset: FlarePreset::default(),
            ghosts: None,
        }
    }
}

impl Flare {
    /// The default width of the glow, in probes.
    pub const GLOW_PER_PROBE: f32 = 5.0;

    /// The glow, then each ghost.
    pub fn parts(&self) -> impl Iterator<Item = Ghost> {
        let width = self.glow.unwrap_or(self.probe * Self::GLOW_PER_PROBE);
        let glow = Ghost {
            at: 0.0,
            size: Vec2::splat(width),
            shape: GhostShape::Glow,
            ..Ghost::default()
        };
        let preset = if self.ghosts.is_some() { &[] } else { self.preset.chain() };
        let sized = move |ghost: &Ghost| Ghost { size: ghost.size * width, ..*ghost };
        [glow]
            .into_iter()
            .chain(preset.iter().map(sized))
            .chain(self.ghosts.iter().flatten().copied())
    }
}

/// One reflection in the lens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ghost {
    /// Its place on the line: 0 is the flare, 1 the view's centre, 2 as far again.
    pub at: f32,
    /// Its width and height.
    pub size: Vec2,
    /// Degrees clockwise.
    pub rotation: f32,
    /// Its light, times its alpha.
    pub color: Color,
    /// What it looks like without an image.
    pub shape: GhostShape,
    /// Its picture, in place of the shape.
    pub image: Option<ImageId>,
}

impl Default for Ghost {
    fn default() -> Self {
        ghost(GhostShape::Disc, 0.5, Vec2::splat(40.0), [1.0; 3])
    }
}

/// A ghost that needs no art.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "schema", serde(rename_all = "kebab-case"))]
pub enum GhostShape {
    /// A disc with a soft, slightly brighter rim.
    #[default]
    Disc,
    /// The same with six sides, like a lens's iris.
    Hexagon,
    /// A thin halo with a rainbow fringe.
    Ring,
    /// A bright core with a wide, faint skirt. Stretched, it makes a streak.
    Glow,
    /// Rays of uneven length.
    Star,
}

/// A built-in chain of ghosts, which scales with the glow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "schema", serde(rename_all = "kebab-case"))]
pub enum FlarePreset {
    /// Rays, and tinted discs, hexagons and a halo across the view.
    #[default]
    Camera,
    /// A long blue streak and a few flattened ghosts.
    Anamorphic,
    /// Rays alone, for a lamp or a gem.
    Star,
}

const fn ghost(shape: GhostShape, at: f32, size: Vec2, [r, g, b]: [f32; 3]) -> Ghost {
    Ghost { at, size, rotation: 0.0, color: Color::linear(r, g, b), shape, image: None }
}

impl FlarePreset {
    /// Sizes are in widths of the glow.
    fn chain(self) -> &'static [Ghost] {
        use GhostShape::{Disc, Glow, Hexagon, Ring, Star};
        const RAYS: Ghost = ghost(Star, 0.0, Vec2::splat(1.3), [0.8, 0.68, 0.52]);
        const CAMERA: &[Ghost] = &[
            RAYS,
            ghost(Hexagon, 0.42, Vec2::splat(0.1), [0.2, 0.11, 0.025]),
            ghost(Disc, 0.6, Vec2::splat(0.045), [0.14, 0.24, 0.08]),
            ghost(Hexagon, 0.8, Vec2::splat(0.19), [0.025, 0.085, 0.095]),
            ghost(Glow, 1.1, Vec2::splat(0.14), [0.3, 0.4, 0.6]),
            ghost(Hexagon, 1.3, Vec2::splat(0.13), [0.18, 0.07, 0.03]),
            ghost(Hexagon, 1.47, Vec2::splat(0.3), [0.035, 0.03, 0.1]),
            ghost(Disc, 1.56, Vec2::splat(0.06), [0.2, 0.14, 0.04]),
            ghost(Hexagon, 1.82, Vec2::splat(0.16), [0.02, 0.11, 0.075]),
            ghost(Ring, 2.05, Vec2::splat(0.6), [0.06, 0.05, 0.06]),
        ];
        const ANAMORPHIC: &[Ghost] = &[
            ghost(Glow, 0.0, vec2(7.0, 0.1), [0.2, 0.4, 1.0]),
            ghost(Glow, 0.0, vec2(3.0, 0.4), [0.03, 0.08, 0.25]),
            ghost(Disc, 0.6, vec2(0.16, 0.06), [0.015, 0.035, 0.09]),
            ghost(Glow, 1.35, vec2(1.6, 0.05), [0.05, 0.12, 0.3]),
            ghost(Disc, 1.7, vec2(0.4, 0.14), [0.008, 0.025, 0.05]),
        ];
        match self {
            Self::Camera => CAMERA,
            Self::Anamorphic => ANAMORPHIC,
            Self::Star => &[RAYS],
        }
    }
}
