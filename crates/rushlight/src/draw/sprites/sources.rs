//! The rectangles of images and maps that a frame's drawings sample.

use bytemuck::Zeroable;
use glam::Vec2;
use rushlight_core::{Camera, Coverage, Filter, ImageId, Surface, SurfaceId, TexelRect, TilesetId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{SpriteContext, features::*, records::Source};
use crate::{
    Error,
    gpu::atlas::{self, Form},
};

/// A rectangle of an image, and how it is sampled.
pub(super) type SourceKey = (ImageId, TexelRect, u32);

/// A tileset, its filter, whether it is turned, and the bits of a cell's area unless that is a box.
pub(super) type KindsKey = (TilesetId, Filter, bool, Option<u32>);

/// The atlas pages of a normal, a specular and an emissive map.
pub(super) type MapPages = [Option<u32>; 3];

/// A surface's three sources.
#[derive(Clone, Copy, Default)]
pub(super) struct Maps {
    /// One more than the place of the first, or 0 without a surface.
    pub first: u32,
    pub features: u32,
    pub pages: MapPages,
}

/// A tileset's sources as one frame sees them.
#[derive(Clone, Default)]
pub(super) struct Kinds {
    pub first_source: u32,
    pub features: u32,
    /// The pages of the images and the maps, for each draw that a layer takes.
    pub passes: Vec<(usize, MapPages)>,
    /// How far a tile can reach from its cell's corner.
    pub reach: f32,
}

/// How a picture is drawn: its size in pixels, its filter and whether it is turned.
pub(super) type Look = (Vec2, Filter, bool);

#[derive(Default)]
pub(super) struct Sources {
    pub list: Vec<Source>,
    /// For those of sprites: the share of the rect that is filled, if it could be a tile of a floor.
    tile_shares: Vec<f32>,
    pub images: FxHashSet<(ImageId, Form)>,
    latest: Option<(SourceKey, u32)>,
    of_sprites: FxHashMap<SourceKey, u32>,
    maps: FxHashMap<(SurfaceId, [Option<SourceKey>; 3]), Maps>,
    tilesets: FxHashMap<KindsKey, Kinds>,
}

impl Sources {
    pub fn clear(&mut self) {
        self.list.clear();
        self.tile_shares.clear();
        self.images.clear();
        self.latest = None;
        self.of_sprites.clear();
        self.maps.clear();
        self.tilesets.clear();
    }

    #[inline]
    pub fn of_sprite(&mut self, context: &mut SpriteContext, key: SourceKey) -> Result<u32, Error> {
        match self.latest {
            Some((latest, source)) if latest == key => Ok(source),
            _ => {
                let source = self.look_up(context, key)?;
                Ok(self.latest.insert((key, source)).1)
            }
        }
    }

    fn look_up(&mut self, context: &mut SpriteContext, key: SourceKey) -> Result<u32, Error> {
        if let Some(&source) = self.of_sprites.get(&key) {
            return Ok(source);
        }
        let index = self.list.len() as u32;
        let Coverage { alpha, share, is_symmetric } = coverage_of(context, key);
        let source = self.place(context, key, form_for(key.2))?;
        self.list.push(Source { inner_alpha: alpha, ..source });
        self.tile_shares.resize(index as usize, 0.0);
        self.tile_shares.push(if is_symmetric { share } else { 0.0 });
        self.of_sprites.insert(key, index);
        Ok(index)
    }

    /// Whether a floor of such sprites would show seams. An upright box has hard edges.
    #[inline]
    pub fn shows_seams(&self, source: u32, is_turned: bool) -> bool {
        let share = self.tile_shares[source as usize];
        // A diamond fills half of its box.
        share > 0.45 && (is_turned || share < 1.0 && self.list[source as usize].inner_alpha > 0)
    }

    /// The maps that go with a part of an image, or with a solid rectangle.
    pub fn maps(
        &mut self,
        context: &mut SpriteContext,
        id: SurfaceId,
        picture: Option<(ImageId, TexelRect)>,
        (pixels, filter, is_turned): Look,
    ) -> Result<Maps, Error> {
        let assets = context.assets;
        let Some(surface) = context.frame.surface(id, assets) else { return Ok(Maps::default()) };
        let keys = surface.maps().map(|map| {
            let rect = Surface::rect_in(&assets.images[map?], picture, assets);
            Some((map?, rect, context.sampling(rect, pixels, filter, is_turned)))
        });
        if let Some(&maps) = self.maps.get(&(id, keys)) {
            return Ok(maps);
        }
        let mut maps = Maps { first: self.list.len() as u32 + 1, ..Maps::default() };
        let kinds = [
            (NORMALS, Form::Normals, surface.normal_strength),
            (SPECULAR, Form::Filtered, surface.specular_strength),
            (GLOWS | EMISSIVE, Form::Filtered, surface.emissive_strength),
        ];
        for ((key, (features, form, strength)), page) in
            keys.into_iter().zip(kinds).zip(&mut maps.pages)
        {
            let mut source = Source::zeroed();
            if let Some(key @ (.., sampling)) = key {
                source = self.place(context, key, form)?;
                source.tile[0] = Vec2::new(strength, surface.shininess);
                *page = Some(source.page);
                maps.features |= features
                    | when(sampling != EXACT, MAPS_FILTERED)
                    | when(sampling & BETWEEN_LEVELS != 0, MAPS_BETWEEN_LEVELS);
            }
            self.list.push(source);
        }
        self.maps.insert((id, keys), maps);
        Ok(maps)
    }

    pub fn kinds(
        &mut self,
        context: &mut SpriteContext,
        key @ (tileset, filter, is_turned, cell_area): KindsKey,
    ) -> Result<Kinds, Error> {
        if let Some(kinds) = self.tilesets.get(&key) {
            return Ok(kinds.clone());
        }
        let tileset = &context.assets.tilesets[tileset];
        let first = self.list.len();
        self.list.resize(first + tileset.kinds.len(), Source::zeroed());
        let mut kinds = Kinds { first_source: first as u32, ..Kinds::default() };
        for (index, kind) in (first..).zip(&tileset.kinds) {
            let kind = tileset.shown_at(kind, context.frame.time);
            let pixels = kind.size * context.screen.camera.zoom;
            let key =
                (kind.image, kind.rect, context.sampling(kind.rect, pixels, filter, is_turned));
            let source = self.place(context, key, form_for(key.2))?;
            // Cells that are no boxes meet where their pictures' alpha ends.
            let is_checked = is_turned || cell_area.is_some();
            let Coverage { alpha, share, .. } =
                if is_checked { coverage_of(context, key) } else { Coverage::default() };
            let fills = |cell| share * kind.size.element_product() > 0.8 * f32::from_bits(cell);
            let features = key.2
                | when(alpha > 0 && cell_area.is_some_and(fills), abutting(key.2))
                | when(is_turned && share == 1.0, ABUTS);
            let (picture, look) = (Some((kind.image, kind.rect)), (pixels, filter, is_turned));
            let maps = kind.surface.map(|surface| self.maps(context, surface, picture, look));
            let maps = maps.transpose()?.unwrap_or_default();
            self.list[index] = Source {
                inner_alpha: alpha,
                features_and_maps: packed(features, maps.first),
                page: kinds.pass_for(source.page as usize, maps.pages) as u32,
                tile: [kind.size, kind.offset],
                ..source
            };
            kinds.features |= features | maps.features;
            kinds.reach = kinds.reach.max(kind.reach());
        }
        self.tilesets.insert(key, kinds.clone());
        Ok(kinds)
    }

    fn place(
        &mut self,
        context: &mut SpriteContext,
        (id, rect, features): SourceKey,
        form: Form,
    ) -> Result<Source, Error> {
        let image = &context.assets.images[id];
        let placement = context.atlas.place(context.gpu, image, form)?;
        self.images.insert((id, form));
        Ok(Source {
            corners: placement.corners.map(|[x, y, _]| [x as u16, y as u16]),
            rect: [rect.min, rect.size].map(|pair| pair.as_u16vec2().to_array()),
            layers: placement.corners.map(|[.., layer]| layer as u16),
            image_width: image.size().x as u16,
            top_level: if features & SHRUNK == 0 { 0 } else { atlas::top_level(rect) as u8 },
            inner_alpha: 0,
            features_and_maps: packed(features, 0),
            page: placement.page as u32,
            tile: [Vec2::ZERO; 2],
        })
    }
}

impl Kinds {
    /// The draw that can take a tile from these pages.
    fn pass_for(&mut self, page: usize, maps: MapPages) -> usize {
        let mut passes = self.passes.iter_mut();
        let found = passes.position(|(its, pages)| *its == page && join_pages(pages, maps));
        found.unwrap_or_else(|| {
            self.passes.push((page, maps));
            self.passes.len() - 1
        })
    }
}

/// Whether one draw can bind what both need.
#[inline]
pub(super) fn agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a == b)
}

/// Adds to a draw's pages if they agree, and says whether they did.
#[inline]
pub(super) fn join_pages(pages: &mut MapPages, more: MapPages) -> bool {
    let agrees = (0..pages.len()).all(|map| agree(pages[map], more[map]));
    if agrees {
        *pages = std::array::from_fn(|map| pages[map].or(more[map]));
    }
    agrees
}

/// Texels that lie on whole pixels leave no seam.
fn coverage_of(context: &SpriteContext, (image, rect, sampling): SourceKey) -> Coverage {
    let Camera { zoom, rotation, .. } = context.screen.camera;
    match sampling == EXACT && zoom.fract() == 0.0 && rotation % 90.0 == 0.0 {
        true => Coverage::default(),
        false => context.assets.images[image].coverage(rect),
    }
}

fn form_for(sampling: u32) -> Form {
    if sampling == EXACT { Form::Exact } else { Form::Filtered }
}
