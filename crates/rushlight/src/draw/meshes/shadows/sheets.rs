//! The texture that holds a view's shadow maps, and each map's place in it.

use glam::{UVec2, Vec2, uvec2};

use super::fit::MAX_SIDE;
use crate::{
    Error,
    draw::meshes::DEPTH_FORMAT,
    gpu::{Gpu, Region, atlas::allocate, size_of_texture},
};

/// A record has eight bits for its layer.
pub(super) const MAX_LAYERS: usize = 256;

/// A map's place in the texture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Block {
    pub layer: usize,
    pub region: Region,
}

pub(super) struct Sheets {
    pub array: wgpu::TextureView,
    pub layers: Vec<wgpu::TextureView>,
}

impl Sheets {
    /// Finds places for maps of these sizes. Empties `slot` unless it has room for them, and returns
    /// the size and the number of layers that it then needs.
    pub fn pack(
        slot: &mut Option<Self>,
        sizes: &[Vec2],
    ) -> Result<(Vec<Block>, UVec2, usize), Error> {
        let present = slot.as_ref().map_or(UVec2::ZERO, |sheets| size_of_texture(&sheets.array));
        let (side, mut layers) = (layer_size(present, sizes), Vec::new());
        let blocks = sizes.iter().copied().map(Vec2::as_uvec2).map(|size| {
            let (layer, block) = allocate(&mut layers, side, size)?;
            let corner = uvec2(block.rectangle.min.x as u32, block.rectangle.min.y as u32);
            Ok(Block { layer, region: Region { corner, size } })
        });
        let blocks = blocks.collect::<Result<_, Error>>()?;
        let what = "the number of layers of shadow maps";
        Error::check_size(what, layers.len() as u64, MAX_LAYERS as u64)?;
        slot.take_if(|sheets| present != side || sheets.layers.len() < layers.len());
        Ok((blocks, side, layers.len().max(1)))
    }

    pub fn new(gpu: &mut Gpu, side: UVec2, layers: usize) -> Self {
        let array =
            gpu.texture("shadow maps", side, Some(layers as u32), DEPTH_FORMAT, Gpu::CANVAS);
        let layer = |base_array_layer| {
            array.texture().create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        Self { layers: (0..layers as u32).map(layer).collect(), array }
    }
}

/// Large enough for every map, and never smaller than before, so that it is rarely made anew.
fn layer_size(present: UVec2, maps: &[Vec2]) -> UVec2 {
    let largest = maps.iter().copied().fold(Vec2::ONE, Vec2::max);
    let area: f32 = maps.iter().map(|size| size.element_product()).sum();
    let needed = largest.max(Vec2::splat(area.sqrt().min(MAX_SIDE / 2.0)));
    if present.as_vec2().cmpge(needed).all() {
        return present;
    }
    present.max((needed * 1.25).min(Vec2::splat(MAX_SIDE)).max(needed).ceil().as_uvec2())
}
