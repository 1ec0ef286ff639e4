use std::{collections::BTreeMap, env, fs, path::PathBuf};

use rushlight_scene::load_palette;

use crate::support::Project;

fn listing(folder: &str) -> Vec<PathBuf> {
    let corpus = PathBuf::from(env::var_os("RUSHLIGHT_CORPUS").expect("RUSHLIGHT_CORPUS is unset"));
    let entries = fs::read_dir(corpus.canonicalize().unwrap().join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
#[ignore = "needs RUSHLIGHT_CORPUS"]
fn every_palette_loads() {
    let folders = ["gpl", "hex", "jasc", "paintnet", "strips/1x", "strips/32x"];
    let files = folders.iter().flat_map(|folder| listing(&format!("palettes/{folder}")));
    let named = files.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), path));
    let palettes: BTreeMap<_, _> = named
        .filter(|(name, _)| name != "LICENSE" && name != "COPYING")
        .map(|(name, path)| (name, load_palette(path).unwrap().colors))
        .collect();
    assert!(palettes.len() >= 18, "only {} palettes were found", palettes.len());
    for (name, count) in [("3-3-2", 256), ("PaintNet", 96), ("resurrect-64", 64), ("pico-8", 32)] {
        assert_eq!(palettes[name].len(), count, "{name}");
    }
    assert_eq!(palettes["sweetie-16-32x"], palettes["sweetie-16"]);
    assert_eq!(palettes["pico-8-1x"][..4], palettes["pico-8"][..4]);
}

#[test]
#[ignore = "needs RUSHLIGHT_CORPUS"]
fn every_pngsuite_image_loads() {
    let mut images = listing("png/pngsuite");
    images.retain(|path| path.extension().is_some_and(|extension| extension == "png"));
    assert!(images.len() > 100, "only {} images were found", images.len());
    let text: String =
        images.iter().map(|path| format!("[[sprite]]\nimage = '{}'\n", path.display())).collect();
    let scene = Project::new().write("all.toml", text).load("all.toml", &[]).unwrap();
    assert_eq!(scene.assets().images.len(), images.len());
}
