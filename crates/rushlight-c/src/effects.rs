//! Effects that a frame may have: each is set by a struct, and turned off by null.

use std::{ffi::c_char, mem::MaybeUninit};

use rushlight as rl;

use crate::{
    foreign::{Range, check_reserved, choice, choices, flag, raw, text},
    handles::Handle,
    status::{Result, Status},
    values::{Color, Vec2},
    world::{World, change},
};

/// Global illumination: emissive drawings light the scene, and light bounces.
#[repr(C)]
pub struct Gi {
    /// How often light bounces, up to 8.
    bounces: u32,
    /// The most cells along the view's longer side, from 16 to 2048.
    resolution: u32,
    /// How far beyond the view things count, from 0 to 1, as a share of its longer side.
    margin: f32,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// One bounce.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_gi_default() -> Gi {
    let rl::Gi { bounces, resolution, margin } = rl::Gi::default();
    Gi { bounces, resolution, margin, reserved: [0; 4] }
}

/// Turns global illumination on, or off with null.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_set_gi(world: Option<&mut World>, gi: Option<&Gi>) -> Status {
    let read = |&Gi { bounces, resolution, margin, reserved }| {
        check_reserved(reserved, "gi").map(|()| rl::Gi { bounces, resolution, margin })
    };
    change(world, |world| gi.map(read).transpose().map(|gi| world.frame.gi = gi))
}

/// What a drawing takes at a depth of 1. Nearer ones lie evenly between that and the world's plane.
#[repr(C)]
pub struct Depth {
    /// Its share of the lights, which cast no shadows on it.
    light: f32,
    /// The colour that it fades to once it is lit, as far as alpha says.
    tint: Color,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// Light that fades to nothing, and no tint.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_depth_default() -> Depth {
    let rl::Depth { light, tint } = rl::Depth::default();
    Depth { light, tint: tint.into(), reserved: [0; 4] }
}

/// Lights and tints parallax layers by how far away they are, or stops that with null.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_set_depth(world: Option<&mut World>, depth: Option<&Depth>) -> Status {
    let read = |&Depth { light, tint, reserved }| {
        check_reserved(reserved, "depth").map(|()| rl::Depth { light, tint: tint.into() })
    };
    change(world, |world| depth.map(read).transpose().map(|depth| world.frame.depth = depth))
}

/// A wide halo around what is bright.
#[repr(C)]
pub struct Bloom {
    /// Only linear light above this blooms.
    threshold: f32,
    /// Blooming eases in up to this share above the threshold, from 0 to 1.
    knee: f32,
    /// Multiplies the blur.
    strength: f32,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// A tenth of the light above 1.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_bloom_default() -> Bloom {
    let rl::Bloom { threshold, knee, strength } = rl::Bloom::default();
    Bloom { threshold, knee, strength, reserved: [0; 4] }
}

/// Turns bloom on, or off with null.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_set_bloom(world: Option<&mut World>, bloom: Option<&Bloom>) -> Status {
    let read = |&Bloom { threshold, knee, strength, reserved }| {
        check_reserved(reserved, "bloom").map(|()| rl::Bloom { threshold, knee, strength })
    };
    change(world, |world| bloom.map(read).transpose().map(|bloom| world.frame.bloom = bloom))
}

/// An ordered pattern for dithering.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Pattern {
    /// Plain rounding.
    None,
    /// A 2 by 2 Bayer matrix.
    Bayer2,
    /// A 4 by 4 Bayer matrix.
    Bayer4,
    /// An 8 by 8 Bayer matrix.
    Bayer8,
    /// Dots with no visible order.
    BlueNoise,
    /// The dither's `image`.
    Image,
}

choices!(Pattern: None, Bayer2, Bayer4, Bayer8, BlueNoise, Image);

/// Rounds the light to a few values, through a pattern that is fixed to the world.
#[repr(C)]
pub struct Dither {
    /// How many values there are, from 2 to 256.
    levels: u32,
    /// Which pixels round up.
    pattern: MaybeUninit<Pattern>,
    /// Your own pattern.
    image: Handle,
    /// The side of one dot in world units.
    dot: f32,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// Two levels, through a 4 by 4 Bayer matrix.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_dither_default() -> Dither {
    let rl::Dither { levels, dot, .. } = rl::Dither::default();
    Dither {
        levels,
        pattern: raw(Pattern::Bayer4),
        image: Handle::default(),
        dot,
        reserved: [0; 4],
    }
}

