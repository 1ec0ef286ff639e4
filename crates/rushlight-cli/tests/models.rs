//! Loads and draws every glTF model in the corpus.

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
};

use rushlight::{Frame, Headless, uvec2};
use rushlight_scene::{LoadOptions, Scene};

#[test]
#[ignore = "needs RUSHLIGHT_CORPUS"]
fn every_model_is_seen_and_looks_the_same_in_every_packing() {
    let corpus = PathBuf::from(env::var_os("RUSHLIGHT_CORPUS").expect("RUSHLIGHT_CORPUS is unset"));
    let models = models_in(&corpus.join("gltf"));
    assert!(models.len() > 40, "only {} models were found", models.len());

    let mut headless = Headless::new().unwrap();
    let options = LoadOptions { size: Some(uvec2(160, 120)), ..LoadOptions::default() };
    let mut first_pictures = BTreeMap::new();
    for model in &models {
        let scene = Scene::load_with(model, &options).unwrap_or_else(|error| panic!("{error}"));
        let mut frame = Frame::default();
        let camera = scene.fill(0.0, &mut frame);
        let mut draw = |frame: &Frame| {
            headless.render(scene.assets(), frame, &camera, scene.size()).unwrap().pixels
        };
        let picture = draw(&frame);
        frame.world3d.as_mut().unwrap().meshes.clear();
        let covered = differing_share(&picture, &draw(&frame));
        assert!(covered > 0.02, "{} covers {covered} of the picture", model.display());

        let first = first_pictures.entry(model.file_stem()).or_insert_with(|| picture.clone());
        let changed = differing_share(first, &picture);
        assert!(changed < 0.01, "{} differs from its twin in {changed}", model.display());
    }
}

fn differing_share(first: &[[u8; 4]], second: &[[u8; 4]]) -> f32 {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8);
    first.iter().zip(second).filter(differs).count() as f32 / first.len() as f32
}

fn models_in(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries.flat_map(|entry| models_in(&entry.unwrap().path())).collect();
    }
    let is_model = path.extension().is_some_and(|ending| ending == "gltf" || ending == "glb");
    Vec::from_iter(is_model.then(|| path.to_owned()))
}
