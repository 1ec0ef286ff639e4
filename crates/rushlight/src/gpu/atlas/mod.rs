//! The device's copies of images, packed into texture arrays so that one draw can use them all.

mod halving;
mod mips;

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, Vec2, uvec2};
use rushlight_core::{Image, WeakIdentity};
use rustc_hash::FxHashMap;

pub(crate) use self::halving::{Leftover, halvings};
pub(crate) use self::mips::{encoded, light_of, top_level};
use crate::{
    Error,
    gpu::{BindingSet, Gpu, Slot},
};

pub(crate) const PATCH_WGSL: &str = include_str!("patch.wgsl");

/// The side of a shared page's layers. A larger image gets a page to itself.
const SHARED_SIDE: u32 = 2048;
/// Layer numbers must fit a byte.
const MAX_LAYERS: usize = 256;

/// How an image is kept. Each form is made when a sprite first needs it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// The bytes as they are, for texel-exact drawing.
    Exact,
    /// Premultiplied, with mipmaps.
    Filtered,
    /// Flat where it is clear, with mipmaps that are plain means.
    Normals,
}

/// Where an image lies.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub page: usize,
    /// The x, y and layer of level 0, then of level 1.
    pub corners: [[u32; 3]; 2],
}

/// One mip level of a whole image.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub page: usize,
    corner: UVec2,
    size: UVec2,
    layer: u32,
}

impl Patch {
    /// As `patch.wgsl` takes it.
    pub fn words(self) -> [u32; 3] {
        let pair = |pair: UVec2| pair.x | pair.y << 16;
        [pair(self.corner), pair(self.size), self.layer]
    }
}

struct Resident {
    image: WeakIdentity,
    placement: Placement,
    blocks: Vec<(usize, AllocId)>,
}

#[derive(Default)]
struct Page {
    size: UVec2,
    layers: Vec<AtlasAllocator>,
    texture: Option<wgpu::TextureView>,
    bindings: BindingSet,
    /// Changes whenever the texture is replaced, which leaves its images to be uploaded again.
    generation: u64,
}

pub(crate) struct Atlas {
    pub layout: wgpu::BindGroupLayout,
    pages: Vec<Page>,
    residents: FxHashMap<(u64, Form), Resident>,
    /// The generation of its page at which each resident was uploaded.
    uploaded: FxHashMap<(u64, Form), u64>,
    blank: BindingSet,
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Self {
        let stages = wgpu::ShaderStages::FRAGMENT | wgpu::ShaderStages::COMPUTE;
        let layout = Slot::layout(gpu, "atlas", stages, &[Slot::Atlas]);
        let (pages, residents, uploaded, blank) = Default::default();
        Self { layout, pages, residents, uploaded, blank }
    }

    /// Frees the room of images that no longer exist.
    pub fn sweep(&mut self) {
        for (key, resident) in self.residents.extract_if(|_, resident| !resident.image.is_alive()) {
            self.uploaded.remove(&key);
            let page = &mut self.pages[resident.placement.page];
            for (layer, block) in resident.blocks {
                page.layers[layer].deallocate(block);
            }
            if page.layers.iter().all(AtlasAllocator::is_empty) {
                *page = Page::default();
            }
        }
    }

    /// Finds the image a place. It must then be [uploaded](Self::upload) before it is drawn.
    pub fn place(&mut self, gpu: &Gpu, image: &Image, form: Form) -> Result<Placement, Error> {
        let key = (image.identity().number(), form);
        if let Some(resident) = self.residents.get(&key) {
            return Ok(resident.placement);
        }
        let size = image.size();
        let longest = gpu.limits.max_texture_dimension_2d;
        Error::check_size("an image's longer side", size.max_element().into(), longest.into())?;
        let tail =
            (form != Form::Exact && size.min_element() > 1).then_some(uvec2(size.x, size.y / 2));
        let page_size =
            if size.max_element() <= SHARED_SIDE { UVec2::splat(SHARED_SIDE) } else { size };
        let is_shared = page_size != size || size == UVec2::splat(SHARED_SIDE);
        let has_room = |page: &Page| {
            is_shared && page.size == page_size && page.layers.len() + 2 <= MAX_LAYERS
        };
        let pages = &mut self.pages;
        let index = pages.iter().position(has_room).unwrap_or_else(|| {
            let free = pages.iter().position(|page| page.layers.is_empty()).unwrap_or(pages.len());
            pages.resize_with(pages.len().max(free + 1), Page::default);
            pages[free].size = page_size;
            free
        });

        let mut placement = Placement { page: index, corners: [[0; 3]; 2] };
        let mut blocks = Vec::new();
        for (corner, size) in placement.corners.iter_mut().zip([size].into_iter().chain(tail)) {
            let (layer, block) = allocate(&mut pages[index].layers, page_size, size)?;
            *corner = [block.rectangle.min.x as u32, block.rectangle.min.y as u32, layer as u32];
            blocks.push((layer, block.id));
        }
        self.residents.insert(key, Resident { image: image.identity().watch(), placement, blocks });
        Ok(placement)
    }

