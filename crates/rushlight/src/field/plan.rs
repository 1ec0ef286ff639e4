//! Turns a frame's lights into pieces, and the pieces into batches whose memory is known.
//!
//! A piece is one light over one box of the view, with the blockers that can shade that box. A
//! light is usually one piece. Since every list on the device gets room for its worst case,
//! nothing can overflow and nothing is read back.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};
use rushlight_core::{
    ImageId, Lamp, Profile, Rect,
    shadow::{Blocker, Casters, Role, Shadows},
};

use super::{
    Job,
    features::*,
    piece::{Piece, beam_bounds},
};
use crate::{
    Error,
    atlas::Atlas,
    gpu::{Gpu, Texel},
    screen::Screen,
};

/// The side in pixels of a tile, whose pixels share a list of lights.
pub(super) const TILE: u32 = 8;
/// The side in pixels of a cell, whose tiles share a list of blockers for each piece.
pub(super) const CELL: u32 = 32;

/// A piece with more blockers than this is halved, down to [`SPLIT_CELLS`].
const SPLIT_EDGES: usize = 256;
const SPLIT_CELLS: u32 = 16;
/// The most blockers between one light and one cell. Mesa 22's software driver silently ends an
/// invocation's loops after 65,535 turns, and a GPU's watchdog ends a long dispatch.
const MAX_EDGES: usize = 30_000;
/// For the same reasons, a batch ends when this many blockers lie over one part of the view.
const BATCH_DEPTH: usize = 20_000;
const BATCH_PIECES: usize = 1024;
const BATCH_ENTRIES: usize = 1 << 24;
/// The view is cut into this many parts each way to measure a batch's depth.
const DEPTH_GRID: usize = 8;

/// As `Batch` in `plan.wgsl`, padded to the alignment of a uniform's offset.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct BatchSettings {
    first_piece: u32,
    piece_count: u32,
    pub cell_count: u32,
    pub run_count: u32,
    tile_columns: u32,
    /// Words in each of a tile's two masks.
    mask_words: u32,
    padding: [[u32; 2]; 29],
}

pub(super) struct Batch {
    pub settings: BatchSettings,
    pub features: u32,
    /// The atlas page of its masks.
    pub page: Option<usize>,
    entries: usize,
    depths: [[usize; DEPTH_GRID]; DEPTH_GRID],
}

#[derive(Default)]
pub(super) struct Plan {
    pub batches: Vec<Batch>,
    pub pieces: Vec<Piece>,
    /// Each blocker's ends, in pixels from its light.
    pub edges: Vec<[Vec2; 2]>,
    /// Each blocker's role, four to a texel, as far as any is not `Plain`.
    pub roles: Vec<Texel>,
    /// For each ring of each stepped lamp, its squared share of the reach and its level.
    pub steps: Vec<[f32; 4]>,
    pub masks: Vec<ImageId>,
    /// The most that any batch needs of each of the two scratch buffers.
    pub entry_words: usize,
    pub mask_words: usize,
    shadows: Shadows,
}

