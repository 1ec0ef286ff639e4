//! Follows the manual as a reader would: its links, scenes, commands and C code.
//!
//! Its Rust code runs as doctests of `rushlight` and `bevy_rushlight`.
#![cfg(unix)]

#[expect(dead_code)]
#[path = "../../rushlight-scene/tests/loading/aseprite_writer.rs"]
mod aseprite;
#[expect(dead_code)]
#[path = "program/sandbox.rs"]
mod sandbox;

use std::{
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::Command,
};

use sandbox::{Outcome, Sandbox};
use serde_json::json;

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

struct Page {
    path: PathBuf,
    /// All that is not in a code block.
    prose: String,
    /// Each code block's language and text.
    blocks: Vec<(String, String)>,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let text = fs::read_to_string(&path).unwrap();
        let parts: Vec<_> = text.split("\n```").collect();
        let blocks = parts.iter().skip(1).step_by(2).map(|it| it.split_once('\n').unwrap());
        Self {
            path,
            prose: parts.iter().step_by(2).copied().collect(),
            blocks: blocks.map(|(language, code)| (language.into(), code.into())).collect(),
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        let files =
            ["", "docs"].into_iter().flat_map(|it| fs::read_dir(in_repository(it)).unwrap());
        let paths = files.map(|file| file.unwrap().path());
        paths.filter(|path| path.extension() == Some("md".as_ref())).map(Self::read)
    }

    fn links(&self) -> impl Iterator<Item = &str> {
        self.prose.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0)
    }

    /// GitHub makes an anchor of a heading's letters, digits and spaces.
    fn has_anchor(&self, anchor: &str) -> bool {
        self.prose.lines().filter(|line| line.starts_with('#')).any(|heading| {
            let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
            words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).eq(anchor.chars())
        })
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in Page::all() {
        for link in page.links().filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let leads =
                target.exists() && (anchor.is_empty() || Page::read(target).has_anchor(anchor));
            assert!(leads, "{} links to {link}", page.path.display());
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let readme = Page::read(in_repository("README.md"));
    for page in Page::all().filter(|page| page.path != readme.path) {
        let is_listed = readme.links().any(|link| in_repository(link) == page.path);
        assert!(is_listed, "the README lacks {}", page.path.display());
    }
}

#[test]
fn the_scene_references_name_every_key() {
    let pages = ["docs/scene-reference.md", "docs/scene-reference-3d.md"];
    let prose = pages.map(|page| Page::read(in_repository(page)).prose).concat();
    let code = prose.split('`').skip(1).step_by(2);
    let words: Vec<_> =
        code.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
    let schema = rushlight_scene::schema();
    let mut nodes = vec![&schema];
    while let Some(node) = nodes.pop() {
        for key in node["properties"].as_object().into_iter().flat_map(|it| it.keys()) {
            assert!(words.contains(&key.as_str()), "the scene references lack `{key}`");
        }
        nodes.extend(node.as_object().into_iter().flat_map(|it| it.values()));
        nodes.extend(node.as_array().into_iter().flatten());
    }
}

#[test]
fn every_scene_loads_and_every_command_runs() {
    for page in Page::all() {
        let folder = readers_folder();
        for (language, code) in &page.blocks {
            println!("In {}:\n{code}", page.path.display());
            match language.as_str() {
                "toml" if !code.starts_with("[dependencies]") => check_scene(&folder, code),
                "wgsl" => folder.write(name_in(code, "// ").unwrap(), code),
                "sh" => run_commands(&folder, code),
                "console" => {
                    let (command, output) = code.split_once('\n').unwrap();
                    let outcome = shell(&folder, command.strip_prefix("$ ").unwrap());
                    assert_eq!((outcome.stderr + &outcome.stdout).trim_end(), output);
                }
                _ => {}
            }
        }
    }
}

/// A block may start with a comment that names its file, for later blocks to use.
fn name_in<'a>(code: &'a str, comment: &str) -> Option<&'a str> {
    code.lines().next()?.strip_prefix(comment)
}

fn check_scene(folder: &Sandbox, code: &str) {
    if let Some(example) = name_in(code, "# From ") {
        let whole = fs::read_to_string(in_repository(example)).unwrap();
        let mut rest = whole.lines().map(|line| line.split("  #").next().unwrap().trim_end());
        for line in code.lines().skip(1).filter(|line| !line.is_empty()) {
            assert!(rest.any(|it| it == line), "{example} lacks {line}, or has it earlier");
        }
        return;
    }
    let name = name_in(code, "# ").unwrap_or("scene.toml");
    folder.write(name, code);
    assert_eq!(folder.run(&format!("check {name}")).succeeds().stderr, "");
}

