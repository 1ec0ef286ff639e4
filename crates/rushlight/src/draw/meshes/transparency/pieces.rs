//! Exact transparency without lists, for objects of few triangles. They are cut where they cross,
//! and the pieces are blended from back to front.

use glam::{DVec3, DVec4, Vec3};
use rushlight_core::Rect;
use rustc_hash::FxHashMap;
use wgpu::BufferUsages;

use super::{
    groups::groups,
    partition::{Partition, Point, Polygon},
};
use crate::{
    Error,
    draw::meshes::{
        buffers::{Geometry, PackedVertex},
        draws::{Drawer, Draws},
        lens::Lens,
    },
};

/// The most triangles in a group of objects that overlap.
const MOST_TRIANGLES: usize = 256;
/// The most comparisons of a piece with a plane, for a group and for a frame. They keep the CPU's
/// time under a millisecond.
const GROUP_STEPS: usize = 3000;
const FRAME_STEPS: usize = 6000;

/// What pieces are cut from.
struct Triangle {
    object: u32,
    vertices: [PackedVertex; 3],
    corners: [DVec3; 3],
}

#[derive(Default)]
pub(super) struct Pieces {
    vertices: Vec<PackedVertex>,
    indices: Vec<u32>,
    /// Each piece's object, and where its indices end.
    ends: Vec<(u32, u32)>,
    buffers: [Option<wgpu::Buffer>; 2],
}

impl Pieces {
    /// Takes the objects that it can sort out of `objects`, and returns their draws.
    pub fn prepare(
        &mut self,
        drawer: &mut Drawer,
        lens: &Lens,
        objects: &mut Vec<u32>,
    ) -> Result<Draws, Error> {
        self.vertices.clear();
        self.indices.clear();
        self.ends.clear();
        let pixels = |&index: &u32| lens.pixels_of(drawer.objects.list[index as usize].bounds);
        let rects: Vec<Rect> = objects.iter().map(|index| pixels(index).grown(1.0)).collect();
        let mut is_sorted = vec![false; objects.len()];
        let mut frame_steps = FRAME_STEPS;
        for group in groups(&rects).iter().filter(|group| group.is_shallow) {
            let members = group.members.iter().map(|&member| objects[member]).collect();
            let mut steps = frame_steps.min(GROUP_STEPS);
            frame_steps -= steps;
            if self.add(drawer, lens, members, &mut steps).is_some() {
                group.members.iter().for_each(|&member| is_sorted[member] = true);
            }
            frame_steps += steps;
        }
        let mut is_sorted = is_sorted.into_iter();
        objects.retain(|_| is_sorted.next() == Some(false));
        if self.ends.is_empty() {
            return Ok(Draws::default());
        }

        let [vertices, indices] = &mut self.buffers;
        let mut filled = |slot, bytes: &[u8], usage| {
            let gpu = &mut *drawer.gpu;
            // Growing in large steps keeps a moving scene from making new buffers.
            let size = bytes.len().next_power_of_two().max(1 << 16) as u64;
            let buffer = gpu.buffer_of_at_least(slot, "transparent pieces", size, usage).clone();
            gpu.stage_buffer(&buffer, bytes);
            buffer
        };
        let geometry = Geometry {
            vertices: filled(vertices, bytemuck::cast_slice(&self.vertices), BufferUsages::VERTEX),
            indices: filled(indices, bytemuck::cast_slice(&self.indices), BufferUsages::INDEX),
            drawn: 0..0,
        };
        drawer.pieces(lens.viewpoint(0.0).winning_ties(true), &geometry, &self.ends)
    }

    /// Adds the pieces of a group of objects, unless that is too much work.
    fn add(
        &mut self,
        drawer: &Drawer,
        lens: &Lens,
        mut objects: Vec<u32>,
        steps: &mut usize,
    ) -> Option<()> {
        let mesh = |index: u32| drawer.mesh(drawer.objects.list[index as usize].kind);
        let count: usize = objects.iter().map(|&index| mesh(index).triangles().len()).sum();
        *steps = steps.checked_sub(count).filter(|_| count <= MOST_TRIANGLES)?;
        let eye = match lens.is_perspective() {
            true => DVec4::W,
            false => (lens.axes.z_axis * lens.focus).extend(0.0).as_dvec4(),
        };
        let mut partition = Partition::default();
        let (mut triangles, mut whole) = (Vec::new(), Vec::new());
        let mut welded = FxHashMap::default();
        objects.sort_unstable();
        for object in objects {
            let (mesh, kind) = (mesh(object), drawer.objects.list[object as usize].kind);
            let placement = drawer.objects.placement(object, lens).as_daffine3();
            // In one plane, an object's back faces lie behind its front faces.
            for is_front in [false, true].into_iter().filter(|&it| it || kind.is_double_sided) {
                for indices in mesh.triangles() {
                    let vertices = indices.map(|index| &mesh.vertices()[index as usize]);
                    let corners @ [a, b, c] =
                        vertices.map(|it| placement.transform_point3(it.position.as_dvec3()));
                    let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
                    let normal = if is_front == kind.is_mirrored { -normal } else { normal };
                    let plane = normal.extend(-normal.dot(a));
                    if plane.dot(eye) <= 0.0 {
                        continue;
                    }
                    let point = |corner: usize| {
                        let local = vertices[corner].position;
                        let key = (object, (local + 0.0).to_array().map(f32::to_bits));
                        *welded.entry(key).or_insert_with(|| {
                            partition.points.push(Point { world: corners[corner], local });
                            partition.points.len() as u32 - 1
                        })
                    };
                    let points = (0..3).map(point).collect();
                    whole.push(Polygon { triangle: triangles.len(), corners: points });
                    partition.planes.push(plane);
                    let vertices = vertices.map(PackedVertex::new);
                    triangles.push(Triangle { object, vertices, corners });
                }
            }
        }
        for piece in partition.sort(whole, eye, steps)? {
            let outline = partition.outline(&piece).into_iter();
            let outline = outline.map(|corner| partition.points[corner as usize]).collect();
            self.add_piece(&triangles[piece.triangle], outline);
        }
        Some(())
    }

    fn add_piece(&mut self, triangle: &Triangle, mut points: Vec<Point>) {
        let (first, count) = (self.vertices.len() as u32, points.len() as u32);
        if count == 3 {
            self.indices.extend(first..first + 3);
        } else {
            // A fan from a corner would have slivers where corners lie in a line.
            self.indices.extend(
                (0..count)
                    .flat_map(|at| [count, at, (at + 1) % count].map(|corner| first + corner)),
            );
            points.push(Point {
                world: points.iter().map(|point| point.world).sum::<DVec3>() / f64::from(count),
                local: points.iter().map(|point| point.local).sum::<Vec3>() / count as f32,
            });
        }
        let slot = self.ends.len() as u32;
        self.vertices.extend(points.iter().map(|point| {
            let [a, b, c] = triangle.corners.map(|corner| corner - point.world);
            let areas = DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(DVec3::length));
            let weights = (areas / areas.element_sum()).as_vec3();
            PackedVertex::within(&triangle.vertices, weights, point.local, slot)
        }));
        self.ends.push((triangle.object, self.indices.len() as u32));
    }
}
