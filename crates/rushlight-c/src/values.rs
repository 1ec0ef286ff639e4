//! Small values that many structs hold.

use std::mem::MaybeUninit;

use rushlight as rl;

use crate::{
    foreign::{flag, raw},
    status::{Result, Status},
};

/// A point or a size.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
}

impl From<Vec2> for rl::Vec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self::new(x, y)
    }
}

impl From<rl::Vec2> for Vec2 {
    fn from(rl::Vec2 { x, y }: rl::Vec2) -> Self {
        Self { x, y }
    }
}

impl Vec2 {
    /// For the questions that take any point as it comes.
    pub fn checked(self, name: &str) -> Result<rl::Vec2> {
        let (point, most) = (rl::Vec2::from(self), rl::MAX_COORDINATE);
        if point.abs().cmple(rl::Vec2::splat(most)).all() {
            return Ok(point);
        }
        Err(Status::BadValue
            .because(format_args!("`{name}` is {point}, but must lie within {most} of the origin")))
    }
}

/// A colour in linear light, with straight alpha. Channels may exceed 1.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Color {
    /// Linear red.
    pub r: f32,
    /// Linear green.
    pub g: f32,
    /// Linear blue.
    pub b: f32,
    /// Opacity, from 0 to 1.
    pub a: f32,
}

impl From<Color> for rl::Color {
    fn from(Color { r, g, b, a }: Color) -> Self {
        Self { r, g, b, a }
    }
}

impl From<rl::Color> for Color {
    fn from(rl::Color { r, g, b, a }: rl::Color) -> Self {
        Self { r, g, b, a }
    }
}

/// A colour from sRGB values between 0 and 1.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_srgb(r: f32, g: f32, b: f32, a: f32) -> Color {
    rl::Color::srgb(r, g, b).with_alpha(a).into()
}

/// An opaque colour from sRGB as an art tool shows it, such as 0xffc882.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_hex(rgb: u32) -> Color {
    let [_, r, g, b] = rgb.to_be_bytes();
    rl::Color::srgb8(r, g, b).into()
}

/// Smooth noise between -1 and 1, which glides to a new value `rate` times a second.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_flicker(time: f64, rate: f64, seed: u64) -> f32 {
    rl::flicker(time, rate, seed)
}

/// A box in the world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Rect {
    /// Its left side.
    pub x: f32,
    /// Its top.
    pub y: f32,
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
}

impl From<Rect> for rl::Rect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self::new(x, y, width, height)
    }
}

/// A rectangle of whole texels in an image.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TexelRect {
    /// Its first column.
    pub x: u32,
    /// Its first row.
    pub y: u32,
    /// How many columns it has.
    pub width: u32,
    /// How many rows it has.
    pub height: u32,
}

impl From<TexelRect> for rl::TexelRect {
    fn from(TexelRect { x, y, width, height }: TexelRect) -> Self {
        Self::new(x, y, width, height)
    }
}

/// A beam, in degrees.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Cone {
    /// Where it points.
    pub direction: f32,
    /// The full width that gets everything, from 0 to `outer`.
    pub inner: f32,
    /// The full width beyond which there is nothing, up to 360.
    pub outer: f32,
}

impl From<Cone> for rl::Cone {
    fn from(Cone { direction, inner, outer }: Cone) -> Self {
        Self { direction, inner, outer }
    }
}

/// Points along +x, 40 degrees wide and fading out at 60.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_cone_default() -> Cone {
    let rl::Cone { direction, inner, outer } = rl::Cone::default();
    Cone { direction, inner, outer }
}

/// Which part of the world a view shows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Camera {
    /// The world point in the middle of the view.
    pub center: Vec2,
    /// Pixels per world unit. Must be above 0.
    pub zoom: f32,
    /// Degrees that the camera is turned clockwise.
    pub rotation: f32,
}

impl From<Camera> for rl::Camera {
    fn from(Camera { center, zoom, rotation }: Camera) -> Self {
        Self { center: center.into(), zoom, rotation }
    }
}

impl From<rl::Camera> for Camera {
    fn from(rl::Camera { center, zoom, rotation }: rl::Camera) -> Self {
        Self { center: center.into(), zoom, rotation }
    }
}

/// Looks at the origin, at zoom 1.
#[unsafe(no_mangle)]
pub extern "C" fn rushlight_camera_default() -> Camera {
    rl::Camera::default().into()
}

/// How a tile is mirrored.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Flip {
    /// Swaps x and y. Applied first.
    pub transpose: MaybeUninit<bool>,
    /// Mirrors left and right.
    pub x: MaybeUninit<bool>,
    /// Mirrors top and bottom.
    pub y: MaybeUninit<bool>,
}

impl Flip {
    pub fn none() -> Self {
        Self { transpose: raw(false), x: raw(false), y: raw(false) }
    }

    /// `transpose`, `x` and `y`.
    pub fn read(&self) -> [bool; 3] {
        [&self.transpose, &self.x, &self.y].map(flag)
    }
}
