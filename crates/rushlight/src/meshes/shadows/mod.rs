//! Shadow maps for any number of lights, packed into the layers of one texture.

mod fit;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use etagere::AtlasAllocator;
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4, uvec2, vec2};
use rushlight_core::{Light3d, Light3dKind};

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

/// As `receiver_in` in `shadow.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Record {
    atlas_from_world: Mat4,
    /// The first and last texel centres.
    limits: [Vec2; 2],
    texel: Vec2,
    depth_scale: f32,
    margin: f32,
    layer: u32,
    padding: [u32; 3],
}

/// Where a light's maps are listed.
#[derive(Clone, Default)]
pub(super) struct Maps {
    pub tiles: Range<u32>,
    /// For a sun, the binary logarithm of the depth at which its first cascade starts.
    pub first_level: i32,
}

struct Placed {
    layer: usize,
    corner: UVec2,
    size: UVec2,
    draws: Draws,
}

#[derive(Default)]
pub(super) struct ViewShadows {
    table: Table,
    /// The whole array, and each of its layers.
    atlas: Option<(wgpu::TextureView, Vec<wgpu::TextureView>)>,
    placed: Vec<Placed>,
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
        let drawn =
            || fitted.iter().flat_map(|(tiles, _)| tiles).filter(|tile| !tile.window.is_empty());
        let side = self.layer_size(drawn().map(|tile| tile.window.size()));
        let mut layers: Vec<AtlasAllocator> = Vec::new();
        let (mut maps, mut records) = (Vec::new(), Vec::new());
        self.placed.clear();
        for (light, (tiles, first_level)) in lights.iter().zip(&fitted) {
            let first = records.len() as u32;
            if tiles.iter().any(|tile| !tile.window.is_empty()) {
                for tile in tiles {
                    records.push(self.place(drawer, lens, light, tile, side, &mut layers)?);
                }
            }
            maps.push(Maps { tiles: first..records.len() as u32, first_level: *first_level });
        }
        self.placed.sort_by_key(|placed| placed.layer);
        let gpu = &mut *drawer.gpu;
        let most = gpu.limits.max_texture_array_layers;
        Error::check_size("the number of layers of shadow maps", layers.len() as u64, most.into())?;
        let atlas = self.make_atlas(gpu, side, layers.len().max(1));
        Ok((maps, [self.table.fill(gpu, "the number of shadow maps", &records)?, atlas]))
    }

    pub fn layers_in_use(&self) -> Option<(&wgpu::TextureView, usize)> {
        Some((&self.atlas.as_ref()?.0, self.placed.last().map_or(0, |last| last.layer + 1)))
    }

    pub fn record(&self, recorder: &mut Recorder, shared: &wgpu::BindGroup) {
        let Some((_, layers)) = &self.atlas else { return };
        for placed in self.placed.chunk_by(|a, b| a.layer == b.layer) {
            let depth = Some((&layers[placed[0].layer], wgpu::LoadOp::Clear(0.0)));
            let (mut pass, stats) = recorder.mesh_pass("shadow maps", None, depth);
            for Placed { corner, size, draws, .. } in placed {
                pass.set_viewport(
                    corner.x as f32,
                    corner.y as f32,
                    size.x as f32,
                    size.y as f32,
                    0.0,
                    1.0,
                );
                pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                draws.record(&mut pass, stats, shared);
            }
        }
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

    fn place(
        &mut self,
        drawer: &mut Drawer,
        lens: &Lens,
        light: &Light3d,
        tile: &Tile,
        side: UVec2,
        layers: &mut Vec<AtlasAllocator>,
    ) -> Result<Record, Error> {
        let &Tile { grid_from_world, window, texel, depth_scale, margin, .. } = tile;
        let mut record = Record {
            atlas_from_world: grid_from_world,
            limits: [Vec2::ONE, Vec2::ZERO],
            texel,
            depth_scale,
            margin,
            ..Record::zeroed()
        };
        if window.is_empty() {
            return Ok(record);
        }
        let size = window.size().as_uvec2();
        let (layer, block) = crate::atlas::allocate(layers, side, size)?;
        let corner = uvec2(block.rectangle.min.x as u32, block.rectangle.min.y as u32);
        let moved = |offset: Vec2| Mat4::from_translation(offset.extend(0.0));
        record.atlas_from_world = moved(corner.as_vec2() - window.min) * grid_from_world;
        record.limits = [corner.as_vec2() + 0.5, (corner + size).as_vec2() - 0.5];
        record.layer = layer as u32;

        let clip_from_grid = Mat4::from_scale((vec2(2.0, -2.0) / window.size()).extend(1.0))
            * moved(-window.center());
        let origin: Vec4 = match light.kind {
            Light3dKind::Sun => (-light.direction).extend(0.0),
            _ => (light.position - lens.camera.eye).extend(1.0),
        };
        let viewpoint = Viewpoint::new(clip_from_grid * grid_from_world, origin, Vec3::ZERO, 0.0);
        let draws = drawer.list(viewpoint, &tile.casters, Style::Shadow)?;
        self.placed.push(Placed { layer, corner, size, draws });
        Ok(record)
    }

    fn make_atlas(&mut self, gpu: &mut Gpu, side: UVec2, layers: usize) -> wgpu::TextureView {
        self.atlas.take_if(|(atlas, views)| size_of_texture(atlas) != side || views.len() < layers);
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
