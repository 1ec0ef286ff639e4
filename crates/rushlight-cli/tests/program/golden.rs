//! Every example looks as it did when its picture was last accepted.

use std::{collections::HashSet, env, fs, path::Path};

use image::{Rgba, RgbaImage, imageops::thumbnail};

use crate::{
    examples::{EXAMPLES, PICTURES},
    sandbox::{Outcome, Sandbox},
};

const GOLDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden");

/// How far drivers may disagree on a picture. They flip lone pixels at edges and in dither,
/// where a leak or a lost shadow is a patch.
struct Tolerance {
    /// The side in pixels of the squares whose mean colours are compared.
    cell: u32,
    /// A cell has changed if one of its bytes is off by this much.
    least_change: u8,
    /// This many changed cells may not touch.
    least_patch: usize,
    most_mean_error: f64,
}

const FLAT: Tolerance =
    Tolerance { cell: 1, least_change: 5, least_patch: 6, most_mean_error: 0.75 };
/// Each driver has its own way with the edges of triangles, and with textures seen at a slant.
const MESHES: Tolerance =
    Tolerance { cell: 4, least_change: 10, least_patch: 5, most_mean_error: 1.0 };
/// For a picture of nothing but such textures.
const FILTERS: Tolerance =
    Tolerance { cell: 8, least_change: 32, least_patch: 5, most_mean_error: 3.0 };
const MOST_CHANGED_SHARE: f64 = 0.01;

impl Tolerance {
    fn of(example: &str) -> Self {
        match example {
            "courtyard" | "cube" | "glass" => MESHES,
            "filters" => FILTERS,
            _ => FLAT,
        }
    }

    /// How two pictures differ, if that is by more than two drivers do.
    fn change(&self, golden: &RgbaImage, now: &RgbaImage) -> Option<String> {
        let (width, height) = golden.dimensions();
        if now.dimensions() != (width, height) {
            return Some(format!("its size is {:?}, not {:?}", now.dimensions(), (width, height)));
        }
        let [golden, now] =
            [golden, now].map(|it| thumbnail(it, width / self.cell, height / self.cell));
        let (mut changed, mut total) = (HashSet::new(), 0.0);
        for ((x, y, old), new) in golden.enumerate_pixels().zip(now.pixels()) {
            let errors = [0, 1, 2, 3].map(|channel| old[channel].abs_diff(new[channel]));
            total += errors[..3].iter().copied().map(f64::from).sum::<f64>() / 3.0;
            if errors.iter().any(|&error| error >= self.least_change) {
                changed.insert([i64::from(x), i64::from(y)]);
            }
        }
        let cells = golden.pixels().len() as f64;
        let (share, mean) = (changed.len() as f64 / cells, total / cells);
        let patch = largest_patch(changed);
        if patch.len() >= self.least_patch {
            let [x, y] = patch.iter().min()?.map(|it| it * i64::from(self.cell));
            let pixels = patch.len() as u32 * self.cell.pow(2);
            return Some(format!("a patch of {pixels} pixels at {x},{y} has changed"));
        }
        (share > MOST_CHANGED_SHARE || mean > self.most_mean_error).then(|| {
            format!("{:.1}% of it has changed, and the mean error is {mean:.2}", share * 100.0)
        })
    }
}

/// The most cells that touch one another, at a side or a corner.
fn largest_patch(cells: HashSet<[i64; 2]>) -> Vec<[i64; 2]> {
    let (mut left, mut largest) = (cells.clone(), Vec::new());
    for first in cells {
        let mut patch = Vec::from_iter(left.take(&first));
        let mut next = 0;
        while let Some(&[x, y]) = patch.get(next) {
            patch.extend((0..9).filter_map(|at| left.take(&[x + at % 3 - 1, y + at / 3 - 1])));
            next += 1;
        }
        if patch.len() > largest.len() {
            largest = patch;
        }
    }
    largest
}

/// How a picture differs from an example's golden one, if that is by more than two drivers do.
pub fn change_in(name: &str, now: &RgbaImage) -> Option<String> {
    match image::open(Path::new(GOLDEN).join(format!("{name}.png"))) {
        Ok(golden) => Tolerance::of(name).change(&golden.into_rgba8(), now),
        Err(error) => Some(format!("it has no golden picture: {error}")),
    }
}

#[test]
fn each_example_looks_like_its_golden_picture() {
    let mut faults = Vec::new();
    for (name, now) in PICTURES.iter() {
        let file = format!("{name}.png");
        let Some(fault) = change_in(name, now) else { continue };
        faults.push(format!("{name}: {fault}\n"));
        // `cargo xtask golden` asks for these.
        if let Some(folder) = env::var_os("RUSHLIGHT_CHANGED_PICTURES") {
            now.save(Path::new(&folder).join(file)).unwrap();
        }
    }
    assert!(faults.is_empty(), "{}Review this with `cargo xtask golden`.", faults.concat());
}

#[test]
fn no_golden_picture_outlasts_its_example() {
    for file in fs::read_dir(GOLDEN).unwrap().map(|entry| entry.unwrap().path()) {
        let has_example = PICTURES.iter().any(|(name, _)| file.ends_with(format!("{name}.png")));
        assert!(has_example, "{} shows no example; delete it", file.display());
    }
}

#[test]
fn a_small_leak_or_a_lost_shadow_is_a_change_and_rounding_is_not() {
    let sandbox = Sandbox::with_scene(
        "size = [320, 180]\nambient = '#303030'\nsprite = [{ size = [320, 180], color = 'tan' }]\n\
         light = [{ position = [100, 90], reach = 200, radius = 2 }]\n\
         occluder = [{ rect = [200, 0, 4, 90] }, { rect = [200, 90, 4, 90] }, \
         { rect = [8, 40, 2, 2] }]",
    );
    let render = |options: &str| {
        sandbox.run(&format!("render scene.toml -o a.png{options}")).succeeds();
        image::open(sandbox.path("a.png")).unwrap().into_rgba8()
    };
    let golden = render("");
    for fault in
        ["occluder.1.rect=[200,90.25,4,90]", "occluder.2.position=[0,999]", "output.exposure=1.05"]
    {
        assert!(FLAT.change(&golden, &render(&format!(" --set {fault}"))).is_some(), "{fault}");
    }
    let rounded = RgbaImage::from_fn(320, 180, |x, y| {
        let [r, g, b, alpha] = golden[(x, y)].0;
        let flip = if x % 20 == 0 && y % 20 == 0 { 128 } else { 0 };
        Rgba([r ^ 1, g ^ flip, b, alpha])
    });
    assert_eq!(FLAT.change(&golden, &rounded), None);
}

#[test]
fn the_loss_of_a_faint_shadow_among_meshes_is_a_change() {
    let sandbox = Sandbox::with_scene("");
    let [golden, now] = [true, false].map(|shadows| {
        let options = format!("render -o a.png --size 320x180 --set light3d.1.shadows={shadows}");
        Outcome::of(sandbox.command(&options).arg(format!("{EXAMPLES}/cube/cube.toml"))).succeeds();
        image::open(sandbox.path("a.png")).unwrap().into_rgba8()
    });
    assert!(MESHES.change(&golden, &now).is_some_and(|change| change.contains("patch")));
}