/// Turns dithered light on, or off with null.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_set_dither(
    world: Option<&mut World>,
    dither: Option<&Dither>,
) -> Status {
    change(world, |world| {
        let read = |&Dither { levels, ref pattern, image, dot, reserved }| -> Result<_> {
            check_reserved(reserved, "dither")?;
            let pattern = match choice(pattern, "pattern")? {
                Pattern::None => rl::Pattern::None,
                Pattern::Bayer2 => rl::Pattern::Bayer2,
                Pattern::Bayer4 => rl::Pattern::Bayer4,
                Pattern::Bayer8 => rl::Pattern::Bayer8,
                Pattern::BlueNoise => rl::Pattern::BlueNoise,
                Pattern::Image => rl::Pattern::Image(world.handles.get(image, "image")?),
            };
            Ok(rl::Dither { levels, pattern, dot })
        };
        world.frame.dither = dither.map(read).transpose()?;
        Ok(())
    })
}

/// Makes every pixel one of a few colours.
#[repr(C)]
pub struct Palette {
    /// From 1 to 256 sRGB colours, such as 0xffc882.
    colors: Range<i32>,
    /// Runs of indices into `colors` to shade along, with -1 between runs. Without any, they are
    /// found from hues.
    ramps: Range<i32>,
    /// Mixes neighbours on a ramp through a pattern, in place of taking the nearest.
    dither: MaybeUninit<bool>,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// No colours yet, and no dither.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_palette_default() -> Palette {
    Palette { colors: Range::EMPTY, ramps: Range::EMPTY, dither: raw(false), reserved: [0; 4] }
}

impl Palette {
    fn read(&self) -> Result<rl::Palette> {
        check_reserved(self.reserved, "palette")?;
        let color = |rgb: &i32| match rgb.to_be_bytes() {
            [0, rgb @ ..] => Ok(rgb),
            _ => {
                Err(Status::BadValue.because(format_args!("`colors` holds {rgb:#x}, not 0xRRGGBB")))
            }
        };
        let index = |&index: &i32| {
            let refusal = |_| Status::BadValue.because(format_args!("`ramps` holds {index}"));
            u8::try_from(index).map_err(refusal)
        };
        let ramps = self.ramps.items("ramps")?.split(|&it| it == -1).filter(|it| !it.is_empty());
        Ok(rl::Palette {
            colors: self.colors.items("colors")?.iter().map(color).collect::<Result<_>>()?,
            ramps: ramps.map(|ramp| ramp.iter().map(index).collect()).collect::<Result<_>>()?,
            dither: flag(&self.dither),
        })
    }
}

/// Turns a palette on, or off with null.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_set_palette(
    world: Option<&mut World>,
    palette: Option<&Palette>,
) -> Status {
    change(world, |world| palette.map(Palette::read).transpose().map(|it| world.frame.palette = it))
}

/// Covers everything outside a circle.
#[repr(C)]
pub struct Pinhole {
    /// In pixels from the view's top left corner.
    center: Vec2,
    /// In pixels.
    radius: f32,
    /// What replaces the rest.
    color: Color,
    /// Room for later versions.
    reserved: [u64; 4],
}

/// Black, and closed.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_pinhole_default() -> Pinhole {
    Pinhole {
        center: Vec2::default(),
        radius: 0.0,
        color: rl::Color::BLACK.into(),
        reserved: [0; 4],
    }
}

/// Turns a pinhole on, or off with null.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_set_pinhole(
    world: Option<&mut World>,
    pinhole: Option<&Pinhole>,
) -> Status {
    let read = |&Pinhole { center, radius, color, reserved }| {
        let (center, color) = (center.into(), color.into());
        check_reserved(reserved, "pinhole").map(|()| rl::Pinhole { center, radius, color })
    };
    change(world, |world| pinhole.map(read).transpose().map(|it| world.frame.pinhole = it))
}

/// Adds your own WGSL to this frame, after bloom. Errors call it `name`. It can read up to eight
/// `values`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rushlight_add_custom_pass(
    world: Option<&mut World>,
    name: *const c_char,
    wgsl: *const c_char,
    values: Range<f32>,
) -> Status {
    change(world, |world| {
        // SAFETY: The caller vouches for both.
        let (name, wgsl) = unsafe { (text(name, "name")?, text(wgsl, "wgsl")?) };
        let mut pass = rl::CustomPass { name: name.into(), wgsl: wgsl.into(), values: [0.0; 8] };
        let values = values.items("values")?;
        let too_many = || Status::BadValue.because("`values` holds more than 8 numbers");
        pass.values.get_mut(..values.len()).ok_or_else(too_many)?.copy_from_slice(values);
        world.frame.custom_passes.push(pass);
        Ok(())
    })
}
