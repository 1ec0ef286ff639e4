//! Sorts and culls a frame's drawings, and packs them into as few draws as their order allows.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::{Vec2, vec2};
use rushlight_core::{
    AlphaMode, Assets, Blend, Drawing, ImageId, Layout, PlacedTiles, Rect, Sprite, Strip, Style,
    TexelRect, TileLayerId, TileSprite,
};

use super::{
    SpriteContext,
    abutting::{Abutting, Candidate},
    features::*,
    records::{Extra, Quad, StripInView},
    sources::{Look, MapPages, Maps, Sources, agree, join_pages},
    standing::{Origin, Standing},
};
use crate::{Error, gpu::atlas::Form, screen::Screen};

/// Drawings that one draw can take.
pub(super) struct Run {
    /// `Over` stands for all the modes that share its blend state.
    pub blend: Blend,
    pub features: u32,
    pub page: Option<usize>,
    pub maps: MapPages,
    /// Which light buffer it takes.
    pub buffer: Option<usize>,
    /// With a layer, `items` are strips. Otherwise they are quads.
    pub layer: Option<TileLayerId>,
    pub items: Range<u32>,
    /// The greatest `z` of a flare that it hides, or negative infinity.
    pub hides_up_to: f32,
}

#[derive(Default)]
pub(super) struct Batch {
    pub quads: Vec<Quad>,
    /// One for each quad, or none if no sprite has maps or stands.
    pub extras: Vec<Extra>,
    pub sources: Sources,
    pub strips: Vec<StripInView>,
    pub runs: Vec<Run>,
    pub standing: Vec<Standing>,
    /// The indices of the drawings that were left out for the overlay.
    pub overlay: Vec<u32>,
    abutting: Abutting,
    /// Whether some drawing's colour or blend mode mixes it with what is behind it.
    has_mixing_style: bool,
    /// The tiles that are drawn as sprites.
    pub tiles: Vec<TileSprite>,
    /// Each drawing's depth, its index, and for one of those tiles, one more than its own.
    order: Vec<(u64, u32, u32)>,
    /// Whether the last frame listed its drawings in their order.
    was_in_order: bool,
}

impl Batch {
    pub fn fill(&mut self, context: &mut SpriteContext) -> Result<(), Error> {
        if !(self.was_in_order && self.add_as_listed(context)?) {
            self.add_sorted(context)?;
        }
        if self.abutting.mark(&mut self.quads) {
            for run in self.runs.iter_mut().filter(|run| run.layer.is_none()) {
                let quads = &self.quads[run.items.start as usize..run.items.end as usize];
                run.features |=
                    packed(quads.iter().fold(0, |all, it| all | it.features_and_source), 0);
            }
        }
        if !self.extras.is_empty() {
            self.extras.resize(self.quads.len(), Extra::zeroed());
        }
        let what = "the number of different source rectangles and tile kinds in view";
        Error::check_size(what, self.sources.list.len() as u64, 1 << (u32::BITS - BITS))
    }

    fn clear(&mut self) {
        self.quads.clear();
        self.extras.clear();
        self.sources.clear();
        self.strips.clear();
        self.runs.clear();
        self.overlay.clear();
        self.abutting.clear();
        self.standing.clear();
        self.tiles.clear();
        self.has_mixing_style = false;
    }

    /// Reads a crowd from memory only once, but gives up if it turns out to need sorting.
    fn add_as_listed(&mut self, context: &mut SpriteContext) -> Result<bool, Error> {
        self.clear();
        let mut last = 0;
        for (drawing, index) in context.frame.drawings.iter().zip(0..) {
            let is_split = matches!(drawing, Drawing::Tiles(it) if context.takes_tiles_singly(it));
            let key = drawing.depth_key();
            if is_split || key < std::mem::replace(&mut last, key) {
                return Ok(false);
            }
            self.add(context, drawing, index)?;
        }
        Ok(true)
    }

    fn add_sorted(&mut self, context: &mut SpriteContext) -> Result<(), Error> {
        self.clear();
        let (drawings, mut order) = (&context.frame.drawings, std::mem::take(&mut self.order));
        order.clear();
        let mut is_whole = true;
        for (drawing, index) in drawings.iter().zip(0..) {
            match drawing {
                Drawing::Tiles(tiles) if context.takes_tiles_singly(tiles) => {
                    is_whole = false;
                    self.take_singly(context, tiles, index, &mut order);
                }
                _ => order.push((drawing.depth_key(), index, 0)),
            }
        }
        self.was_in_order = is_whole && order.is_sorted();
        order.sort_unstable();
        for &(_, index, tile) in &order {
            match tile.checked_sub(1) {
                Some(tile) => {
                    let sprite = self.tiles[tile as usize].sprite;
                    self.add_sprite(context, &sprite, Origin::Tile(tile))?;
                }
                None => self.add(context, &drawings[index as usize], index)?,
            }
        }
        self.order = order;
        Ok(())
    }

