//! Tells `rushlight new` where the examples that it embeds are.

use std::path::Path;

fn main() {
    // `gallery` links to the examples, so that `cargo package` copies them into the crate. Git on
    // Windows checks a link out as a plain file.
    let folder = if Path::new("gallery").is_dir() { "gallery" } else { "../../examples" };
    println!("cargo::rustc-env=RUSHLIGHT_GALLERY={folder}");
    println!("cargo::rerun-if-changed={folder}");
}
