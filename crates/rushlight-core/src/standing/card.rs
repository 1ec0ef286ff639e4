//! The shadow of a standing picture.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec3};

use super::Stencil;
use crate::{Assets, Rect, Sprite};

/// A card that is this many times as wide as it is tall is a fence, and does not turn.
const LONG: f32 = 3.0;

/// The opaque texels of a standing sprite, as [`Occluder::of_sprite`](crate::Occluder::of_sprite)
/// gives them.
///
/// For each light it turns about the upright through its foot until it faces that light, and casts
/// its silhouette from there. A fence does not turn: neither cards that abut in a row, nor one that
/// is over three times as wide as it is tall.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// The middle of its base line, in the world.
    pub foot: Vec2,
    pub(crate) stencil: Arc<Stencil>,
    /// Where the stencil's cells are drawn, from the foot.
    pub(crate) offset_from_cell: Affine2,
    /// It is an upper tile of a column, whose lowest texels are another card's.
    pub(crate) is_aloft: bool,
}

/// What it takes to follow a ray through a card, which the device reads as it is.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
#[doc(hidden)]
pub struct CardRecord {
    /// The steps among the stencil's cells for one unit to the right, and for one up.
    pub axes: [Vec2; 2],
    /// The foot among the cells.
    pub origin: Vec2,
    /// The stencil's first texel on the device, which the renderer fills in.
    pub stencil: u32,
    /// As [`Stencil::packed_size`].
    pub size: u32,
    /// The share of each channel that an opaque texel lets through.
    pub tint: Vec3,
    /// The height of the row of texels that it is planted with.
    pub lowest: f32,
    padding: [u32; 4],
}

impl Card {
    /// The sprite must be valid. Its foot is measured from its position.
    #[inline]
    pub(crate) fn of(sprite: &Sprite, foot: Vec2, assets: &Assets) -> Self {
        let (stencil, offset_from_cell) =
            sprite.stencil(sprite.picture_and_size(assets).0, assets, foot);
        Self { foot: sprite.position + foot, stencil, offset_from_cell, is_aloft: false }
    }

    /// Its opaque texels.
    #[doc(hidden)]
    pub fn stencil(&self) -> &Arc<Stencil> {
        &self.stencil
    }

    /// A box around its opaque texels as they are drawn, from the foot.
    #[inline]
    pub(crate) fn extent(&self) -> Rect {
        let (matrix, half) = (self.offset_from_cell.matrix2, self.stencil.size.as_vec2() / 2.0);
        let (middle, reach) = (self.offset_from_cell.transform_point2(half), matrix.abs() * half);
        Rect { min: middle - reach, max: middle + reach }
    }

    /// How far it reaches from its foot as it turns.
    #[inline]
    pub(crate) fn radius(&self) -> f32 {
        let Rect { min, max } = self.extent();
        max.x.max(-min.x)
    }

    /// Whether any of it is above the ground.
    pub(crate) fn is_there(&self) -> bool {
        self.offset_from_cell.matrix2.determinant().abs() > 1e-12 && self.extent().min.y < 0.0
    }

    /// It must be [there](Self::is_there).
    pub(crate) fn record(&self, tint: Vec3) -> CardRecord {
        let Affine2 { matrix2, translation: origin } = self.offset_from_cell.inverse();
        let half_cell = self.offset_from_cell.matrix2.row(1).abs().element_sum() / 2.0;
        let planted = 2.0 * half_cell * self.stencil.planted as f32 - self.extent().max.y;
        CardRecord {
            axes: [matrix2.x_axis, -matrix2.y_axis],
            origin,
            size: self.stencil.packed_size(),
            tint,
            lowest: if self.is_aloft { 0.0 } else { planted }.max(0.0) + half_cell,
            ..Zeroable::zeroed()
        }
    }

    /// From where to where it is opaque at a height, or in its lowest texels if those are higher.
    /// Each is a distance to the right of the foot.
    pub(crate) fn opaque_at(&self, height: f32) -> Vec<[f32; 2]> {
        if !self.is_there() {
            return Vec::new();
        }
        let (record, Rect { min, max }) = (self.record(Vec3::ZERO), self.extent());
        let count = ((max.x - min.x) * record.axes[0].length()).round().clamp(1.0, 1024.0);
        let (step, height) = ((max.x - min.x) / count, height.max(record.lowest));
        let mut runs = Vec::<[f32; 2]>::new();
        for index in 0..count as u16 {
            let [left, right] = [index, index + 1].map(|at| min.x + f32::from(at) * step);
            let place = Vec2::new(left.midpoint(right), height);
            if record.covered(&self.stencil, place, Vec2::ZERO) >= 0.5 {
                match runs.last_mut() {
                    Some(run) if run[1] == left => run[1] = right,
                    _ => runs.push([left, right]),
                }
            }
        }
        runs
    }

    /// Where its lowest opaque texels stand in the world, for what knows no heights.
    pub(crate) fn base_lines(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.opaque_at(0.0).into_iter().map(|run| run.map(|x| self.foot + Vec2::X * x))
    }

    /// For each of some cards, whether it abuts another on its base line, or is as long as a row.
    /// Those on one foot count as one, as the tiles of a column must.
    pub(crate) fn in_rows<'a>(cards: impl Iterator<Item = &'a Self>) -> Vec<bool> {
        let mut order: Vec<_> = cards.map(|card| (card.foot, card)).zip(0..).collect();
        order.sort_unstable_by(|a, b| a.0.0.y.total_cmp(&b.0.0.y));
        let mut in_rows = vec![false; order.len()];
        for row in order.chunk_by_mut(|a, b| b.0.0.y - a.0.0.y < 0.01) {
            row.sort_unstable_by(|a, b| a.0.0.x.total_cmp(&b.0.0.x));
            let mut before = (&row[..0], Vec2::ZERO, f32::NEG_INFINITY);
            for column in row.chunk_by(|a, b| b.0.0.x - a.0.0.x < 0.01) {
                let extents = column.iter().map(|((_, card), _)| card.extent());
                let Rect { min, max } = Rect::around(extents.flat_map(|it| [it.min, it.max]));
                let ((foot, card), _) = column[0];
                let gap = (foot.x - before.1.x) + min.x - before.2;
                let abuts = gap.abs() < 0.5 * card.offset_from_cell.matrix2.x_axis.length();
                if abuts || max.x - min.x > LONG * (max.y - min.y) {
                    let members = column.iter().chain(before.0.iter().filter(|_| abuts));
                    members.for_each(|&(_, index)| in_rows[index] = true);
                }
                before = (column, foot, max.x);
            }
        }
        in_rows
    }
}

impl CardRecord {
    /// The opaque share of a box on the card, whose middle is to the right of the foot and above it.
    pub(crate) fn covered(&self, stencil: &Stencil, middle: Vec2, reach: Vec2) -> f32 {
        let [right, up] = self.axes;
        let cell = self.origin + right * middle.x + up * middle.y;
        stencil.covered(cell, right.abs() * reach.x + up.abs() * reach.y)
    }
}
