use std::{fs, path::PathBuf};

use rushlight_core::{Camera, Drawing, Frame, PlacedTiles, Sprite, Vec2};
use rushlight_scene::{Error, LoadOptions, Scene};
use tempfile::TempDir;

/// A folder that holds `sheet.png`, which is 4×2 tiles of 16 px.
pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        let texel = |x, y| image::Rgba([x as u8, y as u8, 0, 255]);
        image::RgbaImage::from_fn(64, 32, texel).save(project.path("sheet.png")).unwrap();
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn load(&self, name: &str, overrides: &[&str]) -> Result<Scene, Error> {
        let overrides = overrides.iter().map(|&text| text.to_owned()).collect();
        Scene::load_with(self.path(name), &LoadOptions { size: None, overrides })
    }
}

pub fn scene(text: &str) -> Result<Scene, Error> {
    Project::new().write("scene.toml", text).load("scene.toml", &[])
}

/// A 4×3 map of `sheet.png`, with these elements in its tileset and after it.
pub fn tmx(tiles: &str, layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16">
  <image source="sheet.png"/>{tiles}
 </tileset>
 {layers}
</map>"#
    )
}

pub fn layer(name: &str, csv: &str) -> String {
    format!(
        r#"<layer name="{name}" width="4" height="3"><data encoding="csv">{csv}</data></layer>"#
    )
}

pub fn map(text: &str, overrides: &[&str]) -> Result<Scene, Error> {
    Project::new().write("map.tmx", text).load("map.tmx", overrides)
}

/// The frame at a time, which must be fit to draw.
pub fn view_at(scene: &Scene, time: f64) -> (Frame, Camera) {
    let mut frame = Frame::default();
    let camera = scene.fill(time, &mut frame);
    frame.validate(scene.assets()).unwrap();
    camera.validate().unwrap();
    (frame, camera)
}

pub fn frame_at(scene: &Scene, time: f64) -> Frame {
    view_at(scene, time).0
}

pub fn sprites(frame: &Frame) -> Vec<Sprite> {
    let sprite = |drawing: &Drawing| match drawing {
        Drawing::Sprite(sprite) => Some(*sprite),
        Drawing::Tiles(_) => None,
    };
    frame.drawings.iter().filter_map(sprite).collect()
}

/// The texels that the first sprite shows at a time, row by row.
pub fn sprite_texels(scene: &Scene, time: f64) -> Vec<[u8; 4]> {
    let sprite = sprites(&frame_at(scene, time))[0];
    let image = &scene.assets().images[sprite.image.unwrap()];
    let rect = sprite.rect.unwrap_or(image.whole());
    let (min, size) = (rect.min.as_usizevec2(), rect.size.as_usizevec2());
    let rows = image.rgba().as_chunks().0.chunks(image.size().x as usize);
    rows.skip(min.y).take(size.y).flat_map(|row| &row[min.x..][..size.x]).copied().collect()
}

pub fn tile_layers(frame: &Frame) -> Vec<PlacedTiles> {
    let tiles = |drawing: &Drawing| match drawing {
        Drawing::Sprite(_) => None,
        Drawing::Tiles(tiles) => Some(*tiles),
    };
    frame.drawings.iter().filter_map(tiles).collect()
}

#[track_caller]
pub fn assert_near(found: Vec2, expected: [f32; 2]) {
    assert!(found.abs_diff_eq(expected.into(), 1e-3), "{found} is not {expected:?}");
}

#[track_caller]
pub fn assert_refused(result: Result<Scene, Error>, parts: &[&str]) {
    let Err(error) = result else { panic!("it loaded, but should have said {parts:?}") };
    let message = error.to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in:\n{message}");
    }
}
