//! Makes the art and the Tiled files in `examples/dungeon`.

mod level;
mod paint;
mod props;
mod terrain;
mod tiled;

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

fn files() -> Result<[(PathBuf, Vec<u8>); 4]> {
    let map = level::build();
    let files = [
        ("dungeon.tmx", map.to_tmx()?.into_bytes()),
        ("tiles.tsx", map.tileset.to_tsx()?.into_bytes()),
        ("tiles.png", map.tileset.to_sheet().to_png()?),
        ("hero.png", props::hero().to_png()?),
    ];
    Ok(files.map(|(name, contents)| (root().join("examples/dungeon").join(name), contents)))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    /// A PNG's bytes may change with the encoder's version, but its pixels may not.
    fn meaning(file: Vec<u8>) -> Vec<u8> {
        let Ok(mut reader) = png::Decoder::new(Cursor::new(&file)).read_info() else { return file };
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels
    }

    #[test]
    fn the_committed_art_is_what_the_generator_makes() {
        for (path, contents) in files().unwrap() {
            let same = meaning(fs::read(&path).unwrap()) == meaning(contents);
            assert!(same, "{} is out of date; run `cargo xtask art`", path.display());
        }
    }
}
