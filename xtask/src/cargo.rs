//! Calls Cargo.

use std::{env, path::PathBuf, process::Command};

use anyhow::{Context, Result};
use serde_json::{Deserializer, Value};

use crate::{output_of, root};

/// The Cargo that started us, in the repository's top folder.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root()).args(arguments);
    command
}

/// Runs a Cargo command that builds `program`, and returns where Cargo says that it put it.
pub fn build(program: &str, arguments: &[&str]) -> Result<PathBuf> {
    let messages = output_of(command(arguments).arg("--message-format=json-render-diagnostics"))?;
    Deserializer::from_slice(&messages)
        .into_iter::<Value>()
        .flatten()
        .filter(|message| {
            message["target"]["name"] == program && message["profile"]["test"] == false
        })
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .with_context(|| format!("cargo built no program named {program}"))
}
