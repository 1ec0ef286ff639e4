//! Thin solids that stand in for points and lines, since only triangles are drawn.

use glam::Vec3;
use rushlight_core::{Box3, Vertex};

/// Square rods with pointed ends. A point is the two ends alone.
#[derive(Default)]
pub(super) struct Strokes {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Strokes {
    /// The most vertices and triangles that this many lines become.
    pub fn most_for(lines: u64) -> [u64; 2] {
        [10 * lines, 16 * lines]
    }

    pub fn along(lines: &[[u32; 2]], vertices: &[Vertex]) -> Self {
        let span = Box3::around(vertices.iter().map(|vertex| vertex.position)).size().length();
        // The more there are, the thinner, so that a cloud or a wireframe does not clot.
        let share = (0.25 / (lines.len() as f32).sqrt()).min(0.008);
        let radius = if span > 0.0 { span * share } else { share };
        let mut strokes = Self::default();
        for line in lines {
            strokes.add(line.map(|index| vertices[index as usize]), radius);
        }
        strokes
    }

    fn add(&mut self, [from, to]: [Vertex; 2], radius: f32) {
        let way = (to.position - from.position).try_normalize();
        // A point as thin as a line would be hard to see.
        let (rings, radius): (&[Vertex], _) =
            if way.is_some() { (&[from, to], radius) } else { (&[from], 2.0 * radius) };
        let way = way.unwrap_or(Vec3::Z);
        let across = way.any_orthonormal_vector();
        let around = [across, way.cross(across), -across, -way.cross(across)];
        let moved = |vertex: &Vertex, step: Vec3| Vertex {
            position: vertex.position + step * radius,
            ..*vertex
        };

        let back = self.vertices.len() as u32;
        let (front, first_ring) = (back + 1, back + 2);
        let last_ring = first_ring + 4 * (rings.len() as u32 - 1);
        self.vertices.extend([moved(&from, -way), moved(&to, way)]);
        self.vertices.extend(rings.iter().flat_map(|ring| around.map(|step| moved(ring, step))));
        for side in 0..4 {
            let [[a, b], [c, d]] =
                [first_ring, last_ring].map(|ring| [ring + side, ring + (side + 1) % 4]);
            self.triangles.extend([[back, b, a], [front, c, d]]);
            if first_ring != last_ring {
                self.triangles.extend([[a, b, d], [a, d, c]]);
            }
        }
    }
}
