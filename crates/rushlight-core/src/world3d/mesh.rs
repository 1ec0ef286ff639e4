use glam::{Affine3A, Vec2, Vec3};

use crate::{Color, Identity, InputError, MAX_COORDINATE};

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// Which way the surface faces. Zero makes its triangles flat.
    pub normal: Vec3,
    /// Two sets of texture coordinates, with (0, 0) at the top left of an image.
    pub uv: [Vec2; 2],
    /// Multiplies the material's colour.
    pub color: Color,
}

impl Default for Vertex {
    fn default() -> Self {
        Self { position: Vec3::ZERO, normal: Vec3::ZERO, uv: [Vec2::ZERO; 2], color: Color::WHITE }
    }
}

/// Triangles, each counter-clockwise when seen from its front.
#[derive(Debug)]
pub struct Mesh {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    bounds: Box3,
    has_alpha: bool,
    identity: Identity,
}

impl Mesh {
    /// Checks that every number is finite and every index names a vertex.
    pub fn new(vertices: Vec<Vertex>, triangles: Vec<[u32; 3]>) -> Result<Self, InputError> {
        let is_sound = |Vertex { position, normal, uv, color }: &Vertex| {
            let numbers = [
                &position.to_array()[..],
                &normal.to_array(),
                uv[0].as_ref(),
                uv[1].as_ref(),
                &color.to_array(),
            ];
            numbers.into_iter().flatten().all(|number| number.abs() <= MAX_COORDINATE)
        };
        if let Some(index) = vertices.iter().position(|vertex| !is_sound(vertex)) {
            let problem = format!(
                "has a number that is not finite, or is beyond {MAX_COORDINATE}, at {index}"
            );
            return Err(InputError::new("vertices", problem).about("mesh"));
        }
        if let Some(index) =
            triangles.as_flattened().iter().find(|&&index| index as usize >= vertices.len())
        {
            let problem = format!("names vertex {index}, but there are {}", vertices.len());
            return Err(InputError::new("triangles", problem).about("mesh"));
        }
        Ok(Self::trusted(vertices, triangles))
    }

    pub(super) fn trusted(vertices: Vec<Vertex>, triangles: Vec<[u32; 3]>) -> Self {
        let bounds = Box3::around(vertices.iter().map(|vertex| vertex.position));
        let has_alpha = vertices.iter().any(|vertex| vertex.color.a < 1.0);
        Self { vertices, triangles, bounds, has_alpha, identity: Identity::new() }
    }

    /// Its vertices.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Its triangles, as indices of vertices.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The smallest box around it.
    pub fn bounds(&self) -> Box3 {
        self.bounds
    }

    /// Whether any vertex has alpha below 1.
    pub fn has_alpha(&self) -> bool {
        self.has_alpha
    }

    /// Tells this mesh from every other.
    #[doc(hidden)]
    pub fn identity(&self) -> &Identity {
        &self.identity
    }
}

/// An axis-aligned box in three dimensions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Box3 {
    /// The least corner.
    pub min: Vec3,
    /// The greatest corner.
    pub max: Vec3,
}

impl Box3 {
    /// Holds no point, and leaves a [`union`](Self::union) unchanged.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// The smallest box that holds all the points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points
            .into_iter()
            .fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether it holds no point at all.
    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// The middle.
    pub fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// Its extent along each axis.
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Its corners. Bits 0, 1 and 2 of the index choose the greater x, y and z.
    pub fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|corner| {
            Vec3::select(
                glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0),
                self.max,
                self.min,
            )
        })
    }

    /// The smallest box around it after a transform. It must not be empty.
    pub fn transformed(self, transform: &Affine3A) -> Self {
        let center = transform.transform_point3(self.center());
        let half = transform.matrix3.abs() * (self.size() / 2.0);
        Self { min: center - half, max: center + half }
    }
}