impl Plan {
    pub fn make(
        &mut self,
        gpu: &Gpu,
        atlas: &mut Atlas,
        job: &Job,
        mut lamps: Vec<Lamp>,
    ) -> Result<(), Error> {
        self.batches.clear();
        self.pieces.clear();
        self.edges.clear();
        self.roles.clear();
        self.steps.clear();
        self.masks.clear();
        (self.entry_words, self.mask_words) = (0, 0);

        let Job { screen, assets, frame, ground } = *job;
        let zoom = screen.camera.zoom;
        let receivers = screen.visible.grown(ground.margin / zoom);
        let slack = Casters::greatest_shift(frame, assets) + 1.0 / zoom;
        lamps.retain(|lamp| {
            lamp.reach > 0.0
                && lamp.strength != Vec3::ZERO
                && lamp.bounds(slack).overlaps(receivers)
        });
        lamps.sort_by_key(|lamp| lamp.hides_in_fog);
        let blocked = lamps.iter().filter(|lamp| lamp.is_blocked);
        let area = blocked.fold(Rect::EMPTY, |area, lamp| area.union(lamp.bounds(slack)));
        let mut casters = Casters::new(frame, assets, area, 1.0 / zoom);

        let tiles = super::tiles_over(screen.size);
        let most_words = (gpu.limits.max_storage_buffer_binding_size / 4) as usize;
        let mut shadows = std::mem::take(&mut self.shadows);
        let mut planner = Planner {
            plan: self,
            screen,
            receivers: screen.bounds().grown(ground.margin),
            run_count: ground.runs.len() as u32,
            tiles,
            most_pieces: (most_words / (2 * tiles.element_product() as usize) * 32)
                .clamp(32, BATCH_PIECES),
            most_entries: BATCH_ENTRIES.min(most_words),
            page: None,
        };
        for lamp in &lamps {
            if !casters.find(lamp, receivers, &mut shadows) {
                continue;
            }
            let (first_step, mut mask) = (planner.plan.steps.len() as u32, None);
            match lamp.profile {
                Profile::Steps(steps) => {
                    planner.plan.steps.extend(steps.iter().map(|step| {
                        [(step.up_to * Lamp::STEP_SLACK).powi(2), step.level, 0.0, 0.0]
                    }));
                }
                Profile::Mask(image) => {
                    mask = Some(atlas.patch(gpu, &assets.images[image], Vec2::INFINITY)?);
                    planner.plan.masks.push(image);
                }
                Profile::Smooth | Profile::SoftEdge(_) => {}
            }
            planner.page = mask.map(|mask| mask.page);
            let mut whole = Piece::of(lamp, shadows.shift, screen, first_step, mask);
            whole.features |= when(lamp.hides_in_fog, ONLY_IN_SIGHT);
            planner.add_lamp(lamp, whole, &mut shadows)?;
        }
        self.shadows = shadows;
        Ok(())
    }
}

struct Planner<'a> {
    plan: &'a mut Plan,
    screen: &'a Screen,
    /// The view and the ground beyond it that lights walls in view.
    receivers: Rect,
    run_count: u32,
    tiles: UVec2,
    most_pieces: usize,
    most_entries: usize,
    /// The atlas page of the present lamp's mask.
    page: Option<usize>,
}

