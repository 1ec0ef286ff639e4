//! Turns pictures into files.

mod apng;
mod destination;
mod encode;
mod gif;
mod interrupt;
mod parallel;
mod record;
mod region;
mod staging;

pub use destination::{Destination, Format};
pub use encode::encode_png;
pub use gif::gif_timeline;
pub use interrupt::{hold_interrupts, outlive_file_size_limit};
pub use record::Recording;
pub use staging::Staging;
