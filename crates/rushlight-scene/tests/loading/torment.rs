//! Loads a scene again and again, each time with one of its files damaged.
//!
//! `RUSHLIGHT_SOAK` multiplies the rounds, and `RUSHLIGHT_SEED` chooses others.

use std::{
    env, fs,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
};

use rushlight_core::{Query, Vec2};
use rushlight_scene::{Error, Scene};

use crate::{
    mutation::damaged,
    support::{Project, view_at},
};

fn setting(name: &str) -> Option<u64> {
    env::var(name).ok().map(|text| text.parse().expect(name))
}

/// Each load must be refused with the name of a file, or give frames that can be drawn. Returns
/// the share that loaded.
pub fn torment(project: &Project, name: &str, overrides: &[&str], rounds: u64) -> f64 {
    let mut random = fastrand::Rng::with_seed(setting("RUSHLIGHT_SEED").unwrap_or(4));
    name.bytes().for_each(|byte| random.seed(random.get_seed().rotate_left(7) ^ u64::from(byte)));
    let rounds = rounds * setting("RUSHLIGHT_SOAK").unwrap_or(1);
    let mut files = project.load(name, overrides).unwrap().files().to_vec();
    let names: Vec<_> = files.iter().map(|file| name_of(file).to_owned()).collect();
    // Images are read by another project's code.
    files.retain(|file| image::ImageFormat::from_path(file).is_err());
    let (mut loaded, mut failures) = (0, Vec::new());
    for round in 0..rounds {
        let file = random.choice(&files).unwrap();
        let whole = fs::read(file).unwrap();
        let damaged = damaged(&whole, &mut random);
        fs::write(file, &damaged).unwrap();
        let attempt = || match project.load(name, overrides).and_then(exercise) {
            Ok(()) => loaded += 1,
            Err(error) => assert!(names.iter().any(|it| error.to_string().contains(it)), "{error}"),
        };
        if panic::catch_unwind(AssertUnwindSafe(attempt)).is_err() {
            let copy = format!("{}/{round}-{}", env!("CARGO_TARGET_TMPDIR"), name_of(file));
            fs::write(&copy, damaged).unwrap();
            failures.push(copy);
        }
        fs::write(file, whole).unwrap();
    }
    assert!(failures.is_empty(), "{name} fails with each of {failures:#?}");
    println!("{name}: {loaded} of {rounds} loaded");
    f64::from(loaded) / rounds as f64
}

/// Like [`torment`], and makes sure that the damage is neither always fatal nor always harmless.
#[track_caller]
pub fn torment_well(project: &Project, name: &str, overrides: &[&str]) {
    let share = torment(project, name, overrides, 600);
    assert!((0.05..0.95).contains(&share), "{share} of the loads of {name} worked");
}

/// Torments each scene, map, sprite and model under a folder, in a copy of it. Returns how many.
pub fn torment_all(folder: &Path, rounds: u64) -> usize {
    let (project, files) = (Project::new(), files_under(folder));
    let name = |file: &PathBuf| file.strip_prefix(folder).unwrap().to_str().unwrap().to_owned();
    for file in &files {
        project.write(&name(file), fs::read(file).unwrap());
    }
    let overrides = |name: &str| match name.rsplit('.').next() {
        Some("tmx" | "tmj" | "json" | "ldtk") => &["size=[64, 48]", "map.0.occluders=[{}]"][..],
        _ => &[],
    };
    let loading = files.iter().map(name).filter(|name| project.load(name, overrides(name)).is_ok());
    loading.inspect(|name| _ = torment(&project, name, overrides(name), rounds)).count()
}

/// Does what a game or the program would, short of drawing.
fn exercise(mut scene: Scene) -> Result<(), Error> {
    scene.play_to(0.0)?;
    for time in [0.3, -7.0, 1e9] {
        let (frame, camera) = view_at(&scene, time);
        let mut query = Query::new(&frame, scene.assets()).unwrap();
        for point in [camera.center, Vec2::splat(8.0)] {
            assert!(query.light(point).iter().all(|light| !light.is_nan()));
            query.sight(point);
        }
    }
    Ok(())
}

fn name_of(file: &Path) -> &str {
    file.file_name().unwrap().to_str().unwrap()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|it| if it.is_dir() { files_under(&it) } else { vec![it] }).collect()
}