    #[inline]
    fn add(
        &mut self,
        context: &mut SpriteContext,
        drawing: &Drawing,
        index: u32,
    ) -> Result<(), Error> {
        match drawing {
            _ if drawing.style().overlay => self.overlay.push(index),
            Drawing::Sprite(sprite) => self.add_sprite(context, sprite, Origin::Drawing(index))?,
            Drawing::Tiles(tiles) => self.add_tiles(context, tiles)?,
        }
        Ok(())
    }

    /// Lists a layer's tiles in view, each as a drawing of its own.
    fn take_singly(
        &mut self,
        &SpriteContext { screen, frame, assets, .. }: &SpriteContext,
        tiles: &PlacedTiles,
        index: u32,
        order: &mut Vec<(u64, u32, u32)>,
    ) {
        let area = screen.visible.moved(-screen.parallax_shift(frame, tiles.style.parallax));
        tiles.visit_sprites(assets, frame.time, area, |tile| {
            order.push((
                Drawing::Sprite(tile.sprite).depth_key(),
                index,
                self.tiles.len() as u32 + 1,
            ));
            self.tiles.push(tile);
        });
    }

    /// Whether every pixel of every drawing either covers what is behind it or leaves it.
    pub fn is_cut_out(&self, assets: &Assets) -> bool {
        let is_hard = |&(image, form): &(ImageId, Form)| match form {
            Form::Exact => !assets.images[image].has_partial_alpha(),
            Form::Filtered => assets.images[image].alpha_mode() == AlphaMode::Opaque,
            Form::Normals => true,
        };
        !self.has_mixing_style
            && self.runs.iter().all(|run| run.features & SOFT_EDGES == 0)
            && self.sources.images.iter().all(is_hard)
    }

    #[inline]
    fn add_sprite(
        &mut self,
        context: &mut SpriteContext,
        sprite: &Sprite,
        origin: Origin,
    ) -> Result<(), Error> {
        let SpriteContext { screen, frame, assets, .. } = *context;
        let style = &sprite.style;
        let (image, size) = sprite.picture_and_size(assets);
        let view_from_sprite = screen.view_from_world * sprite.world_from_sprite();
        let shift = screen.parallax_shift(frame, style.parallax);
        let pivot = screen.pixel(screen.place_of(sprite) - screen.camera.center + shift);
        let corner =
            pivot - view_from_sprite * sprite.origin - screen.view_from_world.y_axis * sprite.lift;
        let (across, down) = (view_from_sprite.x_axis * size.x, view_from_sprite.y_axis * size.y);
        let bounds = Rect {
            min: corner + across.min(Vec2::ZERO) + down.min(Vec2::ZERO),
            max: corner + across.max(Vec2::ZERO) + down.max(Vec2::ZERO),
        };
        let is_aslant = is_turned(across) || is_turned(down);
        let is_turned = is_aslant && !frame.pixel_art;
        if across.perp_dot(down) == 0.0 || !holds_a_pixel(bounds, is_turned, screen) {
            let view = screen.bounds();
            if !bounds.overlaps(view) && bounds.grown(bounds.size().max_element()).overlaps(view) {
                self.abutting.add_unseen(Candidate { corner, across, down, quad: None });
            }
            return Ok(());
        }

        let stands = (sprite.stands() || sprite.rim > 0.0) && !context.lies_flat;
        let buffer = context.buffer_for(style, stands);
        let stands = stands && (buffer.is_some() || context.veil.is_some() && sprite.stands());
        let mut features = context.style_features(style, buffer)
            | when(is_aslant, if is_turned { SOFT_EDGES } else { ABUTS });
        let pixels = size * sprite.scale.abs() * screen.camera.zoom;
        let (mut source, mut page, mut may_show_seams) = (0, None, is_turned);
        if let Some((image, rect)) = image {
            let key = (image, rect, context.sampling(rect, pixels, style.filter, is_turned));
            source = self.sources.of_sprite(context, key)?;
            features |= key.2;
            page = Some(self.sources.list[source as usize].page as usize);
            may_show_seams = self.sources.shows_seams(source, is_turned);
        } else {
            features |= SOLID;
        }

        self.has_mixing_style |= mixes(style);
        let index = self.quads.len() as u32;
        self.quads.push(Quad {
            corner,
            across,
            down,
            ..Quad::styled(style, frame, features, source)
        });
        if may_show_seams {
            self.abutting.add(Candidate { corner, across, down, quad: Some(index) }, source);
        }
        let mut maps = None;
        if sprite.surface.is_some() || stands {
            let look = (pixels, style.filter, is_turned);
            let found = self.add_extra(context, sprite, image, look, stands)?;
            features |= under_light(found.features, buffer) | when(stands, STANDS);
            maps = Some(found.pages);
            self.standing.extend(stands.then_some(Standing { origin, quad: index, pivot }));
        }
        let (blend, hides_up_to) = (blend_state(style.blend), context.flare_behind(style));
        if let Some(run) = self.runs.last_mut()
            && run.layer.is_none()
            && run.blend == blend
            && run.hides_up_to == hides_up_to
            && run.items.end == index
            && agree(run.page, page)
            && agree(run.buffer, buffer)
            && maps.is_none_or(|maps| join_pages(&mut run.maps, maps))
        {
            run.items.end += 1;
            run.features |= features;
            run.page = run.page.or(page);
            run.buffer = run.buffer.or(buffer);
        } else {
            let (maps, items) = (maps.unwrap_or_default(), index..index + 1);
            self.runs.push(Run {
                blend,
                features,
                page,
                maps,
                buffer,
                layer: None,
                items,
                hides_up_to,
            });
        }
        Ok(())
    }

