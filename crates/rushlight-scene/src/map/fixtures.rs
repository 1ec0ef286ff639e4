//! What a map adds besides pictures: walls, thin walls and lights, each of which can be taken away.

use glam::Vec2;
use rushlight_core::{Assets, MAX_COORDINATE, Rect, WallId, WallsId};
use slotmap::{DefaultKey, DenseSlotMap};
use smallvec::SmallVec;

use super::{catalog::Known, filter::Choice, lights::Lamp, pose::Pose};
use crate::{
    error::{Place, Result},
    tiled::Outline,
};

#[derive(Debug)]
pub(super) struct Fixtures {
    pub walls: WallsId,
    pub lines: DenseSlotMap<DefaultKey, Vec<Vec2>>,
    /// Each with the index of its layer.
    pub lights: DenseSlotMap<DefaultKey, (usize, Lamp)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Fixture {
    Wall(WallId),
    Line(DefaultKey),
    Light(DefaultKey),
}

/// The fixtures that one tile or object brought.
pub(super) type Brought = SmallVec<[Fixture; 1]>;

/// The fixtures that one tile or object is about to bring.
#[derive(Default)]
pub(super) struct Additions {
    pub outlines: Vec<Outline>,
    pub lights: Vec<Lamp>,
}

impl Additions {
    /// A tile's chosen collision shapes, and its lights, with `own_light` for its own.
    pub fn of_tile(known: &Known, pose: &Pose, choice: &Choice, own_light: Option<&Lamp>) -> Self {
        let shape = |&index: &usize| {
            known.entry.collision[index].0.clone().transformed(pose.map_from_texel())
        };
        let lights = own_light.into_iter().chain(&known.entry.lights);
        Self {
            outlines: choice.shapes.iter().map(shape).collect(),
            lights: lights.map(|lamp| lamp.on(pose)).collect(),
        }
    }
}

impl Fixtures {
    /// Adds all of them, or none. `place` is blamed for a wall that cannot be.
    pub fn add(
        &mut self,
        additions: Additions,
        layer: usize,
        place: &Place,
        assets: &mut Assets,
    ) -> Result<Brought> {
        let mut brought = Brought::new();
        for Outline { points, closed } in additions.outlines {
            let world = Rect::from(Vec2::ZERO).grown(MAX_COORDINATE);
            let added = if closed {
                let wall = assets.walls[self.walls].insert(&points);
                wall.map(Fixture::Wall).map_err(|error| error.problem)
            } else if points.iter().all(|point| point.is_finite() && world.contains(*point)) {
                Ok(Fixture::Line(self.lines.insert(points)))
            } else {
                Err(format!("lies more than {MAX_COORDINATE} px from the origin"))
            };
            match added {
                Ok(fixture) => brought.push(fixture),
                Err(problem) => {
                    self.remove(&brought, assets);
                    let cause = format!("a wall made from this {problem}");
                    return Err(place.error(cause).help("make it smaller, or move it nearer"));
                }
            }
        }
        for lamp in additions.lights {
            brought.push(Fixture::Light(self.lights.insert((layer, lamp))));
        }
        Ok(brought)
    }

    pub fn remove(&mut self, fixtures: &[Fixture], assets: &mut Assets) {
        for &fixture in fixtures {
            match fixture {
                Fixture::Wall(wall) => _ = assets.walls[self.walls].remove(wall),
                Fixture::Line(line) => _ = self.lines.remove(line),
                Fixture::Light(light) => _ = self.lights.remove(light),
            }
        }
    }
}
