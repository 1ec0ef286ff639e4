//! Turns a frame's lights into pieces, and the pieces into batches whose memory is known.
//!
//! A piece is one light over one box of the view, with the blockers that can shade that box. A
//! light is usually one piece. Since every list on the device gets room for its worst case,
//! nothing can overflow and nothing is read back.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};
use rushlight_core::{
    Assets, Cone, Frame, Light, Rect,
    shadow::{Blocker, Casters, Role, Shadows},
};

use crate::{Error, gpu::Texel, screen::Screen, walls::Ground};

/// The side in pixels of a tile, whose pixels share a list of lights.
pub(super) const TILE: u32 = 8;
/// The side in pixels of a cell, whose tiles share a list of blockers for each piece.
pub(super) const CELL: u32 = 32;

// Features of the kernels.
pub(super) const GROUPS: u32 = 1;
const CONES: u32 = 1 << 1;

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

/// As `read_piece` in `plan.wgsl` reads it. Lengths are in pixels.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Piece {
    center: Vec2,
    /// The squares of the least and greatest distance that it lights.
    ring: Vec2,

    color: Vec3,
    inverse_reach_squared: f32,

    radius: f32,
    first_edge: u32,
    /// Where the list of cell (0, 0) would start, modulo 2³².
    entries_origin: u32,
    /// The number of its blockers, and above 16 bits the number of cells across it.
    edge_count_and_columns: u32,

    cone_direction: Vec2,
    /// Half widths in radians.
    cone_inner: f32,
    cone_outer: f32,

    area: [Vec2; 2],

    /// How many cells come before its own in the batch.
    cells_before: u32,
    first_cell: UVec2,
    padding: u32,
}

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
    /// The most that any batch needs of each of the two scratch buffers.
    pub entry_words: usize,
    pub mask_words: usize,
    shadows: Shadows,
}

impl Plan {
    /// `most_words` is the size of the largest buffer that the device can bind.
    pub fn make(
        &mut self,
        screen: &Screen,
        assets: &Assets,
        frame: &Frame,
        ground: &Ground,
        most_words: usize,
    ) -> Result<(), Error> {
        self.batches.clear();
        self.pieces.clear();
        self.edges.clear();
        self.roles.clear();
        (self.entry_words, self.mask_words) = (0, 0);

        let zoom = screen.camera.zoom;
        let receivers = screen.visible.grown(ground.margin / zoom);
        let slack = Casters::greatest_shift(frame, assets) + 1.0 / zoom;
        let lit_area = |light: &Light| Rect::from(light.position).grown(light.reach + slack);
        let shines = |light: &&Light| {
            light.reach > 0.0
                && strength(light) != Vec3::ZERO
                && lit_area(light).overlaps(receivers)
        };
        let lights: Vec<&Light> = frame.lights.iter().filter(shines).collect();
        let casting = lights.iter().filter(|light| light.shadows);
        let area = casting.fold(Rect::EMPTY, |area, light| area.union(lit_area(light)));
        let mut casters = Casters::new(frame, assets, area, 1.0 / zoom);

        let tiles = super::tiles_over(screen.size);
        let tile_count = tiles.element_product() as usize;
        let mut shadows = std::mem::take(&mut self.shadows);
        let mut planner = Planner {
            plan: self,
            screen,
            receivers: screen.bounds().grown(ground.margin),
            run_count: ground.runs.len() as u32,
            tiles,
            most_pieces: (most_words / (2 * tile_count) * 32).clamp(32, BATCH_PIECES),
            most_entries: BATCH_ENTRIES.min(most_words),
        };
        for light in lights {
            if casters.find(&light.into(), receivers, &mut shadows) {
                planner.add_light(light, &mut shadows)?;
            }
        }
        self.shadows = shadows;
        Ok(())
    }
}

fn strength(light: &Light) -> Vec3 {
    Vec3::new(light.color.r, light.color.g, light.color.b) * light.intensity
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
}

