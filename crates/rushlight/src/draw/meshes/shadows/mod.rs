//! Shadow maps for any number of lights, packed into the layers of one texture. A map is drawn
//! again only when it would come out differently.

mod cascades;
mod faces;
mod fit;
mod outline;
mod sheets;

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec2, Vec3, vec2};
use rushlight_core::{Light3d, Light3dKind};
use rustc_hash::FxHashMap;

use self::{
    fit::{Fitter, Tile},
    sheets::{Block, MAX_LAYERS, Sheets},
};
use super::{
    draws::{Drawer, Draws},
    lens::Lens,
    programs::Style,
    source::origin,
    viewpoint::Viewpoint,
};
use crate::{
    Error,
    gpu::{Recorder, Region, Table},
};

/// As `receiver_in` in `shadow.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Record {
    texels_per_unit: Vec2,
    /// The texel on the light's axis.
    center: Vec2,
    depth_scale: f32,
    depth_offset: f32,
    /// The first and the last texel, in 12 bits each way. Above the first is the layer.
    limits: [u32; 2],
    margin: f32,
    padding: [u32; 3],
}

/// Where a light's maps are listed.
#[derive(Clone, Default)]
pub(super) struct LightMaps {
    pub tiles: Range<u32>,
    /// For a sun, the binary logarithm of the depth at which its first cascade starts.
    pub first_level: i32,
}

/// A map that this frame draws.
struct Job {
    block: Block,
    /// Empties the block, unless the whole layer is cleared.
    wipe: Option<Draws>,
    draws: Draws,
    is_done: Arc<AtomicBool>,
}

#[derive(Default)]
pub(super) struct ViewShadows {
    table: Table,
    sheets: Option<Sheets>,
    /// The latest frame's maps by place and fingerprint, and whether the device has drawn each. A
    /// host may prepare or record a frame that it never submits.
    held: FxHashMap<(Block, u64), Arc<AtomicBool>>,
    jobs: Vec<Job>,
}

impl ViewShadows {
    /// Returns each light's maps, the table of all maps, and the texture that holds them.
    pub fn prepare(
        &mut self,
        drawer: &mut Drawer,
        lens: &Lens,
        visible: &[u32],
        lights: &[Light3d],
    ) -> Result<(Vec<LightMaps>, [wgpu::TextureView; 2]), Error> {
        let fitted = Fitter::new(lens, drawer.objects, visible).fit_all(lights);
        let (mut maps, mut tiles) = (Vec::new(), Vec::new());
        for (light, (own, first_level)) in lights.iter().zip(&fitted) {
            let first = tiles.len() as u32;
            if own.iter().any(|tile| !tile.window.is_empty()) {
                tiles.extend(own.iter().map(|tile| (light, tile)));
            }
            maps.push(LightMaps { tiles: first..tiles.len() as u32, first_level: *first_level });
        }
        let mut drawn: Vec<usize> =
            (0..tiles.len()).filter(|&index| !tiles[index].1.window.is_empty()).collect();
        // A sun's maps change in size as the camera moves, and would push the others around.
        drawn.sort_by_key(|&index| tiles[index].0.kind == Light3dKind::Sun);
        let sizes: Vec<Vec2> = drawn.iter().map(|&index| tiles[index].1.window.size()).collect();
        let (packed, side, layers) = Sheets::pack(&mut self.sheets, &sizes)?;
        let sheets = self.sheets.get_or_insert_with(|| {
            self.held.clear();
            Sheets::new(drawer.gpu, side, layers)
        });
        let (array, mut blocks) = (sheets.array.clone(), vec![None; tiles.len()]);
        drawn.into_iter().zip(packed).for_each(|(index, block)| blocks[index] = Some(block));

        let placed =
            || tiles.iter().zip(&blocks).map(|(&(light, tile), &block)| (light, tile, block));
        self.plan(
            drawer,
            lens,
            placed().filter_map(|(light, tile, block)| Some((light, tile, block?))),
        )?;
        let records: Vec<Record> =
            placed().map(|(_, tile, block)| Record::new(tile, block)).collect();
        Ok((maps, [self.table.fill(drawer.gpu, "the number of shadow maps", &records)?, array]))
    }

