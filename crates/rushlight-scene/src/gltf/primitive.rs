//! Turns a glTF primitive into a mesh in its rest pose.

use glam::{Affine3A, Mat3, Mat4, Vec3};
use gltf::json::{
    Accessor, Index,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked,
};
use rushlight_core::{Mesh, PlacedMesh, Vertex};

use super::{Flaw, Importer, Result, asset::known, strokes::Strokes};
use crate::limits;

/// What bends a mesh out of the shape in which it is stored.
#[derive(Clone, Copy)]
pub(super) struct RestPose<'a> {
    /// One for each morph target.
    pub weights: &'a [f32],
    /// Each joint's place in the world, times its inverse bind matrix.
    pub joints: Option<&'a [Mat4]>,
}

impl Importer<'_> {
    /// `None` if it has no positions, which glTF says to skip.
    pub(super) fn primitive(
        &mut self,
        source: &Primitive,
        pose: RestPose,
    ) -> Result<Option<PlacedMesh>> {
        let Some(positions) = attribute(source, Semantic::Positions) else { return Ok(None) };
        let count = self.asset.get(positions, "accessor")?.count.0;
        self.count(count, 0)?;
        let mut vertices = vec![Vertex::default(); count as usize];
        self.read_attributes(source, &mut vertices)?;
        self.morph(source, pose.weights, &mut vertices)?;
        if let Some(joints) = pose.joints {
            self.skin(source, joints, &mut vertices)?;
        }
        vertices.iter_mut().for_each(|vertex| vertex.normal = vertex.normal.normalize_or_zero());
        let order = match source.indices {
            Some(indices) => self.indices(indices)?,
            None => (0..count as u32).collect(),
        };
        if let Some(index) = order.iter().find(|&&index| u64::from(index) >= count) {
            return Err(format!("it names vertex {index}, but there are {count}").into());
        }

        let mut material = self.material(source.material)?;
        let triangles = match shapes(known(&source.mode, "mode")?, &order) {
            Shapes::Triangles(triangles) => {
                self.count(0, triangles.len() as u64)?;
                triangles
            }
            Shapes::Lines(lines) => {
                let [more_vertices, more_triangles] = Strokes::most_for(lines.len() as u64);
                self.count(more_vertices, more_triangles)?;
                // glTF lights points and lines only if they have normals.
                material.unlit |= attribute(source, Semantic::Normals).is_none();
                let strokes = Strokes::along(&lines, &vertices);
                vertices = strokes.vertices;
                strokes.triangles
            }
        };
        if triangles.is_empty() {
            return Ok(None);
        }
        let mesh = Mesh::new(vertices, triangles);
        let mesh =
            mesh.map_err(|error| format!("its list of {} {}", error.field, error.problem))?;
        let mesh = self.files.assets.meshes.insert(mesh);
        Ok(Some(PlacedMesh { mesh, transform: Affine3A::IDENTITY, material, casts_shadows: true }))
    }

    fn count(&mut self, vertices: u64, triangles: u64) -> Result<()> {
        self.files.vertices = self.files.vertices.saturating_add(vertices);
        self.files.triangles += triangles;
        Flaw::check_limit(self.files.vertices, limits::VERTICES, "vertices")?;
        Flaw::check_limit(self.files.triangles, limits::TRIANGLES, "triangles")
    }

    /// Hands each item its element of an accessor, if there is one.
    fn spread<T, const N: usize>(
        &mut self,
        accessor: Option<Index<Accessor>>,
        items: &mut [T],
        mut apply: impl FnMut(&mut T, [f32; N]),
    ) -> Result<()> {
        let Some(accessor) = accessor else { return Ok(()) };
        let values = self.floats(accessor)?;
        if values.len() != items.len() {
            let (found, needed) = (values.len(), items.len());
            return Err(
                format!("accessor {accessor} has {found} elements for {needed} vertices").into()
            );
        }
        items.iter_mut().zip(values).for_each(|(item, value)| apply(item, value));
        Ok(())
    }

    fn read_attributes(&mut self, source: &Primitive, vertices: &mut [Vertex]) -> Result<()> {
        let find = |semantic| attribute(source, semantic);
        self.spread(find(Semantic::Positions), vertices, |it, value| {
            it.position = Vec3::from_array(value);
        })?;
        self.spread(find(Semantic::Normals), vertices, |it, value| {
            it.normal = Vec3::from_array(value);
        })?;
        for set in 0..2 {
            let uvs = find(Semantic::TexCoords(set as u32));
            self.spread(uvs, vertices, |it, uv: [f32; 2]| it.uv[set] = uv.into())?;
        }
        self.spread(find(Semantic::Colors(0)), vertices, |it, color: [f32; 4]| {
            it.color = color.map(|channel| channel.clamp(0.0, 1.0)).into();
        })
    }

    fn morph(
        &mut self,
        source: &Primitive,
        weights: &[f32],
        vertices: &mut [Vertex],
    ) -> Result<()> {
        let has_normals = attribute(source, Semantic::Normals).is_some();
        let targets = source.targets.iter().flatten().zip(weights);
        for (target, &weight) in targets.filter(|&(_, &weight)| weight != 0.0) {
            let step = |value| Vec3::from_array(value) * weight;
            self.spread(target.positions, vertices, |it, value| it.position += step(value))?;
            let normals = target.normals.filter(|_| has_normals);
            self.spread(normals, vertices, |it, value| it.normal += step(value))?;
        }
        Ok(())
    }

    fn skin(&mut self, source: &Primitive, joints: &[Mat4], vertices: &mut [Vertex]) -> Result<()> {
        // Each vertex's weighted sum of joints, and the four that the set in hand names.
        let mut blends = vec![(Mat4::ZERO, [0; 4]); vertices.len()];
        let sets = (0..).map_while(|set| {
            attribute(source, Semantic::Joints(set)).zip(attribute(source, Semantic::Weights(set)))
        });
        for (names, weights) in sets {
            let mut stray = None;
            self.spread(Some(names), &mut blends, |it, names| {
                it.1 = names.map(|name| name as u32);
            })?;
            self.spread(Some(weights), &mut blends, |(sum, names), weights: [f32; 4]| {
                for (&name, weight) in names.iter().zip(weights).filter(|(_, it)| *it != 0.0) {
                    match joints.get(name as usize) {
                        Some(joint) => *sum += *joint * weight,
                        None => stray = Some(name),
                    }
                }
            })?;
            stray.map_or(Ok(()), |name| Err(Flaw::missing("joint", name as usize)))?;
        }
        for (vertex, (sum, _)) in vertices.iter_mut().zip(blends) {
            // The last number is the sum of the weights, which rounding leaves a little off 1.
            if sum.w_axis.w > 0.0 {
                let [x, y, z] = [0, 1, 2].map(|axis| sum.col(axis).truncate());
                let cofactors = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
                vertex.position = (sum * vertex.position.extend(1.0)).truncate() / sum.w_axis.w;
                vertex.normal = cofactors * vertex.normal;
            }
        }
        Ok(())
    }
}