/// Leaves out Cargo and what it would build. `view` only loads, and an animation has two frames.
fn run_commands(folder: &Sandbox, code: &str) {
    for line in code.replace("\\\n", " ").lines() {
        if line.trim_start_matches("source <(").starts_with("rushlight ")
            && !line.contains("target/")
        {
            let mut words: Vec<_> = line.split(' ').collect();
            if let Some(index) = words.iter().position(|&word| word == "--frames") {
                words[index + 1] = "2";
            }
            shell(folder, &words.join(" ").replace("rushlight view", "rushlight check")).succeeds();
        }
    }
}

fn shell(folder: &Sandbox, line: &str) -> Outcome {
    let script = format!("rushlight() {{ \"$0\" \"$@\"; }}\n{line}");
    let mut bash = Command::new("bash");
    bash.current_dir(folder.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_rushlight")]);
    Outcome::of(&mut bash)
}

#[test]
fn the_c_page_compiles_against_the_header() {
    let blocks = Page::read(in_repository("docs/c.md")).blocks;
    let code: Vec<_> = blocks.into_iter().filter(|it| it.0 == "c").map(|it| it.1).collect();
    assert!(!code.is_empty());
    let folder = Sandbox::with_scene("");
    let includes = "#include <stdio.h>\n#include <rushlight.h>";
    folder.write("page.c", format!("{includes}\nint main(void) {{\n{}\n}}\n", code.join("\n")));
    let mut cc = Command::new("cc");
    cc.args(["-std=c99", "-Wall", "-Werror", "-fsyntax-only", "-I"]);
    Outcome::of(cc.arg(in_repository("crates/rushlight-c/include")).arg(folder.path("page.c")))
        .succeeds();
}

/// The repository's examples, and stand-ins for the files that the manual takes to be the reader's.
fn readers_folder() -> Sandbox {
    let folder = Sandbox::with_scene("");
    let link =
        |example: &str, name: &str| symlink(in_repository(example), folder.path(name)).unwrap();
    link("examples", "examples");
    link("examples/courtyard/arcade.glb", "chest.glb");
    for name in ["dungeon_tiles", "dungeon_n", "knight", "knight_n", "knight_eyes", "rock", "torch"]
    {
        link("examples/dungeon/tiles.png", &format!("{name}.png"));
    }
    folder.write("room.toml", "[[light]]");
    folder.write("level.tmx", tiled_map());
    folder.write("game.ldtk", ldtk_project());
    for name in ["hero", "hero_glow", "hero_maps"] {
        folder.write(&format!("{name}.aseprite"), aseprite_file());
    }
    folder
}

fn tiled_map() -> String {
    let layers = ["Ground", "Walls", "Fences", "Clouds", "Notes"].map(|name| {
        format!(
            r#"<layer name="{name}" width="3" height="1"><data encoding="csv">1,2,0</data></layer>"#
        )
    });
    format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="dungeon" tilewidth="16" tileheight="16" tilecount="128" columns="16">
          <image source="dungeon_tiles.png" width="256" height="128"/>
          <tile id="1" type="window">
            <properties><property name="collides" type="bool" value="true"/></properties>
            <objectgroup><object id="1" x="0" y="0" width="8" height="8"/></objectgroup>
          </tile>
        </tileset>{}</map>"#,
        layers.concat()
    )
}

fn ldtk_project() -> String {
    let layer = |uid: u32, key: &str, content: serde_json::Value| json!({ "layerDefUid": uid, "__cWid": 2, "__cHei": 1, "__gridSize": 16, key: content });
    let locked = json!([{ "__identifier": "locked", "__value": true }]);
    let door =
        json!({ "__identifier": "Door", "defUid": 3, "px": [0, 0], "fieldInstances": locked });
    let layers =
        [layer(1, "entityInstances", json!([door])), layer(2, "intGridCsv", json!([1, 3]))];
    let values = [1, 3].map(|value| json!({ "value": value, "color": "#808080" }));
    json!({
        "levels": [{ "identifier": "Cellar", "pxWid": 32, "pxHei": 16, "layerInstances": layers }],
        "defs": {
            "entities": [{ "uid": 3, "width": 16, "height": 16 }],
            "layers": [
                { "uid": 1, "identifier": "Things", "type": "Entities" },
                { "uid": 2, "identifier": "Collisions", "type": "IntGrid", "intGridValues": values },
            ],
        },
    })
    .to_string()
}

fn aseprite_file() -> Vec<u8> {
    use aseprite::{IMAGE, VISIBLE, cel, file, frame, layer, tag};
    let layers = ["body", "Normals", "Shine"].map(|name| layer(name, [VISIBLE, IMAGE, 0, 0, 255]));
    let rest = [cel(0, [0, 0], [1, 1], &[255; 4]), tag("walk", [0, 0], 0, 0)];
    file([1, 1], 32, &[frame(100, &[&layers[..], &rest[..]].concat())])
}
