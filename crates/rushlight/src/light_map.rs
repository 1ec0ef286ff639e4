//! A frame's light as a picture of its own.

use glam::{UVec2, Vec2};
use rushlight_core::{
    Blending, Camera, Color, Darkness, Frame, Layers, MAX_COORDINATE, Output, Shading, Sprite,
    Style,
};

use crate::effects;

/// What a host multiplies its own, unlit art by: the light, as a white floor would show it.
///
/// It holds the lights with their shadows, global illumination, dither, fog, the darkness's
/// opacity and the exposure. What is added rather than multiplied is left out: haze, flares,
/// bloom, the darkness's colour and a drawing's own glow. So are the tone map, palette, pinhole
/// and overlay.
///
/// ```
/// # use rushlight::*;
/// # let (assets, frame, size) = (Assets::default(), Frame::default(), uvec2(64, 64));
/// let camera = Camera::covering(size);
/// let light = LightMap::default().frame(&frame, &camera, size);
/// let picture = Headless::new()?.render(&assets, &light, &camera, size)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightMap {
    /// Whether ambient light is in it.
    pub ambient: bool,
    /// The light that is stored as 1, or white. Above 1, bytes can carry light that brightens
    /// the art. Must be above 0.
    pub range: f32,
    /// It holds the light that a drawing on these layers takes.
    pub layers: Layers,
}

impl Default for LightMap {
    fn default() -> Self {
        Self { ambient: true, range: 1.0, layers: Layers::FIRST }
    }
}

impl LightMap {
    /// The frame that shows the light of `frame`, for a view with this camera and size.
    pub fn frame(&self, frame: &Frame, camera: &Camera, size: UVec2) -> Frame {
        let mut light = Frame {
            background: Color::BLACK,
            ambient: if self.ambient { frame.ambient } else { Color::BLACK },
            blending: Blending::Linear,
            output: Output { exposure: frame.output.exposure / self.range, ..Output::default() },
            darkness: Darkness { color: Color::BLACK, ..frame.darkness },
            depth: None,
            world3d: None,
            ..effects::scene_of(frame)
        };
        light.lights.iter_mut().for_each(|light| light.haze = 0.0);
        // Under global illumination, drawings give light and throw it back.
        light.drawings.retain(|drawing| frame.gi.is_some() && !drawing.style().overlay);
        // Pixel-art mode rounds the zoom, and may then show half as much again.
        let area = camera.visible_bounds(size);
        let area = area.grown(area.size().max_element() / 2.0 + 2.0);
        // Rays of global illumination pass through what does not scroll with the world.
        let parallax = Vec2::ZERO;
        let corner = area.min - frame.parallax_shift(parallax, camera);
        let (z, layers) = (MAX_COORDINATE, self.layers);
        let style = Style { z, parallax, shading: Shading::Lit, layers, ..Style::default() };
        light.draw(Sprite { style, ..Sprite::solid(Color::WHITE, corner, area.size()) });
        light
    }
}
