//! Adds what viewers see to a [`FogMemory`].

use std::hash::{Hash, Hasher};

use glam::{DVec2, IVec2, Vec2};
use rustc_hash::{FxHashMap, FxHasher};

use super::{
    FogMemory, Viewer,
    memory::{BLOCK, BLOCK_CELLS, EditId},
};
use crate::{
    Assets, Frame, InputError, Lamp, Occluder, PlacedWalls, Query, Rect,
    shadow::{Blocker, Casters, Shadows, visibility},
};

/// What lets a memory skip work that it has done already. None of it is saved.
#[derive(Clone, Debug, Default)]
pub(super) struct Observations {
    /// Each viewer when it last looked.
    viewers: Vec<Viewer>,
    /// Fingerprints of the occluders and of the walls that they looked at.
    occluders: u64,
    walls: u64,
    /// Which of a block's cells lie in which of the frame's placed walls.
    wall_cells: FxHashMap<(usize, IVec2), Vec<u8>>,
}

impl Assets {
    /// Adds what the frame's viewers see, on screen or off, to its fog's memory. Call it once for
    /// each step of the game. A viewer looks again once it has moved by half a cell or anything
    /// in its way has changed.
    pub fn remember(&mut self, frame: &Frame) -> Result<(), InputError> {
        frame.validate_lighting(self)?;
        let Some(id) = frame.fog.and_then(|fog| fog.memory) else { return Ok(()) };
        let mut memory = std::mem::take(&mut self.fog_memories[id]);
        memory.edit_id = EditId::new();
        let outcome = memory.observe(frame, self);
        self.fog_memories[id] = memory;
        outcome
    }
}

impl FogMemory {
    fn observe(&mut self, frame: &Frame, assets: &Assets) -> Result<(), InputError> {
        let (occluders, walls) = fingerprints(frame, assets);
        let needs_light = frame.fog.is_some_and(|fog| fog.needs_light > 0.0);
        let seen = &mut self.observations;
        if seen.walls != walls {
            seen.wall_cells.clear();
        }
        if needs_light || (seen.occluders, seen.walls) != (occluders, walls) {
            seen.viewers.clear();
        }
        (seen.occluders, seen.walls) = (occluders, walls);
        seen.viewers.resize(frame.viewers.len(), Viewer { reach: 0.0, ..Viewer::default() });

        let mut query = Query::of_valid(frame, assets);
        let slack = Casters::greatest_shift(frame, assets);
        for (index, viewer) in frame.viewers.iter().enumerate() {
            let before = self.observations.viewers[index];
            let is_still = before.position.distance(viewer.position) < self.cell() / 2.0
                && Viewer { position: viewer.position, ..before } == *viewer;
            if is_still || viewer.reach == 0.0 {
                continue;
            }
            let lamp = Lamp::from(viewer);
            let area = Rect::from(lamp.position).grown(lamp.reach + slack);
            let blocks = self
                .blocks_over(area, "reach")
                .map_err(|error| error.about(format!("viewer {index}")))?;
            self.observations.viewers[index] = *viewer;
            let Some(shadows) = query.shadows_of(&lamp, lamp.bounds(slack + 1.0)) else { continue };
            let eye = lamp.position.as_dvec2() + shadows.shift.as_dvec2();
            let mut look = Look { memory: self, query: &mut query, assets, lamp, eye };
            look.over_ground(blocks, &shadows.outer);
            for (index, placed) in frame.walls.iter().enumerate().filter(|(_, it)| it.depth > 0.0) {
                look.at_walls(index, placed, area, &shadows)?;
            }
        }
        Ok(())
    }
}

fn fingerprints(frame: &Frame, assets: &Assets) -> (u64, u64) {
    let bits = |point: &Vec2| point.to_array().map(f32::to_bits);
    let [mut occluders, mut walls] = [(); 2].map(|()| FxHasher::default());
    for occluder in &frame.occluders {
        let Rect { min, max } = occluder.bounds();
        (std::mem::discriminant(occluder.shape()), bits(&min), bits(&max)).hash(&mut occluders);
        occluder.blocking().bits().hash(&mut occluders);
        match occluder.shape() {
            Occluder::Polygon(corners) | Occluder::Line(corners) => {
                corners.iter().for_each(|corner| bits(corner).hash(&mut occluders));
            }
            Occluder::Traced { silhouette, world_from_texel } => {
                let place = world_from_texel.to_cols_array().map(f32::to_bits);
                (std::sync::Arc::as_ptr(silhouette), place).hash(&mut occluders);
            }
            _ => {}
        }
    }
    for placed in &frame.walls {
        let revision = assets.walls[placed.walls].revision();
        (placed.walls, revision, bits(&placed.position), placed.depth.to_bits()).hash(&mut walls);
        placed.blocking.bits().hash(&mut walls);
    }
    (occluders.finish(), walls.finish())
}

/// One viewer's look around.
struct Look<'a, 'q> {
    memory: &'a mut FogMemory,
    query: &'a mut Query<'q>,
    assets: &'a Assets,
    lamp: Lamp<'a>,
    eye: DVec2,
}

