//! The scenes in the repository's `examples` folder.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use image::RgbaImage;

use crate::sandbox::{Outcome, Sandbox};

pub const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");

/// Each scene, with the options that show all of its view in a small picture, at a telling time.
/// Changing them changes its golden picture.
fn scenes() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("examples.txt").lines().map(|line| line.split_once(' ').unwrap())
}

/// Each example's name and picture, drawn once for all tests. No example has a warning.
pub static PICTURES: LazyLock<Vec<(&str, RgbaImage)>> =
    LazyLock::new(|| names().map(|name| (name, picture_of(name, &[]).expect(name))).collect());

pub fn names() -> impl Iterator<Item = &'static str> {
    scenes().map(|(example, _)| Path::new(example).file_stem().unwrap().to_str().unwrap())
}

/// An example as it is drawn with some variables set, or the error that refuses it.
pub fn picture_of(name: &str, variables: &[(&str, &str)]) -> Result<RgbaImage, String> {
    let (example, options) = scenes().nth(names().position(|it| it == name).unwrap()).unwrap();
    let sandbox = Sandbox::with_scene("");
    let mut render = sandbox.command(&format!("render -o out.png {options}"));
    render.arg(format!("{EXAMPLES}/{example}")).envs(variables.iter().copied());
    let outcome = Outcome::of(&mut render);
    if !outcome.stderr.is_empty() {
        return Err(outcome.stderr);
    }
    outcome.succeeds();
    Ok(image::open(sandbox.path("out.png")).unwrap().into_rgba8())
}

pub fn scenes_in(folder: &Path) -> BTreeSet<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { scenes_in(&path) } else { [path].into() })
        .filter(|path| path.extension().is_some_and(|extension| extension == "toml"))
        .collect()
}

#[test]
fn no_example_is_left_out() {
    let folder = Path::new(EXAMPLES);
    assert_eq!(scenes_in(folder), scenes().map(|(scene, _)| folder.join(scene)).collect());
}

#[test]
fn each_example_has_no_warning_and_shows_light_and_shadow() {
    for (example, picture) in PICTURES.iter() {
        let mut levels: Vec<u8> = picture.pixels().map(|it| it[0].max(it[1]).max(it[2])).collect();
        levels.sort_unstable();
        let (dark, bright) = (levels[levels.len() / 20], levels[levels.len() * 19 / 20]);
        assert!(dark < 70 && bright > 130, "{example} spans only {dark} to {bright}");
    }
}

#[test]
fn check_warns_of_a_light_that_is_buried_in_a_wall() {
    let map = format!("{EXAMPLES}/dungeon/dungeon.tmx");
    let sandbox = Sandbox::with_scene(&format!(
        "map = [{{ file = {map:?}, occluders = [\"Walls\"] }}]\n\
         light = [{{ position = [280, 24] }}]"
    ));
    let outcome = sandbox.run_without_gpu("check scene.toml").succeeds();
    assert!(outcome.stderr.starts_with("warning: "), "{outcome:?}");
    assert!(outcome.stdout.ends_with("1 warning\n"), "{outcome:?}");
}
