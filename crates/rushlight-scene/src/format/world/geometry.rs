//! Where a `[[mesh]]` gets its triangles.

use glam::{DVec2, DVec3};
use rushlight_core::{Mesh, Vertex};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{MeshTable, both};
use crate::document::Fault;

/// A built-in mesh, centred on the origin.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, JsonSchema, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shape {
    /// Of side 1.
    Cube,
    /// Of diameter 1.
    Sphere,
    /// 1×1 in xz, facing +y.
    Plane,
    /// 1×1 in xy, facing +z.
    Quad,
}

impl Shape {
    pub fn mesh(self) -> Mesh {
        match self {
            Self::Cube => Mesh::cube(),
            Self::Sphere => Mesh::sphere(),
            Self::Plane => Mesh::plane(),
            Self::Quad => Mesh::quad(),
        }
    }
}

pub(crate) enum Geometry<'a> {
    File(&'a str),
    Shape(Shape),
    Own(Mesh),
}

impl MeshTable {
    pub fn geometry(&self) -> Result<Geometry<'_>, Fault> {
        let lists = [
            ("triangles", None, self.triangles.is_some()),
            ("normals", self.normals.as_ref().map(Vec::len), self.normals.is_some()),
            ("uvs", self.uvs.as_ref().map(Vec::len), self.uvs.is_some()),
            ("colors", self.colors.as_ref().map(Vec::len), self.colors.is_some()),
        ];
        for (key, length, _) in lists.into_iter().filter(|&(.., is_given)| is_given) {
            let Some(vertices) = &self.vertices else {
                return Err(Fault::new("needs `vertices` beside it").under(key));
            };
            if let Some(length) = length.filter(|&length| length != vertices.len()) {
                let problem =
                    format!("is a list of {length}, but `vertices` of {}", vertices.len());
                return Err(Fault::new(problem).help("give one for each vertex").under(key));
            }
        }
        match (self.shape, &self.file, &self.vertices) {
            (Some(_), Some(_), _) => Err(both("shape", "file")),
            (Some(_), _, Some(_)) => Err(both("shape", "vertices")),
            (_, Some(_), Some(_)) => Err(both("file", "vertices")),
            (_, Some(name), _) => Ok(Geometry::File(name)),
            (.., Some(positions)) => self.own_mesh(positions).map(Geometry::Own),
            (shape, ..) => Ok(Geometry::Shape(shape.unwrap_or(Shape::Cube))),
        }
    }

    fn own_mesh(&self, positions: &[[f64; 3]]) -> Result<Mesh, Fault> {
        let mut vertices = Vec::with_capacity(positions.len());
        for (index, &position) in positions.iter().enumerate() {
            let mut vertex =
                Vertex { position: DVec3::from(position).as_vec3(), ..Vertex::default() };
            if let Some(normals) = &self.normals {
                vertex.normal = DVec3::from(normals[index]).normalize_or_zero().as_vec3();
            }
            if let Some(uvs) = &self.uvs {
                vertex.uv = [DVec2::from(uvs[index]).as_vec2(); 2];
            }
            if let Some(colors) = &self.colors {
                let moves = || Fault::new("cannot move").help("move the mesh's `color` instead");
                vertex.color =
                    colors[index].still().ok_or_else(|| moves().under(index).under("colors"))?;
            }
            vertices.push(vertex);
        }
        let count = vertices.len() as u32;
        let triangles = match &self.triangles {
            Some(triangles) => triangles.clone(),
            None if count.is_multiple_of(3) => {
                (0..count).step_by(3).map(|first| [first, first + 1, first + 2]).collect()
            }
            None => {
                return Err(Fault::new(format!(
                    "is a list of {count}, which is not whole triangles"
                ))
                .help("give three for each triangle, or add `triangles`")
                .under("vertices"));
            }
        };
        Mesh::new(vertices, triangles).map_err(|error| Fault::new(error.problem).under(error.field))
    }
}
