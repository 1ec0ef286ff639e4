use std::{
    borrow::Borrow,
    io::{self, Seek, Write},
};

use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};
use rushlight::{Picture, UVec2};

pub fn encode_png(picture: &Picture<u8>, file: impl Write) -> io::Result<()> {
    encode_png_bands(picture.size, [picture].into_iter(), file)
}

/// Takes bands of rows until the picture is complete, and holds one at a time.
pub fn encode_png_bands(
    size: UVec2,
    mut bands: impl Iterator<Item = impl Borrow<Picture<u8>>>,
    file: impl Write,
) -> io::Result<()> {
    const CHUNK_BYTES: usize = 1 << 18;
    let mut encoder = png::Encoder::new(file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    // At the default level, compressing a frame takes longer than drawing it.
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    let (mut stream, mut rows) = (writer.stream_writer_with_size(CHUNK_BYTES)?, 0);
    while rows < size.y {
        let band = bands.next().ok_or(io::ErrorKind::UnexpectedEof)?;
        stream.write_all(band.borrow().pixels.as_flattened())?;
        rows += band.borrow().size.y;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

pub fn encode_exr(picture: &Picture<f32>, file: impl Write + Seek) -> io::Result<()> {
    let (width, height) = (picture.size.x as usize, picture.size.y as usize);
    let channels = SpecificChannels::rgba(|Vec2(x, y): Vec2<usize>| {
        <(f32, f32, f32, f32)>::from(picture.pixels[y * width + x])
    });
    let image = Image::from_encoded_channels((width, height), Encoding::SMALL_LOSSLESS, channels);
    image.write().to_buffered(file).map_err(io::Error::other)
}
