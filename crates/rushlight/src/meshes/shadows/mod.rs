//! Shadow maps for any number of lights, packed into the layers of one texture. A map is drawn
//! again only when it would come out differently.

mod fit;
mod outline;

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4, uvec2, vec2};
use rushlight_core::{Light3d, Light3dKind};
use rustc_hash::FxHashMap;

use self::fit::{Fitter, MAX_SIDE, Tile};
use super::{
    DEPTH_FORMAT,
    draws::{Drawer, Draws, Style, Viewpoint},
    lens::Lens,
};
use crate::{
    Error,
    gpu::{Gpu, Recorder, Table, size_of_texture},
};

/// Past this many texels, every map is made coarser.
const BUDGET: f32 = (1 << 26) as f32;
/// A record has eight bits for its layer.
const MAX_LAYERS: u64 = 256;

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
pub(super) struct Maps {
    pub tiles: Range<u32>,
    /// For a sun, the binary logarithm of the depth at which its first cascade starts.
    pub first_level: i32,
}

/// A map's place in the texture.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Block {
    layer: usize,
    corner: UVec2,
    size: UVec2,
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
    /// The whole array, and each of its layers.
    atlas: Option<(wgpu::TextureView, Vec<wgpu::TextureView>)>,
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
    ) -> Result<(Vec<Maps>, [wgpu::TextureView; 2]), Error> {
        let fitted = fit_all(Fitter::new(lens, drawer.objects, visible), lights);
        let (mut maps, mut tiles) = (Vec::new(), Vec::new());
        for (light, (own, first_level)) in lights.iter().zip(&fitted) {
            let first = tiles.len() as u32;
            if own.iter().any(|tile| !tile.window.is_empty()) {
                tiles.extend(own.iter().map(|tile| (light, tile)));
            }
            maps.push(Maps { tiles: first..tiles.len() as u32, first_level: *first_level });
        }
        let mut drawn: Vec<usize> =
            (0..tiles.len()).filter(|&index| !tiles[index].1.window.is_empty()).collect();
        // A sun's maps change in size as the camera moves, and would push the others around.
        drawn.sort_by_key(|&index| tiles[index].0.kind == Light3dKind::Sun);
        let side = self.layer_size(drawn.iter().map(|&index| tiles[index].1.window.size()));
        let (mut layers, mut blocks) = (Vec::new(), vec![None; tiles.len()]);
        for index in drawn {
            let size = tiles[index].1.window.size().as_uvec2();
            let (layer, block) = crate::atlas::allocate(&mut layers, side, size)?;
            let corner = uvec2(block.rectangle.min.x as u32, block.rectangle.min.y as u32);
            blocks[index] = Some(Block { layer, corner, size });
        }
        Error::check_size("the number of layers of shadow maps", layers.len() as u64, MAX_LAYERS)?;
        let atlas = self.make_atlas(drawer.gpu, side, layers.len().max(1));

        let placed =
            || tiles.iter().zip(&blocks).map(|(&(light, tile), &block)| (light, tile, block));
        self.plan(
            drawer,
            lens,
            placed().filter_map(|(light, tile, block)| Some((light, tile, block?))),
        )?;
        let records: Vec<Record> =
            placed().map(|(_, tile, block)| Record::new(tile, block)).collect();
        Ok((maps, [self.table.fill(drawer.gpu, "the number of shadow maps", &records)?, atlas]))
    }

    pub fn layers_in_use(&self) -> Option<(&wgpu::TextureView, usize)> {
        let layers = self.held.keys().map(|(block, _)| block.layer + 1).max();
        Some((&self.atlas.as_ref()?.0, layers.unwrap_or(0)))
    }

    pub fn record(&self, recorder: &mut Recorder, shared: &wgpu::BindGroup) {
        let Some((_, layers)) = self.atlas.as_ref().filter(|_| !self.jobs.is_empty()) else {
            return;
        };
        for jobs in self.jobs.chunk_by(|a, b| a.block.layer == b.block.layer) {
            let load =
                if jobs[0].wipe.is_some() { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(0.0) };
            let depth = Some((&layers[jobs[0].block.layer], load));
            let (mut pass, stats) = recorder.mesh_pass("shadow maps", None, depth);
            for Job { block: Block { corner, size, .. }, wipe, draws, .. } in jobs {
                let [start, extent] = [corner.as_vec2(), size.as_vec2()];
                pass.set_viewport(start.x, start.y, extent.x, extent.y, 0.0, 1.0);
                pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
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
        let mut is_layer_kept = [false; MAX_LAYERS as usize];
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

    /// Large enough for every map, and never smaller than before, so that it is rarely made anew.
    fn layer_size(&self, tiles: impl Iterator<Item = Vec2>) -> UVec2 {
        let (largest, area) = tiles.fold((Vec2::ZERO, 0.0), |(largest, area), size| {
            (largest.max(size), area + size.element_product())
        });
        let needed = largest.max(Vec2::splat(f32::sqrt(area).min(MAX_SIDE / 2.0))).max(Vec2::ONE);
        let present = self.atlas.as_ref().map_or(UVec2::ZERO, |(atlas, _)| size_of_texture(atlas));
        if present.as_vec2().cmpge(needed).all() {
            return present;
        }
        present.max((needed * 1.25).min(Vec2::splat(MAX_SIDE)).max(needed).ceil().as_uvec2())
    }

    fn make_atlas(&mut self, gpu: &mut Gpu, side: UVec2, layers: usize) -> wgpu::TextureView {
        self.atlas.take_if(|(atlas, views)| size_of_texture(atlas) != side || views.len() < layers);
        if self.atlas.is_none() {
            self.held.clear();
        }
        let (atlas, _) = self.atlas.get_or_insert_with(|| {
            let usage =
                wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
            let atlas = gpu.texture("shadow maps", side, Some(layers as u32), DEPTH_FORMAT, usage);
            let layer = |base_array_layer| {
                atlas.texture().create_view(&wgpu::TextureViewDescriptor {
                    dimension: Some(wgpu::TextureViewDimension::D2),
                    base_array_layer,
                    array_layer_count: Some(1),
                    ..Default::default()
                })
            };
            let views = (0..layers as u32).map(layer).collect();
            (atlas, views)
        });
        atlas.clone()
    }
}

impl Record {
    fn new(tile: &Tile, block: Option<Block>) -> Self {
        let packed = |texel: UVec2| texel.x | texel.y << 12;
        let (shift, limits) = match block {
            Some(Block { layer, corner, size }) => (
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

/// Where a light is: a point if w is 1, or a direction if w is 0.
pub(super) fn origin(light: &Light3d, lens: &Lens) -> Vec4 {
    match light.kind {
        Light3dKind::Sun => (-axis(light)).extend(0.0),
        _ => (light.position - lens.camera.eye).extend(1.0),
    }
}

/// The way that a light shines. Nearly upright is made upright, so that the CPU and the device
/// cannot disagree about which way is right.
pub(super) fn axis(light: &Light3d) -> Vec3 {
    let axis = light.direction.normalize_or(Vec3::NEG_Y);
    if axis.with_y(0.0).length() < 1e-4 { Vec3::Y * axis.y.signum() } else { axis }
}

/// The tangent of half a light's angular width.
pub(super) fn spread(light: &Light3d) -> f32 {
    (light.softness.to_radians() / 2.0).tan()
}

/// Every light's maps, as fine as the budget allows.
fn fit_all(mut fitter: Fitter, lights: &[Light3d]) -> Vec<(Vec<Tile>, i32)> {
    const COARSEST: f32 = 256.0;
    loop {
        let tiles =
            |light: &Light3d| if light.shadows { fitter.tiles(light) } else { Default::default() };
        let fitted: Vec<(Vec<Tile>, i32)> = lights.iter().map(tiles).collect();
        let windows = fitted
            .iter()
            .flat_map(|(tiles, _)| tiles)
            .map(|tile| tile.window.size().max(Vec2::ZERO));
        let excess = windows.map(Vec2::element_product).sum::<f32>() / BUDGET;
        if excess <= 1.0 || fitter.coarseness >= COARSEST {
            return fitted;
        }
        fitter.coarseness *= excess.sqrt().log2().ceil().max(1.0).exp2();
    }
}
