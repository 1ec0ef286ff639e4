//! The renderer.

pub use rushlight_core::*;
