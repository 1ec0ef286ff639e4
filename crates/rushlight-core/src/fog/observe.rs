//! Adds what viewers see to a [`FogMemory`].

use glam::{DVec2, IVec2, Vec2};
use smallvec::SmallVec;

use super::{
    FogMemory, Viewer,
    memory::{BLOCK, BLOCK_CELLS, EditId},
};
use crate::{
    Assets, FootSamples, Frame, InputError, LightSource, Query, Rect, WallFace,
    shadow::{Casters, ShadowEdge, Shadows, visibility},
    walls::keys,
};

impl Assets {
    /// Adds what the frame's viewers see, on screen or off, to its fog's memory. Call it once for
    /// each step of the game. A viewer looks again once it has moved by half a cell or anything
    /// in its way has changed. Under `needs_light` it also looks where a light has changed.
    pub fn remember(&mut self, frame: &Frame) -> Result<(), InputError> {
        frame.validate_lighting(self)?;
        let Some(id) = frame.fog.and_then(|fog| fog.memory) else { return Ok(()) };
        let mut memory = std::mem::take(&mut self.fog_memories[id]);
        memory.edit_id = EditId::new();
        let outcome = memory.observe(frame, self);
        if outcome.is_err() {
            memory.observations = Default::default();
        }
        self.fog_memories[id] = memory;
        outcome
    }
}

impl FogMemory {
    fn observe(&mut self, frame: &Frame, assets: &Assets) -> Result<(), InputError> {
        let mut query = Query::of_valid(frame, assets);
        let (slack, walls) = (Casters::greatest_shift(frame, assets), frame.joined_walls(assets));
        let relit =
            self.observations.update(frame, assets, slack + query.face_depth() + self.cell());
        for (index, viewer) in frame.viewers.iter().enumerate() {
            let before = self.observations.viewers[index];
            let is_still = before.position.distance(viewer.position) < self.cell() / 2.0
                && Viewer { position: viewer.position, carrier: viewer.carrier, ..before }
                    == *viewer;
            let light = LightSource::of_viewer(viewer, frame);
            let area = Rect::from(light.position).grown(light.reach + slack);
            let news: Vec<_> = match is_still {
                true => {
                    relit.iter().copied().filter(|it| it.overlaps(light.bounds(slack))).collect()
                }
                false => vec![light.bounds(slack + self.cell())],
            };
            if news.is_empty() || viewer.reach == 0.0 {
                continue;
            }
            let blocks = self
                .blocks_over(area, "reach")
                .map_err(|error| error.about(format!("viewer {index}")))?;
            if !is_still {
                self.observations.viewers[index] = *viewer;
            }
            let Some(shadows) = query.shadows_of(&light, light.bounds(slack + 1.0)) else {
                continue;
            };
            let eye = light.position.as_dvec2() + shadows.shift.as_dvec2();
            let news: Vec<_> = news.iter().map(|it| it.moved(-eye.as_vec2())).collect();
            let mut look = Look { memory: self, query: &mut query, assets, light, eye };
            look.over_ground(blocks, &news, &shadows.outer);
            let (in_reach, mut outcome) = (Rect::from(Vec2::ZERO).grown(light.extent()), Ok(()));
            for walls in walls.iter().filter(|walls| walls.depth > 0.0) {
                walls.visit_faces(eye, in_reach.grown(walls.tile()), |start, face| {
                    if outcome.is_ok()
                        && news.iter().any(|it| it.overlaps(face.bounds.moved(start)))
                    {
                        outcome = look.at_face(start, face, walls.depth, &shadows.outer);
                    }
                });
            }
            outcome.map_err(|error| error.about("walls"))?;
        }
        Ok(())
    }
}

/// One viewer's look around.
struct Look<'a, 'q> {
    memory: &'a mut FogMemory,
    query: &'a mut Query<'q>,
    assets: &'a Assets,
    light: LightSource<'a>,
    eye: DVec2,
}