impl Planner<'_> {
    fn add_lamp(
        &mut self,
        lamp: &Lamp,
        mut piece: Piece,
        shadows: &mut Shadows,
    ) -> Result<(), Error> {
        let Screen { camera, view_from_world, .. } = self.screen;
        let [extent, core] =
            [lamp.extent(), shadows.core_radius].map(|length| length * camera.zoom);
        for (blockers, radius, inner, outer) in [
            (&mut shadows.core, 0.0, 0.0, core.min(extent)),
            (&mut shadows.outer, lamp.radius * camera.zoom, core, extent),
        ] {
            let area =
                beam_bounds(lamp, self.screen, outer).grown(piece.slack()).moved(piece.center);
            let area = area.intersection(self.receivers);
            if inner >= outer || area.is_empty() {
                continue;
            }
            for blocker in blockers.iter_mut() {
                let mut ends = [blocker.from, blocker.to].map(|end| *view_from_world * end);
                if blocker.role == Role::Bounds {
                    let corners = Rect { min: blocker.from, max: blocker.to }.corners();
                    let bounds = Rect::around(corners.map(|corner| *view_from_world * corner));
                    ends = [bounds.min, bounds.max];
                }
                [blocker.from, blocker.to] = ends;
            }
            (piece.radius, piece.ring) = (radius, Vec2::new(inner * inner, outer * outer));
            self.add_area(&piece, area, blockers)?;
        }
        Ok(())
    }

    /// Adds `piece` over `area`, in halves if that leaves each with far fewer blockers.
    fn add_area(&mut self, piece: &Piece, area: Rect, blockers: &[Blocker]) -> Result<(), Error> {
        let grid = (self.tiles / (CELL / TILE)).as_vec2();
        let [first, end] = [(area.min / CELL as f32).floor(), (area.max / CELL as f32).ceil()]
            .map(|cell| cell.clamp(Vec2::ZERO, grid).as_uvec2());
        let cells = end - first;
        let count = cells.element_product();
        let is_too_big = blockers.len() > BATCH_DEPTH
            || count as usize * (blockers.len() + 1) > self.most_entries;
        if !(count > SPLIT_CELLS && blockers.len() > SPLIT_EDGES || count > 1 && is_too_big) {
            let what = "the number of edges between a light and one 32-pixel square";
            Error::check_size(what, blockers.len() as u64, MAX_EDGES as u64)?;
            self.add_piece(piece, area, first, cells, blockers);
            return Ok(());
        }
        let axis = usize::from(cells.y > cells.x);
        let mut halves = [area; 2];
        halves[0].max[axis] = ((first[axis] + cells[axis] / 2) * CELL) as f32;
        halves[1].min[axis] = halves[0].max[axis];
        halves.into_iter().try_for_each(|half| {
            let between =
                Blocker::between(half.moved(-piece.center).grown(piece.slack()), piece.radius);
            self.add_area(
                piece,
                half,
                &blockers.iter().copied().filter(between).collect::<Vec<_>>(),
            )
        })
    }

    fn add_piece(
        &mut self,
        piece: &Piece,
        area: Rect,
        first: UVec2,
        cells: UVec2,
        blockers: &[Blocker],
    ) {
        // Each cell's list has room for every blocker and an end mark.
        let room = blockers.len() + 1;
        let entries = cells.element_product() as usize * room;
        let depth = room + piece.profile_turns();
        let part = |corner: Vec2| {
            let part = (corner / self.screen.size.as_vec2() * DEPTH_GRID as f32).as_usizevec2();
            part.min([DEPTH_GRID - 1; 2].into())
        };
        let [low, high] = [area.min, area.max].map(part);
        let parts = || (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y)));

        let plan = &mut *self.plan;
        let fits = plan.batches.last().is_some_and(|batch| {
            (batch.settings.piece_count as usize) < self.most_pieces
                && (batch.features ^ piece.features) & ONLY_IN_SIGHT == 0
                && batch.page.zip(self.page).is_none_or(|(ours, its)| ours == its)
                && batch.entries + entries <= self.most_entries
                && parts().all(|(x, y)| batch.depths[y][x] + depth <= BATCH_DEPTH)
        });
        if !fits {
            let settings = BatchSettings {
                first_piece: plan.pieces.len() as u32,
                run_count: self.run_count,
                tile_columns: self.tiles.x,
                ..BatchSettings::zeroed()
            };
            plan.batches.push(Batch {
                settings,
                features: 0,
                page: None,
                entries: 0,
                depths: Default::default(),
            });
        }
        let last = plan.batches.len() - 1;
        let batch = &mut plan.batches[last];

        let before_first = (first.y * cells.x + first.x).wrapping_mul(room as u32);
        let mut placed = *piece;
        placed.first_edge = plan.edges.len() as u32;
        placed.entries_origin = (batch.entries as u32).wrapping_sub(before_first);
        placed.edge_count_and_columns = blockers.len() as u32 | cells.x << 16;
        placed.area = [area.min, area.max];
        (placed.cells_before, placed.first_cell) = (batch.settings.cell_count, first);
        plan.pieces.push(placed);
        if blockers.iter().any(|blocker| blocker.role != Role::Plain) {
            batch.features |= GROUPS;
        }
        if batch.features & GROUPS != 0 {
            plan.roles
                .resize((plan.edges.len() + blockers.len()).div_ceil(4), [Role::Plain as u32; 4]);
            let roles = plan.roles.as_flattened_mut()[plan.edges.len()..].iter_mut();
            roles.zip(blockers).for_each(|(role, blocker)| *role = blocker.role as u32);
        }
        plan.edges.extend(blockers.iter().map(|blocker| [blocker.from, blocker.to]));

        batch.features |= piece.features;
        batch.page = batch.page.or(self.page);
        parts().for_each(|(x, y)| batch.depths[y][x] += depth);
        batch.entries += entries;
        batch.settings.piece_count += 1;
        batch.settings.cell_count += cells.element_product();
        batch.settings.mask_words = batch.settings.piece_count.div_ceil(32);
        let mask_words =
            self.tiles.element_product() as usize * 2 * batch.settings.mask_words as usize;
        plan.entry_words = plan.entry_words.max(batch.entries);
        plan.mask_words = plan.mask_words.max(mask_words);
    }
}
