//! What is done to the picture once it is drawn.

mod bloom;
pub(crate) mod custom;
pub(crate) mod debug;
pub(crate) mod flare;
pub(crate) mod fog;
pub(crate) mod output;
pub(crate) mod overlay;
mod palette;
