//! Makes the art, the model and the Tiled files in `examples`.

mod airbrush;
mod brush;
mod cave;
mod chapel;
mod charts;
mod courtyard;
mod crypt;
mod cube;
mod figures;
mod forest;
mod glade;
mod level;
mod masonry;
mod model;
mod neon;
mod outdoors;
mod paint;
mod props;
mod shapes;
mod sneak;
mod terrain;
mod tiled;
mod timber;
mod tomb;
mod village;
mod walking;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};

use crate::root;

pub fn write() -> Result<()> {
    for (path, contents) in files()? {
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
        println!("{}", path.display());
    }
    Ok(())
}

fn files() -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let scouting = vec![("scout", figures::scout()), ("guard", figures::guard())];
    let tomb = tomb::map();
    let in_tomb = tomb::pictures(&tomb.tileset);
    let examples = [
        ("dungeon", Some(level::DUNGEON.build()), vec![("hero", figures::hero())]),
        ("glade", None, glade::pictures()),
        ("scout", Some(level::RUINS.build()), scouting),
        ("neon", None, neon::pictures()),
        ("crypt", Some(crypt::map()), vec![("hero", crypt::hero())]),
        ("village", None, village::pictures()),
        ("tomb", Some(tomb), in_tomb),
        ("forest", None, forest::pictures()),
        ("chapel", None, chapel::pictures()),
        ("cave", None, cave::pictures()),
        ("cube", None, cube::pictures()),
        ("courtyard", None, courtyard::pictures()),
        ("glass", None, charts::glass()),
        ("filters", None, charts::filters()),
    ];
    let arcade = root().join("examples/courtyard/arcade.glb");
    let mut files = vec![(arcade, courtyard::arcade().to_glb())];
    files.extend(sneak::files()?);
    for (example, map, mut pictures) in examples {
        let folder = root().join("examples").join(example);
        if let Some(map) = map {
            files.push((folder.join(format!("{example}.tmx")), map.to_tmx()?.into_bytes()));
            files.push((folder.join("tiles.tsx"), map.tileset.to_tsx()?.into_bytes()));
            pictures.push(("tiles", map.tileset.to_sheet()));
        }
        for (name, picture) in pictures {
            files.push((folder.join(format!("{name}.png")), picture.to_png()?));
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canvas::Canvas;

    /// A PNG's bytes may change with the encoder's version, but its pixels may not.
    fn meaning(file: Vec<u8>) -> Vec<u8> {
        Canvas::from_png(&file).map_or(file, Canvas::into_bytes)
    }

    #[test]
    fn the_committed_art_is_what_the_generator_makes() {
        for (path, contents) in files().unwrap() {
            let same = meaning(fs::read(&path).unwrap()) == meaning(contents);
            assert!(same, "{} is out of date; run `cargo xtask art`", path.display());
        }
    }
}
