//! Builds for the web, and runs that in Chromium.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, bail, ensure};

use super::{
    chromium::{Chromium, serve, wait_for},
    cross::cargo_for,
    examples::{Example, Reach, check_all},
};
use crate::{canvas::Canvas, cargo::Built, fresh_folder, output_of, root, run, setup};

const TARGET: &str = "wasm32-unknown-unknown";
const PLAYER: [&str; 3] = ["build", "--package=rushlight-web", "--profile=quick"];
const MOST_GZIPPED_BYTES: usize = 1_500_000;

/// Makes a folder with a page that runs the wasm file of this name.
fn build_page(name: &str, arguments: &[&str], wasm: &str) -> Result<PathBuf> {
    let wasm = Built::by_command(&mut cargo_for(TARGET, arguments)?)?.file(wasm)?;
    let folder = fresh_folder(super::folder(name))?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("page").web(true)?.omit_default_module_path(false);
    bindgen.remove_name_section(true).generate(&folder)?;
    fs::copy(root().join("bindings/web/index.html"), folder.join("index.html"))?;
    Ok(folder)
}

pub fn check_player(examples: &[Example]) -> Result<()> {
    // For any other target, the player is empty.
    let lint = ["clippy", "--quiet", "--package=rushlight-web", "--profile=quick"];
    run(cargo_for(TARGET, &lint)?.args(["--", "-D", "warnings"]))?;
    let page = build_page("player", &PLAYER, "rushlight_web.wasm")?;
    let (server, chromium) = (serve(vec![page, root().join("examples")])?, Chromium::start()?);
    let on = |backend, title: &str, reach| {
        check_all(backend, reach, examples, |example, file| {
            let mut address =
                format!("{server}/index.html?backend={backend}&time=0&scene={}", example.path);
            for [name, value] in example.options.as_chunks().0 {
                address += &format!("&{}={value}", name.trim_start_matches('-'));
            }
            show_still(&chromium, &address, title, file)
        })
    };
    on("webgpu", "rushlight on webgpu", Reach::All).and(on(
        "webgl2",
        "rushlight on gl",
        Reach::NoCompute,
    ))
}

fn show_still(chromium: &Chromium, address: &str, title: &str, file: &Path) -> Result<()> {
    chromium.open(address)?;
    let found =
        wait_for("the picture", || Ok(Some(chromium.title()?).filter(|it| it != "rushlight")))?;
    let (png, error) = (chromium.canvas_png()?, chromium.text_of("pre")?);
    ensure!(error.is_empty(), "{error}");
    ensure!(found == title, "the page is called `{found}`");
    Ok(fs::write(file, png)?)
}

pub fn check_size() -> Result<()> {
    let tools = super::folder("binaryen");
    if !tools.exists() {
        // Debian 12's cannot read what Rust writes.
        setup::create_conda_environment(&tools, &["binaryen"])?;
    }
    let mut sizes = Vec::new();
    for (name, features) in [("webgpu", "--no-default-features"), ("webgl2", "--features=webgl2")] {
        let build = ["build", "--package=rushlight-web", "--profile=small", features];
        let wasm = build_page(&format!("small-{name}"), &build, "rushlight_web.wasm")?
            .join("page_bg.wasm");
        run(Command::new(tools.join("bin/wasm-opt")).arg("-Oz").arg(&wasm).arg("-o").arg(&wasm))?;
        let size = output_of(Command::new("gzip").args(["-9", "--stdout"]).arg(&wasm))?.len();
        println!("With {name}, the player's wasm is {size} bytes after wasm-opt and gzip.");
        sizes.push(size);
    }
    ensure!(
        sizes.iter().all(|&size| size < MOST_GZIPPED_BYTES),
        "that is over {MOST_GZIPPED_BYTES}"
    );
    Ok(())
}

/// The `dungeon` example has torches on its walls, and dark corners.
pub fn check_bevy() -> Result<()> {
    for backend in ["webgl2", "webgpu"] {
        let features = format!("--features=bevy/{backend}");
        let build = [
            "build",
            "--package=bevy_rushlight",
            "--example=dungeon",
            "--profile=quick",
            &features,
        ];
        let page = build_page(&format!("bevy-{backend}"), &build, "dungeon.wasm")?;
        // Bevy brings a canvas of its own.
        let html = fs::read_to_string(page.join("index.html"))?;
        fs::write(page.join("index.html"), html.replace("<canvas></canvas>", ""))?;
        let (file, chromium) = (page.join("dungeon.png"), Chromium::start()?);
        chromium.open(&format!("{}/index.html", serve(vec![page, root().to_owned()])?))?;
        wait_for("a lit dungeon", || {
            let is_fault = |message: &String| {
                ["ERROR", "panicked", "Invalid "].iter().any(|it| message.contains(it))
            };
            if let Some(fault) = chromium.messages()?.into_iter().find(is_fault) {
                bail!("on {backend}: {fault}");
            }
            let Ok(png) = chromium.canvas_png() else { return Ok(None) };
            fs::write(&file, &png)?;
            Ok(is_torchlit(&Canvas::from_png(&png)?).then_some(()))
        })?;
        println!("Bevy's dungeon is lit on {backend}: {}", file.display());
    }
    Ok(())
}

/// Whether much of it is warm with torchlight, and much is blue with ambient light alone.
fn is_torchlit(picture: &Canvas) -> bool {
    let pixels = picture.clone().into_bytes();
    let share = |is_such: fn(u8, u8) -> bool| {
        pixels.chunks(4).filter(|it| is_such(it[0], it[2])).count() as f64
            / (pixels.len() / 4) as f64
    };
    share(|red, blue| red > 60 && red / 3 > blue / 2) > 0.05
        && share(|red, blue| blue > red && red < 40) > 0.1
}
