//! The scene as JSON: x right, y down, the origin at the top left, colours linear.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use bevy::prelude::*;
use serde::Deserialize;

use crate::world3d::World3d;

#[derive(Deserialize)]
pub struct Scene {
    /// Of the picture, in pixels.
    pub size: [u32; 2],
    /// The part of the world that fills the picture.
    pub world: [f32; 2],
    /// The brightness of a sprite that covers the world, if there is one.
    pub floor: Option<f32>,
    pub ambient: f32,
    pub lights: Vec<Light>,
    pub blocks: Vec<Block>,
    pub sprites: Vec<Dot>,
    pub sparks: Vec<Spark>,
    /// What every sprite shows, relative to the scene file.
    pub sprite_image: PathBuf,
    pub world3d: Option<World3d>,
}

#[derive(Deserialize)]
pub struct Light {
    pub orbit: Orbit,
    pub color: [f32; 3],
    pub intensity: f32,
    pub reach: f32,
    pub radius: f32,
}

/// A rectangle that blocks light and draws nothing.
#[derive(Deserialize)]
pub struct Block {
    pub center: [f32; 2],
    pub size: [f32; 2],
}

#[derive(Deserialize)]
pub struct Dot {
    pub orbit: Orbit,
    pub color: [f32; 3],
}

/// A still square that is brighter than white.
#[derive(Deserialize)]
pub struct Spark {
    pub corner: [f32; 2],
    pub side: f32,
    pub color: [f32; 3],
    /// It shines with this many times its colour, on top of that colour.
    pub emissive: f32,
}

/// Motion in a circle.
#[derive(Clone, Copy, Component, Deserialize)]
#[require(Transform)]
pub struct Orbit {
    center: [f32; 2],
    radius: f32,
    /// Seconds for one turn.
    period: f32,
    /// In turns.
    phase: f32,
}

impl Scene {
    pub fn read(path: &Path) -> Result<Self> {
        let name = || format!("cannot read the scene {}", path.display());
        let mut scene: Self =
            serde_json::from_slice(&fs::read(path).with_context(name)?).with_context(name)?;
        scene.sprite_image = path.with_file_name(&scene.sprite_image);
        Ok(scene)
    }

    /// Moves one 2D thing of each kind, and all that is 3D, into a scene of its own.
    pub fn take_sample(&mut self) -> Self {
        Self {
            lights: Vec::from_iter(self.lights.pop()),
            blocks: Vec::from_iter(self.blocks.pop()),
            sprites: Vec::from_iter(self.sprites.pop()),
            sparks: Vec::from_iter(self.sparks.pop()),
            sprite_image: self.sprite_image.clone(),
            world3d: self.world3d.take(),
            ..*self
        }
    }
}

impl Light {
    /// What every peer's light needs. Without `Visibility`, bevy_firefly silently draws none.
    pub fn placement(&self) -> impl Bundle {
        (self.orbit, Transform::from_xyz(0.0, 0.0, 2.0), Visibility::default())
    }

    pub fn color(&self) -> Color {
        LinearRgba::from_f32_array_no_alpha(self.color).into()
    }
}

impl Block {
    pub fn transform(&self) -> Transform {
        Transform::from_translation(y_up(self.center.into()).extend(1.0))
    }
}

impl Orbit {
    /// The place in Bevy's world at this time.
    pub fn at(&self, seconds: f32) -> Vec2 {
        let angle = std::f32::consts::TAU * (seconds / self.period + self.phase);
        y_up(Vec2::from(self.center) + self.radius * Vec2::from_angle(angle))
    }
}

/// A point of the scene in Bevy's axes.
pub fn y_up(point: Vec2) -> Vec2 {
    Vec2::new(point.x, -point.y)
}
