//! Turns pictures into files.

mod destination;
mod encode;
mod staging;

pub use destination::{Destination, Format};
pub use encode::{Encode, encode_exr, encode_png};
pub use staging::Staging;
