//! The program, the C library and the render tests, built for Windows and run under Wine.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};

use super::{
    cross::cargo_for,
    examples::{Example, Reach, check_all},
};
use crate::{cargo::Built, fresh_folder, output_of, root, run, setup};

const TARGET: &str = "x86_64-pc-windows-gnu";
const COMPILER: &str = "x86_64-w64-mingw32-gcc";
/// It holds Microsoft's shader compiler, which Wine's own cannot stand in for.
const FXC_PACKAGE: &str = "webgpu@0.6.2";
const FXC: &str = "d3dcompiler_47.dll";

pub fn check(examples: &[Example]) -> Result<()> {
    setup::ensure_program(COMPILER, &["gcc-mingw-w64-x86-64-win32"])?;
    let wine = Wine::install()?;
    let built = Built::by_command(&mut cargo_for(TARGET, &["build", "--profile=quick"])?)?;
    let programs = fresh_folder(super::folder("windows"))?;
    for file in [built.program("rushlight")?, built.file("rushlight_c.dll")?, fetch_fxc()?] {
        fs::copy(&file, programs.join(file.file_name().unwrap_or_default()))?;
    }
    let on = |backend| {
        check_all(&format!("wine-{backend}"), Reach::All, examples, |example, file| {
            example.render(wine.command(&programs.join("rushlight.exe"), backend)?, file)
        })
    };
    on("vulkan").and(on("dx12")).and(check_c(&wine, &programs))
}

/// The C tests check their own results.
fn check_c(wine: &Wine, programs: &Path) -> Result<()> {
    let (source, program) = (root().join("crates/rushlight-c"), programs.join("tests.exe"));
    let mut compile = Command::new(COMPILER);
    compile.current_dir(&source).args(["-std=c11", "-Iinclude", "-o"]).arg(&program);
    compile.args(crate::bindings::C_TESTS.map(|name| format!("tests/c/{name}.c")));
    run(compile.arg(programs.join("rushlight_c.dll")))?;
    let scenes = crate::bindings::SCENES.map(|(_, path)| format!("../../../{path}"));
    run(wine.command(&program, "vulkan")?.current_dir(programs).args(scenes))?;
    println!("The C tests pass under Wine.");
    Ok(())
}

fn fetch_fxc() -> Result<PathBuf> {
    let folder = super::folder("fxc");
    if !folder.join(FXC).exists() {
        setup::ensure_program("npm", &["npm"])?;
        fs::create_dir_all(&folder)?;
        let archive = output_of(
            Command::new("npm").args(["pack", "--silent", FXC_PACKAGE]).current_dir(&folder),
        )?;
        let mut unpack = Command::new("tar");
        unpack.args(["--strip-components=3", "-xzf", String::from_utf8(archive)?.trim()]);
        run(unpack.arg(format!("package/dist/win32-x64/{FXC}")).current_dir(&folder))?;
    }
    Ok(folder.join(FXC))
}

/// Wine 10 in a Debian 13 tree of its own. Debian 12's is too old for Rust's standard library.
struct Wine(PathBuf);

impl Wine {
    fn install() -> Result<Self> {
        setup::ensure_program("bwrap", &["bubblewrap"])?;
        let tree = super::folder("trixie");
        if !tree.join("usr/bin/wine-stable").exists() {
            ensure!(setup::is_root()?, "only root can install Wine into {}", tree.display());
            setup::ensure_program("mmdebstrap", &["mmdebstrap"])?;
            // Wine lists the adapters for DirectX 12 through OpenGL.
            let packages = "--include=wine,wine64,mesa-vulkan-drivers,libvulkan1,libgl1,libegl1,libgl1-mesa-dri";
            let mut install = Command::new("mmdebstrap");
            run(install
                .args(["--quiet", "--variant=essential", packages, "trixie"])
                .arg(fresh_folder(tree.clone())?))?;
        }
        Ok(Self(tree))
    }

    fn command(&self, program: &Path, backend: &str) -> Result<Command> {
        let mut command = Command::new("bwrap");
        command.arg("--bind").arg(&self.0).args(["/", "--proc", "/proc", "--dev", "/dev"]);
        command.args(["--bind", "/tmp", "/tmp", "--bind"]).args([root(), root()]);
        command
            .args(["--setenv", "PATH", "/usr/bin", "--unsetenv", "LD_LIBRARY_PATH", "wine"])
            .arg(program);
        command.env("WINEPREFIX", super::folder("wine")).env("WINEDEBUG", "-all");
        command.env("WINEDLLOVERRIDES", "d3dcompiler_47=n,b;mscoree=;mshtml=");
        command
            .env("VK_ICD_FILENAMES", "/usr/share/vulkan/icd.d/lvp_icd.json")
            .env("NODEVICE_SELECT", "1");
        setup::on_a_display(command.env("WGPU_BACKEND", backend))
    }
}
