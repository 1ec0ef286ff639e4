//! Runs rushlight on other platforms from Linux, and checks what cannot be run there.

mod chromium;
mod cross;
mod examples;
mod metal;
mod opengl;
mod web;
mod windows;

use std::{path::PathBuf, time::Instant};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use self::examples::Example;
use crate::{
    platform_options::{Options, Part},
    root,
};

pub fn run(options: &Options) -> Result<()> {
    let examples = &Example::named(&options.examples)?;
    let parts = if options.parts.is_empty() { Part::value_variants() } else { &options.parts };
    let mut failed = Vec::new();
    for part in parts {
        let start = Instant::now();
        let outcome = match part {
            Part::Cross => cross::check(&cross::LIBRARY),
            Part::CrossAll => cross::check(&cross::EVERYTHING),
            Part::Metal => metal::check(),
            Part::Browser => web::check_player(examples),
            Part::Size => web::check_size(),
            Part::Bevy => web::check_bevy(),
            Part::Opengl => opengl::check(examples),
            Part::Windows => windows::check(examples),
        };
        let seconds = start.elapsed().as_secs();
        match outcome {
            Ok(()) => println!("{part:?} passed in {seconds} s."),
            Err(error) => {
                eprintln!("{part:?} failed after {seconds} s: {error:#}");
                failed.push(part);
            }
        }
    }
    ensure!(failed.is_empty(), "these failed: {failed:?}");
    Ok(())
}

/// Where a part keeps its files.
fn folder(name: &str) -> PathBuf {
    root().join("target/platforms").join(name)
}
