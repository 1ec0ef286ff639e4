//! Where a map's cells and objects lie, for each orientation.

use glam::{Affine2, IVec2, Mat2, UVec2, Vec2, Vec2Swizzles, uvec2, vec2};
use rushlight_core::{Axis, Grid, Layout, Parity, Rect, Sprite};

use super::node::Node;
use crate::error::Result;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    pub grid: Grid,
    /// Where the grid's origin lies on the map.
    pub grid_origin: Vec2,
    /// Shifts the pictures in tile layers from the boxes of their cells.
    pub nudge: Vec2,
    /// Takes objects' coordinates to the map.
    pub projection: Affine2,
    /// Whether tiles' flags mean sixths of a turn, not a transposition.
    pub is_hexagonal: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Orientation {
    Orthogonal,
    Oblique,
    Isometric,
    Staggered,
    Hexagonal,
}

const ORIENTATIONS: [(&str, Orientation); 5] = [
    ("orthogonal", Orientation::Orthogonal),
    ("oblique", Orientation::Oblique),
    ("isometric", Orientation::Isometric),
    ("staggered", Orientation::Staggered),
    ("hexagonal", Orientation::Hexagonal),
];

const RENDER_ORDERS: [(&str, (bool, bool)); 4] = [
    ("right-down", (false, false)),
    ("right-up", (false, true)),
    ("left-down", (true, false)),
    ("left-up", (true, true)),
];

impl Geometry {
    /// Whether it is isometric or staggered.
    pub fn has_diamonds(&self) -> bool {
        matches!(self.grid.layout, Layout::Isometric | Layout::Hexagonal { side: 0.0, .. })
    }

    /// Square cells in rows.
    pub fn square(side: f32) -> Self {
        Self {
            grid: Grid::orthogonal(Vec2::splat(side)),
            grid_origin: Vec2::ZERO,
            nudge: Vec2::ZERO,
            projection: Affine2::IDENTITY,
            is_hexagonal: false,
        }
    }

    pub(super) fn read(map: &Node, size: UVec2) -> Result<Self> {
        let tile = uvec2(map.side("tilewidth")?, map.side("tileheight")?);
        let orientation =
            map.choice("orientation", &ORIENTATIONS)?.ok_or_else(|| map.lacks("orientation"))?;
        let mut geometry = Self {
            grid: Grid::orthogonal(tile.as_vec2()),
            grid_origin: Vec2::ZERO,
            nudge: Vec2::ZERO,
            projection: Affine2::IDENTITY,
            is_hexagonal: orientation == Orientation::Hexagonal,
        };
        let cell = geometry.grid.cell_size;
        let order = || map.choice("renderorder", &RENDER_ORDERS).map(Option::unwrap_or_default);
        match orientation {
            Orientation::Orthogonal => {
                let (leftward, upward) = order()?;
                geometry.grid.layout = Layout::Orthogonal { leftward, upward };
            }
            Orientation::Oblique => {
                let skew = map.pair(["skewx", "skewy"], 0.0)?;
                let shear = skew / cell.yx();
                let (leftward, upward) = order()?;
                geometry.grid.layout = Layout::ObliqueInOrder { skew, leftward, upward };
                // A tile stands on the bottom left corner of its parallelogram.
                geometry.nudge = skew.with_y(0.0);
                geometry.projection.matrix2 = Mat2::from_cols(shear.with_x(1.0), shear.with_y(1.0));
            }
            Orientation::Isometric => {
                let top_corner = vec2((size.y as f32 * cell.x / 2.0).floor(), 0.0);
                geometry.grid.layout = Layout::Isometric;
                geometry.grid_origin = top_corner - vec2((cell.x / 2.0).floor(), 0.0);
                geometry.projection = isometric_projection(cell, top_corner);
            }
            Orientation::Staggered => geometry.grid = staggered(map, tile, 0)?,
            Orientation::Hexagonal => {
                geometry.grid = staggered(map, tile, map.count("hexsidelength")?.unwrap_or(0))?;
            }
        }
        Ok(geometry)
    }

    /// The point of a tile object that its position names, where its tileset does not say.
    pub fn default_alignment(&self) -> Vec2 {
        vec2(if self.grid.layout == Layout::Isometric { 0.5 } else { 0.0 }, 1.0)
    }

    /// The box that Tiled frames `size` cells from `first` in.
    pub(super) fn bounds(&self, first: IVec2, size: UVec2) -> Rect {
        let (cell, first, size) = (self.grid.cell_size, first.as_vec2(), size.as_vec2());
        let Layout::Hexagonal { stagger, side, .. } = self.grid.layout else {
            // Isometric objects measure both axes in tile heights.
            let unit = if self.grid.layout == Layout::Isometric { cell.yy() } else { cell };
            let flat = Rect { min: first * unit, max: (first + size) * unit };
            let bounds =
                Rect::around(flat.corners().map(|it| self.projection.transform_point2(it)));
            return Rect { min: bounds.min.round(), max: bounds.max.round() };
        };
        let turned = |value: Vec2| if stagger == Axis::X { value.yx() } else { value };
        let (cell, first, size) = (turned(cell), turned(first), turned(size));
        let pitch = vec2(cell.x, (cell.y + side) / 2.0);
        let overhang = vec2(if size.y > 1.0 { cell.x / 2.0 } else { 0.0 }, cell.y - pitch.y);
        Rect { min: turned(first * pitch), max: turned((first + size) * pitch + overhang) }
    }
}

/// Tiled keeps staggered cells on whole pixels by rounding each half of a cell down.
fn staggered(map: &Node, tile: UVec2, side: u32) -> Result<Grid> {
    let stagger = map.choice("staggeraxis", &[("x", Axis::X), ("y", Axis::Y)])?.unwrap_or(Axis::Y);
    let parities = [("odd", Parity::Odd), ("even", Parity::Even)];
    let shifted = map.choice("staggerindex", &parities)?.unwrap_or(Parity::Odd);
    let sides = if stagger == Axis::X { vec2(side as f32, 0.0) } else { vec2(0.0, side as f32) };
    let cell_size = ((tile.as_vec2() - sides) / 2.0).trunc() * 2.0 + sides;
    Ok(Grid { cell_size, layout: Layout::Hexagonal { stagger, shifted, side: side as f32 } })
}

pub(super) fn isometric_projection(cell: Vec2, top_corner: Vec2) -> Affine2 {
    let across = cell.x / cell.y / 2.0;
    Affine2::from_cols(vec2(across, 0.5), vec2(-across, 0.5), top_corner)
}

/// A clockwise turn, exact at right angles as a sprite's is.
pub(crate) fn turn(degrees: f32) -> Mat2 {
    Sprite { rotation: degrees, ..Sprite::default() }.world_from_sprite()
}
