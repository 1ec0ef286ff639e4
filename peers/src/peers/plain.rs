use std::fs;

use anyhow::{Context, Result};
use bevy::{
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
};

use super::Peer;
use crate::scene::Scene;

pub struct Empty;

impl Peer for Empty {
    fn spawn(&self, _world: &mut World, _scene: &Scene) -> Result<()> {
        Ok(())
    }
}

pub struct Sprites;

impl Peer for Sprites {
    fn spawn(&self, world: &mut World, scene: &Scene) -> Result<()> {
        let path = &scene.sprite_image;
        let png = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let image = world.add_asset(Image::from_buffer(
            &png,
            ImageType::Extension("png"),
            CompressedImageFormats::NONE,
            true,
            ImageSampler::linear(),
            default(),
        )?);
        for dot in &scene.sprites {
            let color = LinearRgba::from_f32_array_no_alpha(dot.color).into();
            world.spawn((Sprite { image: image.clone(), color, ..default() }, dot.orbit));
        }
        Ok(())
    }
}
