//! The part of a fog memory that a view shows.

use glam::{DVec2, IVec2, UVec2, Vec2};

use super::{FogMemory, memory::address};
use crate::Rect;

/// A rectangle of a [`FogMemory`] as bytes, smoothed for display.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FogWindow {
    /// The world position of its top left corner.
    pub origin: DVec2,
    /// The side of a texel in world units.
    pub texel: f32,
    /// Width and height in texels.
    pub size: UVec2,
    /// How clearly each texel has been seen, row by row.
    pub levels: Vec<u8>,
}

impl FogMemory {
    /// Fills `window` to cover `area`, with texels of `finest` world units or up to twice that,
    /// but no finer than a cell.
    #[doc(hidden)]
    pub fn fill_window(&self, area: Rect, finest: f32, window: &mut FogWindow) {
        let stride = (finest / self.cell()).log2().ceil().clamp(0.0, 24.0).exp2() as i32;
        let texel_at = |point: Vec2| self.cell_at(point).div_euclid(IVec2::splat(stride));
        // Texels beyond each side let the filters reach the edge.
        let (first, last) = (texel_at(area.min) - 6, texel_at(area.max) + 6);
        window.texel = self.cell() * stride as f32;
        window.origin = first.as_dvec2() * f64::from(window.texel);
        window.size = (last - first + 1).as_uvec2();
        window.levels.clear();
        for y in first.y..=last.y {
            let mut held = (IVec2::MAX, None);
            window.levels.extend((first.x..=last.x).map(|x| {
                let (key, place) = address(IVec2::new(x, y) * stride + stride / 2);
                if held.0 != key {
                    held = (key, self.blocks.get(&key));
                }
                held.1.map_or(0, |block| block.cells[place])
            }));
        }
        window.smooth();
    }
}

impl FogWindow {
    /// Cells are a staircase along a shadow's edge. Pulling such an edge in and blurring it hides
    /// the steps. Every cell beside an unseen one is then cleared, so that no filter can carry
    /// anything through a wall.
    fn smooth(&mut self) {
        let width = self.size.x as usize;
        let least = |before: u8, here: u8, after: u8| before.min(here).min(after);
        let greatest = |before: u8, here: u8, after: u8| before.max(here).max(after);
        // Thin unseen cracks are closed first, or they would swell into smudges.
        let closed = filtered(&filtered(&self.levels, width, greatest), width, least);
        let beside = filtered(&closed, width, least);
        let nearby = filtered(&beside, width, least);
        for (level, nearby) in self.levels.iter_mut().zip(nearby) {
            // A steep fall is pulled in wholly, and a gentle one hardly at all.
            let fall = u16::from(level.saturating_sub(nearby));
            *level -= (fall * fall.saturating_sub(64) / 191) as u8;
        }
        let tent = |before: u8, here: u8, after: u8| before.midpoint(after).midpoint(here);
        let blurred = filtered(&self.levels, width, tent);
        let kept = |(level, beside): (u8, u8)| if beside == 0 { 0 } else { level };
        self.levels = blurred.into_iter().zip(beside).map(kept).collect();
    }
}

/// Combines each level with its neighbours, across and then down. The border comes out wrong.
fn filtered(levels: &[u8], width: usize, combine: impl Fn(u8, u8, u8) -> u8) -> Vec<u8> {
    along(&along(levels, 1, &combine), width, &combine)
}

fn along(levels: &[u8], step: usize, combine: impl Fn(u8, u8, u8) -> u8) -> Vec<u8> {
    let mut result = levels.to_vec();
    for ((here, &before), &after) in result[step..].iter_mut().zip(levels).zip(&levels[2 * step..])
    {
        *here = combine(before, *here, after);
    }
    result
}
