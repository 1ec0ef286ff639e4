//! Compiles for other systems.

use std::{env, path::Path, process::Command};

use anyhow::{Context, Result};

use crate::{cargo, output_of, root, run, setup};

const WINDOWS: &str = "x86_64-pc-windows-msvc";
const MACOS: &str = "aarch64-apple-darwin";

/// Targets, and a package that draws in the others.
pub const LIBRARY: [(&str, &str); 2] = [(WINDOWS, "rushlight-c"), (MACOS, "rushlight-c")];
pub const EVERYTHING: [(&str, &str); 3] =
    [(WINDOWS, "rushlight-cli"), (MACOS, "rushlight-cli"), ("aarch64-apple-ios", "rushlight-c")];

pub fn check(packages: &[(&str, &str)]) -> Result<()> {
    for (target, package) in packages {
        run(cargo_for(target, &["check", "--package", package])?.arg("--quiet"))?;
        println!("{package} compiles for {target}.");
    }
    Ok(())
}

/// A Cargo command for a target whose standard library it has. Where rustup cannot add that,
/// conda-forge's Rust goes into `target/platforms`.
pub fn cargo_for(target: &str, arguments: &[&str]) -> Result<Command> {
    let arguments = [arguments, &["--locked", "--target", target]].concat();
    let library =
        output_of(Command::new("rustc").args(["--print=target-libdir", "--target", target]))?;
    if Path::new(String::from_utf8(library)?.trim()).is_dir()
        || run(Command::new("rustup").args(["target", "add", target])).is_ok()
    {
        return Ok(cargo::command(&arguments));
    }
    let prefix = super::folder("rust").join(target);
    if !prefix.join("bin/cargo").exists() {
        setup::create_conda_environment(
            &prefix,
            &["rust=1.96.0", &format!("rust-std-{target}=1.96.0")],
        )
        .with_context(|| format!("neither rustup nor micromamba could fetch {target}"))?;
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([prefix.join("bin")].into_iter().chain(env::split_paths(&path)))?;
    let mut command = Command::new(prefix.join("bin/cargo"));
    command.current_dir(root()).args(arguments).env("PATH", path).env_remove("LD_LIBRARY_PATH");
    command.env("CARGO_TARGET_DIR", super::folder("built"));
    command.env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER", "/usr/bin/gcc");
    Ok(command)
}
