//! A small picture to paint on, save and load.

use std::{fs, io::Cursor, path::Path};

use anyhow::{Context, Result, ensure};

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

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// Beyond the edge, all is clear.
    pub fn at(&self, x: i32, y: i32) -> Rgba {
        self.index(x, y).map_or([0; 4], |index| self.pixels[index])
    }

    /// Beyond the edge, nothing happens.
    pub fn set(&mut self, x: i32, y: i32, color: Rgba) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = color;
        }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then_some((y * self.width + x) as usize)
    }

    /// Rows of RGBA, top row first.
    pub fn into_bytes(self) -> Vec<u8> {
        self.pixels.into_flattened()
    }

    pub fn load(path: &Path) -> Result<Self> {
        let loaded = fs::read(path).map_err(Into::into).and_then(|file| Self::from_png(&file));
        loaded.with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn from_png(file: &[u8]) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info()?;
        let is_rgba = reader.output_color_type() == (png::ColorType::Rgba, png::BitDepth::Eight);
        ensure!(is_rgba, "the PNG does not hold bytes of RGB or RGBA");
        let (width, height) = reader.info().size();
        let mut canvas = Self::from_fn(width as i32, height as i32, |_, _| [0; 4]);
        reader.next_frame(canvas.pixels.as_flattened_mut())?;
        Ok(canvas)
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(self.pixels.as_flattened())?;
        Ok(bytes)
    }

    /// About half the bytes that the program writes, which compresses for speed and keeps alpha.
    pub fn to_small_png(&self) -> Result<Vec<u8>> {
        let is_opaque = self.pixels.iter().all(|pixel| pixel[3] == 255);
        let kind = if is_opaque { png::ColorType::Rgb } else { png::ColorType::Rgba };
        let samples = self.pixels.iter().flat_map(|pixel| &pixel[..kind.samples()]);

        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(kind);
        encoder.set_compression(png::Compression::High);
        encoder.write_header()?.write_image_data(&samples.copied().collect::<Vec<_>>())?;
        Ok(bytes)
    }
}
