//! Installs the system packages that a task lacks.

use std::{
    env,
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

use crate::{output_of, root, run};

const X_PACKAGES: &[&str] = &["libx11-xcb1", "libxcursor1", "libxi6", "libxkbcommon-x11-0"];

/// Installs Mesa's software driver unless the `rushlight` program at this path finds an adapter.
///
/// Asking the program itself also catches a missing loader, and drivers for absent hardware.
pub fn ensure_adapter(rushlight: &Path) -> Result<()> {
    let mut probe = Command::new(rushlight);
    probe.arg("adapter");
    if succeeds_quietly(&mut probe) {
        return Ok(());
    }
    install(
        "No GPU driver was found. Mesa's software Vulkan driver can stand in.",
        &["mesa-vulkan-drivers", "libvulkan1"],
    )?;
    run(probe.stdout(Stdio::inherit()).stderr(Stdio::inherit())).context(
        "there is still no adapter; VK_ICD_FILENAMES, VK_DRIVER_FILES or WGPU_BACKEND can hide one",
    )
}

/// Installs Mesa's OpenGL driver unless that program finds one.
pub fn ensure_opengl(rushlight: &Path) -> Result<()> {
    if succeeds_quietly(Command::new(rushlight).arg("adapter").env("WGPU_BACKEND", "gl")) {
        return Ok(());
    }
    install("Some tests need OpenGL.", &["libegl1", "libegl-mesa0", "libgl1-mesa-dri"])
}

/// Installs Tiled's own renderer, which the corpus tests compare against, unless it is there.
pub fn ensure_tmxrasterizer() -> Result<()> {
    let mut probe = Command::new("tmxrasterizer");
    if succeeds_quietly(probe.arg("--version").env("QT_QPA_PLATFORM", "offscreen")) {
        return Ok(());
    }
    install("The corpus tests need tmxrasterizer, which comes with Tiled.", &["tiled"])
}

/// Installs an X server, xdotool and the X libraries that the viewer's tests need, unless they are
/// there.
pub fn ensure_x_server() -> Result<()> {
    if ["Xvfb", "xdotool"].iter().all(|program| Command::new(program).arg("-help").output().is_ok())
    {
        return ensure_x_libraries();
    }
    install("The viewer's tests need an X server.", &[&["xvfb", "xdotool"], X_PACKAGES].concat())
}

/// Installs the libraries that a window on X11 loads as it opens, unless they are there.
pub fn ensure_x_libraries() -> Result<()> {
    let known = output_of(Command::new("/sbin/ldconfig").arg("-p")).unwrap_or_default();
    let known = String::from_utf8_lossy(&known);
    let libraries = ["libX11-xcb.so", "libXcursor.so", "libXi.so", "libxkbcommon-x11.so"];
    // A system without that list keeps its libraries in its own way.
    if known.is_empty() || libraries.iter().all(|library| known.contains(library)) {
        return Ok(());
    }
    install("The viewer needs X11's client libraries.", X_PACKAGES)
}

/// The same command, on an X server of its own.
pub fn on_a_display(command: &Command) -> Result<Command> {
    ensure_program("xvfb-run", &["xvfb"])?;
    ensure_program("xauth", &["xauth"])?;
    let mut wrapped = Command::new("xvfb-run");
    wrapped.arg("--auto-servernum").arg(command.get_program()).args(command.get_args());
    wrapped.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Ok(wrapped)
}

/// Installs these packages unless the file is there.
pub fn ensure_file(file: &str, packages: &[&str]) -> Result<()> {
    if Path::new(file).exists() {
        return Ok(());
    }
    install(&format!("This task needs {file}."), packages)
}

/// Installs these packages unless the program is on the path.
pub fn ensure_program(program: &str, packages: &[&str]) -> Result<()> {
    if is_on_path(program) {
        return Ok(());
    }
    install(&format!("This task needs {program}."), packages)
}

/// A command that runs `dotnet`. Where there is none, conda-forge's goes into `target/dotnet`.
pub fn dotnet() -> Result<Command> {
    if is_on_path("dotnet") {
        return Ok(Command::new("dotnet"));
    }
    let prefix = root().join("target/dotnet");
    if !prefix.join("lib/dotnet/dotnet").exists() {
        create_conda_environment(&prefix, &["dotnet-sdk"])
            .context("install the .NET SDK, or micromamba to fetch it, then run this task again")?;
    }
    let mut command = Command::new("micromamba");
    command.args(["run", "-p"]).arg(prefix).arg("dotnet");
    Ok(command)
}

/// Installs packages from conda-forge into a folder of their own.
pub fn create_conda_environment(prefix: &Path, packages: &[&str]) -> Result<()> {
    eprintln!("Installing {} into {}.", packages.join(", "), prefix.display());
    let create = ["create", "--yes", "--quiet", "--channel=conda-forge", "-p"];
    run(Command::new("micromamba").args(create).arg(prefix).args(packages))
}

pub fn is_root() -> Result<bool> {
    Ok(output_of(Command::new("id").arg("-u"))?.trim_ascii() == b"0")
}

fn is_on_path(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

/// Outside a desktop session, keeps Mesa's device chooser from printing errors about Wayland.
pub fn quiet_drivers(command: &mut Command) -> &mut Command {
    if env::var_os("XDG_RUNTIME_DIR").is_none() {
        command.env("NODEVICE_SELECT", "1");
    }
    command
}

fn install(reason: &str, packages: &[&str]) -> Result<()> {
    let names = packages.join(", ");
    ensure!(
        succeeds_quietly(Command::new("apt-get").arg("--version")),
        "{reason} This system has no apt-get, so install its equivalent of Debian's {names} \
         yourself, then run this task again."
    );
    eprintln!("{reason}\nInstalling {names} with apt-get.");
    let is_root = is_root()?;
    let apt_get = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get"]);
        command
    };
    // One unreachable source fails the update, though the others may well have the packages.
    if let Err(error) = run(apt_get().arg("update")) {
        eprintln!("warning: {error:#}");
    }
    run(apt_get().args(["install", "--yes", "--no-install-recommends"]).args(packages))
        .with_context(|| format!("as root, run: apt-get install {}", packages.join(" ")))
}

fn succeeds_quietly(command: &mut Command) -> bool {
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    status.is_ok_and(|status| status.success())
}
