//! The standing world. A point at height h above the ground point (x, y) is drawn at (x, y − h), so
//! each pixel of a drawing that stands has a ground point and a height.
//!
//! ```text
//!        a card                    a block
//!          ▲                     ┌─────────┐
//!         ▲▲▲ ◄─ a pixel         │   top   │ ◄─ all at the block's height
//!        ▲▲▲▲▲     │ height      ├─────────┤
//!          █       │             │  face   │
//!     ─────█───────● ground      └─────────┘ ◄─ the footprint's front edge
//!       base line
//! ```
//!
//! A [`Stand`] says how a drawing takes light, and a [`Card`] how it casts its silhouette.

mod card;
mod footprint;
mod stand;
mod stencil;

pub use self::{
    card::{Card, CardRecord},
    footprint::{Footprint, Span},
    stand::{Facing, Receiver, Rim, Stand},
    stencil::Stencil,
};
