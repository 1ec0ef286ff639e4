//! Reads an LDtk project into the plain data that a Tiled map gives, for [`crate::map`] to build.

mod cells;
mod entity;
mod json;
mod level;
mod light;
mod picture;
mod tilesets;
mod world;

use std::sync::Arc;

use glam::Vec2;
use rushlight_core::{MAX_COORDINATE, Rect};

use self::{
    json::{Definitions, Project, SAVE_AGAIN, parse},
    tilesets::Tilesets,
};
use crate::{
    Error,
    document::Failure,
    error::{Place, Source},
    files::Files,
    format::MapTable,
    tiled::{Geometry, Layer, MapFile, Numbering},
};

/// Gathers the layers of one project in drawing order.
struct Reader<'a> {
    project: &'a Arc<Source>,
    defs: &'a Definitions<'a>,
    files: &'a mut Files,
    tilesets: Tilesets,
    layers: Vec<Layer>,
    /// How many sprites the entities and backgrounds have been cut into so far.
    pieces: usize,
}

/// Reads the world or the level that `table` asks for.
pub(crate) fn read(
    source: &Arc<Source>,
    table: &MapTable,
    files: &mut Files,
) -> Result<MapFile, Failure> {
    let (project, place) = parse::<Project>(source, &source.text, "project")?;
    let levels = world::choose(&project, source, table, &mut files.warnings)?;
    let Some(bounds) = levels.iter().map(|level| level.bounds).reduce(Rect::union) else {
        return Err(place.error("this world has no level").help("add one in LDtk").into());
    };
    let tilesets = Tilesets::read(&project.defs, source, files)?;
    let defs = &project.defs;
    let mut reader =
        Reader { project: source, defs, files, tilesets, layers: Vec::new(), pieces: 0 };
    for world::Placed { level, place, bounds } in &levels {
        let reach = bounds.min.abs().max(bounds.max.abs()).max_element();
        if bounds.is_empty() || reach > MAX_COORDINATE {
            let (width, height) = (level.px_wid, level.px_hei);
            let cause = format!("this level is {width}×{height} px, and reaches {reach} px");
            let help = format!("give it a size, and keep it within {MAX_COORDINATE} px");
            return Err(place.error(cause).help(help).into());
        }
        reader.add_level(level, place, *bounds)?;
    }
    let side = project.default_grid_size.map_or(16, u16::from);
    Ok(MapFile {
        place,
        geometry: Geometry::square(side.into()),
        bounds,
        // Each layer adds the middle of its own level to this.
        parallax_origin: Some(Vec2::ZERO),
        background: None,
        tilesets: reader.tilesets.all,
        numbering: Numbering::default(),
        layers: reader.layers,
    })
}

fn undefined(place: &Place, what: &str, uid: i64) -> Error {
    place.error(format!("the project defines no {what} with the uid {uid}")).help(SAVE_AGAIN)
}

/// Keeps an opacity or a pivot from 0 to 1.
fn share(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}
