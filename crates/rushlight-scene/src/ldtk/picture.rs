//! Cuts part of an image into the sprites that fill a box. Each axis is worked out on its own.

use glam::{Vec2, vec2};
use rushlight_core::{ImageId, Sprite, TexelRect};

use super::{Reader, json::TileMode};
use crate::{
    error::{Place, Result},
    limits,
    tiled::{Object, Shape},
};

/// Along one axis, `texels` from `start` in an image are drawn over `length` from `at`.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: f32,
    pub texels: f32,
    pub at: f32,
    pub length: f32,
}

impl Span {
    /// At a scale of its own, sharing its pivot with the box.
    fn scaled(self, scale: f32, pivot: f32) -> Self {
        let length = self.texels * scale;
        Self { at: self.at + (self.length - length) * pivot, length, ..self }
    }

    /// The same, cut off at the box's edges.
    fn cropped(self, scale: f32, pivot: f32) -> Self {
        let texels = self.texels.min(self.length / scale);
        Self { start: self.start + (self.texels - texels) * pivot, texels, ..self }
            .scaled(scale, pivot)
    }

    /// Copies at their own size that fill the box, one of which shares its pivot.
    pub fn repeated(self, pivot: f32) -> Vec<Self> {
        if self.texels < 1.0 {
            return Vec::new();
        }
        let first = -((self.texels - self.length) * pivot).round().rem_euclid(self.texels);
        let copies = (0..=limits::LDTK_SPRITES).map(|copy| first + copy as f32 * self.texels);
        let cut = |from: f32| {
            let at = from.max(0.0);
            let length = (from + self.texels).min(self.length) - at;
            Self { start: self.start + at - from, texels: length, at: self.at + at, length }
        };
        copies.take_while(|&from| from < self.length).map(cut).collect()
    }

    /// Two borders at their own size, with the middle repeated between them.
    fn sliced(self, [before, after]: [f32; 2]) -> Vec<Self> {
        let (texels, length) = (self.texels - before - after, self.length - before - after);
        let middle = Self { start: self.start + before, texels, at: self.at + before, length };
        let border = |side, pivot| Self { length: side, ..self }.cropped(1.0, pivot);
        let last = Self { at: middle.at + length, ..border(after, 1.0) };
        [vec![border(before, 0.0), last], middle.repeated(0.0)].concat()
    }
}

/// The spans of `rect` in a box of `size` at the origin. `borders` are top, right, bottom, left.
pub(super) fn fitted(
    rect: TexelRect,
    size: Vec2,
    pivot: Vec2,
    fit: TileMode,
    borders: &[u16],
) -> [Vec<Span>; 2] {
    let (start, texels) = (rect.min.as_vec2(), rect.size.as_vec2());
    let stretch = size / texels;
    let border = |side: usize| borders.get(side).copied().map_or(0.0, f32::from);
    [(0, [3, 1]), (1, [0, 2])].map(|(axis, sides)| {
        let whole = Span { start: start[axis], texels: texels[axis], at: 0.0, length: size[axis] };
        match fit {
            TileMode::Stretch => vec![whole],
            TileMode::FitInside => vec![whole.scaled(stretch.min_element(), pivot[axis])],
            TileMode::FullSizeUncropped => vec![whole.scaled(1.0, pivot[axis])],
            TileMode::Cover => vec![whole.cropped(stretch.max_element(), pivot[axis])],
            TileMode::FullSizeCropped => vec![whole.cropped(1.0, pivot[axis])],
            TileMode::Repeat => whole.repeated(0.0),
            TileMode::NineSlice => whole.sliced(sides.map(border)),
        }
    })
}

/// An object that only draws a sprite.
pub(super) fn object(sprite: Sprite, place: &Place) -> Object {
    Object { pictures: vec![sprite], ..Object::new(Shape::Picture, sprite.position, place) }
}

impl Reader<'_> {
    /// A sprite for each pair of spans.
    pub(super) fn cut(
        &mut self,
        image: ImageId,
        [across, down]: &[Vec<Span>; 2],
        place: &Place,
    ) -> Result<Vec<Sprite>> {
        self.pieces = self.pieces.saturating_add(across.len().saturating_mul(down.len()));
        if self.pieces > limits::LDTK_SPRITES {
            let most = limits::LDTK_SPRITES;
            let cause = format!("with this, entities and backgrounds take over {most} sprites");
            return Err(place.error(cause).help("repeat a larger tile, or show one `level`"));
        }
        let whole = self.files.assets.images[image].size();
        let mut sprites = Vec::new();
        for (x, y) in down.iter().flat_map(|y| across.iter().map(move |x| (x, y))) {
            let size = vec2(x.length, y.length);
            if !size.cmpgt(Vec2::ZERO).all() {
                continue;
            }
            let min = vec2(x.start, y.start).round().as_uvec2();
            // Rounding both ends up could pass the image's edge.
            let texels = (vec2(x.texels, y.texels) - 0.01).round().max(Vec2::ONE).as_uvec2();
            let rect = TexelRect { min, size: texels };
            if !rect.fits(whole) {
                let cause = format!("this shows more than its {}×{} image has", whole.x, whole.y);
                return Err(place.error(cause).help("check that the image has not shrunk"));
            }
            let whole = Sprite::new(image, vec2(x.at, y.at));
            sprites.push(Sprite { rect: Some(rect), size: Some(size), ..whole });
        }
        Ok(sprites)
    }
}
