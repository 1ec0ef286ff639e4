//! Times rushlight and its peers on the same scenes in one run.

mod report;
mod scenes;
mod world3d;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use self::{
    report::{Column, OurTime, PeerReport, PeerTime},
    scenes::{Kind, Scene},
};
use crate::{cargo, output_of, root, setup};

#[derive(Args)]
pub struct Options {
    /// The scenes to run [default: all]
    #[arg(value_name = "SCENE")]
    scenes: Vec<Kind>,
    /// Chooses where things are
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The picture's size; lights and boxes grow with it
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
    /// A peer whose frames take far longer than this is stopped, and counts as taking this long
    #[arg(long, value_name = "MS", default_value_t = 2000)]
    limit: u32,
    /// Write the scene files and time nothing
    #[arg(long)]
    write_only: bool,
}

/// A row of the table, and the arguments that choose it in the peer program.
type Peer = (&'static str, &'static [&'static str]);

const LIGHTING_PEERS: &[Peer] = &[
    ("bevy_lit half", &["lit", "--resolution=0.5"]),
    ("bevy_lit full", &["lit"]),
    ("bevy_firefly half", &["firefly", "--resolution=0.5"]),
    ("bevy_firefly full", &["firefly"]),
    ("bevy_light_2d", &["light-2d"]),
];
/// Runs in the same program as those, on their scenes.
const OUR_PLUGIN: Peer = ("bevy_rushlight", &["rushlight"]);
const SPRITE_PEERS: &[Peer] = &[("Bevy sprites", &["sprites"])];
const BLOOM_PEERS: &[Peer] = &[("Bevy bloom", &["bloom"])];
const MESH_PEERS: &[Peer] = &[("Bevy PBR", &["pbr"])];
const TRANSPARENCY_PEERS: &[Peer] = &[("Bevy OIT", &["oit"])];
const EMPTY_FRAME: Peer = ("Bevy empty frame", &["empty"]);

/// How many of our frames are timed.
const FRAMES: &str = "60";
const FOLDER: &str = "target/bench";

pub fn run(options: &Options) -> Result<()> {
    let kinds = if options.scenes.is_empty() { Kind::value_variants() } else { &options.scenes };
    if options.write_only {
        for &kind in kinds {
            println!("{}", write_scene(kind, options)?.display());
        }
        return Ok(());
    }

    let rushlight = cargo::build("rushlight", &["build", "--release"])?;
    setup::ensure_adapter(&rushlight)?;
    eprintln!("Building the peers. The first time, that takes about ten minutes on two cores.");
    let peers = cargo::build(
        "rushlight-peers",
        &["build", "--release", "--manifest-path", "peers/Cargo.toml"],
    )?;
    let bench = Bench { options, rushlight, peers };

    let columns = kinds.iter().map(|&kind| bench.run_scene(kind)).collect::<Result<Vec<_>>>()?;
    let adapter = &columns[0].ours.adapter;
    let room = write_scene(Kind::Room, options)?;
    let empty_frame = bench.time_peer(EMPTY_FRAME, &room, adapter)?;

    let [width, height] = options.size;
    println!("\n{width}x{height}, seed {}, on {adapter}\n", options.seed);
    println!("{}", report::table(&columns));
    println!("Half and full are the resolution of a peer's light map; ours is always full.");
    println!("Bevy's empty frame takes {empty_frame}.");
    println!("The scenes and everyone's pictures are in {}", root().join(FOLDER).display());
    Ok(())
}

struct Bench<'a> {
    options: &'a Options,
    rushlight: PathBuf,
    peers: PathBuf,
}

impl Bench<'_> {
    fn run_scene(&self, kind: Kind) -> Result<Column> {
        eprintln!("{}", name_of(kind));
        let folder = write_scene(kind, self.options)?;
        let ours = self.time_ours(&folder)?;
        let peers = peers_of(kind)
            .iter()
            .map(|&peer| Ok((peer.0, self.time_peer(peer, &folder, &ours.adapter)?)))
            .collect::<Result<_>>()?;
        let in_bevy = (peers_of(kind) == LIGHTING_PEERS)
            .then(|| self.time_peer(OUR_PLUGIN, &folder, &ours.adapter))
            .transpose()?;
        let yardstick = match kind {
            Kind::Viewers => Some(name_of(Kind::Lanterns)),
            Kind::Embers => Some(name_of(Kind::Ember)),
            Kind::Cobbles => Some(name_of(Kind::Dungeon)),
            _ => None,
        };
        Ok(Column { scene: name_of(kind), ours, in_bevy, peers, yardstick })
    }

    fn time_ours(&self, folder: &Path) -> Result<OurTime> {
        let rushlight = |command: &str| {
            let mut rushlight = Command::new(&self.rushlight);
            rushlight.arg(command).arg(folder.join("scene.toml"));
            rushlight
        };
        crate::run(rushlight("render").arg("-o").arg(folder.join("rushlight.png")))?;
        let json = output_of(rushlight("bench").args(["--json", "--frames", FRAMES]))?;
        Ok(serde_json::from_slice(&json)?)
    }

    fn time_peer(&self, (name, arguments): Peer, folder: &Path, adapter: &str) -> Result<PeerTime> {
        // A peer that is stopped saves no picture, and an older one must not pass for it.
        let picture = folder.join(name.replace(' ', "-")).with_extension("png");
        if picture.exists() {
            fs::remove_file(&picture)?;
        }
        let mut command = Command::new(&self.peers);
        command.args(arguments).arg(folder.join("scene.json")).arg("--picture").arg(picture);
        command.arg(format!("--limit={}", self.options.limit));
        setup::quiet_drivers(&mut command);
        let report: PeerReport = serde_json::from_slice(&output_of(&mut command)?)?;
        ensure!(
            report.adapter == adapter,
            "{name} ran on {} but rushlight on {adapter}; choose one with WGPU_POWER_PREF",
            report.adapter
        );
        eprintln!("  {name}: {}", report.time);
        Ok(report.time)
    }
}

fn peers_of(kind: Kind) -> &'static [Peer] {
    match kind {
        Kind::Room | Kind::Dungeon | Kind::Siege => LIGHTING_PEERS,
        Kind::Sprites | Kind::Crowd => SPRITE_PEERS,
        Kind::Bloom => BLOOM_PEERS,
        Kind::Meshes => MESH_PEERS,
        Kind::Layers => TRANSPARENCY_PEERS,
        Kind::Cobbles | Kind::Viewers | Kind::Lanterns | Kind::Ember | Kind::Embers => &[],
    }
}

/// Returns the folder that holds the scene's files.
fn write_scene(kind: Kind, options: &Options) -> Result<PathBuf> {
    let scene = Scene::generate(kind, options.size, options.seed);
    let folder = root().join(FOLDER).join(name_of(kind));
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    fs::write(folder.join("scene.toml"), scene.to_toml()?)?;
    fs::write(folder.join("scene.json"), serde_json::to_vec(&scene)?)?;
    fs::write(folder.join(scene.sprite_image), scenes::sprite_image().to_png()?)?;
    if let Some(name) = scene.floor_normals {
        fs::write(folder.join(name), scenes::cobbles(options.size).to_png()?)?;
    }
    Ok(folder)
}

fn name_of(kind: Kind) -> String {
    format!("{kind:?}").to_lowercase()
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (64..=8192).contains(side));
    text.split_once('x')
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or("write a width and a height from 64 to 8192, such as 1920x1080")
}
