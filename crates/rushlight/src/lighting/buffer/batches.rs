//! Gathers lights into batches, each of which is one pass over the view.
//!
//! On a GPU there is one, unless there are over a thousand lights. A software driver runs both sides
//! of every branch, so there each kind of light has its own.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use rushlight_core::Rect;

use super::{LightPassInput, features::*, gpu_light::GpuLight, raster};
use crate::gpu::Gpu;

/// The side in pixels of a tile, whose pixels share a list of lights.
pub(super) const TILE: u32 = 8;
/// The side in pixels of a cell, whose tiles share a list of edges for each light.
pub(super) const CELL: u32 = 32;
/// The edges in a page of such a list.
pub(super) const PAGE: u32 = 16;
/// The cells that one of binning's workgroups takes.
const CELLS_IN_GROUP: u32 = 32;
/// The words of the `bins` that come before the flags, as in `batch.wgsl`.
const FIRST_FLAG: u32 = 5;

/// Each tile has a bit for each light of a batch.
const MOST_LIGHTS: u32 = 1024;
/// Each light takes 64 bytes for each cell under it. One over the largest view has half of these.
const MOST_CELLS: u32 = 1 << 19;

/// As `Batch` in `batch.wgsl`, padded to the alignment of a uniform's offset.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct BatchSettings {
    first_light: u32,
    pub light_count: u32,
    pub group_count: u32,
    pub run_count: u32,
    grid: UVec2,
    axis: Vec2,
    turn: Vec2,
    mask_words: u32,
    pub workgroups_in_cell: u32,
    pub pool_start: u32,
    pub pool_end: u32,
    /// Those of its lights, and of its place in the light buffer.
    pub features: u32,
    pub workgroup_rows: u32,
    stretch: f32,
    foreshortening: f32,
    zoom: f32,
    padding: [[u32; 3]; 15],
}

pub(super) struct Batch {
    pub settings: BatchSettings,
    /// The atlas page of its masks and cookies.
    pub page: Option<usize>,
    /// Of all its lights together.
    pub cell_count: u32,
    /// The most pages that all of its lists might take.
    pub worst_pages: u64,
    /// The most that any one cell might list.
    pub worst_list: usize,
}

impl Batch {
    /// The words that it takes of the `bins`.
    pub fn bin_words(&self) -> u64 {
        let BatchSettings { grid, mask_words, features, .. } = self.settings;
        let kinds = 1 + u32::from(features & MIXED == 0) + u32::from(features & SWEEPS != 0);
        let masks = u64::from((CELL / TILE).pow(2) * kinds * mask_words);
        u64::from(FIRST_FLAG) + u64::from(grid.element_product()) * (2 + masks)
    }
}

pub(super) struct Batches {
    pub list: Vec<Batch>,
    pub lights: Vec<GpuLight>,
    /// What each batch starts with.
    blank: BatchSettings,
    most_lights: u32,
}

impl Default for Batches {
    fn default() -> Self {
        Self { list: Vec::new(), lights: Vec::new(), blank: Zeroable::zeroed(), most_lights: 0 }
    }
}

impl Batches {
    /// `most_lights` is a limit for each batch, besides that of its memory.
    pub fn restart(&mut self, gpu: &Gpu, input: &LightPassInput, most_lights: Option<u32>) {
        let (screen, foreshortening) = (input.screen, input.frame.foreshortening);
        self.list.clear();
        self.lights.clear();
        let (grid, axis) = ((screen.size + CELL - 1) / CELL, screen.view_from_world.x_axis);
        let features = when(!gpu.is_software, MIXED) | when(foreshortening < 1.0, FORESHORTENED);
        let (turn, stretch) = (axis / screen.camera.zoom, foreshortening.recip());
        self.blank = BatchSettings {
            grid,
            axis,
            turn,
            features,
            stretch,
            foreshortening,
            zoom: screen.camera.zoom,
            // `were_loops_cut_short` needs it, even where there is no pool.
            pool_end: u32::MAX,
            ..Zeroable::zeroed()
        };
        let words = gpu.limits.max_storage_buffer_binding_size / 4;
        let mask_words =
            words / u64::from(grid.element_product()) / u64::from(4 * (CELL / TILE).pow(2));
        let room = match gpu.has_compute {
            true => (32 * mask_words).clamp(32, MOST_LIGHTS.into()) as u32,
            false => raster::MOST_LIGHTS,
        };
        self.most_lights = most_lights.map_or(room, |most| most.min(room));
    }

    /// Adds a light over an area of the view. `page` is the atlas page of its image, and `records`
    /// the number of all that it has and links to.
    pub fn add(&mut self, mut light: GpuLight, page: Option<usize>, area: Rect, records: usize) {
        let [first, end] = [(area.min / CELL as f32).floor(), (area.max / CELL as f32).ceil()]
            .map(|cell| cell.as_uvec2().min(self.blank.grid));
        let (columns, cells) = (end.x - first.x, (end - first).element_product());
        let fits =
            self.list.last().is_some_and(|Batch { settings, page: ours, cell_count, .. }| {
                settings.light_count < self.most_lights
                    && *cell_count + cells <= MOST_CELLS
                    && (settings.features & MIXED != 0
                        || (settings.features ^ light.features) & KIND == 0)
                    && ours.zip(page).is_none_or(|(ours, its)| ours == its)
            });
        if !fits {
            let settings = BatchSettings { first_light: self.lights.len() as u32, ..self.blank };
            self.list.push(Batch {
                settings,
                page: None,
                cell_count: 0,
                worst_pages: 0,
                worst_list: 0,
            });
        }
        let last = self.list.len() - 1;
        let Batch { settings, page: ours, cell_count, worst_pages, worst_list } =
            &mut self.list[last];
        light.cell_origin = cell_count.wrapping_sub(first.y * columns + first.x);
        (light.area, light.columns, light.groups_before) =
            ([area.min, area.max], columns.max(1), settings.group_count);
        self.lights.push(light);
        *ours = ours.or(page);
        *worst_pages += u64::from(cells) * records.div_ceil(PAGE as usize) as u64;
        *worst_list = records.max(*worst_list);
        settings.features |= light.features;
        settings.light_count += 1;
        settings.group_count += cells.div_ceil(CELLS_IN_GROUP);
        *cell_count += cells;
        settings.mask_words = settings.light_count.div_ceil(32);
    }
}

crate::gpu::mirrors! {
    super::sources::BINNING;
    struct BatchSettings as Batch {
        first_light, light_count, group_count, run_count, grid, axis, turn, mask_words,
        workgroups_in_cell, pool_start, pool_end, features, workgroup_rows, stretch, foreshortening,
        zoom,
    }
    const TILE, CELL, PAGE, CELLS_IN_GROUP, FIRST_FLAG;
}