    /// Gives the latest quad its maps, and room for its panel.
    #[inline(never)]
    fn add_extra(
        &mut self,
        context: &mut SpriteContext,
        sprite: &Sprite,
        picture: Option<(ImageId, TexelRect)>,
        look: Look,
        stands: bool,
    ) -> Result<Maps, Error> {
        let maps = sprite.surface.map(|surface| self.sources.maps(context, surface, picture, look));
        let maps = maps.transpose()?.unwrap_or_default();
        self.extras.resize(self.quads.len() - 1, Extra::zeroed());
        let stance_and_maps = u32::from(stands) | maps.first << 1;
        self.extras.push(Extra { stance_and_maps, ..Extra::zeroed() });
        Ok(maps)
    }

    fn add_tiles(&mut self, context: &mut SpriteContext, tiles: &PlacedTiles) -> Result<(), Error> {
        let SpriteContext { screen, frame, assets, .. } = *context;
        let (layer, style) = (&assets.tile_layers[tiles.layer], &tiles.style);
        let is_turned = layer.has_turned_tiles() || screen.camera.rotation % 90.0 != 0.0;
        let (lattice, cell_height) = (layer.grid().lattice(), layer.grid().cell_size.y);
        let has_boxes = matches!(layer.grid().layout, Layout::Orthogonal { .. });
        let cell_area = lattice.column_step.perp_dot(lattice.row_step).abs();
        let cell_area = (!has_boxes).then_some(cell_area.to_bits());
        let kinds =
            self.sources.kinds(context, (layer.tileset(), style.filter, is_turned, cell_area))?;
        let origin = tiles.position + screen.parallax_shift(frame, style.parallax);
        let to_foot = vec2(0.0, cell_height);
        let area = screen.visible.moved(-origin - to_foot).grown(kinds.reach);
        let from_center =
            (origin.as_dvec2() + to_foot.as_dvec2()) - screen.camera.center.as_dvec2();

        self.has_mixing_style |= mixes(style);
        let quad = self.quads.len() as u32;
        let buffer = context.buffer_for(style, false);
        let features = context.style_features(style, buffer);
        self.quads.push(Quad {
            corner: screen.view_from_world * lattice.column_step,
            across: screen.view_from_world.x_axis,
            down: screen.view_from_world.y_axis,
            ..Quad::styled(style, frame, features, kinds.first_source)
        });
        // Tiles whose images lie in different pages are drawn page by page.
        for (pass, &(page, maps)) in (0_u32..).zip(&kinds.passes) {
            let first = self.strips.len() as u32;
            layer.visit_strips_in(area, |strip| {
                let corner = from_center + lattice.position(layer.strips()[strip].first_slot);
                self.strips.push(StripInView {
                    corner: screen.pixel(corner.as_vec2()),
                    strip: strip as u32,
                    quad_and_pass: quad | pass << 24,
                });
            });
            let items = first..self.strips.len() as u32;
            if !items.is_empty() {
                self.runs.push(Run {
                    blend: blend_state(style.blend),
                    features: features | under_light(kinds.features, buffer),
                    page: Some(page),
                    maps,
                    buffer,
                    layer: Some(tiles.layer),
                    items,
                    hides_up_to: context.flare_behind(style),
                });
            }
        }
        Ok(())
    }
}

impl Run {
    /// The quads that it draws. Every slot of a strip is one.
    pub fn quads(&self) -> Range<u32> {
        let each = if self.layer.is_some() { Strip::LENGTH as u32 } else { 1 };
        self.items.start * each..self.items.end * each
    }
}

/// Without light, normals and highlights change nothing.
fn under_light(features: u32, buffer: Option<usize>) -> u32 {
    features & !when(buffer.is_none(), NORMALS | SPECULAR)
}

fn mixes(style: &Style) -> bool {
    style.blend != Blend::ScreenDoor && (style.blend != Blend::Over || style.color.a < 1.0)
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
    // Adding this rounds to a whole number, several times faster than a cast.
    const ROUNDER: f32 = (1 << 23) as f32;
    (seen.min + ROUNDER).cmplt(seen.max + ROUNDER).all()
}