fn attribute(source: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    source.attributes.get(&Checked::Valid(semantic)).copied()
}

enum Shapes {
    Triangles(Vec<[u32; 3]>),
    /// A point is a line from a vertex to itself.
    Lines(Vec<[u32; 2]>),
}

fn shapes(mode: Mode, order: &[u32]) -> Shapes {
    let strip = order.array_windows::<2>().copied();
    match mode {
        Mode::Points => Shapes::Lines(order.iter().map(|&point| [point; 2]).collect()),
        Mode::Lines => Shapes::Lines(order.as_chunks().0.to_vec()),
        Mode::LineStrip => Shapes::Lines(strip.collect()),
        Mode::LineLoop => {
            let closing = order.last().zip(order.first()).map(|(&last, &first)| [last, first]);
            Shapes::Lines(strip.chain(closing).collect())
        }
        Mode::Triangles => Shapes::Triangles(order.as_chunks().0.to_vec()),
        Mode::TriangleStrip => {
            let wound = |(index, &[a, b, c]): (usize, &[u32; 3])| {
                if index % 2 == 0 { [a, b, c] } else { [a, c, b] }
            };
            Shapes::Triangles(order.array_windows().enumerate().map(wound).collect())
        }
        Mode::TriangleFan => {
            Shapes::Triangles(strip.skip(1).map(|[a, b]| [a, b, order[0]]).collect())
        }
    }
}
