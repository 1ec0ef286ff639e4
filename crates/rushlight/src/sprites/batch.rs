//! Sorts and culls a frame's drawings, and packs them into as few draws as their order allows.

use std::ops::Range;

use glam::{Vec2, vec2};
use rushlight_core::{
    Blend, Drawing, Filter, ImageId, PlacedTiles, Rect, Sprite, Strip, TexelRect, TileLayerId,
    TilesetId,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Stage,
    features::*,
    records::{Quad, Source, StripInView},
};
use crate::{
    Error,
    atlas::{self, Form},
    screen::Screen,
};

/// Drawings that one draw can take.
pub(super) struct Run {
    /// `Over` stands for all the modes that share its blend state.
    pub blend: Blend,
    pub features: u32,
    pub page: Option<usize>,
    /// With a layer, `items` are strips. Otherwise they are quads.
    pub layer: Option<TileLayerId>,
    pub items: Range<u32>,
    /// The greatest `z` of a flare that it hides, or negative infinity.
    pub hides_up_to: f32,
}

/// A tileset's sources as one frame sees them.
#[derive(Clone)]
struct Kinds {
    first_source: u32,
    features: u32,
    pages: Vec<usize>,
    /// How far a tile can reach from its cell's corner.
    reach: f32,
}

#[derive(Default)]
pub(super) struct Batch {
    pub quads: Vec<Quad>,
    pub sources: Vec<Source>,
    pub strips: Vec<StripInView>,
    pub runs: Vec<Run>,
    pub images: FxHashSet<(ImageId, Form)>,
    order: Vec<(u64, u32)>,
    sprite_sources: FxHashMap<SourceKey, u32>,
    tilesets: FxHashMap<(TilesetId, Filter, bool), Kinds>,
}

type SourceKey = (ImageId, TexelRect, u32);

impl Batch {
    pub fn fill(&mut self, stage: &mut Stage) -> Result<(), Error> {
        self.quads.clear();
        self.sources.clear();
        self.strips.clear();
        self.runs.clear();
        self.images.clear();
        self.sprite_sources.clear();
        self.tilesets.clear();
        let drawings = &stage.frame.drawings;
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend(drawings.iter().map(depth_key).zip(0..));
        order.sort_unstable();
        let mut latest_source = None;
        for &(_, index) in &order {
            match &drawings[index as usize] {
                Drawing::Sprite(sprite) => self.add_sprite(stage, sprite, &mut latest_source)?,
                Drawing::Tiles(tiles) => self.add_tiles(stage, tiles)?,
            }
        }
        self.order = order;
        let what = "the number of different source rectangles and tile kinds in view";
        Error::check_size(what, self.sources.len() as u64, 1 << (u32::BITS - BITS))
    }

