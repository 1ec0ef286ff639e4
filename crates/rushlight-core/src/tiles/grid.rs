use glam::{DVec2, I64Vec2, IVec2, Vec2, vec2};

use crate::{InputError, Rect, validate};

/// Where the cells of a tile layer lie, and the order in which they are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// The size of the box around one cell.
    pub cell_size: Vec2,
    /// How the cells fit together.
    pub layout: Layout,
}

/// How the cells of a grid fit together. Unless it says otherwise, they are drawn in rows from
/// the top of the screen, each from the left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Rectangles in rows and columns.
    Orthogonal {
        /// Draws each row from the right.
        leftward: bool,
        /// Draws the bottom row first.
        upward: bool,
    },
    /// Parallelograms: each row starts `skew.x` further right, each column `skew.y` lower.
    Oblique {
        /// The shift per row and per column.
        skew: Vec2,
    },
    /// The same parallelograms, drawn in any of the orders that rectangles have.
    ObliqueInOrder {
        /// The shift per row and per column.
        skew: Vec2,
        /// Draws each row from the right.
        leftward: bool,
        /// Draws the bottom row first.
        upward: bool,
    },
    /// Diamonds. Cell (0, 0) has its box at the origin; x runs down to the right, y to the left.
    Isometric,
    /// Hexagons, with every other row or column shifted by half a cell.
    Hexagonal {
        /// `Y` shifts rows (pointed tops), and `X` shifts columns (flat tops).
        stagger: Axis,
        /// Which rows or columns are shifted.
        shifted: Parity,
        /// The length of the two sides that run along `stagger`. 0 gives staggered diamonds.
        side: f32,
    },
}

/// One of the two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Across.
    X,
    /// Down.
    Y,
}

/// Every other index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    /// 0, 2, 4 and so on.
    Even,
    /// 1, 3, 5 and so on.
    Odd,
}

/// Any grid, seen as rows of slots in drawing order. This is all that a renderer needs to know.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    /// From one slot in a row to the next.
    pub column_step: Vec2,
    /// From one row to the next.
    pub row_step: Vec2,
    /// Added to the position of slots in even and in odd rows.
    pub row_shifts: [Vec2; 2],
}

impl Lattice {
    /// The top left corner of the box of slot (column, row).
    pub fn position(&self, slot: I64Vec2) -> DVec2 {
        self.column_step.as_dvec2() * slot.x as f64
            + self.row_step.as_dvec2() * slot.y as f64
            + self.row_shifts[(slot.y & 1) as usize].as_dvec2()
    }

    /// The lowest and highest slot whose position may lie in `area`.
    pub fn slots_in(&self, area: Rect) -> [I64Vec2; 2] {
        let slot_from_layer = glam::Mat2::from_cols(self.column_step, self.row_step).inverse();
        let [even, odd] = self.row_shifts.map(|shift| area.moved(-shift));
        let slots = Rect::around(even.union(odd).corners().map(|corner| slot_from_layer * corner));
        let limit = Vec2::splat(1e12);
        [slots.min.floor(), slots.max.ceil()].map(|slot| slot.clamp(-limit, limit).as_i64vec2())
    }
}

impl Grid {
    /// Rectangles, drawn in rows from the top left.
    pub const fn orthogonal(cell_size: Vec2) -> Self {
        Self { cell_size, layout: Layout::Orthogonal { leftward: false, upward: false } }
    }

    /// The box around a cell.
    pub fn cell_bounds(&self, cell: IVec2) -> Rect {
        let min = self.lattice().position(self.slot(cell)).as_vec2();
        Rect { min, max: min + self.cell_size }
    }