impl Planner<'_> {
    fn add_light(&mut self, light: &Light, shadows: &mut Shadows) -> Result<(), Error> {
        let Screen { camera, view_from_world, .. } = self.screen;
        let [reach, core] = [light.reach, shadows.core_radius].map(|length| length * camera.zoom);
        let cone = light.cone.unwrap_or(Cone { direction: 0.0, inner: 360.0, outer: 360.0 });
        let cone = Cone { direction: cone.direction - camera.rotation, ..cone };
        let whole = Piece {
            center: self.screen.pixel(light.position - camera.center + shadows.shift),
            color: strength(light),
            inverse_reach_squared: reach.powi(-2).min(f32::MAX),
            cone_direction: Vec2::from_angle((cone.direction % 360.0).to_radians()),
            // The fade of a full circle is put out of range, not left on its seam.
            cone_inner: if cone.inner < 360.0 { cone.inner.to_radians() / 2.0 } else { 4.0 },
            cone_outer: if cone.inner < 360.0 { cone.outer.to_radians() / 2.0 } else { 5.0 },
            ..Piece::zeroed()
        };
        for (blockers, radius, inner, outer) in [
            (&mut shadows.core, 0.0, 0.0, core.min(reach)),
            (&mut shadows.outer, light.radius * camera.zoom, core, reach),
        ] {
            let area = beam_bounds(cone, outer).moved(whole.center).intersection(self.receivers);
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
            let piece = Piece { radius, ring: Vec2::new(inner * inner, outer * outer), ..whole };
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
            let between = between(half.moved(-piece.center), piece.radius);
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
        let part = |corner: Vec2| {
            let part = (corner / self.screen.size.as_vec2() * DEPTH_GRID as f32).as_usizevec2();
            part.min([DEPTH_GRID - 1; 2].into())
        };
        let [low, high] = [area.min, area.max].map(part);
        let parts = || (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y)));

        let plan = &mut *self.plan;
        let fits = plan.batches.last().is_some_and(|batch| {
            (batch.settings.piece_count as usize) < self.most_pieces
                && batch.entries + entries <= self.most_entries
                && parts().all(|(x, y)| batch.depths[y][x] + room <= BATCH_DEPTH)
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
                entries: 0,
                depths: Default::default(),
            });
        }
        let last = plan.batches.len() - 1;
        let batch = &mut plan.batches[last];

        let before_first = (first.y * cells.x + first.x).wrapping_mul(room as u32);
        plan.pieces.push(Piece {
            first_edge: plan.edges.len() as u32,
            entries_origin: (batch.entries as u32).wrapping_sub(before_first),
            edge_count_and_columns: blockers.len() as u32 | cells.x << 16,
            area: [area.min, area.max],
            cells_before: batch.settings.cell_count,
            first_cell: first,
            ..*piece
        });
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

        if piece.cone_inner < std::f32::consts::PI {
            batch.features |= CONES;
        }
        parts().for_each(|(x, y)| batch.depths[y][x] += room);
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

/// A box around the part of a circle that a cone lights, from its centre.
fn beam_bounds(cone: Cone, reach: f32) -> Rect {
    if cone.outer >= 360.0 {
        return Rect::from(Vec2::ZERO).grown(reach + 1.0);
    }
    let start = cone.direction % 360.0 - cone.outer / 2.0;
    let axes = [0.0, 90.0, 180.0, 270.0].into_iter();
    let lit_axes = axes.filter(|axis| (axis - start).rem_euclid(360.0) <= cone.outer);
    let tips = lit_axes.chain([start, start + cone.outer]);
    Rect::around(tips.map(|angle| Vec2::from_angle(angle.to_radians()) * reach).chain([Vec2::ZERO]))
        .grown(1.0)
}

/// Passes every blocker that may lie between `area` and a disc around the origin.
fn between(area: Rect, radius: f32) -> impl Fn(&Blocker) -> bool {
    let disc = Rect::from(Vec2::ZERO).grown(radius * 1.05);
    let hull = area.union(disc);
    let across = area.center().normalize_or(Vec2::X).perp();
    let half_width = area.size().dot(across.abs()).max(disc.size().x) / 2.0 + 1.0;
    move |blocker| {
        let [a, b] = [blocker.from, blocker.to].map(|end| end.dot(across));
        let is_beside = a.min(b) > half_width || a.max(b) < -half_width;
        hull.overlaps(Rect::around([blocker.from, blocker.to]))
            && (blocker.role == Role::Bounds || !is_beside)
    }
}
