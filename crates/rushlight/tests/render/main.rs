//! Renders on a real device and compares with answers that are worked out independently.

mod accuracy;
mod bloom;
mod custom_pass;
mod debug_views;
mod exact;
mod flares;
mod fog;
mod gi;
mod hosting;
mod in_memory;
mod light_kinds;
mod lights;
mod occluders;
mod output;
mod palette;
mod pixel_art;
mod ray_caster;
mod retro;
mod reuse;
mod sprites;
mod stage;
mod standing;
mod surfaces;
mod tiles;
mod walls;
mod world3d;
