//! Gives a map's tilesets and pictures their normal, specular and emissive maps.

use std::{collections::BTreeMap, path::Path};

use rushlight_core::{ImageId, TexelRect};
use rustc_hash::{FxHashMap, FxHashSet};

use super::properties;
use crate::{
    document::{Failure, Fault},
    error::{Place, Result, excerpt, suggestion},
    files::Files,
    format::SurfaceTable,
    limits,
    surfaces::{Dress, Dressed, MAP_KEYS, MovingSurfaces, finish_surfaces},
    tiled::{Content, MapFile, Marks, Sheet},
};

/// Stands for every tileset and picture.
const ALL: &str = "*";
const OTHER_KEYS: [&str; 5] =
    ["normal_green", "normal_strength", "specular_strength", "shininess", "emissive_strength"];

/// What is said of one by name in the scene wins over its properties, and those over [`ALL`].
pub(super) fn dress(
    maps: &mut [MapFile],
    tables: &BTreeMap<String, SurfaceTable>,
    folder: &Path,
    files: &mut Files,
) -> Result<MovingSurfaces, Failure> {
    let mut named = FxHashMap::default();
    for (name, table) in tables {
        let loaded = check_name(name, maps).and_then(|()| table.surface_keys().load(folder, files));
        named.insert(name.as_str(), loaded.map_err(|it| it.under(name).under("surfaces"))?);
    }
    maps.iter_mut().try_for_each(|map| dress_one(map, &named, files))?;
    Ok(finish_surfaces(files))
}

fn dress_one(map: &mut MapFile, named: &FxHashMap<&str, Dress>, files: &mut Files) -> Result<()> {
    let chosen = |names: &[&str], own: Dress| {
        let start = named.get(ALL).map_or(own.clone(), |all| own.over(all));
        names.iter().filter_map(|name| named.get(name)).fold(start, |base, it| it.over(&base))
    };
    let put_on = |dress: &Dress, name: &str, image, cells: &[TexelRect], files: &mut Files| {
        let dressed = (!dress.is_empty()).then(|| dress.put_on(Some(image), cells, files));
        let blame = |fault: Fault| {
            let cause = format!("on `{}`, {fault}", excerpt(name));
            fault.add_way_out(map.place.error(cause))
        };
        dressed.transpose().map_err(blame)
    };

    // LDtk's entities cut their pictures from a tileset's image.
    let mut of_sheets = FxHashMap::<ImageId, Dress>::default();
    for tileset in map.tilesets.iter_mut().filter(|tileset| !tileset.is_int_grid) {
        let (name, shared) = (tileset.name.clone(), read(&tileset.own_marks, files)?);
        if let Some(sheet) = tileset.sheet() {
            let dress = chosen(&[&name], shared.clone());
            if !dress.is_empty() {
                let cells = cells_to_shape(&dress, &sheet, &name, &map.place)?;
                tileset.dressed = put_on(&dress, &name, sheet.image, &cells, files)?;
                of_sheets.insert(sheet.image, dress);
            }
        }
        let mut dressed: Vec<(u32, Option<Dressed>)> = Vec::new();
        for (id, info) in tileset.infos() {
            let own = read(&info.marks, files)?;
            let is_apart = info.picture.is_some() || !own.is_empty();
            if let Some((image, rect)) = tileset.picture(id).filter(|_| is_apart) {
                let dress = chosen(&[&name], own.over(&shared));
                dressed.push((id, put_on(&dress, &name, image, &[rect], files)?));
            }
        }
        dressed.into_iter().for_each(|(id, dressed)| tileset.info_mut(id).dressed = dressed);
    }

    for layer in &mut map.layers {
        let Some(heading) = layer.look.lineage.last() else { continue };
        let names = heading.names();
        match &mut layer.content {
            Content::Image { image: Some(image), surface, .. } => {
                let dress = chosen(&names, read(&heading.marks, files)?);
                let whole = files.assets.images[*image].whole();
                if let Some(dressed) = put_on(&dress, names[0], *image, &[whole], files)? {
                    (*image, *surface) = (dressed.0.unwrap_or(*image), Some(dressed.1));
                }
            }
            Content::Objects(objects) => {
                let of_layer = chosen(&names, Dress::default());
                for sprite in objects.iter_mut().flat_map(|object| &mut object.pictures) {
                    let Some(image) = sprite.image else { continue };
                    let dress = of_sheets.get(&image).unwrap_or(&of_layer);
                    let cell = sprite.rect.unwrap_or(files.assets.images[image].whole());
                    if let Some(dressed) = put_on(dress, names[0], image, &[cell], files)? {
                        (sprite.image, sprite.surface) = (dressed.0, Some(dressed.1));
                    }
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn cells_to_shape(
    dress: &Dress,
    sheet: &Sheet,
    name: &str,
    place: &Place,
) -> Result<Vec<TexelRect>> {
    if !dress.is_generated() {
        return Ok(Vec::new());
    }
    let (name, most) = (excerpt(name), limits::SHAPED_TILES);
    if sheet.counts.element_product() > most {
        let cause = format!("tileset `{name}` has over {most} tiles to generate normals for");
        return Err(place.error(cause).help("give it a normal map from a file"));
    }
    Ok(sheet.cells())
}

fn check_name(name: &str, maps: &[MapFile]) -> Result<(), Fault> {
    let has_pictures = |content: &Content| match content {
        Content::Objects(objects) => objects.iter().any(|it| !it.pictures.is_empty()),
        content => matches!(content, Content::Image { .. }),
    };
    let layers =
        maps.iter().flat_map(|map| &map.layers).filter(|layer| has_pictures(&layer.content));
    let headings = layers.filter_map(|layer| layer.look.lineage.last());
    let tilesets = maps.iter().flat_map(|map| &map.tilesets).filter(|it| !it.is_int_grid);
    let mut seen = FxHashSet::default();
    let known = tilesets.map(|it| it.name.as_str()).chain(headings.flat_map(|it| it.names()));
    let known: Vec<_> = known.filter(|&name| seen.insert(name)).collect();
    if name == ALL || known.contains(&name) {
        return Ok(());
    }
    Err(Fault::new("is no tileset or image layer of this map").help(suggestion(name, known)))
}

/// What custom properties say. Their paths are relative to the file that holds them.
fn read(marks: &Marks, files: &mut Files) -> Result<Dress> {
    let (entries, mut dress) = (properties::entries(&marks.properties), Dress::default());
    for key in MAP_KEYS.into_iter().chain(OTHER_KEYS) {
        let own = entries.iter().filter(|(name, _)| name.split('.').next() == Some(key));
        let own: Vec<_> = own.cloned().collect();
        // A class's default lies in the project, and what replaces it in a tileset or a map.
        let file = own.iter().rfind(|(name, _)| name == key || name.ends_with(".file"));
        let Some((_, holder)) = file.or(own.last()) else { continue };
        let load =
            |table: SurfaceTable| table.surface_keys().load(holder.place.source.folder(), files);
        dress = properties::read("surface", &own, &holder.place, load)?.over(&dress);
    }
    Ok(dress)
}
