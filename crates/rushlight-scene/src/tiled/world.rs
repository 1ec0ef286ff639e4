//! A `.world` file: which maps lie where.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::Vec2;
use regex_lite::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::node::Node;
use crate::{
    error::{Place, Result, Source, excerpt},
    files::{FileKind, Files, composed},
    limits,
};

/// One map of a world.
pub(crate) struct WorldMap {
    pub path: PathBuf,
    /// The name of the group that holds its layers.
    pub name: String,
    pub offset: Vec2,
    /// Where the world names it.
    pub place: Place,
}

/// The maps that a world lists, and then those that its patterns match.
pub(crate) fn read_world(source: &Arc<Source>, files: &mut Files) -> Result<Vec<WorldMap>> {
    let root = Node::parse(source, "world")?;
    check_count(root.children.len(), &root.place)?;
    let mut maps = Vec::new();
    for node in root.all("map") {
        let name = node.attribute("fileName").ok_or_else(|| node.lacks("fileName"))?;
        let (path, offset) =
            (files.store.locate(source.folder(), &name.value), node.pair(["x", "y"], 0.0)?);
        maps.push(WorldMap { path, name: name.value.clone(), offset, place: name.place.clone() });
    }
    if let Some(pattern) = root.child("pattern") {
        if !files.store.lists_folders() {
            let cause = "a pattern needs the names in its folder, which a fetch cannot list";
            return Err(pattern.place.error(cause).help("add each map to the world in Tiled"));
        }
        files.depend_on_listing(source.folder());
        let mut names = files.store.entries(source.folder());
        names.retain(|name| FileKind::of(name) == Some(FileKind::Map) && !name.starts_with('.'));
        // A map that is listed, or that an earlier pattern has placed, stays where it is.
        let mut placed: FxHashSet<_> =
            maps.iter().map(|map| files.store.identity(&map.path)).collect();
        placed.insert(files.store.identity(&source.path));
        for pattern in root.all("pattern") {
            let matched = matches(pattern, &names, &mut files.warnings)?;
            maps.extend(
                matched.into_iter().filter(|map| placed.insert(files.store.identity(&map.path))),
            );
            check_count(maps.len(), &pattern.place)?;
        }
    }
    if maps.is_empty() {
        let help = "add one in Tiled, or check that a pattern matches a map in the world's folder";
        return Err(root.place.error("this world has no map").help(help));
    }
    shorten_names(&mut maps);
    Ok(maps)
}

/// A pattern's two captures are a map's column and row.
fn matches(pattern: &Node, names: &[String], warnings: &mut Vec<String>) -> Result<Vec<WorldMap>> {
    let text = pattern.attribute("regexp").ok_or_else(|| pattern.lacks("regexp"))?;
    let example = r"write it as `map_(-?\\d+)_(-?\\d+)\\.tmx` is written";
    let regex = Regex::new(&composed(&text.value));
    let regex = regex.map_err(|error| text.error(format!("but {error}")).help(example))?;
    if regex.captures_len() != 3 {
        return Err(text.error("but must capture two numbers, x and y").help(example));
    }
    let step = pattern.pair(["multiplierX", "multiplierY"], 1.0)?;
    if step.x == 0.0 || step.y == 0.0 {
        let help = "give `multiplierX` and `multiplierY` the size of a map in pixels";
        return Err(pattern.place.error("this pattern has a multiplier of 0").help(help));
    }
    let start = pattern.pair(["offsetX", "offsetY"], 0.0)?;
    let (source, mut maps) = (&text.place.source, Vec::new());
    for name in names {
        let spelling = composed(name);
        let Some(captures) = regex.captures(&spelling) else { continue };
        let [Some(x), Some(y)] = [1, 2].map(|it| captures.get(it)?.as_str().parse::<i32>().ok())
        else {
            let problem = format!("but does not capture two whole numbers from `{name}`");
            return Err(text.error(problem).help(example));
        };
        let (path, offset) =
            (source.folder().join(name), start + step * Vec2::new(x as f32, y as f32));
        maps.push(WorldMap { path, name: name.clone(), offset, place: text.place.clone() });
    }
    if maps.is_empty() {
        let (file, text) = (source.path.display(), excerpt(&text.value));
        warnings.push(format!("{file}: the pattern `{text}` matches no map in its folder"));
    }
    Ok(maps)
}

/// Takes off each name's folders and ending, unless that leaves it the same as another's.
fn shorten_names(maps: &mut [WorldMap]) {
    let stem = |path: &Path| composed(&path.file_stem().unwrap_or_default().to_string_lossy());
    let mut counts = FxHashMap::<_, usize>::default();
    maps.iter().for_each(|map| *counts.entry(stem(&map.path)).or_default() += 1);
    for map in maps.iter_mut().filter(|map| counts[&stem(&map.path)] == 1) {
        map.name = stem(&map.path);
    }
}

fn check_count(count: usize, place: &Place) -> Result<()> {
    if count > limits::WORLD_MAPS {
        let cause = format!("this world has over {} maps or patterns", limits::WORLD_MAPS);
        return Err(place.error(cause).help("split it into several worlds"));
    }
    Ok(())
}