    /// Places the smallest level of the image that is at least this many pixels large.
    pub fn patch(&mut self, gpu: &Gpu, image: &Image, pixels: Vec2) -> Result<Patch, Error> {
        let Placement { page, corners } = self.place(gpu, image, Form::Filtered)?;
        let shrinkage = (image.size().as_vec2() / pixels).min_element();
        let level = (shrinkage.log2() as u32).min(top_level(image.whole()));
        let [x, y, layer] = corners[level.min(1) as usize];
        let corner = uvec2(x + mips::level_offset(image.size().x, level.max(1)), y);
        Ok(Patch { page, corner, size: image.size() >> level, layer })
    }

    /// Makes sure that a placed image is on the device. Call it once all are placed.
    pub fn upload(&mut self, gpu: &mut Gpu, image: &Image, form: Form) {
        let key = (image.identity().number(), form);
        let Placement { page, corners: [base, [x, y, layer]] } = self.residents[&key].placement;
        let page = &mut self.pages[page];
        let texture = page.make_texture(gpu);
        if self.uploaded.insert(key, page.generation) == Some(page.generation) {
            return;
        }
        let (first, smaller) = match form {
            Form::Exact => return gpu.write_texture(&texture, base, image.size(), image.rgba()),
            Form::Filtered => (mips::premultiplied(image), mips::smaller_levels(image)),
            Form::Normals => mips::normal_levels(image),
        };
        gpu.write_texture(&texture, base, image.size(), &first);
        for (level, (size, bytes)) in (1..).zip(smaller) {
            let x = x + mips::level_offset(image.size().x, level);
            gpu.write_texture(&texture, [x, y, layer], size, &bytes);
        }
    }

    /// The texture of a page, or a blank one.
    pub fn texture(&mut self, gpu: &mut Gpu, page: Option<usize>) -> wgpu::TextureView {
        match page {
            Some(page) => self.pages[page].make_texture(gpu),
            None => gpu.black_array.clone(),
        }
    }

    /// The bind group of a page, or of a blank one for drawings without an image.
    pub fn bind(&mut self, gpu: &mut Gpu, page: Option<usize>) -> wgpu::BindGroup {
        let texture = self.texture(gpu, page);
        let bindings = page.map_or(&mut self.blank, |page| &mut self.pages[page].bindings);
        bindings.bind(gpu, "atlas", &self.layout, &[(&texture).into()])
    }
}

impl Page {
    /// A texture with room for every layer. Views that were prepared earlier keep the old one.
    fn make_texture(&mut self, gpu: &mut Gpu) -> wgpu::TextureView {
        let layers = self.layers.len().next_power_of_two() as u32;
        self.texture.take_if(|view| view.texture().depth_or_array_layers() < layers);
        let texture = self.texture.get_or_insert_with(|| {
            self.generation += 1;
            gpu.texture(
                "atlas",
                self.size,
                Some(layers),
                wgpu::TextureFormat::Rgba8Unorm,
                Gpu::UPLOADED,
            )
        });
        texture.clone()
    }
}

/// Finds room in the first layer that has it, adding one if need be.
pub(crate) fn allocate(
    layers: &mut Vec<AtlasAllocator>,
    layer_size: UVec2,
    size: UVec2,
) -> Result<(usize, etagere::Allocation), Error> {
    let [room, wanted] = [layer_size, size].map(|size| size2(size.x as i32, size.y as i32));
    if let Some(found) = (0..)
        .zip(layers.iter_mut())
        .find_map(|(index, layer)| Some((index, layer.allocate(wanted)?)))
    {
        return Ok(found);
    }
    let index = layers.len();
    let block = layers.push_mut(AtlasAllocator::new(room)).allocate(wanted);
    let [amount, limit] = [size, layer_size].map(|size| size.max_element().into());
    Ok((
        index,
        block.ok_or(Error::TooLarge {
            what: "the longer side of a block in an atlas",
            amount,
            limit,
        })?,
    ))
}
