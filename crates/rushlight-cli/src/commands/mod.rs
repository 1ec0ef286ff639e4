//! One file for each command, with its options.

pub mod adapter;
pub mod bake;
pub mod bench;
pub mod check;
pub mod new;
pub mod probe;
pub mod render;
pub mod view;
