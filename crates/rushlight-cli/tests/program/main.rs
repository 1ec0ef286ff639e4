//! Runs the real `rushlight` program, as a user would.

mod bad_input;
mod examples;
mod files;
mod pictures;
mod reports;
mod sandbox;
