//! Pictures as raw RGBA bytes.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};

/// The most by which a byte may differ from Rust's.
const TOLERANCE: u8 = 2;

pub fn compare(folder: &Path, names: &[&str]) -> Result<()> {
    let read = |path: &Path| fs::read(path).with_context(|| format!("no {}", path.display()));
    for name in names {
        let path = folder.join(format!("{name}.rgba"));
        let scene = name.split_once('.').map_or(*name, |(scene, _)| scene);
        let expected = read(&folder.with_file_name("rust").join(format!("{scene}.rgba")))?;
        let found = read(&path)?;
        ensure!(found.len() == expected.len(), "{} has the wrong size", path.display());
        let miss = found.iter().zip(expected).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max);
        let route = folder.file_name().unwrap_or_default().display();
        println!("{route}: {name} differs from Rust's by {miss}/255");
        ensure!(miss <= TOLERANCE, "{} is not the same picture", path.display());
    }
    Ok(())
}

/// The recipe of docs/bake.md for linear light, as an engine would follow it.
pub fn multiply(art: &[u8], light: &[u8], range: f32) -> Vec<u8> {
    let decode = |byte: u8| match f32::from(byte) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    let encode = |linear: f32| match linear {
        ..=0.003_130_8 => linear * 12.92,
        _ => 1.055 * linear.powf(1.0 / 2.4) - 0.055,
    };
    let mix = |(&art, &light)| (encode(decode(art) * decode(light) * range) * 255.0).round() as u8;
    art.iter().zip(light).map(mix).collect()
}
