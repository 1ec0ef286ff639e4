//! Keeps entities' pieces in the library's walls from frame to frame, where they stay merged.

use bevy::{camera::visibility::RenderLayers, ecs::entity::EntityHashMap, prelude::*};
use rushlight::{Assets, Blocking, Occluder, PlacedWalls, WallId, Walls, WallsId};

use super::occluders::circle;
use crate::{Wall2d, complaints::Fault};

/// What pieces must share to merge.
#[derive(PartialEq)]
pub struct Kind {
    pub wall: Wall2d,
    pub blocking: Blocking,
    pub layers: RenderLayers,
}

#[derive(Default)]
pub struct WallStore {
    bodies: Vec<(Kind, PlacedWalls)>,
    members: EntityHashMap<Member>,
}

struct Member {
    body: WallsId,
    pieces: Vec<WallId>,
    /// Whether it has been met in this frame.
    is_current: bool,
}

impl WallStore {
    /// Keeps the entity's pieces for another frame, if it has some.
    pub fn keep(&mut self, entity: Entity) -> bool {
        self.members.get_mut(&entity).map(|member| member.is_current = true).is_some()
    }

    pub fn replace(
        &mut self,
        entity: Entity,
        kind: Kind,
        shapes: &[Occluder],
        assets: &mut Assets,
    ) -> Result<(), Fault> {
        let body = self.body(&kind).map_or_else(|| self.add_body(kind, assets), Ok)?;
        if let Some(former) = self.members.remove(&entity) {
            former.leave(assets);
        }
        // After a fault it is not current, so the sweep takes away what it has by then.
        let member = Member { body, pieces: Vec::new(), is_current: false };
        let member = self.members.entry(entity).or_insert(member);
        for shape in shapes {
            member.pieces.extend(insert(&mut assets.walls[body], shape)?);
        }
        member.is_current = true;
        Ok(())
    }

    /// Takes away the pieces that were neither kept nor replaced in this frame.
    pub fn sweep(&mut self, assets: &mut Assets) {
        let is_stale = |_: &Entity, member: &mut Member| !std::mem::take(&mut member.is_current);
        self.members.extract_if(is_stale).for_each(|(_, member)| member.leave(assets));
        let is_empty =
            |(_, placed): &mut (Kind, PlacedWalls)| assets.walls[placed.walls].is_empty();
        for (_, placed) in self.bodies.extract_if(.., is_empty).collect::<Vec<_>>() {
            assets.walls.remove(placed.walls);
        }
    }

    pub fn placed(&self) -> impl Iterator<Item = (&RenderLayers, PlacedWalls)> {
        self.bodies.iter().map(|(kind, placed)| (&kind.layers, *placed))
    }

    fn body(&self, kind: &Kind) -> Option<WallsId> {
        self.bodies.iter().find(|(its, _)| its == kind).map(|(_, placed)| placed.walls)
    }

    fn add_body(&mut self, kind: Kind, assets: &mut Assets) -> Result<WallsId, Fault> {
        let walls = assets.walls.insert(Walls::new(kind.wall.tile)?);
        let (depth, blocking) = (kind.wall.depth, kind.blocking);
        let placed = PlacedWalls { depth, blocking, ..PlacedWalls::new(walls) };
        placed.validate(assets).inspect_err(|_| drop(assets.walls.remove(walls)))?;
        self.bodies.push((kind, placed));
        Ok(walls)
    }
}

impl Member {
    fn leave(self, assets: &mut Assets) {
        for piece in self.pieces {
            assets.walls[self.body].remove(piece);
        }
    }
}

fn insert(walls: &mut Walls, shape: &Occluder) -> Result<Option<WallId>, Fault> {
    Ok(match shape {
        Occluder::Rect(rect) => Some(walls.insert(&rect.corners())?),
        Occluder::Polygon(corners) => Some(walls.insert(corners)?),
        Occluder::Circle { center, radius } => {
            Some(walls.insert(&circle(*radius).map(|at| at + center).collect::<Vec<_>>())?)
        }
        Occluder::Traced { silhouette, world_from_texel } => {
            walls.insert_traced(silhouette, *world_from_texel)?
        }
        Occluder::With(shape, _) => insert(walls, shape)?,
        Occluder::Line(_) | Occluder::Card(_) => {
            return Err(Fault::new("shape", "is a line, but a wall must be thick"));
        }
    })
}
