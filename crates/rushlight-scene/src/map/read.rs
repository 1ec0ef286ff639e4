//! Reads the files that one `[[map]]` stands for.

use std::{collections::hash_map::Entry, path::Path};

use rustc_hash::FxHashMap;

use crate::{
    document::{Failure, Fault},
    files::{Files, folder_of},
    format::MapTable,
    ldtk,
    tiled::{MapFile, Project, read_world},
};

/// One map, or each of a Tiled world's.
pub(super) fn read(
    table: &MapTable,
    folder: &Path,
    files: &mut Files,
) -> Result<Vec<MapFile>, Failure> {
    let source = files.text_in(folder, &table.file);
    let source = source.map_err(|error| Fault::from(error).under("file"))?;
    let ends_in =
        |ending| source.path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    let refuse = |key, value: &Option<String>, home| match value {
        Some(_) => Err(Fault::new(format!("is only for {home}")).help("remove it").under(key)),
        None => Ok(()),
    };
    if ends_in("ldtk") {
        refuse("project", &table.project, "Tiled maps")?;
        return Ok(vec![ldtk::read(&source, table, files)?]);
    }
    refuse("world", &table.world, "LDtk projects")?;
    refuse("level", &table.level, "LDtk projects")?;

    let project_for = |maps_folder: &Path, files: &mut Files| -> Result<Project, Failure> {
        Ok(match table.project.as_deref() {
            None => Project::find(maps_folder, files)?,
            Some("") => Project::default(),
            Some(name) => {
                let path = files.store.locate(folder, name);
                files.note(&path).map_err(|error| Fault::from(error).under("project"))?;
                Project::open(&path, files)?
            }
        })
    };
    if !ends_in("world") {
        let project = project_for(source.folder(), files)?;
        return Ok(vec![MapFile::read(&source, None, &project, files)?]);
    }
    let (mut projects, mut maps) = (FxHashMap::default(), Vec::new());
    for map in read_world(&source, files)? {
        let source = files.text(&map.path).map_err(|error| error.at(&map.place))?;
        let project = match projects.entry(folder_of(&map.path).to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(project_for(source.folder(), files)?),
        };
        maps.push(MapFile::read(&source, Some(&map), project, files)?);
    }
    Ok(maps)
}
