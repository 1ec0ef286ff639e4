//! Each folder of the renderer uses only those that come before it.

use std::{
    fs,
    path::{Path, PathBuf},
};

const FOLDERS: [&str; 6] = ["gpu", "lighting", "draw", "gi", "post", "renderer"];

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

#[test]
fn no_folder_imports_a_later_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (place, folder) in FOLDERS.iter().enumerate() {
        for file in rust_files(&source.join(folder)) {
            let text = fs::read_to_string(&file).unwrap();
            for import in text.split("use crate::").skip(1).filter_map(|it| it.split(';').next()) {
                let mut words = import.split(|it: char| !it.is_alphanumeric() && it != '_');
                let later = words.find(|word| FOLDERS[place + 1..].contains(word));
                assert_eq!(later, None, "{}", file.display());
            }
        }
    }
}
