//! Smooth colour, noise and relief, for the textures of 3D scenes.
//!
//! A point on a picture runs from (0, 0) at the top left to (1, 1), and colours are sRGB from 0 to 1.

use glam::{FloatExt, IVec2, Vec2, Vec3, ivec2, vec3};

use super::{
    brush::{between_corners, ease, jitter},
    paint::{Ramp, rgb},
};
use crate::canvas::{Canvas, Rgba};

pub fn tone(color: u32) -> Vec3 {
    let [red, green, blue, _] = rgb(color).map(f32::from);
    vec3(red, green, blue) / 255.0
}

pub fn with_alpha(color: Vec3, alpha: f32) -> Rgba {
    [color.x, color.y, color.z, alpha].map(|channel| (channel * 255.0 + 0.5) as u8)
}

/// Eases from 0 at `from` to 1 at `to`.
pub fn fade(from: f32, to: f32, at: f32) -> f32 {
    ease(((at - from) / (to - from)).clamp(0.0, 1.0))
}

impl Ramp {
    /// The colour at this share of the way along, with no bands.
    pub fn smooth(self, share: f32) -> Vec3 {
        let step = share.clamp(0.0, 1.0) * (self.0.len() - 1) as f32;
        let below = (step as usize).min(self.0.len() - 2);
        tone(self.0[below]).lerp(tone(self.0[below + 1]), step - below as f32)
    }
}

/// Cloudy noise, mostly within ±1, that tiles. Its largest bumps fit `cells` times in the picture.
pub fn mottle(at: Vec2, cells: [i32; 2], octaves: i32, seed: i32) -> f32 {
    let octave = |octave: i32| {
        let cells = IVec2::from(cells) << octave;
        let place = at * cells.as_vec2();
        let corner = |column, row| {
            let wrapped = (place.floor().as_ivec2() + ivec2(column, row)).rem_euclid(cells);
            jitter(&[seed, octave, wrapped.x, wrapped.y])
        };
        between_corners((place - place.floor()).into(), corner) / (1 << octave) as f32
    };
    (0..octaves).map(octave).sum()
}

/// A picture with the colour that `paint` gives for the middle of each texel.
pub fn spray(size: [i32; 2], paint: impl Fn(Vec2) -> Rgba) -> Canvas {
    let extent = IVec2::from(size).as_vec2();
    Canvas::from_fn(size[0], size[1], |x, y| paint((ivec2(x, y).as_vec2() + 0.5) / extent))
}

/// A point of a material. Its height is a share of the picture's side.
#[derive(Clone, Copy)]
pub struct Surface {
    pub color: Vec3,
    pub height: f32,
}

impl Surface {
    /// Puts another material over this one, by a share of `cover`.
    pub fn under(self, top: Self, cover: f32) -> Self {
        let height = self.height.lerp(top.height, cover);
        Self { color: self.color.lerp(top.color, cover), height }
    }
}

/// A material's colour map and normal map.
pub fn color_and_normals(side: i32, surface: impl Fn(Vec2) -> Surface) -> [Canvas; 2] {
    let step = 0.5 / side as f32;
    let normal = |at: Vec2| {
        let rise = |way: Vec2| surface(at + way * step).height - surface(at - way * step).height;
        vec3(-rise(Vec2::X), rise(Vec2::Y), 2.0 * step).normalize()
    };
    [
        spray([side; 2], |at| with_alpha(surface(at).color, 1.0)),
        spray([side; 2], |at| with_alpha(normal(at) * 0.5 + 0.5, 1.0)),
    ]
}
