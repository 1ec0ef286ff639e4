//! Runs the C library and its bindings for real, on Linux, and compares their pictures with Rust's.
//!
//! Each program runs in a folder of its own under `target/bindings`. It is given the paths of two
//! scenes, and writes each picture there as raw RGBA.

mod c;
mod compare;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

pub use self::c::build_timing;
use self::compare::{compare, multiply};
use crate::{
    canvas::Canvas,
    cargo::Built,
    root, run,
    setup::{self, on_a_display},
};

pub const C_TESTS: [&str; 4] = ["main", "bad_input", "everything", "gameplay"];
pub const SCENES: [(&str, &str); 2] =
    [("room", "bindings/room.toml"), ("dungeon", "examples/dungeon/dungeon.toml")];

/// What Cargo has built.
struct Programs {
    rushlight: PathBuf,
    twin: PathBuf,
    archive: PathBuf,
    library: PathBuf,
}

impl Programs {
    /// With the whole workspace's features, so that what the tests have compiled is used again.
    fn build() -> Result<Self> {
        let built = Built::by(&["build", "--workspace", "--bin=rushlight", "--example=twin"])?;
        let rushlight = built.program("rushlight")?;
        setup::ensure_adapter(&rushlight)?;
        Ok(Self {
            rushlight,
            twin: built.program("twin")?,
            archive: built.file("librushlight_c.a")?,
            library: built.file("librushlight_c.so")?,
        })
    }

    fn within<'a>(&self, folder: &Path, command: &'a mut Command) -> &'a mut Command {
        within(folder, &self.library, command)
    }

    fn run_on_scenes(&self, folder: &Path, command: &mut Command) -> Result<()> {
        run(self.within(folder, command).args(SCENES.map(|(_, path)| root().join(path))))
    }
}

/// Makes a command run in `folder`, and find the shared library.
pub fn within<'a>(folder: &Path, library: &Path, command: &'a mut Command) -> &'a mut Command {
    let libraries = library.with_file_name("");
    setup::quiet_drivers(command).current_dir(folder).env("LD_LIBRARY_PATH", libraries)
}

fn fresh_folder(name: &str) -> Result<PathBuf> {
    crate::fresh_folder(root().join("target/bindings").join(name))
}

pub fn check() -> Result<()> {
    let programs = &Programs::build()?;
    programs.run_on_scenes(&fresh_folder("rust")?, &mut Command::new(&programs.twin))?;
    command_line(programs)?;
    baked(programs)?;
    c::check(programs)?;
    csharp(programs)?;
    love(programs)
}

/// Runs the program on a scene, and returns the pixels of the PNG that it writes.
fn picture(programs: &Programs, folder: &Path, arguments: &[&str], scene: &str) -> Result<Vec<u8>> {
    let mut command = Command::new(&programs.rushlight);
    command.args(arguments).arg(root().join(scene));
    run(programs.within(folder, &mut command).args(["--time=1.5", "--size=320x180", "-oout.png"]))?;
    Canvas::load(&folder.join("out.png")).map(Canvas::into_bytes)
}

fn command_line(programs: &Programs) -> Result<()> {
    let folder = &fresh_folder("command-line")?;
    for (name, scene) in SCENES {
        let pixels = picture(programs, folder, &["render"], scene)?;
        fs::write(folder.join(name).with_extension("rgba"), pixels)?;
    }
    compare(folder, &["room", "dungeon"])
}

fn baked(programs: &Programs) -> Result<()> {
    let (folder, room) = (&fresh_folder("baked")?, SCENES[0].1);
    let art = picture(programs, folder, &["render", "--set=darkness.opacity=0"], room)?;
    let light = picture(programs, folder, &["bake", "light", "--range=2"], room)?;
    fs::write(folder.join("room.rgba"), multiply(&art, &light, 2.0))?;
    compare(folder, &["room"])
}

/// Pictures that each binding makes. The part before a dot names the one to compare with.
const OF_A_BINDING: [&str; 3] = ["room", "room.in-code", "dungeon"];

fn csharp(programs: &Programs) -> Result<()> {
    let folder = &fresh_folder("csharp")?;
    let dotnet = || {
        let mut command = setup::dotnet()?;
        command.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1").env("DOTNET_NOLOGO", "1");
        command.env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1");
        anyhow::Ok(command)
    };
    let project = root().join("bindings/csharp/Tests");
    let build = ["build", "--disable-build-servers", "--verbosity=quiet", "--artifacts-path"];
    run(dotnet()?.args(build).arg(folder).arg(project))?;
    programs
        .run_on_scenes(folder, &mut on_a_display(dotnet()?.arg("bin/Tests/debug/Tests.dll"))?)?;
    compare(folder, &[&OF_A_BINDING[..], &["room.gl"]].concat())
}

fn love(programs: &Programs) -> Result<()> {
    setup::ensure_program("luacheck", &["lua-check"])?;
    setup::ensure_program("love", &["love", "libgl1", "libgl1-mesa-dri"])?;
    let (folder, source) = (&fresh_folder("love")?, root().join("bindings/love"));
    run(Command::new("luacheck").args(["--quiet", "."]).current_dir(&source))?;
    let mut love = on_a_display(Command::new("love").arg(source.join("tests")))?;
    // A debug build of wgpu would take a backtrace at each lock, which crashes in LuaJIT's finalisers.
    love.env("RUST_LIB_BACKTRACE", "0");
    programs.run_on_scenes(folder, &mut love)?;
    let own = ["room.multiplied", "room.applied", "room.new-window", "dungeon.gl"];
    compare(folder, &[&OF_A_BINDING[..], &own].concat())
}
