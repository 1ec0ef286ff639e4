//! Real-time lighting for games on wgpu: sprites, tile maps and exact soft shadows.
//!
//! Say what is in the picture with a [`Frame`]. A [`Renderer`] uploads it for a [`View`] and
//! records it into your command encoder; you own the device and the submit. With the `headless`
//! feature, `Headless` does all of that and hands back the pixels.

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/first-steps.md")]
#[doc = include_str!("../../../docs/light-model.md")]
#[doc = include_str!("../../../docs/surfaces.md")]
#[doc = include_str!("../../../docs/gi.md")]
#[doc = include_str!("../../../docs/effects.md")]
#[doc = include_str!("../../../docs/3d.md")]
#[doc = include_str!("../../../docs/hosts.md")]
struct Manual;

mod apply;
mod draw;
mod effects;
mod error;
mod gi;
mod gpu;
#[cfg(feature = "headless")]
mod headless;
mod light_map;
mod lighting;
mod piece;
mod post;
mod renderer;
mod screen;
mod view;

pub use apply::Apply;
pub use draw::{Alpha, sprites::HostPicture};
pub use error::Error;
pub use gpu::{PassTimer, Stats};
#[cfg(feature = "headless")]
pub use headless::{Channel, FrameTiming, Headless, Picture};
pub use light_map::LightMap;
pub use piece::Piece;
pub use post::custom::check_custom_pass;
pub use renderer::Renderer;
pub use rushlight_core::*;
pub use view::View;
pub use wgpu;
