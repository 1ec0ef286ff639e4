//! Runs the plugin in a Bevy app with no window, and compares its pictures with the library's own.

mod bad_values;
mod cameras;
mod changes;
mod fog;
mod game;
mod lights;
mod occluders;
mod offscreen;
mod reference;
mod room;
mod stalls;
mod surfaces;
mod webgl2;
