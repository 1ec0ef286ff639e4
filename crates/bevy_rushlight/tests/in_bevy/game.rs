//! A Bevy app that is stepped by hand.

use std::{
    io,
    sync::{Mutex, Once},
};

use bevy::{
    log::{Level, tracing_subscriber},
    prelude::*,
};
use bevy_rushlight::*;
use rushlight::Picture;

use crate::offscreen;

pub const SIZE: UVec2 = uvec2(128, 96);
pub const AMBIENT: f32 = 0.04;

/// The errors that all apps have logged.
pub static LOG: Mutex<String> = Mutex::new(String::new());

struct LogWriter;

impl io::Write for LogWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        eprint!("{text}");
        LOG.lock().unwrap().push_str(&text);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Game {
    pub app: App,
    pub target: Handle<Image>,
    pub camera: Entity,
}

impl Game {
    /// One lit camera on the origin, over a floor of [`art`].
    pub fn new() -> Self {
        static LOGGING: Once = Once::new();
        LOGGING.call_once(|| {
            tracing_subscriber::fmt().with_max_level(Level::ERROR).with_writer(|| LogWriter).init();
        });
        let (app, target) = offscreen::app(SIZE);
        let mut game = Self { app, target, camera: Entity::PLACEHOLDER };
        game.camera = game.add_camera(());
        let floor =
            Sprite { custom_size: Some(Vec2::splat(512.0)), ..game.image(32, 32, art).into() };
        game.spawn((floor, Transform::from_xyz(0.0, 0.0, -1.0)));
        game
    }

    pub fn add_camera(&mut self, more: impl Bundle) -> Entity {
        let lighting = Lighting2d::ambient(LinearRgba::rgb(AMBIENT, AMBIENT, AMBIENT));
        let camera = self.spawn((lighting, offscreen::camera(&self.target)));
        self.entity(camera).insert(more).id()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn camera(&mut self) -> EntityWorldMut<'_> {
        self.entity(self.camera)
    }

    pub fn image(
        &mut self,
        width: u32,
        height: u32,
        texel: impl Fn(u32, u32) -> [u8; 4],
    ) -> Handle<Image> {
        self.app.world_mut().add_asset(image(width, height, texel))
    }

    pub fn resize(&mut self, size: UVec2) {
        let mut images = self.app.world_mut().resource_mut::<Assets<Image>>();
        images.get_mut(&self.target).unwrap().resize(offscreen::extent(size));
    }

    pub fn picture(&mut self) -> Picture<u8> {
        (0..offscreen::SETTLING_FRAMES).for_each(|_| self.step());
        offscreen::picture(&mut self.app, &self.target)
    }

    pub fn step(&mut self) {
        offscreen::step(&mut self.app);
    }
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

/// Opaque, and different from texel to texel.
pub fn art(x: u32, y: u32) -> [u8; 4] {
    [(90 + x * 37 % 160) as u8, (90 + y * 53 % 160) as u8, (90 + (x + y) * 29 % 160) as u8, 255]
}

pub fn texels(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    (0..width * height).flat_map(|index| texel(index % width, index / width)).collect()
}

pub fn image(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    offscreen::image_of(uvec2(width, height), texels(width, height, texel))
}