impl Look<'_, '_> {
    /// Halves a range of blocks until one is left, dropping the edges that cannot matter. Only
    /// within `news` can there be anything new to see.
    fn over_ground(&mut self, [low, high]: [IVec2; 2], news: &[Rect], edges: &[ShadowEdge]) {
        let corners = [(low, 0), (high, BLOCK_CELLS - 1)];
        let area = Rect::around(corners.map(|(key, place)| self.offset_of(key, place)));
        let ground = area.scaled(self.light.stretch);
        let nearest = ground.gap_to(Vec2::ZERO.into()).length();
        let is_full = |key| self.memory.blocks.get(&key).is_some_and(|block| block.is_full);
        let is_small = (high - low).max_element() < 4;
        if nearest >= self.light.extent() || is_small && keys([low, high]).all(is_full) {
            return;
        }
        let news: SmallVec<[_; 8]> = news.iter().copied().filter(|it| it.overlaps(area)).collect();
        if news.is_empty() {
            return;
        }
        let edges = Shadows::narrowed(edges, ground, ShadowEdge::between(ground, 0.0));
        if edges.iter().any(|edge| edge.hides(ground)) {
            return;
        }
        if low == high {
            return self
                .raise(low, 0..BLOCK_CELLS, |look, offset, old| look.level(offset, old, &edges));
        }
        let axis = usize::from(high.y - low.y > high.x - low.x);
        let [mut first_end, mut second_start] = [high, low];
        first_end[axis] = low[axis] + (high[axis] - low[axis]) / 2;
        second_start[axis] = first_end[axis] + 1;
        self.over_ground([low, first_end], &news, &edges);
        self.over_ground([second_start, high], &news, &edges);
    }

    /// Spreads what is seen at the foot of a face into the wall behind it.
    fn at_face(
        &mut self,
        start: Vec2,
        face: &WallFace,
        depth: f32,
        edges: &[ShadowEdge],
    ) -> Result<(), InputError> {
        let (cell, extent) = (self.memory.cell(), self.light.extent());
        let on_grid = ((self.eye + start.as_dvec2()) / f64::from(cell)).fract_gl().as_vec2();
        let in_reach = [-extent, extent].map(|run| run - start.dot(face.along));
        let runs = in_reach.map(|run| run.clamp(0.0, face.length));
        let FootSamples { first, spacing, count, limits } =
            face.samples(runs, on_grid, face.along / cell);
        let foot = |sample: f32| start + face.foot(first + sample * spacing);
        let feet = Rect::around(limits.map(foot));
        let ground = feet.scaled(self.light.stretch);
        let edges = Shadows::narrowed(edges, ground, ShadowEdge::between(ground, 0.0));
        let levels: Vec<_> =
            (0..count).map(|sample| self.level(foot(sample as f32), 0.0, &edges)).collect();
        let clearest = levels.iter().copied().fold(0.0, f32::max);
        if clearest == 0.0 {
            return Ok(());
        }
        let reached =
            face.bounds.moved(start).intersection(feet.grown(depth + 2.0 * face.standoff));
        let in_world = reached.moved(self.eye.as_vec2()).grown(cell);
        for key in keys(self.memory.blocks_over(in_world, "depth")?) {
            let corner = self.offset_of(key, 0);
            let [low, high] = [reached.min, reached.max].map(|at| (at - corner) / cell);
            let last = IVec2::splat(BLOCK - 1);
            let cells = keys([low.as_ivec2().max(IVec2::ZERO), high.ceil().as_ivec2().min(last)]);
            self.raise(key, cells.map(|at| (at.y * BLOCK + at.x) as usize), |_, offset, old| {
                let sample = ((offset - start).dot(face.along) - first) / spacing + 0.5;
                let level = levels[(sample as usize).min(levels.len() - 1)];
                if level > old { level * face.share_at(offset - start, depth) } else { 0.0 }
            });
        }
        Ok(())
    }

    /// How clearly a point is seen, or 0 if that cannot be more than `old`.
    #[inline]
    fn level(&self, offset: Vec2, old: f32, edges: &[ShadowEdge]) -> f32 {
        let offset = offset * self.light.stretch;
        let level = if old < 1.0 { self.light.unshaded(offset, self.assets) } else { 0.0 };
        if level > old { level * visibility(edges, offset, 0.0) } else { 0.0 }
    }

    /// Raises some of a block's cells to `level(self, offset from the eye, present level)`.
    fn raise(
        &mut self,
        key: IVec2,
        places: impl Iterator<Item = usize>,
        level: impl Fn(&Self, Vec2, f32) -> f32,
    ) {
        let [least_lit, most_lit] = self.query.litness_range(self.memory.block_bounds(key));
        if most_lit == 0.0 {
            return;
        }
        let mut cells = self.memory.cells_of(key);
        let (first, side) = (self.offset_of(key, 0), self.memory.cell());
        let mut has_changed = false;
        for place in places {
            let offset =
                first + IVec2::new(place as i32 % BLOCK, place as i32 / BLOCK).as_vec2() * side;
            let old = f32::from(cells[place]) / 255.0;
            let seen = level(self, offset, old);
            if seen * most_lit > old {
                let center = self.memory.center_of(key, place);
                let lit = if least_lit == most_lit { most_lit } else { self.query.litness(center) };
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
