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
    Built::by(arguments)?.program(program)
}

/// What a Cargo command has built, apart from tests.
pub struct Built(Vec<Value>);

impl Built {
    pub fn by(arguments: &[&str]) -> Result<Self> {
        Self::by_command(&mut command(arguments))
    }

    pub fn by_command(cargo: &mut Command) -> Result<Self> {
        let json = output_of(cargo.arg("--message-format=json-render-diagnostics"))?;
        let messages = Deserializer::from_slice(&json).into_iter::<Value>().flatten();
        Ok(Self(messages.filter(|message| message["profile"]["test"] == false).collect()))
    }

    pub fn program(&self, name: &str) -> Result<PathBuf> {
        let mut named = self.0.iter().filter(|message| message["target"]["name"] == name);
        named
            .find_map(|message| message["executable"].as_str().map(PathBuf::from))
            .with_context(|| format!("cargo built no program named {name}"))
    }

    pub fn file(&self, name: &str) -> Result<PathBuf> {
        let files = self.0.iter().filter_map(|message| message["filenames"].as_array()).flatten();
        let mut paths = files.filter_map(Value::as_str).map(PathBuf::from);
        paths.find(|path| path.ends_with(name)).with_context(|| format!("cargo built no {name}"))
    }
}
