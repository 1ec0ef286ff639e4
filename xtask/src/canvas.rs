//! A small picture to paint on and save.

use anyhow::Result;

/// Red, green, blue and alpha, in sRGB.
pub type Rgba = [u8; 4];

#[derive(Clone, PartialEq)]
pub struct Canvas {
    width: i32,
    height: i32,
    pixels: Vec<Rgba>,
}

impl Canvas {
    /// A picture with the colour that `paint` gives for each x and y.
    pub fn from_fn(width: i32, height: i32, mut paint: impl FnMut(i32, i32) -> Rgba) -> Self {
        let pixels = (0..width * height).map(|index| paint(index % width, index / width)).collect();
        Self { width, height, pixels }
    }

    pub fn at(&self, x: i32, y: i32) -> Rgba {
        self.pixels[(y * self.width + x) as usize]
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(self.pixels.as_flattened())?;
        Ok(bytes)
    }
}
