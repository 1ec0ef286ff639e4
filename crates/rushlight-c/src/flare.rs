//! Lens flares.

use std::mem::MaybeUninit;

use rushlight as rl;

use crate::{
    foreign::{Range, check_reserved, choice, choices, flag, given, optional, raw},
    handles::{Handle, Handles},
    status::{Result, Status},
    values::{Color, Vec2},
    world::{World, change},
};

/// A ghost that needs no art.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum GhostShape {
    /// A disc with a soft rim.
    Disc,
    /// The same with six sides.
    Hexagon,
    /// A thin halo with a rainbow fringe.
    Ring,
    /// A bright core with a faint skirt.
    Glow,
    /// Rays of uneven length.
    Star,
}

choices!(GhostShape = GhostShape: Disc, Hexagon, Ring, Glow, Star);

/// A built-in chain of ghosts.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum FlarePreset {
    /// Rays, discs, hexagons and a halo.
    Camera,
    /// A long blue streak.
    Anamorphic,
    /// Rays alone.
    Star,
}

choices!(FlarePreset = FlarePreset: Camera, Anamorphic, Star);

/// One reflection in the lens.
#[repr(C)]
pub struct Ghost {
    /// Its place on the line: 0 is the flare, and 1 the view's centre.
    at: f32,
    /// Its width and height.
    size: Vec2,
    /// Degrees clockwise.
    rotation: f32,
    /// Its light, times its alpha.
    color: Color,
    /// What it looks like without an image.
    shape: MaybeUninit<GhostShape>,
    /// Its picture, if any.
    image: Handle,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// A white disc of 40 units, half way to the view's centre.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_ghost_default() -> Ghost {
    let ghost = rl::Ghost::default();
    Ghost {
        at: ghost.at,
        size: ghost.size.into(),
        rotation: ghost.rotation,
        color: ghost.color.into(),
        shape: raw(ghost.shape),
        image: Handle::default(),
        reserved: [0; 4],
    }
}

impl Ghost {
    fn read(&self, handles: &Handles) -> Result<rl::Ghost> {
        check_reserved(self.reserved, "ghost")?;
        Ok(rl::Ghost {
            at: self.at,
            size: self.size.into(),
            rotation: self.rotation,
            color: self.color.into(),
            shape: choice(&self.shape, "shape")?.into(),
            image: handles.optional(self.image, "image")?,
        })
    }
}

/// A glow and a chain of ghosts, added over all drawings.
#[repr(C)]
pub struct Flare {
    /// Where its source is.
    position: Vec2,
    /// Drawings with a greater z hide it.
    z: f32,
    /// The share of the camera's movement by which it scrolls.
    parallax: Vec2,
    /// The side of the square that is tested for cover.
    probe: f32,
    /// Above 1, it stays at full strength while part of the probe is covered.
    boost: f32,
    /// Also fades it to nothing as its very centre is covered.
    hide_at_center: MaybeUninit<bool>,
    /// Shows it only while its position is in sight.
    hide_in_fog: MaybeUninit<bool>,
    /// Multiplies the glow and every ghost.
    color: Color,
    /// Multiplies the colour.
    intensity: f32,
    /// Whether `glow` counts.
    has_glow: MaybeUninit<bool>,
    /// The width of the glow, in place of five probes.
    glow: f32,
    /// Its ghosts, unless it has its own.
    preset: MaybeUninit<FlarePreset>,
    /// Whether `ghosts` counts.
    has_ghosts: MaybeUninit<bool>,
    /// Ghosts in place of the preset's.
    ghosts: Range<Ghost>,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// White, with a probe of 80, a boost of 2 and the camera preset.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_flare_default() -> Flare {
    let flare = rl::Flare::default();
    Flare {
        position: flare.position.into(),
        z: flare.z,
        parallax: flare.parallax.into(),
        probe: flare.probe,
        boost: flare.boost,
        hide_at_center: raw(flare.hide_at_center),
        hide_in_fog: raw(flare.hide_in_fog),
        color: flare.color.into(),
        intensity: flare.intensity,
        has_glow: raw(false),
        glow: 0.0,
        preset: raw(flare.preset),
        has_ghosts: raw(false),
        ghosts: Range::EMPTY,
        reserved: [0; 4],
    }
}

/// Adds a lens flare to this frame.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_add_flare(world: Option<&mut World>, flare: Option<&Flare>) -> Status {
    change(world, |world| {
        let flare = given(flare, "flare")?;
        check_reserved(flare.reserved, "flare")?;
        let ghosts = || -> Result<_> {
            flare.ghosts.items("ghosts")?.iter().map(|ghost| ghost.read(&world.handles)).collect()
        };
        world.frame.flares.push(rl::Flare {
            position: flare.position.into(),
            position3d: None,
            z: flare.z,
            parallax: flare.parallax.into(),
            probe: flare.probe,
            boost: flare.boost,
            hide_at_center: flag(&flare.hide_at_center),
            hide_in_fog: flag(&flare.hide_in_fog),
            color: flare.color.into(),
            intensity: flare.intensity,
            glow: optional(&flare.has_glow, flare.glow),
            preset: choice(&flare.preset, "preset")?.into(),
            ghosts: flag(&flare.has_ghosts).then(ghosts).transpose()?,
        });
        Ok(())
    })
}
