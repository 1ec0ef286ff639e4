use std::io::{self, Seek, Write};

use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};
use rushlight::Picture;

pub fn encode_png(picture: &Picture<u8>, file: impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(file, picture.size.x, picture.size.y);
    encoder.set_color(png::ColorType::Rgba);
    // At the default level, compressing a frame takes longer than drawing it.
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels.as_flattened())?;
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
