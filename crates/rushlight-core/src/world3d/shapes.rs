//! The built-in meshes. Each is centred on the origin, and its UVs span each face once.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2};

use super::{Mesh, Vertex};

impl Mesh {
    /// A cube of side 1.
    pub fn cube() -> Self {
        let sides = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|normal| (normal, Vec3::Y));
        let lids = [(Vec3::Y, Vec3::NEG_Z), (Vec3::NEG_Y, Vec3::Z)];
        squares(&[&sides[..], &lids].concat(), 0.5)
    }

    /// A 1×1 square in xz that faces +y.
    pub fn plane() -> Self {
        squares(&[(Vec3::Y, Vec3::NEG_Z)], 0.0)
    }

    /// A 1×1 square in xy that faces +z.
    pub fn quad() -> Self {
        squares(&[(Vec3::Z, Vec3::Y)], 0.0)
    }

    /// A sphere of diameter 1, with the middle of its texture towards +z.
    pub fn sphere() -> Self {
        const COLUMNS: u32 = 48;
        const ROWS: u32 = 24;
        let vertex = |index: u32| {
            let (column, row) = (index % (COLUMNS + 1), index / (COLUMNS + 1));
            let uv = vec2(column as f32 / COLUMNS as f32, row as f32 / ROWS as f32);
            // The seam's two sides must be the very same points.
            let around = Vec2::from_angle(((column % COLUMNS) as f32 / COLUMNS as f32 - 0.5) * TAU);
            let (ring, y) = (uv.y * PI).sin_cos();
            let ring = if row % ROWS == 0 { 0.0 } else { ring };
            let normal = Vec3::new(around.y * ring, y, around.x * ring);
            Vertex { position: normal / 2.0, normal, uv: [uv; 2], ..Vertex::default() }
        };
        let cells =
            (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| row * (COLUMNS + 1) + column));
        let triangles = cells.flat_map(|first| two_triangles(first, COLUMNS + 1));
        Self::trusted((0..(COLUMNS + 1) * (ROWS + 1)).map(vertex).collect(), triangles.collect())
    }
}

/// One square for each (normal, up), this far from the origin.
fn squares(faces: &[(Vec3, Vec3)], distance: f32) -> Mesh {
    let vertices = faces.iter().flat_map(|&(normal, up)| {
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|uv| Vertex {
            position: normal * distance + up.cross(normal) * (uv.x - 0.5) + up * (0.5 - uv.y),
            normal,
            uv: [uv; 2],
            ..Vertex::default()
        })
    });
    let triangles = (0..faces.len() as u32).flat_map(|face| two_triangles(face * 4, 2));
    Mesh::trusted(vertices.collect(), triangles.collect())
}

/// The cell of a grid whose top left vertex is `first`.
fn two_triangles(first: u32, row_length: u32) -> [[u32; 3]; 2] {
    let below = first + row_length;
    [[first, below, first + 1], [first + 1, below, below + 1]]
}
