//! Finds what can cast a shadow from each light. Renderers and queries build on this.
//!
//! All of the light model's rules about shapes, walls and overlapping discs are settled here.
//! What comes out is a list of one-sided edges that stay clear of the disc, so that whoever
//! evaluates it needs nothing more than the union of intervals.

mod blockers;
mod casters;
pub(crate) mod polygon;
mod visibility;

pub use blockers::{Blocker, Role, Shadows};
pub use casters::Casters;
pub(crate) use visibility::visibility;
