//! What is lit: sprites, tiles, a host's picture and meshes.

pub(crate) mod dither;
pub(crate) mod meshes;
pub(crate) mod sprites;
mod target;

pub use self::target::Alpha;
#[cfg(test)]
pub(crate) use self::target::Enlargement;
pub(crate) use self::target::{Target, Values};

pub(crate) const ROUND_WGSL: &str = include_str!("round.wgsl");
