//! Renders on a real device and compares with answers that are worked out independently.

mod accuracy;
mod flares;
mod fog;
mod hosting;
mod lights;
mod output;
mod ray_caster;
mod retro;
mod sprites;
mod stage;
mod tiles;
mod walls;
