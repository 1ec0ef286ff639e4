//! Chooses a project's levels, and lays them out.

use std::sync::Arc;

use glam::{Vec2, ivec2, uvec2};
use rushlight_core::Rect;

use super::json::{Level, Project, WorldLayout, parse};
use crate::{
    document::{Failure, Fault},
    error::{Place, Source, excerpt, suggestion},
    format::MapTable,
};

/// The space between the levels of a linear layout, which the file gives no positions.
const GAP: f32 = 32.0;

pub(super) struct Placed<'a> {
    pub level: Level<'a>,
    pub place: Place,
    pub bounds: Rect,
}

pub(super) fn choose<'a>(
    project: &Project<'a>,
    source: &Arc<Source>,
    table: &MapTable,
    warnings: &mut Vec<String>,
) -> Result<Vec<Placed<'a>>, Failure> {
    let unknown = |key: &str, name: &str, known: Vec<&str>| {
        Fault::new(format!("names `{name}`, but the project has no such {key}"))
            .help(suggestion(name, known))
            .under(key)
    };
    let named = project.worlds.iter().map(|it| (&*it.identifier, it.world_layout, &it.levels));
    let only =
        project.worlds.is_empty().then_some(("World", project.world_layout, &project.levels));
    let mut worlds: Vec<_> = named.chain(only).collect();
    if let Some(name) = &table.world {
        let known = worlds.iter().map(|world| world.0).collect();
        worlds.retain(|world| world.0 == name);
        if worlds.is_empty() {
            return Err(unknown("world", name, known).into());
        }
    }
    let file = source.path.display();
    if table.level.is_none() && worlds.len() > 1 {
        let (count, first) = (worlds.len(), excerpt(worlds[0].0));
        warnings.push(format!(
            "{file}: of {count} worlds, only `{first}` is shown; choose one with `world`"
        ));
        worlds.truncate(1);
    }

    let mut levels = Vec::new();
    for (_, layout, texts) in worlds {
        let mut next = Vec2::ZERO;
        for text in texts {
            let (level, place) = parse::<Level>(source, text.get(), "level")?;
            let size = uvec2(level.px_wid, level.px_hei).as_vec2();
            let min = match layout {
                _ if table.level.is_some() => Vec2::ZERO,
                Some(WorldLayout::Free | WorldLayout::GridVania) => {
                    ivec2(level.world_x, level.world_y).as_vec2()
                }
                Some(WorldLayout::LinearVertical) => next * Vec2::Y,
                Some(WorldLayout::LinearHorizontal) | None => next * Vec2::X,
            };
            next += size + GAP;
            levels.push(Placed { level, place, bounds: Rect { min, max: min + size } });
        }
    }

    if let Some(name) = &table.level {
        if levels.iter().all(|it| it.level.identifier != *name) {
            let known = levels.iter().map(|it| &*it.level.identifier).collect();
            return Err(unknown("level", name, known).into());
        }
        levels.retain(|it| it.level.identifier == *name);
        if levels.len() > 1 {
            let fault = Fault::new(format!("names `{name}`, which is in more than one world"));
            return Err(fault.help("choose one with `world`").under("level").into());
        }
    }
    // Floors lie over each other, so together their walls and lights would mix.
    let ground = levels.iter().map(|it| it.level.world_depth).min_by_key(|it| it.unsigned_abs());
    for Placed { level, .. } in levels.extract_if(.., |it| Some(it.level.world_depth) != ground) {
        let name = excerpt(&level.identifier);
        warnings.push(format!(
            "{file}: level `{name}` is at another depth, and is left out; show it with `level`"
        ));
    }
    Ok(levels)
}
