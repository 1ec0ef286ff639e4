use std::{env, fs, path::PathBuf};

use crate::support::Project;

#[test]
#[ignore = "needs RUSHLIGHT_CORPUS"]
fn every_pngsuite_image_loads() {
    let corpus = PathBuf::from(env::var_os("RUSHLIGHT_CORPUS").expect("RUSHLIGHT_CORPUS is unset"));
    let listing = fs::read_dir(corpus.canonicalize().unwrap().join("png/pngsuite")).unwrap();
    let mut images: Vec<_> = listing.map(|entry| entry.unwrap().path()).collect();
    images.retain(|path| path.extension().is_some_and(|extension| extension == "png"));
    assert!(images.len() > 100, "only {} images were found", images.len());
    let text: String =
        images.iter().map(|path| format!("[[sprite]]\nimage = '{}'\n", path.display())).collect();
    let scene = Project::new().write("all.toml", text).load("all.toml", &[]).unwrap();
    assert_eq!(scene.assets().images.len(), images.len());
}