    #[inline]
    fn add_sprite(
        &mut self,
        stage: &mut Stage,
        sprite: &Sprite,
        latest_source: &mut Option<(SourceKey, u32)>,
    ) -> Result<(), Error> {
        let Stage { screen, frame, assets, .. } = *stage;
        let style = &sprite.style;
        let image =
            sprite.image.map(|id| (id, sprite.rect.unwrap_or_else(|| assets.images[id].whole())));
        let size = sprite.size.unwrap_or(image.map_or(Vec2::ONE, |(_, rect)| rect.size.as_vec2()));
        let view_from_sprite = screen.view_from_world * sprite.world_from_sprite();
        let shift = screen.parallax_shift(frame, style.parallax);
        let pivot = screen.pixel(sprite.position - screen.camera.center + shift);
        let corner = pivot - view_from_sprite * sprite.origin;
        let (across, down) = (view_from_sprite.x_axis * size.x, view_from_sprite.y_axis * size.y);
        let bounds = Rect {
            min: corner + across.min(Vec2::ZERO) + down.min(Vec2::ZERO),
            max: corner + across.max(Vec2::ZERO) + down.max(Vec2::ZERO),
        };
        let is_turned = !frame.pixel_art && (is_turned(across) || is_turned(down));
        if across.perp_dot(down) == 0.0 || !holds_a_pixel(bounds, is_turned, screen) {
            return Ok(());
        }

        let mut features = stage.style_features(style) | when(is_turned, SOFT_EDGES);
        let (mut source, mut page) = (0, None);
        if let Some((image, rect)) = image {
            let pixels = size * sprite.scale.abs() * screen.camera.zoom;
            let key = (image, rect, stage.sampling(rect, pixels, style.filter, is_turned));
            source = match *latest_source {
                Some((latest, source)) if latest == key => source,
                _ => latest_source.insert((key, self.sprite_source(stage, key)?)).1,
            };
            features |= key.2;
            page = Some(self.sources[source as usize].page as usize);
        } else {
            features |= SOLID;
        }

        let index = self.quads.len() as u32;
        self.quads.push(Quad { corner, across, down, ..Quad::styled(style, features, source) });
        let (blend, hides_up_to) = (blend_state(style.blend), stage.flare_behind(style));
        match self.runs.last_mut() {
            Some(run)
                if run.layer.is_none()
                    && run.blend == blend
                    && run.hides_up_to == hides_up_to
                    && run.items.end == index
                    && run.page.zip(page).is_none_or(|(ours, its)| ours == its) =>
            {
                run.items.end += 1;
                run.features |= features;
                run.page = run.page.or(page);
            }
            _ => {
                self.runs.push(Run {
                    blend,
                    features,
                    page,
                    layer: None,
                    items: index..index + 1,
                    hides_up_to,
                });
            }
        }
        Ok(())
    }

    fn add_tiles(&mut self, stage: &mut Stage, tiles: &PlacedTiles) -> Result<(), Error> {
        let Stage { screen, frame, assets, .. } = *stage;
        let (layer, style) = (&assets.tile_layers[tiles.layer], &tiles.style);
        let is_turned = layer.has_turned_tiles() || screen.camera.rotation % 90.0 != 0.0;
        let kinds = self.kinds(stage, (layer.tileset(), style.filter, is_turned))?;
        let (lattice, cell_height) = (layer.grid().lattice(), layer.grid().cell_size.y);
        let origin = tiles.position + screen.parallax_shift(frame, style.parallax);
        let to_foot = vec2(0.0, cell_height);
        let area = screen.visible.moved(-origin - to_foot).grown(kinds.reach);
        let from_center =
            (origin.as_dvec2() + to_foot.as_dvec2()) - screen.camera.center.as_dvec2();

        let quad = self.quads.len() as u32;
        let features = stage.style_features(style);
        self.quads.push(Quad {
            corner: screen.view_from_world * lattice.column_step,
            across: screen.view_from_world.x_axis,
            down: screen.view_from_world.y_axis,
            ..Quad::styled(style, features, kinds.first_source)
        });
        // Tiles whose images lie in different pages are drawn page by page.
        for &page in &kinds.pages {
            let first = self.strips.len() as u32;
            layer.visit_strips_in(area, |strip| {
                let corner = from_center + lattice.position(layer.strips()[strip].first_slot);
                self.strips.push(StripInView {
                    corner: screen.pixel(corner.as_vec2()),
                    strip: strip as u32,
                    quad_and_page: quad | (page as u32) << 24,
                });
            });
            let items = first..self.strips.len() as u32;
            if !items.is_empty() {
                let (blend, features) = (blend_state(style.blend), features | kinds.features);
                self.runs.push(Run {
                    blend,
                    features,
                    page: Some(page),
                    layer: Some(tiles.layer),
                    items,
                    hides_up_to: stage.flare_behind(style),
                });
            }
        }
        Ok(())
    }

    fn sprite_source(&mut self, stage: &mut Stage, key: SourceKey) -> Result<u32, Error> {
        if let Some(&source) = self.sprite_sources.get(&key) {
            return Ok(source);
        }
        let source = self.sources.len() as u32;
        self.add_source(stage, key, [Vec2::ZERO; 2])?;
        self.sprite_sources.insert(key, source);
        Ok(source)
    }

