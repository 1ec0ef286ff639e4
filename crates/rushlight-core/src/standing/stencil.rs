//! A picture's opaque texels as a summed-area table (Crow 1984), which gives the share of any box
//! that they cover from the box's four corners.

use std::sync::{Arc, LazyLock};

use glam::{Affine2, UVec2, Vec2, Vec4};

use crate::{Identity, Rect};

/// A larger picture has several texels to a cell.
const MOST_CELLS: u32 = 256;
/// Coverage is counted in these steps, so that every sum is exact as a float.
const STEPS: f32 = 256.0;
/// A box reaches at least this many cells from its middle, or rounding would drown its area.
const LEAST_REACH: f32 = 0.125;

/// The texels of a picture that are at least half opaque, on a grid of cells that just holds them.
#[derive(Debug)]
#[doc(hidden)]
pub struct Stencil {
    /// Cells across and down.
    pub size: UVec2,
    /// Row by row, the coverage before each cell: both left and above, only above, only left, and
    /// last its own. Their number is made even.
    pub cells: Vec<[f32; 4]>,
    /// How many rows above the lowest it is planted: in the fullest of its lowest few. The very
    /// lowest often has only the tips of roots or grass.
    pub(crate) planted: u32,
    /// Places the cells on the picture.
    pub texel_from_cell: Affine2,
    /// Lets a renderer keep a copy.
    pub identity: Identity,
}

impl PartialEq for Stencil {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.size, &self.cells) == (other.size, &other.cells)
    }
}

impl Stencil {
    /// That of the texels within `bounds`, from the first to past the last, that pass a test.
    pub(crate) fn of([min, max]: [UVec2; 2], is_opaque: impl Fn(UVec2) -> bool) -> Self {
        let texels = max.saturating_sub(min);
        let step = texels.max_element().div_ceil(MOST_CELLS).max(1);
        let size = ((texels + step - 1) / step).max(UVec2::ONE);
        let coverage = |cell: UVec2| {
            let all =
                (0..step * step).map(|at| min + cell * step + UVec2::new(at % step, at / step));
            let count = all.filter(|&at| at.cmplt(max).all() && is_opaque(at)).count();
            (count as f32 / (step * step) as f32 * STEPS).round() / STEPS
        };
        let (mut cells, mut columns) = (Vec::new(), vec![0.0; size.x as usize]);
        for y in 0..size.y {
            let (mut corner, mut row) = (0.0, 0.0);
            for (x, column) in (0..).zip(&mut columns) {
                let own = coverage(UVec2::new(x, y));
                cells.push([corner, *column, row, own]);
                (corner, row, *column) = (corner + *column, row + own, *column + own);
            }
        }
        let lowest = cells
            .rchunks(size.x as usize)
            .take((size.y / 8).max(4).min(size.y.div_ceil(2)) as usize);
        let fullness = |row: &[[f32; 4]]| row.iter().map(|cell| cell[3]).sum::<f32>();
        let fullest = (0..).zip(lowest.map(fullness)).min_by(|a, b| b.1.total_cmp(&a.1));
        let planted = fullest.map_or(0, |(rows, _)| rows);
        cells.resize(cells.len().next_multiple_of(2), [0.0; 4]);
        let scale = Affine2::from_scale(Vec2::splat(step as f32));
        let texel_from_cell = Affine2::from_translation(min.as_vec2()) * scale;
        Self { size, cells, planted, texel_from_cell, identity: Identity::new() }
    }

    /// One opaque texel.
    pub(crate) fn square() -> Arc<Self> {
        static SQUARE: LazyLock<Arc<Stencil>> =
            LazyLock::new(|| Arc::new(Stencil::of([UVec2::ZERO, UVec2::ONE], |_| true)));
        SQUARE.clone()
    }

    /// Its width, and above 16 bits its height.
    pub fn packed_size(&self) -> u32 {
        self.size.x | self.size.y << 16
    }

    /// The covered share of a box. `covered` in `stencil.wgsl` is the same.
    pub(crate) fn covered(&self, middle: Vec2, reach: Vec2) -> f32 {
        let reach = reach.max(Vec2::splat(LEAST_REACH));
        let corners = Rect { min: middle - reach, max: middle + reach }.corners();
        let [a, b, c, d] = corners.map(|corner| self.coverage_before(corner));
        (((a - b) + (c - d)).element_sum() / (4.0 * reach.element_product())).clamp(0.0, 1.0)
    }

    /// In two parts, so that the large one cancels exactly.
    fn coverage_before(&self, point: Vec2) -> Vec2 {
        let point = point.max(Vec2::ZERO).min(self.size.as_vec2());
        let cell = point.as_uvec2().min(self.size - 1);
        let sums = Vec4::from(self.cells[(cell.y * self.size.x + cell.x) as usize]);
        let part = point - cell.as_vec2();
        Vec2::new(sums.x, sums.dot(Vec4::new(0.0, part.x, part.y, part.x * part.y)))
    }
}

#[test]
fn a_box_is_covered_as_much_as_its_texels_are() {
    let rng = &mut fastrand::Rng::with_seed(3);
    let texels: Vec<bool> = (0..400).map(|_| rng.bool()).collect();
    let is_opaque = |at: UVec2| texels[(at.y * 20 + at.x) as usize];
    let stencil = Stencil::of([UVec2::ZERO, UVec2::splat(20)], is_opaque);
    for _ in 0..200 {
        let middle = Vec2::new(rng.f32(), rng.f32()) * 30.0 - 5.0;
        let reach = Vec2::new(rng.f32(), rng.f32()) * 6.0 + LEAST_REACH;
        let area = Rect { min: middle - reach, max: middle + reach };
        let overlap = |at: UVec2| {
            let texel = Rect { min: at.as_vec2(), max: at.as_vec2() + 1.0 };
            texel.intersection(area).size().max(Vec2::ZERO).element_product()
        };
        let opaque = (0..400).map(|at| UVec2::new(at % 20, at / 20)).filter(|&at| is_opaque(at));
        let expected = opaque.map(overlap).sum::<f32>() / area.size().element_product();
        assert!((stencil.covered(middle, reach) - expected).abs() < 1e-3, "{area:?}");
    }
}
