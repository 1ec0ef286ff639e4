//! Turns pictures into files.

mod apng;
mod destination;
mod encode;
mod gif;
mod interrupt;
mod region;
mod staging;

pub use apng::encode_apng;
pub use destination::{Destination, Format};
pub use encode::{encode_exr, encode_png, encode_png_bands};
pub use gif::{encode_gif, gif_timeline};
pub use interrupt::hold_interrupts;
pub use staging::Staging;
