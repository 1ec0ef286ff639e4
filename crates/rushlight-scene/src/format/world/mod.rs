//! The tables of a 3D scene.

mod billboard;
mod camera;
mod geometry;
mod light;
mod mesh;
mod sky;
mod texture;

use rushlight_core::Transparency;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::{
    billboard::BillboardTable,
    camera::Camera3dTable,
    geometry::{Geometry, Shape},
    light::Light3dTable,
    mesh::MeshTable,
    sky::{LoadedSky, SkyTable},
};
use crate::document::Fault;

/// How transparent surfaces are mixed.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum TransparencyMode {
    /// Right for crossing surfaces in any order and at any depth.
    #[default]
    Exact,
    /// The nearest `peel_layers` layers, for a fixed cost and memory.
    Peel,
    /// Whole objects, back to front by their centres.
    Sorted,
    /// Each surface covers a share of the pixels equal to its alpha.
    ScreenDoor,
}

impl TransparencyMode {
    pub fn with_layers(self, layers: u32) -> Result<Transparency, Fault> {
        let most = Transparency::MAX_PEELS;
        if !(1..=most).contains(&layers) {
            let problem = format!("is {layers}, but must be from 1 to {most}");
            return Err(Fault::new(problem).under("peel_layers"));
        }
        Ok(match self {
            Self::Exact => Transparency::Exact,
            Self::Peel => Transparency::Peel(layers),
            Self::Sorted => Transparency::Sorted,
            Self::ScreenDoor => Transparency::ScreenDoor,
        })
    }
}

/// The fault of a table that has two keys which exclude each other.
fn both(first: &str, second: &str) -> Fault {
    Fault::new(format!("does not go with `{first}`")).help("remove one of them").under(second)
}
