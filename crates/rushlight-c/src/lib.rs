//! The rushlight renderer as a C library, `librushlight_c`. Rust programs use `rushlight` itself.
//!
//! The manual is `include/rushlight.h`, which is generated from this crate, as are the
//! declarations for C# and LuaJIT. Beside conversion and checking, there is only the sharing of a
//! host's OpenGL context.

// Each `unsafe` function relies on the header's rule that a pointer is null or valid.
#![allow(unsafe_code)]

mod assets;
mod drawings;
mod effects;
mod flare;
mod fog;
mod foreign;
mod handles;
mod light;
mod occluders;
mod opengl;
mod query;
mod render;
mod scene;
mod settings;
mod status;
mod tiles;
mod values;
mod world;
