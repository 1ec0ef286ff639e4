//! What the hosts without a window share: a texture to draw into, and a file to put it in.

use std::{error::Error, fs::File};

use rushlight::{Picture, UVec2, wgpu};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

pub fn texture(device: &wgpu::Device, size: UVec2) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usages;
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("the host's picture"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// Writes to the path on the command line, or else to `name`.
pub fn save(picture: &Picture<u8>, name: &str) -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).unwrap_or(name.into());
    let mut encoder = png::Encoder::new(File::create(&path)?, picture.size.x, picture.size.y);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels.as_flattened())?;
    writer.finish()?;
    println!("Wrote {}", path.display());
    Ok(())
}
