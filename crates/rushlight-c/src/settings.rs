//! What every frame has one of.

use std::mem::MaybeUninit;

use rushlight as rl;

use crate::{
    foreign::{answer, check_reserved, choice, choices, flag, given, optional, raw},
    status::Status,
    values::{Color, Vec2},
    world::{World, change, inspect},
};

/// The space in which drawings are tinted and mixed.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Blending {
    /// Encoded values, as in art tools.
    Srgb,
    /// Linear light.
    Linear,
}

choices!(Blending = Blending: Srgb, Linear);

/// How light above 1 is brought into range.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum ToneMap {
    /// Clamps.
    None,
    /// Bends only the highlights.
    Neutral,
    /// Filmic.
    Agx,
    /// c / (1 + c).
    Reinhard,
}

choices!(ToneMap = ToneMap: None, Neutral, Agx, Reinhard);

/// What holds for the whole frame.
#[repr(C)]
pub struct Settings {
    /// Behind everything, and never lit. May be transparent.
    background: Color,
    /// Light that reaches everywhere. White shows the art as it is.
    ambient: Color,
    /// Covers what no light reaches.
    darkness_color: Color,
    /// Mixes from the unlit art (0) to the lit pixel (1).
    darkness_opacity: f32,
    /// The space in which drawings are tinted and mixed.
    blending: MaybeUninit<Blending>,
    /// Multiplies linear light.
    exposure: f32,
    /// How light above 1 is brought into range.
    tone_map: MaybeUninit<ToneMap>,
    /// Whether `gamma` counts.
    has_gamma: MaybeUninit<bool>,
    /// Encodes by this exponent, such as 0.45, in place of the sRGB curve.
    gamma: f32,
    /// Seconds, for animated tiles and custom passes.
    time: f64,
    /// The camera centre at which parallax shifts nothing.
    parallax_origin: Vec2,
    /// Renders one pixel to a world unit, and enlarges that by the rounded zoom.
    pixel_art: MaybeUninit<bool>,
    /// Lengths along y on the ground are drawn this much shorter, from 0.1 to 1. 0 counts as 1.
    foreshortening: f64,
    /// Room for later versions.
    reserved: [u64; 3],
}

impl Settings {
    fn of(frame: &rl::Frame) -> Self {
        let gamma = match frame.output.gamma {
            rl::Gamma::Srgb => None,
            rl::Gamma::Exponent(exponent) => Some(exponent),
        };
        Self {
            background: frame.background.into(),
            ambient: frame.ambient.into(),
            darkness_color: frame.darkness.color.into(),
            darkness_opacity: frame.darkness.opacity,
            blending: raw(frame.blending),
            exposure: frame.output.exposure,
            tone_map: raw(frame.output.tone_map),
            has_gamma: raw(gamma.is_some()),
            gamma: gamma.unwrap_or_default(),
            time: frame.time,
            parallax_origin: frame.parallax_origin.into(),
            pixel_art: raw(frame.pixel_art),
            foreshortening: frame.foreshortening.into(),
            reserved: [0; 3],
        }
    }
}

/// White ambient light over a black background, with no grading.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_settings_default() -> Settings {
    Settings::of(&rl::Frame::default())
}

/// Gives the frame's settings, such as those that a scene has made.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_get_settings(
    world: Option<&World>,
    out: Option<&mut MaybeUninit<Settings>>,
) -> Status {
    inspect(world, |world| answer(out, || Ok(Settings::of(&world.frame))))
}

/// Replaces the frame's settings.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_set_settings(
    world: Option<&mut World>,
    settings: Option<&Settings>,
) -> Status {
    change(world, |World { frame, .. }| {
        let settings = given(settings, "settings")?;
        check_reserved(settings.reserved, "settings")?;
        let tone_map = choice(&settings.tone_map, "tone_map")?.into();
        frame.blending = choice(&settings.blending, "blending")?.into();
        let gamma = optional(&settings.has_gamma, rl::Gamma::Exponent(settings.gamma));
        frame.output =
            rl::Output { exposure: settings.exposure, tone_map, gamma: gamma.unwrap_or_default() };
        frame.background = settings.background.into();
        frame.ambient = settings.ambient.into();
        frame.darkness.color = settings.darkness_color.into();
        frame.darkness.opacity = settings.darkness_opacity;
        frame.time = settings.time;
        frame.parallax_origin = settings.parallax_origin.into();
        frame.pixel_art = flag(&settings.pixel_art);
        frame.foreshortening =
            if settings.foreshortening == 0.0 { 1.0 } else { settings.foreshortening as f32 };
        Ok(())
    })
}
