//! Cuts tiles off at the edge of their level.

use glam::{IVec2, Vec2, Vec2Swizzles};
use rushlight_core::{Assets, Rect, TexelRect, Tile, TileKind};
use rustc_hash::FxHashMap;

use super::{catalog::Known, layer::Lay};

/// The kinds that are parts of others, by that other, their texels, and their size and offset.
#[derive(Debug, Default)]
pub(super) struct Crops(FxHashMap<(u32, TexelRect, [u32; 4]), u32>);

impl Crops {
    /// The tile, or its part within the layer's clip if it lies across the edge of that.
    pub fn fit(&mut self, known: &Known, lay: &Lay, cell: IVec2, assets: &mut Assets) -> Tile {
        /// Keeps a rounding error from counting as a texel.
        const SLACK: f32 = 1e-3;
        let Some(clip) = lay.clip else { return known.posed };
        let kinds = &mut assets.tilesets[known.kinds].kinds;
        let whole = &kinds[known.posed.kind as usize];
        let layer_from_texel = whole.layer_from_texel(&lay.grid, cell, known.posed);
        let texels = Rect { min: Vec2::ZERO, max: whole.rect.size.as_vec2() };
        let drawn = Rect::around(texels.corners().map(|it| layer_from_texel.transform_point2(it)));
        let shown = drawn.intersection(clip.moved(-lay.nudge));
        if !has_area(shown) || (drawn.size() - shown.size()).max_element() < SLACK {
            return known.posed;
        }

        let texel_from_layer = layer_from_texel.inverse();
        let kept = Rect::around(shown.corners().map(|it| texel_from_layer.transform_point2(it)));
        let min = (kept.min + SLACK).floor().as_uvec2().min(whole.rect.size - 1);
        let max = (kept.max - SLACK).ceil().as_uvec2().clamp(min + 1, whole.rect.size);
        let rect = TexelRect { min: whole.rect.min + min, size: max - min };
        let size = if known.posed.transpose { shown.size().yx() } else { shown.size() };
        let ([.., corner], [.., foot]) = (shown.corners(), lay.grid.cell_bounds(cell).corners());
        let offset = corner - foot;
        let part = TileKind { rect, size, offset, ..whole.clone() };
        let key = (known.posed.kind, rect, [size.x, size.y, offset.x, offset.y].map(f32::to_bits));
        let kind = *self.0.entry(key).or_insert_with(|| {
            kinds.push(part);
            kinds.len() as u32 - 1
        });
        Tile { kind, ..known.posed }
    }
}

impl Lay {
    /// The corners of a cell, or of its part within the clip if it lies across the edge of that.
    pub fn cell_outline(&self, cell: IVec2) -> Vec<Vec2> {
        let part = self.clip.map(|clip| clip.intersection(self.grid.cell_bounds(cell)));
        match part.filter(|&part| has_area(part)) {
            Some(part) => part.corners().into(),
            None => self.grid.cell_outline(cell),
        }
    }
}

fn has_area(rect: Rect) -> bool {
    rect.min.cmplt(rect.max).all()
}
