//! The programs that are timed, fresh from Cargo or packed in a folder.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::{bindings, cargo::Built};

const C_LIBRARY: &str = "librushlight_c.so";

pub struct Programs {
    pub rushlight: PathBuf,
    /// Times Rust and Bevy, and lists the calls that the C program is to make.
    pub rust_and_bevy: PathBuf,
    pub c: PathBuf,
    pub c_library: PathBuf,
}

impl Programs {
    /// The C program goes into `folder`.
    pub fn build(profile: &str, folder: &Path) -> Result<Self> {
        let targets = ["--workspace", "--lib", "--bin=rushlight", "--example=time_interfaces"];
        let built = Built::by(&[&["build", "--profile", profile], &targets[..]].concat())?;
        let programs = Self {
            rushlight: built.program("rushlight")?,
            rust_and_bevy: built.program("time_interfaces")?,
            c_library: built.file(C_LIBRARY)?,
            ..Self::packed_in(folder)
        };
        bindings::build_timing(&programs.c_library, &programs.c)?;
        Ok(programs)
    }

    pub fn packed_in(folder: &Path) -> Self {
        let [rushlight, rust_and_bevy, c, c_library] =
            ["rushlight", "time_interfaces", "time_c", C_LIBRARY].map(|name| folder.join(name));
        Self { rushlight, rust_and_bevy, c, c_library }
    }

    /// Copies them, and this program as well.
    pub fn pack_into(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        let Self { rushlight, rust_and_bevy, c, c_library } = self;
        for file in [rushlight, rust_and_bevy, c, c_library, &env::current_exe()?] {
            let copy = folder.join(file.file_name().unwrap_or_default());
            fs::copy(file, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
        }
        Ok(())
    }
}
