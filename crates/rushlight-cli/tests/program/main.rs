//! Runs the real `rushlight` program, as a user would.

mod animations;
mod bad_input;
mod bake;
mod editors;
mod examples;
mod files;
mod golden;
mod interruptions;
mod limits;
mod new;
#[cfg(target_os = "linux")]
mod opengl;
mod pictures;
mod probe;
mod reports;
mod sandbox;