    fn kinds(&mut self, stage: &mut Stage, key: (TilesetId, Filter, bool)) -> Result<Kinds, Error> {
        if let Some(kinds) = self.tilesets.get(&key) {
            return Ok(kinds.clone());
        }
        let (tileset, filter, is_turned) = (&stage.assets.tilesets[key.0], key.1, key.2);
        let first_source = self.sources.len() as u32;
        let mut kinds = Kinds { first_source, features: 0, pages: Vec::new(), reach: 0.0 };
        for kind in &tileset.kinds {
            let kind = tileset.shown_at(kind, stage.frame.time);
            let features =
                stage.sampling(kind.rect, kind.size * stage.screen.camera.zoom, filter, is_turned);
            let page = self.add_source(
                stage,
                (kind.image, kind.rect, features),
                [kind.size, kind.offset],
            )?;
            kinds.features |= features;
            // A tile that is turned about its centre reaches a little beyond its longer side.
            kinds.reach =
                kinds.reach.max(kind.size.max_element() * 1.25 + kind.offset.abs().max_element());
            if !kinds.pages.contains(&page) {
                kinds.pages.push(page);
            }
        }
        self.tilesets.insert(key, kinds.clone());
        Ok(kinds)
    }

    /// Returns the page that holds it.
    fn add_source(
        &mut self,
        stage: &mut Stage,
        (id, rect, features): SourceKey,
        tile: [Vec2; 2],
    ) -> Result<usize, Error> {
        let image = &stage.assets.images[id];
        let form = if features == EXACT { Form::Exact } else { Form::Filtered };
        let placement = stage.atlas.place(stage.gpu, image, form)?;
        self.images.insert((id, form));
        self.sources.push(Source {
            corners: placement.corners.map(|[x, y, _]| [x as u16, y as u16]),
            rect: [rect.min, rect.size].map(|pair| pair.as_u16vec2().to_array()),
            layers: placement.corners.map(|[.., layer]| layer as u16),
            image_width: image.size().x as u16,
            top_level: if features & SHRUNK == 0 { 0 } else { atlas::top_level(rect) as u16 },
            features,
            page: placement.page as u32,
            tile,
        });
        Ok(placement.page)
    }
}

impl Run {
    /// The quads that it draws. Every slot of a strip is one.
    pub fn quads(&self) -> Range<u32> {
        let each = if self.layer.is_some() { Strip::LENGTH as u32 } else { 1 };
        self.items.start * each..self.items.end * each
    }
}

fn blend_state(blend: Blend) -> Blend {
    if matches!(blend, Blend::Add | Blend::ScreenDoor) { Blend::Over } else { blend }
}

/// Whether an edge strays from the pixel grid by enough to show.
fn is_turned(edge: Vec2) -> bool {
    edge.abs().min_element() > 0.01
}

/// Whether a quad within `bounds` may cover the centre of any pixel in view.
#[inline]
fn holds_a_pixel(bounds: Rect, is_turned: bool, screen: &Screen) -> bool {
    let margin = if is_turned { 1.0 } else { 1.0 / 64.0 };
    let seen = bounds.grown(margin).intersection(screen.bounds());
    (seen.min + 0.5).as_ivec2().cmplt((seen.max + 0.5).as_ivec2()).all()
}

/// Orders drawings by z, then those sorted by y after the rest.
fn depth_key(drawing: &Drawing) -> u64 {
    // Maps floats to integers in the same order. Adding 0 turns -0 into 0.
    let ordered = |value: f32| {
        let bits = (value + 0.0).to_bits();
        u64::from(if bits >> 31 == 0 { bits | 1 << 31 } else { !bits })
    };
    let y = match drawing {
        Drawing::Sprite(sprite) if sprite.sort_by_y => ordered(sprite.position.y),
        _ => 0,
    };
    ordered(drawing.style().z) << 32 | y
}
