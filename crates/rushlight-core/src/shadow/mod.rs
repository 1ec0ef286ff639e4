//! Finds what can cast a shadow from each light. Renderers and queries build on this.

pub(crate) mod polygon;
