//! Turns pictures into files.

mod apng;
mod destination;
mod encode;
mod gif;
mod region;
mod staging;

pub use apng::encode_apng;
pub use destination::{Destination, Format};
pub use encode::{encode_exr, encode_png};
pub use gif::{encode_gif, gif_timeline};
pub use staging::Staging;
