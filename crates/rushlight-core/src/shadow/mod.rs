//! Finds what can cast a shadow from each light. Renderers and queries build on this.
//!
//! All of the light model's rules about shapes, walls and overlapping discs are settled here.
//! What comes out is a list of one-sided edges, so that whoever evaluates it needs nothing more
//! than the intervals that they hide.

mod barriers;
mod blockers;
mod casters;
mod collector;
mod corridor;
mod fan;
mod pebbles;
pub(crate) mod polygon;
mod shapes;
mod visibility;

pub use barriers::{Barrier, Face};
pub use blockers::{Blocker, Finish, Role, Shadows};
pub use casters::Casters;
pub use corridor::Corridor;
pub(crate) use visibility::visibility;
