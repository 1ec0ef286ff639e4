//! One file for each peer, which says a scene in that peer's components.
//!
//! Each lighting plugin is set to the falloff (1 − (d / reach)²)², and to soft shadows if it has
//! them.

mod bloom;
mod firefly;
mod light_2d;
mod lit;
mod pbr;
mod plain;
mod rushlight;

use anyhow::Result;
use bevy::prelude::*;
use clap::ValueEnum;

use crate::scene::Scene;

#[derive(Clone, Copy, ValueEnum)]
pub enum Name {
    /// Bevy with nothing but the floor: what any frame costs
    Empty,
    /// Bevy's own sprites
    Sprites,
    /// Bevy's own bloom
    Bloom,
    /// Bevy's own meshes and shadow maps
    Pbr,
    /// The same with Bevy's order-independent transparency
    Oit,
    /// bevy_lit
    Lit,
    /// bevy_firefly
    Firefly,
    /// bevy_light_2d, whose shadows are hard and always at full resolution
    #[value(name = "light-2d")]
    Light2d,
    /// Our own plugin, which is always at full resolution
    Rushlight,
}

impl Name {
    pub fn at_resolution(self, resolution: f32) -> Box<dyn Peer> {
        match self {
            Self::Empty => Box::new(plain::Empty),
            Self::Sprites => Box::new(plain::Sprites),
            Self::Bloom => Box::new(bloom::Bloom),
            Self::Pbr => Box::new(pbr::Pbr { order_independent: false }),
            Self::Oit => Box::new(pbr::Pbr { order_independent: true }),
            Self::Lit => Box::new(lit::Lit { resolution }),
            Self::Firefly => Box::new(firefly::Firefly { resolution }),
            Self::Light2d => Box::new(light_2d::Light2d),
            Self::Rushlight => Box::new(rushlight::Rushlight),
        }
    }
}

pub trait Peer {
    fn add_plugin(&self, _app: &mut App) {}

    fn equip_camera(&self, _camera: &mut EntityWorldMut, _scene: &Scene) {}

    /// Adds those of the scene's things that this peer draws.
    fn spawn(&self, world: &mut World, scene: &Scene) -> Result<()>;
}
