//! Tile maps: where cells lie, what kinds of tile there are, and which cell holds which.

mod grid;
mod layer;
mod standing;
mod tileset;

pub use grid::{Axis, Grid, Lattice, Layout, Parity};
pub use layer::{PlacedTiles, Strip, Tile, TileLayer};
pub use standing::{TileSprite, TileStance, WallTile};
pub use tileset::{TileFrame, TileKind, Tileset};
