//! The same floor through the Rust API, where y is down.

use std::sync::{LazyLock, Mutex, PoisonError};

use rushlight::*;

use crate::game::{AMBIENT, SIZE, art, texels};

pub struct Reference {
    pub assets: Assets,
    pub frame: Frame,
    pub camera: Camera,
    pub size: UVec2,
}

impl Reference {
    pub fn new() -> Self {
        let ambient = Color::linear(AMBIENT, AMBIENT, AMBIENT);
        let frame = Frame { ambient, blending: Blending::Linear, ..Frame::default() };
        let mut reference =
            Self { assets: Assets::default(), frame, camera: Camera::default(), size: SIZE };
        let floor = Sprite::new(reference.image(32, 32, art), Vec2::splat(-256.0));
        reference.frame.draw(Sprite { size: Some(Vec2::splat(512.0)), ..floor });
        reference
    }

    pub fn image(
        &mut self,
        width: u32,
        height: u32,
        texel: impl Fn(u32, u32) -> [u8; 4],
    ) -> ImageId {
        self.assets.images.insert(Image::new(width, height, texels(width, height, texel)).unwrap())
    }

    /// What `Light2d::default()` is.
    pub fn light(&mut self, x: f32, y: f32) -> &mut Light {
        self.frame.lights.push_mut(Light { position: vec2(x, y), ..Light::default() })
    }

    pub fn picture(&self) -> Picture<u8> {
        self.picture_with(&self.assets)
    }

    pub fn picture_with(&self, assets: &Assets) -> Picture<u8> {
        static GPU: LazyLock<Mutex<Headless>> =
            LazyLock::new(|| Mutex::new(Headless::new().expect("the tests need an adapter")));
        let mut gpu = GPU.lock().unwrap_or_else(PoisonError::into_inner);
        gpu.render(assets, &self.frame, &self.camera, self.size).unwrap()
    }
}

/// A picture of this size, whose pixels are taken from those places in another.
pub fn sampled(picture: &Picture<u8>, size: UVec2, place: impl Fn(UVec2) -> UVec2) -> Picture<u8> {
    let places = (0..size.x * size.y).map(|index| place(uvec2(index % size.x, index / size.x)));
    Picture { size, pixels: places.map(|at| picture.at(at.x, at.y)).collect() }
}

/// Every byte must be within 2.
#[track_caller]
pub fn assert_same(found: &Picture<u8>, expected: &Picture<u8>, case: impl std::fmt::Debug) {
    assert_eq!(found.size, expected.size, "{case:?}");
    let differs = |&index: &usize| {
        found.pixels[index].iter().zip(expected.pixels[index]).any(|(a, b)| a.abs_diff(b) > 2)
    };
    let wrong: Vec<usize> = (0..found.pixels.len()).filter(differs).collect();
    if let Some(&index) = wrong.first() {
        let (x, y) = (index as u32 % found.size.x, index as u32 / found.size.x);
        let (found, expected, count) = (found.at(x, y), expected.at(x, y), wrong.len());
        panic!("{case:?}: {count} pixels differ; ({x}, {y}) is {found:?}, not {expected:?}");
    }
}
