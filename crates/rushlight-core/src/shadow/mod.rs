//! Finds what can cast a shadow from each light. Renderers and queries build on this.
//!
//! All of the light model's rules about shapes, walls and overlapping discs are settled here. What
//! comes out is one-sided edges, so whoever evaluates them needs only the intervals that they hide.
//!
//! A shape looks the same to every light that keeps clear of it. So its edges are written once, as
//! [`Record`]s in a [`Tree`] that all lights share. A light's [`Selection`] links to the trees in its
//! reach, and has edges of its own only for the few shapes that touch it:
//!
//! ```text
//! selection    link ───┐   link ───────────┐   edge edge edge
//!                      ▼                   ▼         ▲ shape 3, reshaped around the light's disc
//! tree               [ shape 1, shape 2 ]  shape 3  [ shape 4, shape 5 … ]
//! ```
//!
//! A renderer walks those on the device. A query flattens them into a plain list.

mod barriers;
mod cards;
mod casters;
mod corridor;
mod edges;
mod fan;
mod foothold;
mod listed;
mod occluder_set;
mod pebbles;
pub(crate) mod polygon;
mod record;
mod selection;
mod shapes;
mod tree;
mod visibility;
mod walls;

pub use barriers::{Barrier, Face};
pub use casters::Casters;
use corridor::Corridor;
pub(crate) use edges::{ShadowEdge, Shadows};
pub use listed::ListedOccluders;
pub use occluder_set::OccluderSet;
pub use record::{OccluderMaterial, Offset, Record, Role};
pub use selection::{Link, Selection};
pub use tree::{Contents, Tree, nest};
pub(crate) use visibility::visibility;
pub(crate) use walls::ChunkTrees;