    pub fn layers_in_use(&self) -> Option<(&wgpu::TextureView, usize)> {
        let layers = self.held.keys().map(|(block, _)| block.layer + 1).max();
        Some((&self.sheets.as_ref()?.array, layers.unwrap_or(0)))
    }

    pub fn record(&self, recorder: &mut Recorder, shared: &wgpu::BindGroup) {
        let Some(Sheets { layers, .. }) = self.sheets.as_ref().filter(|_| !self.jobs.is_empty())
        else {
            return;
        };
        for jobs in self.jobs.chunk_by(|a, b| a.block.layer == b.block.layer) {
            let load =
                if jobs[0].wipe.is_some() { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(0.0) };
            let depth = Some((
                &layers[jobs[0].block.layer],
                wgpu::Operations { load, ..Default::default() },
            ));
            let (mut pass, stats) = recorder.pass("shadow maps", None, depth);
            for Job { block, wipe, draws, .. } in jobs {
                block.region.frame(&mut pass);
                wipe.iter().chain([draws]).for_each(|draws| draws.record(&mut pass, stats, shared));
            }
        }
        let flags: Vec<_> = self.jobs.iter().map(|job| Arc::clone(&job.is_done)).collect();
        recorder.encoder.on_submitted_work_done(move || {
            flags.iter().for_each(|is_done| is_done.store(true, Relaxed));
        });
    }

    /// Lists the maps that the texture does not hold already.
    fn plan<'a>(
        &mut self,
        drawer: &mut Drawer,
        lens: &Lens,
        tiles: impl Iterator<Item = (&'a Light3d, &'a Tile, Block)>,
    ) -> Result<(), Error> {
        let mut earlier = std::mem::take(&mut self.held);
        let mut is_layer_kept = [false; MAX_LAYERS];
        self.jobs.clear();
        for (light, tile, block) in tiles {
            let is_done = earlier.remove(&(block, tile.fingerprint)).unwrap_or_default();
            self.held.insert((block, tile.fingerprint), Arc::clone(&is_done));
            if is_done.load(Relaxed) {
                is_layer_kept[block.layer] = true;
                continue;
            }
            let style = Style::Shadow { is_outside: tile.is_outside };
            let draws = drawer.list(viewpoint(lens, light, tile), &tile.casters, style)?;
            self.jobs.push(Job { block, wipe: None, draws, is_done });
        }
        self.jobs.sort_by_key(|job| job.block.layer);
        for job in self.jobs.iter_mut().filter(|job| is_layer_kept[job.block.layer]) {
            job.wipe = Some(drawer.wipe()?);
        }
        Ok(())
    }
}

impl Record {
    fn new(tile: &Tile, block: Option<Block>) -> Self {
        let packed = |texel: UVec2| texel.x | texel.y << 12;
        let (shift, limits) = match block {
            Some(Block { layer, region: Region { corner, size } }) => (
                corner.as_vec2() - tile.window.min,
                [packed(corner) | (layer as u32) << 24, packed(corner + size - 1)],
            ),
            None => (Vec2::ZERO, [packed(UVec2::ONE), 0]),
        };
        Self {
            texels_per_unit: tile.texel.recip(),
            center: tile.offset.truncate() + shift,
            depth_scale: tile.depth_scale,
            depth_offset: tile.offset.z,
            limits,
            margin: tile.margin,
            padding: [0; 3],
        }
    }
}

fn viewpoint(lens: &Lens, light: &Light3d, tile: &Tile) -> Viewpoint {
    let clip_from_grid = Mat4::from_scale((vec2(2.0, -2.0) / tile.window.size()).extend(1.0))
        * Mat4::from_translation(-tile.window.center().extend(0.0));
    Viewpoint::new(clip_from_grid * tile.grid_from_world, origin(light, lens), Vec3::ZERO, 0.0)
}
