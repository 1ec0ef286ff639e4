//! Finds the faults that only show once everything is in its place.

use std::path::Path;

use rushlight_core::{Footing, Frame, Light, LightShape, LightSource};

use super::{Scene, effects::Effects};
use crate::{Error, error::Result};

impl Scene {
    /// Why its picture is blank at all times, if its author seems to have left something out.
    ///
    /// This is none of the [`warnings`](Self::warnings), since such a scene is sound for a game
    /// that adds sprites or viewers of its own.
    pub fn why_blank(&self) -> Option<&'static str> {
        let Effects { flares, passes, .. } = &self.effects;
        if self.world.is_some() || !flares.is_empty() || !passes.is_empty() {
            return None;
        }
        let fog = self.fog.as_ref().map(|fog| &fog.table);
        let is_unexplored = fog.is_some_and(|fog| fog.file.is_none() && fog.reveal.is_empty());
        let has_haze = self.lights.iter().any(|light| light.haze.still() != Some(0.0));
        if is_unexplored && self.viewers.is_empty() {
            Some("the fog hides everything, since nobody looks through it; add a [[viewer]]")
        } else if !self.lights.is_empty()
            && !has_haze
            && self.maps.is_empty()
            && self.sprites.is_empty()
        {
            Some(
                "light shows only on what is drawn, and nothing is; add a [[map]], or a [[sprite]] \
                 with a `size` as a floor",
            )
        } else {
            None
        }
    }
}

/// Refuses a first frame that cannot be drawn, and warns of its buried lights.
pub(super) fn inspect_first_frame(scene: &mut Scene, path: &Path) -> Result<()> {
    const MOST_LISTED: usize = 10;
    let path = path.display();
    let mut frame = Frame::default();
    let camera = scene.fill(0.0, &mut frame);
    camera.validate().and(frame.validate(&scene.assets)).map_err(|error| {
        Error::new(format!("{error}\n --> {path}"))
            .help("sizes, offsets and scales multiply out to this; bring them nearer to 1")
    })?;

    let walls = frame.joined_walls(&scene.assets);
    let is_buried = |light: &&Light| {
        let stopping = walls
            .iter()
            .filter(|it| LightSource::of_light(light, &frame).is_stopped_by(&it.blocking));
        light.shape == LightShape::Disc
            && Footing::among(stopping, light.position.as_dvec2()) == Footing::Buried
    };
    let mut buried = frame.lights.iter().filter(is_buried);
    scene.warnings.extend(buried.by_ref().take(MOST_LISTED).map(|light| {
        format!(
            "{path}: the light at {} is buried more than a tile deep in a wall, and lights \
             nothing; move it nearer to open ground",
            light.position
        )
    }));
    match buried.count() {
        0 => {}
        more => scene.warnings.push(format!("{path}: {more} more lights are buried in walls")),
    }
    Ok(())
}