    /// The corners of a cell, clockwise on screen. Neighbouring cells leave no gap.
    pub fn cell_outline(&self, cell: IVec2) -> Vec<Vec2> {
        let bounds = self.cell_bounds(cell);
        let hexagon = |size: Vec2, side: f32| {
            let (middle, tip) = (size.x / 2.0, (size.y - side) / 2.0);
            let mut corners = vec![
                vec2(middle, 0.0),
                vec2(size.x, tip),
                vec2(size.x, tip + side),
                vec2(middle, size.y),
                vec2(0.0, tip + side),
                vec2(0.0, tip),
            ];
            corners.dedup();
            corners
        };
        let transposed = |point: Vec2| vec2(point.y, point.x);
        let corners = match self.layout {
            Layout::Orthogonal { .. } => return bounds.corners().to_vec(),
            Layout::Oblique { skew } | Layout::ObliqueInOrder { skew, .. } => {
                let column_step = skew.with_x(self.cell_size.x);
                let row_step = skew.with_y(self.cell_size.y);
                vec![Vec2::ZERO, column_step, column_step + row_step, row_step]
            }
            Layout::Isometric => hexagon(self.cell_size, 0.0),
            Layout::Hexagonal { stagger: Axis::Y, side, .. } => hexagon(self.cell_size, side),
            Layout::Hexagonal { stagger: Axis::X, side, .. } => {
                hexagon(transposed(self.cell_size), side)
                    .into_iter()
                    .rev()
                    .map(transposed)
                    .collect()
            }
        };
        corners.into_iter().map(|corner| bounds.min + corner).collect()
    }

    /// The grid as rows of slots in drawing order.
    #[doc(hidden)]
    pub fn lattice(&self) -> Lattice {
        let Vec2 { x: width, y: height } = self.cell_size;
        let rows = |column_pitch: f32, row_pitch: f32, shifted: Parity| {
            let shift = vec2(column_pitch / 2.0, 0.0);
            let row_shifts = match shifted {
                Parity::Even => [shift, Vec2::ZERO],
                Parity::Odd => [Vec2::ZERO, shift],
            };
            (vec2(column_pitch, 0.0), vec2(0.0, row_pitch), row_shifts)
        };
        let (column_step, row_step, row_shifts) = match self.layout {
            Layout::Orthogonal { leftward, upward } => {
                let step = self.cell_size * direction(leftward, upward).as_vec2();
                (step.with_y(0.0), step.with_x(0.0), [Vec2::ZERO; 2])
            }
            Layout::Oblique { skew } => (skew.with_x(width), skew.with_y(height), [Vec2::ZERO; 2]),
            Layout::ObliqueInOrder { skew, leftward, upward } => {
                let way = direction(leftward, upward).as_vec2();
                (skew.with_x(width) * way.x, skew.with_y(height) * way.y, [Vec2::ZERO; 2])
            }
            Layout::Isometric => rows(width, height / 2.0, Parity::Odd),
            Layout::Hexagonal { stagger: Axis::Y, shifted, side } => {
                rows(width, (height + side) / 2.0, shifted)
            }
            Layout::Hexagonal { stagger: Axis::X, shifted, side } => {
                rows(width + side, height / 2.0, shifted)
            }
        };
        Lattice { column_step, row_step, row_shifts }
    }

    /// The (column, row) of a cell in the [`lattice`](Self::lattice).
    pub(crate) fn slot(&self, cell: IVec2) -> I64Vec2 {
        let cell @ I64Vec2 { x, y } = cell.as_i64vec2();
        match self.layout {
            Layout::Orthogonal { leftward, upward }
            | Layout::ObliqueInOrder { leftward, upward, .. } => cell * direction(leftward, upward),
            Layout::Oblique { .. } | Layout::Hexagonal { stagger: Axis::Y, .. } => cell,
            Layout::Isometric => I64Vec2::new((x - y) >> 1, x + y),
            // The raised cells of a row are drawn before the lowered ones.
            Layout::Hexagonal { stagger: Axis::X, shifted, .. } => {
                let lowered = (x & 1 == 1) == (shifted == Parity::Odd);
                I64Vec2::new(x >> 1, 2 * y + i64::from(lowered))
            }
        }
    }

    pub(crate) fn validate(&self) -> Result<(), InputError> {
        validate::positive("cell_size", self.cell_size.x)?;
        validate::positive("cell_size", self.cell_size.y)?;
        let Lattice { column_step, row_step, .. } = self.lattice();
        validate::point("layout", column_step)?;
        validate::point("layout", row_step)?;
        if column_step.perp_dot(row_step) == 0.0 {
            return Err(InputError::new("layout", "puts all cells on one line"));
        }
        Ok(())
    }
}

fn direction(leftward: bool, upward: bool) -> I64Vec2 {
    I64Vec2::new(if leftward { -1 } else { 1 }, if upward { -1 } else { 1 })
}