impl Look<'_, '_> {
    /// Halves a range of blocks until one is left, dropping the blockers that cannot matter.
    fn over_ground(&mut self, [low, high]: [IVec2; 2], blockers: &[Blocker]) {
        let corners = [(low, 0), (high, BLOCK_CELLS - 1)];
        let area = Rect::around(corners.map(|(key, place)| self.offset_of(key, place)));
        let nearest = Vec2::ZERO.max(area.min).min(area.max).length();
        let is_full = |key| self.memory.blocks.get(&key).is_some_and(|block| block.is_full);
        let is_small = (high - low).max_element() < 4;
        if nearest >= self.lamp.extent() || is_small && keys([low, high]).all(is_full) {
            return;
        }
        let blockers = Shadows::narrowed(blockers, area, Blocker::between(area, 0.0));
        if blockers.iter().any(|blocker| blocker.hides(area)) {
            return;
        }
        if low == high {
            return self.raise(low, 0..BLOCK_CELLS, |look, offset, old| {
                look.level(offset, old, &blockers)
            });
        }
        let axis = usize::from(high.y - low.y > high.x - low.x);
        let [mut first_end, mut second_start] = [high, low];
        first_end[axis] = low[axis] + (high[axis] - low[axis]) / 2;
        second_start[axis] = first_end[axis] + 1;
        self.over_ground([low, first_end], &blockers);
        self.over_ground([second_start, high], &blockers);
    }

    /// Spreads what is seen at the foot of each side into the wall behind it.
    fn at_walls(
        &mut self,
        index: usize,
        placed: &PlacedWalls,
        area: Rect,
        shadows: &Shadows,
    ) -> Result<(), InputError> {
        let walls = &self.assets.walls[placed.walls];
        let (origin, depth) = (placed.position.as_dvec2(), placed.depth * walls.tile());
        let viewpoint = self.eye - origin;
        let sides = walls
            .outlines_in(area.moved(-placed.position))
            .flat_map(|outline| outline.sides_from(viewpoint));
        // However deep sight goes, only where there is wall is there anything to do.
        let near = walls.outlines_in(area.moved(-placed.position).grown(depth));
        let solid = near.fold(Rect::EMPTY, |solid, outline| solid.union(outline.bounds()));
        let solid = solid.moved(placed.position).grown(self.memory.cell());
        let mut levels = Vec::new();
        for [start, end] in sides {
            let (along, length) = (end - start).normalize_and_length();
            let bounds = Rect::around([start, end]).grown(walls.standoff());
            let blockers = Shadows::narrowed(&shadows.outer, bounds, Blocker::between(bounds, 0.0));
            let count = (length / self.memory.cell()).ceil().clamp(1.0, 4096.0);
            let foot =
                |sample| walls.ground_before([start, end], (sample as f32 + 0.5) * length / count);
            levels.clear();
            levels.extend((0..count as u32).map(|sample| self.level(foot(sample), 0.0, &blockers)));
            let clearest = levels.iter().copied().fold(0.0, f32::max);
            if clearest == 0.0 {
                continue;
            }
            let reached = bounds.grown(depth).moved(self.eye.as_vec2()).intersection(solid);
            let blocks = self.memory.blocks_over(reached, "depth");
            for key in keys(blocks.map_err(|error| error.about("walls"))?) {
                let places =
                    self.memory.observations.wall_cells.remove(&(index, key)).unwrap_or_else(
                        || {
                            let is_wall = |&place: &u8| {
                                walls.contains(self.memory.center_of(key, place.into()) - origin)
                            };
                            (0..=u8::MAX).filter(is_wall).collect()
                        },
                    );
                self.raise(key, places.iter().map(|&place| place.into()), |_, offset, old| {
                    if old >= clearest {
                        return 0.0;
                    }
                    let run = (offset - start).dot(along).clamp(0.0, length);
                    let sample = ((run / length * count) as usize).min(levels.len() - 1);
                    levels[sample] * PlacedWalls::fade(offset.distance(start + along * run) / depth)
                });
                self.memory.observations.wall_cells.insert((index, key), places);
            }
        }
        Ok(())
    }

    /// How clearly a point is seen, or 0 if that cannot be more than `old`.
    #[inline]
    fn level(&self, offset: Vec2, old: f32, blockers: &[Blocker]) -> f32 {
        let level = if old < 1.0 { self.lamp.unshaded(offset, self.assets) } else { 0.0 };
        if level > old { level * visibility(blockers, offset, 0.0) } else { 0.0 }
    }

    /// Raises some of a block's cells to `level(self, offset from the eye, present level)`.
    fn raise(
        &mut self,
        key: IVec2,
        places: impl Iterator<Item = usize>,
        level: impl Fn(&Self, Vec2, f32) -> f32,
    ) {
        let mut cells = self.memory.cells_of(key);
        let (first, side) = (self.offset_of(key, 0), self.memory.cell());
        let mut has_changed = false;
        for place in places {
            let offset =
                first + IVec2::new(place as i32 % BLOCK, place as i32 / BLOCK).as_vec2() * side;
            let old = f32::from(cells[place]) / 255.0;
            let seen = level(self, offset, old);
            if seen > old {
                let lit = self.query.litness(self.memory.center_of(key, place));
                cells[place] = cells[place].max((seen * lit * 255.0 + 0.5) as u8);
                has_changed = true;
            }
        }
        if has_changed {
            self.memory.store(key, cells);
        }
    }

    fn offset_of(&self, key: IVec2, place: usize) -> Vec2 {
        (self.memory.center_of(key, place) - self.eye).as_vec2()
    }
}

pub(super) fn keys([low, high]: [IVec2; 2]) -> impl Iterator<Item = IVec2> {
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}
