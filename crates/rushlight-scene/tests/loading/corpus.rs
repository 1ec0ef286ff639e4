use std::{collections::BTreeMap, env, fs, path::PathBuf};

use rushlight_scene::{Scene, load_palette};

use crate::support::{Project, scene, sprite_texels};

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

#[test]
#[ignore = "needs RUSHLIGHT_CORPUS"]
fn every_aseprite_file_loads_and_matches_its_export() {
    let files = [listing("aseprite/asefile"), listing("aseprite/aseprite-tests")].concat();
    let with = |extension: &'static str| {
        files.iter().filter(move |path| path.extension().is_some_and(|it| it == extension))
    };
    assert!(with("aseprite").count() >= 40);
    for path in with("aseprite") {
        assert!(!sprite_texels(&Scene::load(path).unwrap(), 0.0).is_empty());
    }
    for export in with("png") {
        let stem = export.file_stem().unwrap().to_str().unwrap();
        let numbered = stem.rsplit_once("_0").and_then(|(name, it)| Some((name, it.parse().ok()?)));
        let (name, frames, key): (_, Vec<u32>, _) = match (stem, numbered) {
            // These show tilesets, which are never drawn on their own.
            ("tileset" | "tileset_1" | "tilemap_single_tile_1", _) => continue,
            ("layers_and_tags", _) => (stem, vec![0, 1, 2, 3], ""),
            ("single_layer", _) => ("layers_and_tags", vec![2], "layer = 'Layer 1'"),
            ("tilemap_multi_map1", _) => ("tilemap_multi", vec![0], "layer = 'Tilemap 1'"),
            ("tilemap_multi_map2", _) => ("tilemap_multi", vec![0], "layer = 'Tilemap 2'"),
            ("tilemap_empty_edges_0_0", _) => {
                ("tilemap_empty_edges", vec![0], "rect = [0, 0, 16, 16]")
            }
            ("tilemap_empty_edges_0_1", _) => {
                ("tilemap_empty_edges", vec![0], "rect = [0, 16, 16, 16]")
            }
            (_, Some((name, number))) => (name, vec![u32::saturating_sub(number, 1)], ""),
            _ => (stem, vec![0], ""),
        };
        let source = export.with_file_name(format!("{name}.aseprite"));
        let strip = image::open(export).unwrap().into_rgba8();
        let width = strip.width() / frames.len() as u32;
        for (column, frame) in (0..).zip(frames) {
            let text =
                format!("[[sprite]]\nimage = {source:?}\nanimation.frames = [{frame}]\n{key}");
            let part = image::imageops::crop_imm(&strip, column * width, 0, width, strip.height());
            let seen = |texel: &image::Rgba<u8>| if texel[3] == 0 { [0; 4] } else { texel.0 };
            let expected: Vec<_> = part.to_image().pixels().map(seen).collect();
            assert!(
                sprite_texels(&scene(&text).unwrap(), 0.0) == expected,
                "{stem}, frame {frame}"
            );
        }
    }
}

#[test]
#[ignore = "needs RUSHLIGHT_CORPUS"]
fn damaged_sample_files_are_refused_or_drawable() {
    let folders = listing("").into_iter().filter(|path| path.is_dir());
    let count: usize = folders.map(|folder| crate::torment::torment_all(&folder, 2)).sum();
    assert!(count > 100, "only {count} files loaded whole");
}
