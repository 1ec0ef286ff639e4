//! Uses rushlight as someone without the repository would: installed, packaged and depended on.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{self, Command},
};

use anyhow::{Context, Result, ensure};

use crate::{canvas::Canvas, cargo, root, run, setup};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The packages that the program is built from, besides its own.
const LIBRARIES: [&str; 4] = ["rushlight", "rushlight-core", "rushlight-scene", "rushlight-viewer"];

/// Checks the last commit, in a folder outside the repository.
pub fn check() -> Result<()> {
    let folder = env::temp_dir().join(format!("rushlight-packaging-{}", process::id()));
    fs::create_dir(&folder)?;
    let outside = Outside { folder: &folder };
    outside.check().with_context(|| format!("what was tried is kept in {}", folder.display()))?;
    Ok(fs::remove_dir_all(&folder)?)
}

struct Outside<'a> {
    folder: &'a Path,
}

impl Outside<'_> {
    fn check(&self) -> Result<()> {
        let clone = self.folder.join("clone");
        run(Command::new("git").args(["clone", "--quiet"]).arg(root()).arg(&clone))?;
        let url = format!("file://{}", clone.display());
        self.install(
            "from-git",
            self.cargo(self.folder, "install").args(["--git", &url, "rushlight-cli"]),
        )?;

        let packages = self.unpack(&clone)?;
        // Only the packages are left to build from.
        fs::remove_dir_all(clone)?;
        let program = packages.join(format!("rushlight-cli-{VERSION}"));
        run(self.cargo(&program, "update").args(["--workspace", "--quiet"]))?;
        self.install("from-packages", self.cargo(&program, "install").args(["--path", "."]))?;
        self.run_readme(&packages, &program.join("Cargo.lock"))
    }

    /// All builds share one folder and are unoptimised, which keeps this to a few minutes.
    fn cargo(&self, folder: &Path, subcommand: &str) -> Command {
        let mut command = cargo::command(&[subcommand]);
        command.current_dir(folder).env("CARGO_TARGET_DIR", root().join("target/packaging"));
        command.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
        command.env("CARGO_INCREMENTAL", "0");
        setup::quiet_drivers(&mut command);
        command
    }

    /// Installs the program, and has it write a starter scene and render that.
    fn install(&self, name: &str, install: &mut Command) -> Result<()> {
        let home = self.folder.join(name);
        run(install.args(["--debug", "--locked", "--quiet", "--root"]).arg(&home))?;
        let program = home.join("bin/rushlight");
        setup::ensure_adapter(&program)?;
        let rushlight =
            |arguments: &[&str]| run(Command::new(&program).current_dir(&home).args(arguments));
        rushlight(&["new", "dungeon"])?;
        rushlight(&["render", "dungeon/dungeon.toml", "-o", "dungeon.png"])?;
        let pixels = Canvas::load(&home.join("dungeon.png"))?.into_bytes();
        let reds = || pixels.iter().step_by(4);
        let is_lit = reds().any(|&red| red > 200) && reds().any(|&red| red < 30);
        ensure!(is_lit, "the program {name} rendered no light and shade");
        println!("The program {name} renders a starter scene.");
        Ok(())
    }

    /// Packages every crate and unpacks them into one folder, in which Cargo takes them for the
    /// published ones.
    fn unpack(&self, clone: &Path) -> Result<PathBuf> {
        let options = [
            "--workspace",
            "--exclude=xtask",
            "--exclude=rushlight-web",
            "--no-verify",
            "--locked",
        ];
        let made = self.folder.join("made");
        run(self.cargo(clone, "package").args(options).env("CARGO_TARGET_DIR", &made))?;
        let packages = self.folder.join("packages");
        fs::create_dir_all(packages.join(".cargo"))?;
        for entry in fs::read_dir(made.join("package"))? {
            let archive = entry?.path();
            if archive.extension().is_some_and(|extension| extension == "crate") {
                run(Command::new("tar").arg("-xzf").arg(&archive).current_dir(&packages))?;
                let unpacked = packages.join(archive.file_stem().unwrap_or_default());
                for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
                    ensure!(unpacked.join(file).is_file(), "{} lacks {file}", archive.display());
                }
            }
        }
        let patches =
            LIBRARIES.map(|name| format!("{name}.path = \"{name}-{VERSION}\"\n")).concat();
        fs::write(packages.join(".cargo/config.toml"), format!("[patch.crates-io]\n{patches}"))?;
        Ok(packages)
    }

    fn run_readme(&self, packages: &Path, lock_file: &Path) -> Result<()> {
        let readme = fs::read_to_string(packages.join(format!("rushlight-{VERSION}/README.md")))?;
        let example = readme.split_once("```rust\n").and_then(|(_, rest)| rest.split_once("```"));
        let game = packages.join("game");
        fs::create_dir_all(game.join("src"))?;
        fs::write(game.join("src/main.rs"), example.context("the README has no example")?.0)?;
        let manifest = format!(
            "[package]\nname = \"game\"\nedition = \"2024\"\n\n[dependencies]\nrushlight = \"{VERSION}\"\n"
        );
        fs::write(game.join("Cargo.toml"), manifest)?;
        // With the same versions, most of what is compiled can be used again.
        fs::copy(lock_file, game.join("Cargo.lock"))?;
        run(self.cargo(&game, "run").arg("--quiet"))?;
        println!("A new crate runs the README's example.");
        Ok(())
    }
}
