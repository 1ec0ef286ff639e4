//! Renders the pictures in `docs/images` from the examples.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, ensure};

use crate::{canvas::Canvas, cargo, root, run, setup};

/// A file in `docs/images`, whose name starts with its example's, and the options that render it.
struct Picture {
    file: &'static str,
    options: &'static str,
}

const PICTURES: &[Picture] = &[
    Picture { file: "dungeon.png", options: "" },
    Picture {
        file: "village-evening.png",
        options: "--size 856x480 --set camera.zoom=2 --time 17.4",
    },
    Picture { file: "village-night.png", options: "--size 856x480 --set camera.zoom=2 --time 21" },
    Picture { file: "tomb.png", options: "--size 856x480 --set camera.zoom=2 --time 23.6" },
    Picture { file: "forest.png", options: "--size 856x480 --set camera.zoom=2 --time 3.5" },
    Picture { file: "chapel.png", options: "--size 856x480 --set camera.zoom=2" },
    Picture { file: "cave.png", options: "--size 856x480 --set camera.zoom=2" },
    // There is no mouse here, so the sun is put where a hand would take it.
    Picture { file: "glade.png", options: "--set sprite.0.position=[88,49]" },
    Picture {
        file: "glade.gif",
        options: "--size 640x360 --set camera.zoom=2 --set pixel_art=true --frames 40 --fps 10 \
                  --set sprite.0.position={base=[158,38],sine=[68,14],period=4,phase=0.25}",
    },
    Picture { file: "scout.png", options: "--time 7.8" },
    Picture {
        file: "scout.gif",
        options: "--size 426x240 --set camera.zoom=1 --set pixel_art=true --frames 104 --fps 10",
    },
    Picture { file: "neon.png", options: "" },
    Picture { file: "crypt.png", options: "--time 1.6" },
    Picture { file: "crypt.gif", options: "--frames 75 --fps 12.5" },
    Picture { file: "courtyard.png", options: "--size 1024x576" },
    Picture { file: "cube.png", options: "--size 640x360" },
    Picture { file: "glass-exact.png", options: "--size 360x270 --set transparency=exact" },
    Picture { file: "glass-peel.png", options: "--size 360x270 --set transparency=peel" },
    Picture { file: "glass-sorted.png", options: "--size 360x270 --set transparency=sorted" },
    Picture {
        file: "glass-screen-door.png",
        options: "--size 360x270 --set transparency=screen-door",
    },
    Picture { file: "filters.png", options: "" },
];

impl Picture {
    fn example(&self) -> &'static str {
        self.file.split(['.', '-']).next().unwrap_or(self.file)
    }

    /// From the top of the repository.
    fn scene(&self) -> String {
        format!("examples/{0}/{0}.toml", self.example())
    }

    fn render(&self, rushlight: &Path) -> Result<()> {
        let path = root().join("docs/images").join(self.file);
        let mut render = Command::new(rushlight);
        render.arg("render").arg(root().join(self.scene())).arg("-o").arg(&path);
        run(render.args(self.options.split_whitespace()))?;
        if self.file.ends_with(".png") {
            fs::write(&path, Canvas::load(&path)?.to_small_png()?)?;
        }
        println!("{} ({} kB)", path.display(), fs::metadata(&path)?.len() / 1000);
        Ok(())
    }
}

/// Renders the pictures of these examples, or of all if none is named.
pub fn render(examples: &[String]) -> Result<()> {
    for example in examples {
        let is_known = PICTURES.iter().any(|picture| picture.example() == example);
        ensure!(is_known, "no picture shows {example}; name one of the folders in examples");
    }
    let rushlight = cargo::build("rushlight", &["build", "--workspace", "--bin", "rushlight"])?;
    setup::ensure_adapter(&rushlight)?;
    PICTURES
        .iter()
        .filter(|picture| examples.is_empty() || examples.iter().any(|e| e == picture.example()))
        .try_for_each(|picture| picture.render(&rushlight))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_task_makes_every_picture_in_the_docs() {
        let names = fs::read_dir(root().join("docs/images")).unwrap();
        let committed: BTreeSet<_> = names.map(|entry| entry.unwrap().file_name()).collect();
        assert_eq!(committed, PICTURES.iter().map(|picture| picture.file.into()).collect());
    }

    #[test]
    fn the_page_shows_each_picture_and_links_to_its_scene() {
        let page = fs::read_to_string(root().join("docs/gallery.md")).unwrap();
        for picture in PICTURES {
            for link in [format!("(images/{})", picture.file), format!("(../{})", picture.scene())]
            {
                assert!(page.contains(&link), "docs/gallery.md lacks {link}");
            }
        }
    }
}
